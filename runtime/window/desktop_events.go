//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package window

import (
	"sync"

	"github.com/ebitengine/purego"

	"github.com/glint/glint/internal/glfw"
)

// inputOf returns where the events of a window go. A window that is being destroyed may
// still have some, which go nowhere.
func inputOf(w glfw.Window) *Input {
	windows.Lock()
	defer windows.Unlock()
	if s := windows.open[w]; s != nil {
		return s.input
	}
	return new(Input)
}

// act applies one of GLFW's actions to a key. The third, a repeat, changes nothing.
func (in *Input) act(k Key, action int32) {
	switch action {
	case glfw.Press:
		in.Press(k)
	case glfw.Release:
		in.Release(k)
	}
}

// callbacks are made once, because a process has few and they are never freed.
// Each returns a value, since Windows allows no other kind.
var callbacks = sync.OnceValue(func() (c struct{ key, char, button, drop uintptr }) {
	c.key = purego.NewCallback(func(w glfw.Window, key, _, action, _ int32) uintptr {
		inputOf(w).act(Key(key), action)
		return 0
	})
	c.char = purego.NewCallback(func(w glfw.Window, char rune) uintptr {
		inputOf(w).Type(string(char))
		return 0
	})
	c.button = purego.NewCallback(func(w glfw.Window, button, action, _ int32) uintptr {
		inputOf(w).act(MouseLeft+Key(button), action)
		return 0
	})
	c.drop = purego.NewCallback(func(w glfw.Window, count int32, paths **byte) uintptr {
		inputOf(w).Drop(glfw.Strings(paths, count)...)
		return 0
	})
	return c
})

func (s *desktop) listen() {
	c := callbacks()
	glfw.SetKeyCallback(s.handle, c.key)
	glfw.SetCharCallback(s.handle, c.char)
	glfw.SetMouseButtonCallback(s.handle, c.button)
	glfw.SetDropCallback(s.handle, c.drop)
	listenToWheel(s.handle)
}
