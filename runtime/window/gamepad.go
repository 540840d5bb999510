package window

// maxGamepads is the number of players.
const maxGamepads = 4

// A Gamepad is the state of a controller, in the layout of the Xbox's. The zero
// value is at rest, as is one that is not connected.
type Gamepad struct {
	Name string // of its model; empty if none is connected

	// The sticks go from -1 to 1, right and up. A worn one does not drift: the
	// innermost 15% of its travel reads as zero.
	LeftStick, RightStick [2]float32
	// The triggers go from 0, at rest, to 1.
	LeftTrigger, RightTrigger float32

	Down              Buttons // held now
	Pressed, Released Buttons // since the last frame
}

// Buttons is a set of a gamepad's buttons.
type Buttons uint16

// The bits of [Buttons], in GLFW's order.
const (
	ButtonA Buttons = 1 << iota // the lowest of the four on the right
	ButtonB
	ButtonX
	ButtonY
	ButtonLeftBumper
	ButtonRightBumper
	ButtonBack
	ButtonStart
	ButtonGuide
	ButtonLeftStick // the stick, pushed in
	ButtonRightStick
	ButtonUp // of the cross
	ButtonRight
	ButtonDown
	ButtonLeft
)

// Has reports whether b holds every button of want.
func (b Buttons) Has(want Buttons) bool { return b&want == want }
