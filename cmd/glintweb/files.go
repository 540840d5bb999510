package main

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"sync"
	"syscall"
	"time"
)

// files answers the calls of page/host.js, which stands in for the module fs of Node.js.
type files struct {
	mu      sync.Mutex
	streams map[int]io.Writer // standard output and error
	open    map[int]*os.File
	lastFD  int
}

func newFiles(stdout, stderr io.Writer) *files {
	return &files{streams: map[int]io.Writer{1: stdout, 2: stderr}, open: map[int]*os.File{}, lastFD: 2}
}

// A fileCall has the arguments of any call.
type fileCall struct {
	Path, To           string
	FD, Flags          int
	Mode               fs.FileMode
	Length             int64
	Position           *int64 // nil for the file's own
	Accessed, Modified int64  // in seconds
	Data               []byte
}

// openFlags is indexed by the bits of host.js's constants.
var openFlags = []int{os.O_WRONLY, os.O_RDWR, os.O_CREATE, os.O_TRUNC, os.O_APPEND, os.O_EXCL}

// errorCodes has the names by which Go's js/wasm port knows errors. The first match counts.
var errorCodes = []struct {
	err  error
	code string
}{
	{syscall.ENOTEMPTY, "ENOTEMPTY"}, {syscall.ENOTDIR, "ENOTDIR"}, {syscall.EISDIR, "EISDIR"}, {syscall.EINVAL, "EINVAL"},
	{fs.ErrNotExist, "ENOENT"}, {fs.ErrExist, "EEXIST"}, {fs.ErrPermission, "EACCES"}, {fs.ErrInvalid, "EBADF"},
	{errors.ErrUnsupported, "ENOSYS"},
}

func codeOf(err error) string {
	if err == nil {
		return ""
	}
	for _, row := range errorCodes {
		if errors.Is(err, row.err) {
			return row.code
		}
	}
	return "EIO"
}

func (f *files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var c fileCall
	if err := json.NewDecoder(r.Body).Decode(&c); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	result, err := f.answer(r.PathValue("call"), c)
	_ = json.NewEncoder(w).Encode(params{"result": result, "code": codeOf(err)}) // The page may be gone.
}

// answer returns what becomes the call's result in JSON.
func (f *files) answer(call string, c fileCall) (any, error) {
	file := f.open[c.FD] // The methods of a nil one fail.
	switch call {
	case "open":
		return f.openFile(c)
	case "close":
		delete(f.open, c.FD)
		return nil, file.Close()
	case "read":
		return read(file, c)
	case "write":
		if stream := f.streams[c.FD]; stream != nil {
			return stream.Write(c.Data)
		}
		if c.Position != nil {
			return file.WriteAt(c.Data, *c.Position)
		}
		return file.Write(c.Data)
	case "fstat":
		return describe(file.Stat())
	case "stat":
		return describe(os.Stat(c.Path))
	case "lstat":
		return describe(os.Lstat(c.Path))
	case "readdir":
		entries, err := os.ReadDir(c.Path)
		names := []string{}
		for _, e := range entries {
			names = append(names, e.Name())
		}
		return names, err
	case "mkdir":
		return nil, os.Mkdir(c.Path, c.Mode)
	case "remove":
		return nil, os.Remove(c.Path)
	case "rename":
		return nil, os.Rename(c.Path, c.To)
	case "chmod":
		return nil, os.Chmod(c.Path, c.Mode)
	case "utimes":
		return nil, os.Chtimes(c.Path, time.Unix(c.Accessed, 0), time.Unix(c.Modified, 0))
	case "ftruncate":
		return nil, file.Truncate(c.Length)
	}
	return nil, errors.ErrUnsupported
}

func (f *files) openFile(c fileCall) (fd int, err error) {
	flags := os.O_RDONLY
	for bit, flag := range openFlags {
		if c.Flags&(1<<bit) != 0 {
			flags |= flag
		}
	}
	file, err := os.OpenFile(c.Path, flags, c.Mode)
	if err != nil {
		return 0, err
	}
	f.lastFD++
	f.open[f.lastFD] = file
	return f.lastFD, nil
}

// read gives no bytes at the end of the file, and no error.
func read(file *os.File, c fileCall) (data []byte, err error) {
	data = make([]byte, c.Length)
	var n int
	if c.Position != nil {
		n, err = file.ReadAt(data, *c.Position)
	} else {
		n, err = file.Read(data)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return data[:n], err
}

// describe returns the fields of Node's fs.Stats that mean the same on every host.
func describe(info fs.FileInfo, err error) (params, error) {
	if err != nil {
		return nil, err
	}
	const directory, regular, symlink = 0o040000, 0o100000, 0o120000
	kind := regular
	switch {
	case info.IsDir():
		kind = directory
	case info.Mode()&fs.ModeSymlink != 0:
		kind = symlink
	}
	return params{"mode": kind | int(info.Mode().Perm()), "size": info.Size(), "mtimeMs": info.ModTime().UnixMilli(), "directory": info.IsDir()}, nil
}
