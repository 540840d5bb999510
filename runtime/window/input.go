//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package window

import (
	goruntime "runtime"
	"sync"

	"github.com/ebitengine/purego"

	"github.com/glint/glint/internal/glfw"
)

// input gathers a window's events between its frames.
type input struct {
	down, pressed [keyCount]bool
	scroll        [2]float32
	text          []byte
}

func (in *input) moveTo(f *Frame) {
	f.down, f.pressed, f.Scroll, f.Text = in.down, in.pressed, in.scroll, string(in.text)
	*in = input{down: in.down, text: in.text[:0]}
}

func (in *input) key(k Key, action int32) {
	if k = k.index(); k != 0 {
		in.down[k] = action != glfw.Release
		in.pressed[k] = in.pressed[k] || action == glfw.Press
	}
}

func inputOf(w glfw.Window) *input {
	windows.Lock()
	defer windows.Unlock()
	if s := windows.open[w]; s != nil {
		return &s.input
	}
	return new(input)
}

// callbacks are made once, because a process has few and they are never freed.
// Each returns a value, since Windows allows no other kind.
var callbacks = sync.OnceValue(func() (c struct{ key, char, button, scroll uintptr }) {
	c.key = purego.NewCallback(func(w glfw.Window, key, _, action, _ int32) uintptr {
		inputOf(w).key(Key(key), action)
		return 0
	})
	c.char = purego.NewCallback(func(w glfw.Window, char rune) uintptr {
		in := inputOf(w)
		in.text = append(in.text, string(char)...)
		return 0
	})
	c.button = purego.NewCallback(func(w glfw.Window, button, action, _ int32) uintptr {
		inputOf(w).key(MouseLeft+Key(button), action)
		return 0
	})
	if goruntime.GOOS != "windows" { // where a callback cannot take floats without cgo
		c.scroll = purego.NewCallback(func(w glfw.Window, x, y float64) uintptr {
			in := inputOf(w)
			in.scroll[0] += float32(x)
			in.scroll[1] += float32(y)
			return 0
		})
	}
	return c
})

func listen(w glfw.Window) {
	c := callbacks()
	glfw.SetKeyCallback(w, c.key)
	glfw.SetCharCallback(w, c.char)
	glfw.SetMouseButtonCallback(w, c.button)
	glfw.SetScrollCallback(w, c.scroll)
}
