//go:build !glint_cpu && (linux || darwin) && (amd64 || arm64) && !android

package dl

import (
	"runtime"
	"sync"

	"github.com/ebitengine/purego"
)

// shareSystemLibraries gives the process the global symbols that a C program has.
// A driver that compiles shaders with LLVM looks there for functions such as sinf,
// and calls a null pointer if they are missing.
var shareSystemLibraries = sync.OnceFunc(func() {
	if runtime.GOOS == "linux" {
		for _, name := range []string{"libm.so.6", "libgcc_s.so.1"} {
			_, _ = purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_GLOBAL) // Not every system has them apart from libc.
		}
	}
})

func open(name string) (uintptr, error) {
	shareSystemLibraries()
	// The reason for a failure is kept for each thread, and fetched by a second call.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return purego.Dlopen(name, purego.RTLD_LAZY|purego.RTLD_LOCAL)
}

func symbol(handle uintptr, name string) (uintptr, error) {
	return purego.Dlsym(handle, name)
}
