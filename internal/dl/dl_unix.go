//go:build !glint_cpu && (linux || darwin) && (amd64 || arm64) && !android

package dl

import (
	"os"
	"runtime"
	"sync"

	"github.com/ebitengine/purego"
)

// The system's loader read these when the process started, so a later change does not count.
var (
	ldLibraryPath    = os.Getenv("LD_LIBRARY_PATH")
	dyldLibraryPath  = os.Getenv("DYLD_LIBRARY_PATH")
	dyldFallbackPath = os.Getenv("DYLD_FALLBACK_LIBRARY_PATH")
)

// search returns what to hand to load, in order, to find a library by name.
func search(name string) []string {
	if runtime.GOOS == "darwin" {
		return darwinFiles(name, dyldLibraryPath, dyldFallbackPath)
	}
	return linuxFiles(name, ldLibraryPath, "/etc/ld.so.cache")
}

// shareSystemLibraries gives the process the global symbols that a C program has.
// A driver that compiles shaders with LLVM looks there for functions such as sinf,
// and calls a null pointer if they are missing.
var shareSystemLibraries = sync.OnceFunc(func() {
	if runtime.GOOS != "linux" {
		return
	}
	// Not every system has them apart from libc, so neither is required.
	for _, name := range []string{"libm.so.6", "libgcc_s.so.1"} {
		for _, file := range search(name) {
			if _, err := purego.Dlopen(file, purego.RTLD_NOW|purego.RTLD_GLOBAL); err == nil {
				break
			}
		}
	}
})

func load(file string) (uintptr, error) {
	shareSystemLibraries()
	if runtime.GOOS == "darwin" {
		if err := checkNotShadowed(file, dyldLibraryPath); err != nil {
			return 0, err
		}
	}
	// The reason for a failure is kept for each thread, and fetched by a second call.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return purego.Dlopen(file, purego.RTLD_LAZY|purego.RTLD_LOCAL)
}

func symbol(handle uintptr, name string) (uintptr, error) {
	return purego.Dlsym(handle, name)
}

var pthreadSelf = sync.OnceValue(func() uintptr {
	addr, err := symbol(purego.RTLD_DEFAULT, "pthread_self")
	if err != nil {
		panic(err) // purego itself cannot start without it.
	}
	return addr
})

// Thread identifies the system thread that runs the caller, who has locked it. A
// callback from a C function runs on the thread that called the function.
func Thread() uintptr {
	id, _, _ := purego.SyscallN(pthreadSelf())
	return id
}
