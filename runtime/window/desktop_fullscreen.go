//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package window

import "github.com/glint/glint/internal/glfw"

// An area is a part of the desktop.
type area struct{ x, y, width, height int32 }

func (a area) holdsCenterOf(b area) bool {
	x, y := b.x+b.width/2, b.y+b.height/2
	return a.x <= x && x < a.x+a.width && a.y <= y && y < a.y+a.height
}

func (s *desktop) setFullscreen(fullscreen bool) {
	var monitor glfw.Monitor // none, for a window
	to := s.windowed
	if fullscreen {
		w := &s.windowed
		glfw.GetWindowPos(s.handle, &w.x, &w.y) // Wayland does not tell, which leaves them 0.
		glfw.GetWindowSize(s.handle, &w.width, &w.height)
		monitor, to = monitorOf(*w)
	}
	glfw.SetWindowMonitor(s.handle, monitor, to.x, to.y, to.width, to.height, glfw.DontCare)
	s.cursor.known = false // The window has moved beneath it.
}

// monitorOf returns the monitor that a window's center is on, or else the primary one,
// and its area. If there is no monitor at all, the area is the window's.
func monitorOf(window area) (glfw.Monitor, area) {
	var best glfw.Monitor
	bestArea := window
	for _, m := range glfw.Monitors() {
		mode := glfw.GetVideoMode(m)
		if mode == nil {
			continue // It has just been unplugged.
		}
		a := area{width: mode.Width, height: mode.Height}
		glfw.GetMonitorPos(m, &a.x, &a.y)
		if best == 0 || a.holdsCenterOf(window) {
			best, bestArea = m, a
		}
	}
	return best, bestArea
}
