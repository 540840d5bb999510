//go:build !glint_cpu && (linux || darwin) && (amd64 || arm64) && !android

package dl

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
)

// A searchPath is the value of a variable such as LD_LIBRARY_PATH, as two lists of folders.
type searchPath struct {
	fixed    []string // the same wherever the program is started
	relative []string // to the working directory, for which an empty entry stands
}

func parseSearchPath(value string) searchPath {
	var s searchPath
	if value == "" {
		return s
	}
	// glibc takes either separator.
	for folder := range strings.SplitSeq(strings.ReplaceAll(value, ";", ":"), ":") {
		fromProgram := strings.HasPrefix(folder, "$ORIGIN") || strings.HasPrefix(folder, "${ORIGIN}") || strings.HasPrefix(folder, "@")
		if path.IsAbs(folder) || fromProgram {
			s.fixed = append(s.fixed, folder)
		} else {
			s.relative = append(s.relative, folder)
		}
	}
	return s
}

// linuxFiles returns what to hand to dlopen, in order, to find a library by name.
//
// Linux's loader looks in the working directory only if LD_LIBRARY_PATH tells it
// to, which a stray colon does. Then its search is made here, without those entries.
// cacheFile is the loader's index of the system's libraries.
func linuxFiles(name, libraryPath, cacheFile string) []string {
	search := parseSearchPath(libraryPath)
	if len(search.relative) == 0 {
		return []string{name}
	}
	files := inFolders(name, search.fixed...)
	// Every format of the cache holds whole paths that end in a zero byte. Not every system has one.
	cache, _ := os.ReadFile(cacheFile)
	for file := range strings.SplitSeq(string(cache), "\x00") {
		if path.IsAbs(file) && path.Base(file) == name {
			files = append(files, file)
		}
	}
	return append(files, inFolders(name, "/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64", "/usr/lib")...)
}

// darwinFiles returns what to hand to dlopen, in order, to find a library by name.
//
// Given the name alone, macOS's loader would look in the working directory. So
// these are its other places, with the program's folder in place of that one.
func darwinFiles(name, libraryPath, fallbackPath string) []string {
	return inFolders(name, slices.Concat(
		parseSearchPath(libraryPath).fixed,
		[]string{"@rpath", "@executable_path"},
		parseSearchPath(fallbackPath).fixed,
		[]string{"/usr/local/lib", "/usr/lib"},
	)...)
}

// checkNotShadowed fails if macOS's loader would take a file from the working
// directory in place of the given one: it searches DYLD_LIBRARY_PATH even for a whole path.
func checkNotShadowed(file, libraryPath string) error {
	for _, folder := range parseSearchPath(libraryPath).relative {
		shadow := path.Join(folder, path.Base(file))
		if _, err := os.Stat(shadow); err == nil {
			return fmt.Errorf("%s would be loaded from the working directory; list only absolute folders in DYLD_LIBRARY_PATH", shadow)
		}
	}
	return nil
}

func inFolders(name string, folders ...string) []string {
	files := make([]string, len(folders))
	for i, folder := range folders {
		files[i] = folder + "/" + name // Cleaning the path would spoil "$ORIGIN/..".
	}
	return files
}
