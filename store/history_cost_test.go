package store

import (
	"bytes"
	"testing"
	"time"
)

func TestPassingOverOldEntriesAllocatesNothingForEach(t *testing.T) {
	const lines = 1000
	log := bytes.Repeat([]byte(`{"id":"a","at":"2020-01-01T00:00:00.000Z","op":"note"}`+"\n"), lines)
	log = append(log, `{"id":"b","at":"2022-01-01T00:00:00.000Z","op":"note"}`...)
	filter := HistoryFilter{Since: time.Date(2021, time.January, 1, 0, 0, 0, 0, time.UTC)}
	var found []*Entry
	allocations := testing.AllocsPerRun(1, func() { found = EntriesOf(log, filter) })
	if len(found) != 1 || allocations > lines/10 {
		t.Errorf("it found %d entries with %v allocations", len(found), allocations)
	}
}
