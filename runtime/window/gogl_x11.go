//go:build glfw && !glint_cpu && linux && !wayland

package window

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/glint/glint/runtime"
)

func goglWindow(w *glfw.Window) (runtime.NativeWindow, error) {
	return runtime.NativeWindow{
		System: runtime.X11, Display: uintptr(unsafe.Pointer(glfw.GetX11Display())), Window: uintptr(w.GetX11Window()),
	}, nil
}
