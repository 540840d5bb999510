//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package dl

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"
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
	c := new(Caller)
	text := CString("glint")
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

func TestBatchMakesEachCallInOrder(t *testing.T) {
	var got, want [][10]uintptr
	record := purego.NewCallback(func(a, b, c, d, e, f, g, h, i uintptr, last *uint16) uintptr {
		got = append(got, [10]uintptr{a, b, c, d, e, f, g, h, i, uintptr(*last)})
		return 0
	})
	b := new(Batch)
	for n := range uintptr(500) { // Copies grow until they, and not the calls, fill the batch.
		b.Add(record, n, 1, 2, 3, 4, 5, 6, 7, n+8, Copy(b, slices.Repeat([]uint16{uint16(n)}, int(2*n+1))...))
		want = append(want, [10]uintptr{n, 1, 2, 3, 4, 5, 6, 7, n + 8, n})
	}
	b.Flush()
	b.Flush()
	if !slices.Equal(got, want) {
		t.Errorf("got calls %v, want %v", got, want)
	}
}

func TestThreadTellsThreadsApart(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	mine := Thread()

	var inCallback uintptr
	new(Caller).Call(purego.NewCallback(func() uintptr {
		inCallback = Thread()
		return 0
	}))
	if inCallback != mine {
		t.Errorf("a callback runs on thread %#x, want its caller's, %#x", inCallback, mine)
	}

	other := make(chan uintptr)
	go func() { other <- Thread() }()
	if <-other == mine {
		t.Errorf("another goroutine has this one's locked thread, %#x", mine)
	}
}
