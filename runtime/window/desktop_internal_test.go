//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package window

import (
	"math"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/glfw"
)

// fake replaces one of GLFW's functions until the test ends.
func fake[F any](t *testing.T, function *F, with F) {
	original := *function
	*function = with
	t.Cleanup(func() { *function = original })
}

func TestGamepadsKeepTheirPlayers(t *testing.T) {
	plugged := map[int32]glfw.GamepadState{}
	fake(t, &glfw.GetGamepadName, func(id int32) string { return string('a' + id) })
	fake(t, &glfw.GetGamepadState, func(id int32, state *glfw.GamepadState) int32 {
		s, ok := plugged[id]
		if !ok {
			return glfw.False
		}
		*state = s
		return glfw.True
	})
	var all joysticks
	var in Input
	want := func(when string, pads ...Gamepad) {
		t.Helper()
		var f Frame
		all.poll(&in)
		in.deliver(&f)
		for player, pad := range pads {
			if got := f.Gamepad(player); got != pad {
				t.Errorf("%s: want %+v for player %d, got %+v", when, pad, player, got)
			}
		}
	}

	atRest := glfw.GamepadState{LeftStick: [2]float32{0.1, -0.1}, LeftTrigger: -1, RightTrigger: -1}
	inUse := glfw.GamepadState{Buttons: [15]byte{1: glfw.Press, 14: glfw.Press}, RightStick: [2]float32{0, -1}, RightTrigger: 1}
	plugged[2], plugged[5] = inUse, atRest
	used := Gamepad{Name: "c", RightStick: [2]float32{0, 1}, LeftTrigger: 0.5, RightTrigger: 1, Down: ButtonB | ButtonLeft}
	pressed := used
	pressed.Pressed = used.Down
	want("at first", pressed, Gamepad{Name: "f"}, Gamepad{})
	want("while held", used, Gamepad{Name: "f"})

	delete(plugged, 2)
	want("once unplugged", Gamepad{Released: used.Down}, Gamepad{Name: "f"})
	for id := int32(7); id < 12; id++ {
		plugged[id] = atRest
	}
	want("with too many", Gamepad{Name: "h"}, Gamepad{Name: "f"}, Gamepad{Name: "i"}, Gamepad{Name: "j"}, Gamepad{})
}

func TestStickLeavesTheDeadZoneSmoothly(t *testing.T) {
	for axes, want := range map[[2]float32][2]float64{
		{0.15, 0}: {0, 0}, {0.16, 0}: {0.0118, 0}, {0, 0.575}: {0, -0.5}, {-1, -1}: {-math.Sqrt2 / 2, math.Sqrt2 / 2},
	} {
		if got := stickOf(axes); math.Hypot(float64(got[0])-want[0], float64(got[1])-want[1]) > 1e-4 {
			t.Errorf("%v: want %v, got %v", axes, want, got)
		}
	}
}

// On macOS a window has half as many units as pixels, until it is moved to a plainer screen.
func TestMouseIsInPixelsOfTheTarget(t *testing.T) {
	var cursorX float64
	fake(t, &glfw.GetWindowSize, func(_ glfw.Window, width, height *int32) { *width, *height = 100, 50 })
	fake(t, &glfw.GetCursorPos, func(_ glfw.Window, x, y *float64) { *x, *y = cursorX, 20 })
	s := desktop{input: new(Input)}
	for _, c := range []struct {
		scale         uint32
		cursorX       float64
		mouse, motion [2]float32
	}{
		{2, 30, [2]float32{60, 40}, [2]float32{}},
		{2, 35, [2]float32{70, 40}, [2]float32{10, 0}},
		{1, 35, [2]float32{35, 20}, [2]float32{}},
	} {
		var f Frame
		cursorX = c.cursorX
		s.followCursor(gpu.Extent3D{Width: 100 * c.scale, Height: 50 * c.scale})
		s.input.deliver(&f)
		if f.Mouse != c.mouse || f.Motion != c.motion {
			t.Errorf("%+v: got the mouse at %v, moved by %v", c, f.Mouse, f.Motion)
		}
	}
}
