//go:build !glint_cpu && (amd64 || arm64)

package dl

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// search returns what to hand to load, in order, to find a library by name. The name
// alone stands for the program's folder and the system's; the folders of PATH follow.
func search(name string) []string {
	files := []string{name}
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(folder) {
			files = append(files, filepath.Join(folder, name))
		}
	}
	return files
}

// load leaves the working directory out of the search, both for the library and for
// those that it needs. Plain LoadLibrary would look there.
func load(file string) (uintptr, error) {
	var flags uintptr = windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS
	if filepath.IsAbs(file) {
		flags |= windows.LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR
	}
	handle, err := windows.LoadLibraryEx(file, 0, flags)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", file, err)
	}
	return uintptr(handle), nil
}

func symbol(handle uintptr, name string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(handle), name)
}

// Thread identifies the system thread that runs the caller, who has locked it. A
// callback from a C function runs on the thread that called the function.
func Thread() uintptr { return uintptr(windows.GetCurrentThreadId()) }
