package gitsync

import "testing"

// On macOS the two spellings would be one folder.
func TestTwoBoardsNeverGetNamesThatDifferOnlyInCaseOrInTheEncodingOfAnAccent(t *testing.T) {
	for ours, theirs := range map[string]string{"Shop": "shop", "caf\u00e9": "cafe\u0301"} {
		here, there := &match{ours: ours}, &match{theirs: theirs}
		name([]*match{here, there})
		if there.name != theirs || here.name != ours+"-2" {
			t.Errorf("they are called %+q and %+q", here.name, there.name)
		}
	}
}
