package store

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
)

// Each version is typed from the last, so that it has the same tasks in a board where they may mean something else.
func TestADecoderGivesWhatDecodeGives(t *testing.T) {
	board := &Board{Version: Version}
	for i := range 6 {
		task := &Task{ID: fmt.Sprint("tf-", i), Title: fmt.Sprint("Task ", i), DependsOn: Words{fmt.Sprint(i + 1)}}
		task.Mend()
		board.Tasks = append(board.Tasks, task)
	}
	typings := [][2]string{
		{`"tf-1"`, `"tf-2"`}, {`"tf-2"`, `"tf-1"`}, {`"tf-3"`, `"3"`}, {`"3"`, `"tf-3"`},
		{`"todo"`, `"Doing"`}, {`Task`, `Job`}, {`"manual"`, `"manual" /* typed */`}, {` /* typed */`, ``},
		{`"version": 1`, `"version": 2`}, {`"version": 2`, `"version": 1`},
		{`"title": "Task 4"`, `"title": {}`}, {`"title": {}`, `"title": "Task 4"`},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		data := Encode(board)
		var decoder Decoder
		for range 10 {
			typing := typings[random.IntN(len(typings))]
			data = bytes.Replace(data, []byte(typing[0]), []byte(typing[1]), 1)
			want, wantErr := Decode(data)
			got, err := decoder.Decode(data)
			if !reflect.DeepEqual(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("got %+v, %v, want %+v, %v for\n%s", got, err, want, wantErr, data)
			}
		}
	}
}

func TestADecoderDecodesATaskOnce(t *testing.T) {
	board, _ := Decode([]byte(`[{"id": "a", "title": "Same"}, {"id": "b", "title": "Old"}]`))
	data := Encode(board)
	var decoder Decoder
	before, _ := decoder.Decode(data)
	after, _ := decoder.Decode(bytes.Replace(data, []byte("Old"), []byte("New"), 1))
	if after.Tasks[0] != before.Tasks[0] || after.Tasks[1].Title != "New" {
		t.Fatalf("got %+v and %+v", after.Tasks[0], after.Tasks[1])
	}
}
