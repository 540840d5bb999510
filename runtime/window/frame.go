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

	Mouse  [2]float32 // in pixels from the top left corner of Target; it stays put while captured
	Motion [2]float32 // of the mouse since the last frame, right and down; see [Window.SetCaptured]
	Scroll [2]float32 // steps of the wheel since the last frame, left and up
	Text   string     // typed since the last frame

	down, pressed, released keySet
	dropped                 *[]string // a pointer, so that frames can be compared
	gamepads                [maxGamepads]Gamepad

	// usesGamepads is set by the first call of Gamepad. Looking for them can take the
	// system a noticeable time, so it is not asked before.
	usesGamepads bool
}

// Down reports whether a key or a mouse button is held.
func (f *Frame) Down(k Key) bool { return f.down[k.index()] }

// Pressed reports whether a key or a mouse button has gone down since the last
// frame, even if it is up again. A held key does not repeat.
func (f *Frame) Pressed(k Key) bool { return f.pressed[k.index()] }

// Released reports whether a key or a mouse button has gone up since the last frame,
// even if it is down again. When the window loses the focus, all of them go up.
func (f *Frame) Released(k Key) bool { return f.released[k.index()] }

// Dropped returns the paths of the files that were dropped on the window since the last frame.
func (f *Frame) Dropped() []string {
	if f.dropped == nil {
		return nil
	}
	return *f.dropped
}

// Gamepad returns the gamepad of a player, from 0 to 3. A gamepad takes the lowest free
// number when it is found, and keeps it until it is unplugged. They are looked for from
// the frame after the first call.
func (f *Frame) Gamepad(player int) Gamepad {
	f.usesGamepads = true
	if player < 0 || player >= maxGamepads {
		return Gamepad{}
	}
	return f.gamepads[player]
}
