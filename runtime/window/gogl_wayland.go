//go:build glfw && !glint_cpu && linux && wayland

package window

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/glint/glint/runtime"
)

func goglWindow(w *glfw.Window) (runtime.NativeWindow, error) {
	return runtime.NativeWindow{
		System:  runtime.Wayland,
		Display: uintptr(unsafe.Pointer(glfw.GetWaylandDisplay())),
		Window:  uintptr(unsafe.Pointer(w.GetWaylandWindow())),
	}, nil
}
