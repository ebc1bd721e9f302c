package store

import (
	"os"
	"testing"
)

func homeWith(t *testing.T, sessions ...string) *Home {
	home, err := Open(t.TempDir())
	for _, session := range sessions {
		if err == nil {
			err = os.MkdirAll(home.Path(session), privateFolder)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return home
}

// One board under two names could be merged into itself. Under Wine, the file system ignores case as that of macOS does.
func TestEverySpellingGivesTheFoldersOwnName(t *testing.T) {
	const (
		composed = "caf\u00e9"
		apart    = "cafe\u0301"
	)
	home := homeWith(t, "shop", apart)
	for typed, want := range map[string]string{"shop": "shop", "SHOP": "shop", composed: apart, "cafe": ""} {
		if got := home.Spelled(typed); got != want {
			t.Errorf("%+q gave %+q, want %+q", typed, got, want)
		}
	}
	// Wine 8 leaves the folder's case as it was, so only the refusal can be looked for.
	if _, err := home.Rename("shop", "Shop"); err != nil {
		t.Errorf("a change of case was refused: %v", err)
	}
}

func TestFindersFileIsNoRemovedBoard(t *testing.T) {
	home := homeWith(t)
	if err := WriteFile(home.Local("removed", "shop", ".DS_Store"), nil); err != nil {
		t.Fatal(err)
	}
	if err := home.Restore("shop"); err == nil || AsError(err).Code != NotFound {
		t.Errorf("got %v", err)
	}
}
