package store

import (
	"os"
	"path/filepath"
	"slices"
)

// Share is this machine's agreement to keep one board in step with a team's, and how that last went.
type Share struct {
	// Key names the share's folder and its lock. It comes from the remote, which holds one board.
	Key string `json:"-"`
	// Board is the id of the board, and Merges are the entries by which it had taken in others when that was agreed.
	Board  string `json:"board"`
	Merges Words  `json:"merges,omitempty"`
	// Session is the name that the board last had.
	Session string `json:"session,omitempty"`
	// Joining is set from the agreement to merge with the remote's board until that is done.
	Joining bool `json:"joining,omitzero"`
	// A share that is Stopped is kept, so that starting again can tell who changed what meanwhile.
	Stopped bool `json:"stopped,omitzero"`
	// Refusal is what the remote said to the last push, if it only lets this machine read.
	Refusal string `json:"refusal,omitempty"`
	// Held is set if the last sync failed because it held back what looks like a secret.
	Held bool `json:"held,omitzero"`
	SyncState
}

// ShareFolder names the folder that holds a share's record and its repository.
func (h *Home) ShareFolder(key string) string { return h.Local("shares", key) }

func (h *Home) shareFile(key string) string { return filepath.Join(h.ShareFolder(key), "share.json") }

// Share reads one share. Its Board is empty if there is none, or if its record is damaged: nothing is sent on a guess.
func (h *Home) Share(key string) Share {
	share := Share{Key: key}
	if ReadSettings(h.shareFile(key), &share) != nil {
		return Share{Key: key}
	}
	return share
}

// SaveShare writes a share's record. The caller holds its lock.
func (h *Home) SaveShare(share Share) error { return WriteSettings(h.shareFile(share.Key), share) }

// InForce tells whether a share has been agreed to and not stopped.
func (s Share) InForce() bool { return s.Board != "" && !s.Stopped }

// Find gives the share's board, or nil. The name goes first, since a folder that was copied by hand has the id of
// its original.
func (s Share) Find(boards []Identity) *Identity {
	named := func(b Identity) bool { return b.Name == s.Session && b.Head.ID == s.Board }
	if i := slices.IndexFunc(boards, named); i >= 0 {
		return &boards[i]
	}
	return WithID(boards, s.Board)
}

// Shares lists those in force.
func (h *Home) Shares() []Share {
	folders, _ := os.ReadDir(h.ShareFolder(""))
	var shares []Share
	for _, folder := range folders {
		if share := h.Share(folder.Name()); share.InForce() {
			shares = append(shares, share)
		}
	}
	return shares
}

// SharesOf lists the shares in force of a session. It has several only after a merge of shared boards.
func (h *Home) SharesOf(session string) []Share {
	shares := h.Shares()
	if len(shares) == 0 {
		return nil
	}
	boards := h.Identities()
	return slices.DeleteFunc(shares, func(share Share) bool {
		board := share.Find(boards)
		return board == nil || board.Name != session
	})
}
