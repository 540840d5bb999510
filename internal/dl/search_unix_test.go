//go:build !glint_cpu && (linux || darwin) && (amd64 || arm64) && !android

package dl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestLinuxSearch(t *testing.T) {
	cache := filepath.Join(t.TempDir(), "ld.so.cache")
	index := "glibc-ld.so.cache1.1\x00x.so\x00/cached/x.so\x00/cached/libx.so\x00"
	if err := os.WriteFile(cache, []byte(index), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, safe := range []string{"", "/a", "/a:$ORIGIN/../lib"} {
		if got := linuxFiles("x.so", safe, cache); !slices.Equal(got, []string{"x.so"}) {
			t.Errorf("with %q: got %q, want the loader's own search", safe, got)
		}
	}
	for _, unsafe := range []string{"/a:", ":/a", ".:/a", "/a;lib", "../lib::/a"} {
		got := linuxFiles("x.so", unsafe, cache)
		if want := []string{"/a/x.so", "/cached/x.so"}; !slices.Equal(got[:2], want) {
			t.Errorf("with %q: got %q, want %q first", unsafe, got, want)
		}
		if slices.ContainsFunc(got[2:], func(file string) bool { return !strings.HasPrefix(file, "/usr/lib") }) {
			t.Errorf("with %q: got %q, want only the system's folders after those", unsafe, got)
		}
	}
}

func TestDarwinSearch(t *testing.T) {
	got := darwinFiles("x.dylib", ".:/a:", "lib:/b")
	want := []string{"/a/x.dylib", "@rpath/x.dylib", "@executable_path/x.dylib", "/b/x.dylib", "/usr/local/lib/x.dylib", "/usr/lib/x.dylib"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDarwinRefusesAShadowedLibrary(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("x.dylib", nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for libraryPath, want := range map[string]bool{"": false, "/a": false, "lib": false, "/a:": true, ".": true} {
		if err := checkNotShadowed("/usr/local/lib/x.dylib", libraryPath); (err != nil) != want {
			t.Errorf("with %q: got %v, want an error: %v", libraryPath, err, want)
		}
	}
}
