//go:build glfw && !glint_cpu

package window

import (
	"errors"
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/glint/glint/runtime"
)

// GLFWSurface makes a surface for a window of github.com/go-gl/glfw/v3.3/glfw that
// was created with the hint ClientAPI set to NoAPI. The program keeps its own loop:
// it configures the surface with the framebuffer's size, acquires and presents, and
// destroys the surface before the window. On macOS this sets the window's content scale
// callback, and calls the one that it had: a program that sets its own does so first.
//
// That package needs cgo, so this function exists only with the build tag glfw.
func GLFWSurface(d *runtime.Device, w *glfw.Window) (*runtime.Surface, error) {
	switch {
	case d == nil || w == nil:
		return nil, errors.New("window: the device or the GLFW window is nil")
	case w.GetAttrib(glfw.ClientAPI) != glfw.NoAPI:
		return nil, errors.New("window: the GLFW window has an OpenGL context; call glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI) first")
	}
	native, err := goglWindow(w)
	if err != nil {
		return nil, fmt.Errorf("window: %w", err)
	}
	return d.CreateSurface(native)
}
