//go:build !glint_cpu && linux && (amd64 || arm64) && !android

package window

import (
	"github.com/ebitengine/purego"

	"github.com/glint/glint/internal/glfw"
)

// DropThroughGLFW calls the drop callback that GLFW has for the window.
func (w *Window) DropThroughGLFW(paths []string) {
	handle := w.screen.(*desktop).handle
	callback := glfw.SetDropCallback(handle, 0)
	glfw.SetDropCallback(handle, callback)

	var cPaths []*byte
	for _, path := range paths {
		cPaths = append(cPaths, &[]byte(path + "\x00")[0])
	}
	var drop func(w glfw.Window, count int32, paths **byte)
	purego.RegisterFunc(&drop, callback)
	drop(handle, int32(len(paths)), &cPaths[0])
}
