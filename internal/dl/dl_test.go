//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package dl

import (
	"strings"
	"testing"
	"unsafe"
)

func libc(t *testing.T) *Library {
	t.Helper()
	lib, err := Open("libc.so.6", "/usr/lib/libSystem.B.dylib", "msvcrt.dll", "libc.so")
	if err != nil {
		t.Fatal(err)
	}
	return lib
}

func TestOpenNamesEveryLibraryTried(t *testing.T) {
	_, err := Open("libglint-first", "libglint-second")
	if err == nil || !strings.Contains(err.Error(), "libglint-first") || !strings.Contains(err.Error(), "libglint-second") {
		t.Errorf("got %v, want an error that names both libraries", err)
	}
}

func TestMissingSymbol(t *testing.T) {
	_, err := libc(t).Symbol("glintAbsent")
	if err == nil || !strings.Contains(err.Error(), "glintAbsent") {
		t.Errorf("got %v, want an error that names the function", err)
	}
}

func TestCallDoesNotAllocate(t *testing.T) {
	strlen, err := libc(t).Symbol("strlen")
	if err != nil {
		t.Fatal(err)
	}
	c, text := new(Caller), CString("glint")
	allocs := testing.AllocsPerRun(100, func() {
		if n := c.Call(strlen, c.Hold(unsafe.Pointer(text))); n != 5 {
			t.Errorf("strlen = %d, want 5", n)
		}
	})
	if allocs != 0 {
		t.Errorf("a call makes %v allocations, want none", allocs)
	}
}

func TestStrings(t *testing.T) {
	for _, want := range []string{"", "grün"} {
		if got := GoString(CString(want)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := GoString(nil); got != "" {
		t.Errorf("nil gives %q, want an empty string", got)
	}
}
