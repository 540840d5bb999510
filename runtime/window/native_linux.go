//go:build !glint_cpu && (amd64 || arm64) && !android

package window

import (
	"fmt"

	"github.com/glint/glint/internal/glfw"
	"github.com/glint/glint/runtime"
)

func nativeWindow(w glfw.Window) (runtime.NativeWindow, error) {
	if display := glfw.Native("X11Display", 0); display != 0 {
		return runtime.NativeWindow{System: runtime.X11, Display: display, Window: glfw.Native("X11Window", w)}, nil
	}
	if display := glfw.Native("WaylandDisplay", 0); display != 0 {
		return runtime.NativeWindow{System: runtime.Wayland, Display: display, Window: glfw.Native("WaylandWindow", w)}, nil
	}
	return runtime.NativeWindow{}, fmt.Errorf("%w: GLFW runs on neither X11 nor Wayland", ErrUnavailable)
}

// followScale has nothing to do here: the surface has the window's pixels by itself.
func followScale(glfw.Window) {}
