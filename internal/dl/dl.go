//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

// Package dl opens shared libraries and calls into them without cgo.
//
// Every file that makes foreign calls carries this file's build constraint.
// It leaves them out under the tag glint_cpu, and on platforms where purego
// needs cgo or where pointers are not 64 bits wide.
package dl

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"github.com/ebitengine/purego"
)

// A Library is a loaded shared library. It stays loaded until the process
// ends, because graphics drivers leave threads and exit handlers behind.
type Library struct {
	// Name is the name or path that the library was loaded by.
	Name   string
	handle uintptr
}

// Open loads the first of the named libraries that the system can load.
//
// A name without a directory is looked for on the system's search path, but never
// in the working directory, nor in a folder that the search path gives relative to
// it: anyone who can leave a file there could then run code in the program.
func Open(names ...string) (*Library, error) {
	reasons := make([]string, len(names))
	for i, name := range names {
		handle, err := open(name)
		if err == nil {
			return &Library{Name: name, handle: handle}, nil
		}
		reasons[i] = err.Error()
	}
	return nil, errors.New(strings.Join(reasons, "; "))
}

func open(name string) (uintptr, error) {
	if filepath.Base(name) != name {
		return load(absolute(name))
	}
	reason := fmt.Errorf("%s is not on the search path, which leaves out the working directory", name)
	for _, file := range search(name) {
		handle, err := load(file)
		if err == nil {
			return handle, nil
		}
		// The system's reason is worth more if it searched by itself, or if the file is there.
		if _, absent := os.Stat(file); absent == nil || file == name {
			reason = err
		}
	}
	return 0, reason
}

// absolute anchors a path, since Windows would search for a relative one. It leaves
// alone those that the system's loader expands, such as "@rpath/x" and "$ORIGIN/x".
func absolute(path string) string {
	whole, err := filepath.Abs(path)
	if err != nil || strings.IndexAny(path, "@$") == 0 {
		return path
	}
	return whole
}

// Symbol returns the address of an exported function.
func (l *Library) Symbol(name string) (uintptr, error) {
	addr, err := symbol(l.handle, name)
	if err != nil {
		return 0, fmt.Errorf("%s has no function %s", l.Name, name)
	}
	return addr, nil
}

// A Caller calls C functions without allocating. It belongs to one goroutine
// at a time, and its zero value is ready.
type Caller struct {
	args    [12]uintptr
	held    [6]unsafe.Pointer
	numHeld int
}

// Hold turns p into an argument for the next Call. Storing p here keeps what it
// points to alive, and makes the compiler place that on the heap, where a
// growing stack cannot move it.
func (c *Caller) Hold(p unsafe.Pointer) uintptr {
	c.held[c.numHeld] = p
	c.numHeld++
	return uintptr(p)
}

// Call calls fn with integer and pointer arguments, and returns its result.
// Pointers to Go memory must come from Hold. Functions that take floats or
// structs by value need [purego.RegisterFunc] instead.
func (c *Caller) Call(fn uintptr, args ...uintptr) uintptr {
	copy(c.args[:len(args)], args)
	result, _, _ := purego.SyscallN(fn, c.args[:len(args)]...)
	clear(c.held[:c.numHeld])
	c.numHeld = 0
	return result
}

// CString returns s with a terminating zero byte, in Go memory.
func CString(s string) *byte {
	b := make([]byte, len(s)+1)
	copy(b, s)
	return &b[0]
}

// GoString copies a zero-terminated string. A nil pointer gives "".
func GoString(p *byte) string {
	if p == nil {
		return ""
	}
	n := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(p), n)) != 0 {
		n++
	}
	return string(unsafe.Slice(p, n))
}

// Pointer converts an address that C gave out. It must not be Go memory.
func Pointer[T any](addr uintptr) *T {
	return *(**T)(unsafe.Pointer(&addr))
}
