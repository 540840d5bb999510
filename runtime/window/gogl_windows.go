//go:build glfw && !glint_cpu

package window

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/glint/glint/runtime"
)

func goglWindow(w *glfw.Window) (runtime.NativeWindow, error) {
	return win32Window(uintptr(unsafe.Pointer(w.GetWin32Window())))
}
