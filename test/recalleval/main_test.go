package main

import (
	"strings"
	"testing"
)

func expectRows(t *testing.T, report string, rows ...string) {
	t.Helper()
	for _, row := range rows {
		if !strings.Contains(strings.Join(strings.Fields(report), " "), row) {
			t.Errorf("no %q in\n%s", row, report)
		}
	}
}

func TestReportWeighsKindsEqually(t *testing.T) {
	short, none := query{Kind: "short", Relevant: []string{"a", "b"}}, query{Kind: "none"}
	got := report("board", []answer{
		{short, []string{"b"}}, {short, []string{"x", "a"}}, {short, []string{"x"}}, {short, nil},
		{none, nil}, {none, []string{"x"}},
		{query{Kind: "commit", Relevant: []string{"a"}}, nil},
	})
	expectRows(t, got, "| short | 4 | 25.0 | 50.0 | 0.375 |", "| none | 2 | 50.0 | 50.0 | 0.500 |",
		"| mean | 7 | 25.0 | 33.3 | 0.292 |", "Wrongly nothing: 1 of 4 (25.0%)")
}
