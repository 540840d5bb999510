//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package window

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/glfw"
)

// A cursor is a place in the window's units, which are not pixels on macOS and Wayland.
// GLFW gives a captured cursor a place too, which has no bounds.
type cursor struct {
	x, y  float64
	known bool
}

func (s *desktop) readCursor() cursor {
	c := cursor{known: true}
	glfw.GetCursorPos(s.handle, &c.x, &c.y)
	return c
}

// followCursor adds the mouse's movement since the last frame to the input.
func (s *desktop) followCursor(target gpu.Extent3D) {
	before, now := s.cursor, s.readCursor()
	s.cursor = now
	if !before.known {
		before = now
	}
	if s.input.captured {
		s.input.Move(float32(now.x-before.x), float32(now.y-before.y))
		return
	}

	// The target's own size counts: the system may give another than the one asked for.
	var width, height int32
	glfw.GetWindowSize(s.handle, &width, &height)
	scaleX := float64(target.Width) / float64(max(width, 1))
	scaleY := float64(target.Height) / float64(max(height, 1))
	s.input.Move(float32((now.x-before.x)*scaleX), float32((now.y-before.y)*scaleY))
	s.input.MoveTo(float32(now.x*scaleX), float32(now.y*scaleY))
}

func (s *desktop) setCaptured(captured bool) {
	mode := int32(glfw.CursorNormal)
	if captured {
		mode = glfw.CursorDisabled
	}
	glfw.SetInputMode(s.handle, glfw.RawMouseMotion, glfw.RawMouseMotionSupported()) // which applies only while captured
	glfw.SetInputMode(s.handle, glfw.Cursor, mode)
	s.cursor = s.readCursor() // The jump to its new place is no movement of the user's.
}
