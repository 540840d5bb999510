//go:build glfw && !glint_cpu

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	ourglfw "github.com/glint/glint/internal/glfw"
	"github.com/glint/glint/runtime"
)

func goglWindow(w *glfw.Window) (runtime.NativeWindow, error) {
	nsWindow := uintptr(w.GetCocoaWindow())

	// The program has its own loop, so the layer follows the screen through an event.
	var previous glfw.ContentScaleCallback
	previous = w.SetContentScaleCallback(func(w *glfw.Window, x, y float32) {
		ourglfw.FollowScale(nsWindow)
		if previous != nil {
			previous(w, x, y)
		}
	})
	return cocoaWindow(nsWindow)
}
