package window

import (
	"time"

	"github.com/glint/glint/runtime"
)

// A Frame is one turn of the loop: where to draw, the time, and the user's input.
// It is valid until the frame function returns.
type Frame struct {
	Target        *runtime.TextureView
	Width, Height int     // of Target, in pixels
	Resized       bool    // the size differs from the last frame's, or this is the first
	Scale         float32 // pixels for each unit of size that the user sees: above 1 on a HiDPI screen

	// Off screen each frame lasts 1/60 s, so that every run draws the same picture.
	Index int           // from 0
	Time  time.Duration // since the first frame
	Delta time.Duration // since the last frame

	Mouse  [2]float32 // in pixels from the top left corner of Target
	Scroll [2]float32 // steps of the wheel since the last frame, right and up; always zero on Windows
	Text   string     // typed since the last frame

	down, pressed [keyCount]bool
}

// Down reports whether a key or a mouse button is held.
func (f *Frame) Down(k Key) bool { return f.down[k.index()] }

// Pressed reports whether a key or a mouse button has gone down since the last
// frame, even if it is up again. A held key does not repeat.
func (f *Frame) Pressed(k Key) bool { return f.pressed[k.index()] }

func (f *Frame) forgetEvents() {
	f.Scroll, f.Text = [2]float32{}, ""
	clear(f.pressed[:])
}

// A Key is a key or a mouse button. A key that prints is its character on a US
// keyboard, such as 'w', '1' or ' ', whatever the user's layout; for what the user
// types, see [Frame.Text].
type Key int

// The mouse buttons.
const (
	MouseLeft Key = iota + 1
	MouseRight
	MouseMiddle
)

// The keys for editing and moving.
const (
	KeyEscape Key = iota + 256
	KeyEnter
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyRight
	KeyLeft
	KeyDown
	KeyUp
	KeyPageUp
	KeyPageDown
	KeyHome
	KeyEnd
)

// KeyF1 is the first function key. The others follow it: F5 is KeyF1 + 4.
const KeyF1 Key = 290

// The modifier keys.
const (
	KeyLeftShift Key = iota + 340
	KeyLeftControl
	KeyLeftAlt
	KeyLeftSuper
	KeyRightShift
	KeyRightControl
	KeyRightAlt
	KeyRightSuper

	keyCount
)

// index returns GLFW's code for a key, or 0, which no key has.
func (k Key) index() Key {
	switch {
	case 'a' <= k && k <= 'z':
		return k - 'a' + 'A'
	case k < 0 || k >= keyCount:
		return 0
	}
	return k
}
