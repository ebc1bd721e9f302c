package store

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/go-json-experiment/json/jsontext"
)

// Config is config.json: the settings that follow the user to every session.
type Config struct {
	Director   string   `json:"director,omitempty" help:"your name, as agents see it"`
	Columns    []Column `json:"columns,omitempty" help:"the board's columns, in order"`
	StaleAfter string   `json:"staleAfter,omitempty" help:"silence after which a claim is stale (default 2h)"`
	CaptureTag string   `json:"captureTag,omitempty" help:"the tag of tasks from the capture page (default capture)"`
	AutoSync   *bool    `json:"autoSync,omitzero" help:"sync in the background once a remote is set (default true)"`

	HookStart    *bool `json:"hookStart,omitzero" help:"brief an agent as it starts (default true)"`
	HookSubagent *bool `json:"hookSubagent,omitzero" help:"give a subagent the brief, decisions and pinned facts (default true)"`
	HookPrompt   *bool `json:"hookPrompt,omitzero" help:"tell an agent what bears on a prompt (default true)"`
	HookFile     *bool `json:"hookFile,omitzero" help:"tell an agent what bears on a file (default true)"`
	HookTrace    *bool `json:"hookTrace,omitzero" help:"keep where a conversation stopped (default true)"`

	Extra jsontext.Value `json:",embed"`
}

// Column is a status as the board shows it.
type Column struct {
	ID     string         `json:"id"`
	Label  string         `json:"label,omitempty"`
	Hidden bool           `json:"hidden,omitzero"`
	Extra  jsontext.Value `json:",embed"`
}

// ConfigFile names the home's config.json.
func (h *Home) ConfigFile() string { return filepath.Join(h.Dir, "config.json") }

// Config reads the user's settings.
func (h *Home) Config() (*Config, error) {
	config := &Config{}
	_, err := readTypedSettings(h.ConfigFile(), config)
	return config, err
}

// UpdateConfig changes the user's settings. The notices say where comments were kept, if it had any.
func (h *Home) UpdateConfig(change func(*Config) (*Config, error)) (notices []string, err error) {
	unlock, err := h.Lock(".config")
	if err != nil {
		return nil, err
	}
	defer unlock()
	old := &Config{}
	typed, err := readTypedSettings(h.ConfigFile(), old)
	if err != nil {
		return nil, err
	}
	changed, err := change(old)
	if err != nil {
		return nil, err
	}
	if typed != nil {
		kept, err := h.Backup("", "config.json", typed)
		if err != nil {
			return nil, unwritable(err)
		}
		const dropped = "config.json held comments, which a rewrite loses. The file as typed is kept at "
		notices = append(notices, dropped+kept)
	}
	return notices, WriteSettings(h.ConfigFile(), changed)
}

// ReadSettings decodes a small JSON file. A missing one leaves into as it is.
func ReadSettings(path string, into any) error {
	_, err := readTypedSettings(path, into)
	return err
}

// readTypedSettings also returns the file as typed, if it has comments.
func readTypedSettings(path string, into any) (typed []byte, err error) {
	data, err := ReadFile(path, MaxFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil || len(data) == 0 {
		return nil, err
	}
	comments, err := ReadJSON(data, into)
	if err != nil {
		return nil, Errorf(Unavailable, "Cannot read %s: %v. Mend or delete the file.", path, err)
	}
	if comments {
		return data, nil
	}
	return nil, nil
}

// WriteSettings replaces a small JSON file. The caller holds the lock that guards it.
func WriteSettings(path string, value any) error {
	text := append(Compact(value, jsontext.WithIndent("  ")), '\n')
	if err := WriteFile(path, text); err != nil {
		return unwritable(err)
	}
	return nil
}

// SyncState is how this machine's last sync went. It is zero until a remote is set.
type SyncState struct {
	Remote    string `json:"remote,omitempty"` // without credentials
	Succeeded string `json:"succeeded,omitempty"`
	Error     string `json:"error,omitempty"` // of the last attempt
	// Notice is what the last sync that had anything to tell said, such as a value that lost a merge.
	Notice    string `json:"notice,omitempty"`
	NoticedAt string `json:"noticedAt,omitempty"`
}

// SyncStateFile names the file that holds the SyncState.
func (h *Home) SyncStateFile() string { return h.Local("sync.json") }

// SyncState tells how the last sync went.
func (h *Home) SyncState() (state SyncState) {
	if err := ReadSettings(h.SyncStateFile(), &state); err != nil {
		state.Error = err.Error()
	}
	return state
}
