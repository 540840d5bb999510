//go:build !glint_cpu && (amd64 || arm64)

package window

import (
	"sync"

	win32 "golang.org/x/sys/windows"

	"github.com/glint/glint/internal/glfw"
)

// GLFW reports the wheel in floats, which a Go callback cannot take on Windows. So the
// window is subclassed, and its messages are read before GLFW sees them.

var (
	comctl32          = win32.NewLazySystemDLL("comctl32.dll")
	setWindowSubclass = comctl32.NewProc("SetWindowSubclass")
	defSubclassProc   = comctl32.NewProc("DefSubclassProc")
)

const (
	wmMouseWheel  = 0x020A // positive is up
	wmMouseHWheel = 0x020E // positive is right
	wheelDelta    = 120    // one step
)

var wheelProcedure = sync.OnceValue(func() uintptr {
	return win32.NewCallback(func(hwnd uintptr, message uint32, wParam, lParam, _ uintptr, w glfw.Window) uintptr {
		steps := float32(int16(wParam>>16)) / wheelDelta
		switch message {
		case wmMouseWheel:
			inputOf(w).Scroll(0, steps)
		case wmMouseHWheel:
			inputOf(w).Scroll(-steps, 0)
		}
		result, _, _ := defSubclassProc.Call(hwnd, uintptr(message), wParam, lParam)
		return result
	})
})

func listenToWheel(w glfw.Window) {
	const id = 0 // among the subclasses with this procedure
	// It fails only for a window of another thread, or when memory is short.
	_, _, _ = setWindowSubclass.Call(glfw.Native("Win32Window", w), wheelProcedure(), id, uintptr(w))
}
