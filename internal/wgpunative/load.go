//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/glint/glint/internal/dl"
)

// LibraryVariable names the environment variable that holds the library's path.
const LibraryVariable = "GLINT_WGPU_LIBRARY"

// Load finds the library, identifies its release and binds its functions.
// It does so once; later calls return the first result.
func Load() error { return load() }

var load = sync.OnceValue(func() error {
	if err := open(os.Getenv(LibraryVariable)); err != nil {
		return fmt.Errorf("%w; install %s (a package named wgpu-native, or a release from "+
			"github.com/gfx-rs/wgpu-native) on the library path, or set %s to its file", err, supported, LibraryVariable)
	}
	return nil
})

// open loads and binds the library at path, or that on the system's search path if path is empty.
func open(path string) error {
	names := []string{path}
	if path == "" {
		names = libraryNames()
	}
	lib, err := dl.Open(names...)
	if err != nil {
		return fmt.Errorf("cannot load wgpu-native: %w", err)
	}
	if err := bind(lib.Symbol); err != nil {
		return fmt.Errorf("cannot use %s: %w", lib.Name, err)
	}
	return nil
}

func libraryNames() []string {
	switch runtime.GOOS {
	case "windows":
		return []string{"wgpu_native.dll", "libwgpu_native.dll"} // MinGW may add the prefix.
	case "darwin":
		return []string{"libwgpu_native.dylib", "/opt/homebrew/lib/libwgpu_native.dylib", "/usr/local/lib/libwgpu_native.dylib"}
	}
	return []string{"libwgpu_native.so"}
}

// bind identifies the library in which symbol finds functions, and points each proc into it.
func bind(symbol func(name string) (uintptr, error)) error {
	getVersion, err := symbol("wgpuGetVersion")
	if err != nil {
		return err
	}
	lacks := func(function string) bool {
		_, err := symbol(function)
		return err != nil
	}
	loaded, err = identify(lacks, uint32(begin().call(&proc{addr: getVersion})))
	if err != nil {
		return err
	}
	for _, p := range procs {
		if loaded < p.first || loaded > p.last {
			continue
		}
		p.addr, err = symbol("wgpu" + p.name)
		if err != nil {
			return err
		}
		if p.typed != nil {
			purego.RegisterFunc(p.typed, p.addr)
		}
	}
	makeCallbacks()
	return nil
}

// A proc is one C function.
type proc struct {
	name        string
	first, last Release // of those that have it
	addr        uintptr
	typed       any // points to a Go function variable, if declareTyped made the proc
}

var procs []*proc

// declare names a function that takes only integers and pointers.
func declare(name string) *proc { return declareIn(0, numReleases-1, name) }

// declareIn is declare for a function that only some releases have.
func declareIn(first, last Release, name string) *proc {
	p := &proc{name: name, first: first, last: last}
	procs = append(procs, p)
	return p
}

// declareTyped names a function with floats or structs in its signature, which
// purego places by each platform's calling convention. Such a call is slower.
func declareTyped[F any](name string) *F {
	f := new(F)
	declare(name).typed = f
	return f
}

// A caller makes one call, and then returns to the pool.
type caller struct{ dl.Caller }

var callers = sync.Pool{New: func() any { return new(caller) }}

func begin() *caller { return callers.Get().(*caller) }

func (c *caller) call(p *proc, args ...uintptr) uintptr {
	result := c.Call(p.addr, args...)
	callers.Put(c)
	return result
}

func hold[T any](c *caller, p *T) uintptr { return c.Hold(unsafe.Pointer(p)) }

func holdSlice[T any](c *caller, s []T) uintptr { return hold(c, unsafe.SliceData(s)) }

// call calls p with integers and handles.
func (p *proc) call(args ...uintptr) uintptr { return begin().call(p, args...) }

// callWith calls p with a handle and a pointer.
func callWith[H ~uintptr, T any](p *proc, handle H, arg *T) uintptr {
	c := begin()
	return c.call(p, uintptr(handle), hold(c, arg))
}
