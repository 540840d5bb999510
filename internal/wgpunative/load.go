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

// Major is the major version of wgpu-native whose C API this package declares.
// Struct layouts and enumerants change between major versions.
const Major = 27

// LibraryVariable names the environment variable that holds the library's path.
const LibraryVariable = "GLINT_WGPU_LIBRARY"

// Load finds the library, checks its version and binds its functions.
// It does so once; later calls return the first result.
func Load() error { return load() }

var load = sync.OnceValue(func() error {
	lib, err := open(os.Getenv(LibraryVariable))
	if err != nil {
		return fmt.Errorf("%w; install wgpu-native %d (conda-forge's package wgpu-native, or a release from "+
			"github.com/gfx-rs/wgpu-native) on the library path, or set %s to its file", err, Major, LibraryVariable)
	}
	return bind(lib)
})

// open loads the library at path, or from the system's search path if that is empty.
func open(path string) (*dl.Library, error) {
	names := []string{path}
	if path == "" {
		names = libraryNames()
	}
	lib, err := dl.Open(names...)
	if err != nil {
		return nil, fmt.Errorf("cannot load wgpu-native: %w", err)
	}
	getVersion, err := lib.Symbol("wgpuGetVersion")
	if err != nil {
		return nil, err
	}
	return lib, checkVersion(lib.Name, uint32(begin().call(&proc{addr: getVersion})))
}

func libraryNames() []string {
	switch runtime.GOOS {
	case "windows":
		return []string{"wgpu_native.dll"}
	case "darwin":
		return []string{"libwgpu_native.dylib", "/opt/homebrew/lib/libwgpu_native.dylib", "/usr/local/lib/libwgpu_native.dylib"}
	}
	return []string{"libwgpu_native.so"}
}

// checkVersion takes a version of four bytes, the major one highest.
func checkVersion(name string, v uint32) error {
	if v>>24 != Major {
		return fmt.Errorf("%s is wgpu-native %d.%d.%d.%d", name, v>>24, byte(v>>16), byte(v>>8), byte(v))
	}
	return nil
}

func bind(lib *dl.Library) error {
	for _, p := range procs {
		var err error
		if p.addr, err = lib.Symbol("wgpu" + p.name); err != nil {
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
	name  string
	addr  uintptr
	typed any // points to a Go function variable, if declareTyped made the proc
}

var procs []*proc

// declare names a function that takes only integers and pointers.
func declare(name string) *proc {
	p := &proc{name: name}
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
