package board

import (
	"errors"
	"io/fs"
	"path/filepath"
	"reflect"

	"kanban/store"
)

// Upload is the part of an input that brings a file.
type Upload struct {
	Path string `json:"path" help:"a file on this machine"`
	Data []byte `json:"data" help:"the file's bytes instead of a path; base64 in JSON"`
}

// UploadLimit is the size of the largest file that an operation takes, at which a front end stops reading.
func UploadLimit(op string) int {
	switch op {
	case "import":
		return store.MaxFile
	case "attach":
		return store.MaxAttachment
	}
	return MaxRequest
}

// uploader is an input with an Upload. fetch fills its Data, for a caller that works in dir.
type uploader interface {
	fetch(dir string) error
	upload() *Upload
}

func (u *Upload) upload() *Upload { return u }

// localPath resolves Path. A caller on another machine has no dir, and never names a path on this one.
func (u *Upload) localPath(dir string) (string, error) {
	switch {
	case u.Path == "":
		return "", invalid("Give the file, as path or as data.")
	case dir == "":
		return "", invalid("A path works only on the server's own machine. Send the file's bytes as data.")
	case filepath.IsAbs(u.Path):
		return u.Path, nil
	}
	return filepath.Join(dir, u.Path), nil
}

// read fills Data from Path, and holds it to a limit.
func (u *Upload) read(dir string, limit int) error {
	if u.Data == nil {
		path, err := u.localPath(dir)
		if err != nil {
			return err
		}
		if u.Data, err = store.ReadFile(path, limit); errors.Is(err, fs.ErrNotExist) {
			return invalid("There is no file %s. Check its name.", path)
		} else if err != nil {
			return invalid("%v", err)
		}
	}
	if len(u.Data) > limit {
		return invalid("The file is over the limit of %d MB. Make it smaller.", limit>>20)
	}
	return nil
}

// TakeUpload gives the bytes of the file that args name or hold, if any, to send to another machine. Of
// the path it leaves only the file's name in args.
func TakeUpload(op Operation, dir string, args Args) ([]byte, error) {
	in, ok := reflect.New(op.input).Interface().(uploader)
	if !ok {
		return nil, nil
	}
	u := in.upload()
	u.Path, _ = args["path"].(string)
	if u.Data, _ = args["data"].([]byte); u.Path == "" && u.Data == nil {
		return nil, nil
	}
	err := in.fetch(dir)
	if args["data"] = nil; u.Path != "" {
		args["path"] = filepath.Base(u.Path)
	}
	return u.Data, err
}
