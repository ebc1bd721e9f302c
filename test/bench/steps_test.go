package main

import "testing"

func TestEveryOperationIsTimed(t *testing.T) {
	if err := covered(); err != nil {
		t.Fatal(err)
	}
}

func TestGeneratedTasksHoldAbout600BytesOfText(t *testing.T) {
	size, ids := 0, map[string]bool{}
	for _, task := range generate(3000, english).tasks {
		size, ids[task.ID] = size+len(task.Title)+len(body(task)), true
	}
	if size /= 3000; size < 550 || size > 650 || len(ids) != 3000 {
		t.Fatalf("%d bytes a task, %d ids", size, len(ids))
	}
}
