package window

// An Input gathers what the user does between two frames. The desktop fills it,
// and so may a script: see [Window.Script].
type Input struct {
	script func(frame int, in *Input)

	// These last from frame to frame.
	mouse    [2]float32
	captured bool
	down     keySet
	gamepads [maxGamepads]Gamepad

	events events // since the last frame
}

// events are the part of the input that one frame uses up.
type events struct {
	pressed, released keySet
	motion, scroll    [2]float32
	text              string
	dropped           []string
}

type keySet [keyCount]bool

// Press makes keys or mouse buttons go down. They stay so until they are released.
func (in *Input) Press(keys ...Key) {
	for _, k := range keys {
		if i := k.index(); i != noKey && !in.down[i] {
			in.down[i] = true
			in.events.pressed[i] = true
		}
	}
}

// Release lets go of keys or mouse buttons.
func (in *Input) Release(keys ...Key) {
	for _, k := range keys {
		if i := k.index(); in.down[i] {
			in.down[i] = false
			in.events.released[i] = true
		}
	}
}

// Move moves the mouse right and down by so many pixels.
func (in *Input) Move(dx, dy float32) {
	in.events.motion[0] += dx
	in.events.motion[1] += dy
	if !in.captured {
		in.mouse[0] += dx
		in.mouse[1] += dy
	}
}

// MoveTo puts the cursor on a pixel, which adds nothing to [Frame.Motion].
// A captured cursor stays where it is.
func (in *Input) MoveTo(x, y float32) {
	if !in.captured {
		in.mouse = [2]float32{x, y}
	}
}

// Scroll turns the wheel left and up by so many steps.
func (in *Input) Scroll(x, y float32) {
	in.events.scroll[0] += x
	in.events.scroll[1] += y
}

// Type adds to [Frame.Text]. It presses no key.
func (in *Input) Type(text string) { in.events.text += text }

// Drop drops files on the window.
func (in *Input) Drop(paths ...string) { in.events.dropped = append(in.events.dropped, paths...) }

// SetGamepad gives a player's gamepad a state, which lasts until the next call. Its
// Pressed and Released are ignored: they follow from the changes of Down.
func (in *Input) SetGamepad(player int, state Gamepad) {
	if player < 0 || player >= maxGamepads {
		return
	}
	before := in.gamepads[player]
	state.Pressed = before.Pressed | state.Down&^before.Down
	state.Released = before.Released | before.Down&^state.Down
	in.gamepads[player] = state
}

// deliver runs the script for a frame, gives the frame its input, and starts on the next.
func (in *Input) deliver(f *Frame) {
	if in.script != nil {
		in.script(f.Index, in)
	}
	e := &in.events
	f.Mouse, f.Motion = in.mouse, e.motion
	f.Scroll = e.scroll
	f.Text = e.text
	f.down, f.pressed, f.released = in.down, e.pressed, e.released
	f.gamepads = in.gamepads
	f.dropped = nil
	if paths := e.dropped; len(paths) > 0 {
		f.dropped = new(paths)
	}

	in.events = events{}
	for i := range in.gamepads {
		in.gamepads[i].Pressed, in.gamepads[i].Released = 0, 0
	}
}
