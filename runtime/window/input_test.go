package window_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/runtime/window"
)

// inputOf describes the parts of a frame's input that are not zero.
func inputOf(f *window.Frame) string {
	var parts []string
	add := func(present bool, format string, args ...any) {
		if present {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	add(f.Down('w'), "down")
	add(f.Pressed('w'), "pressed")
	add(f.Released('w'), "released")
	add(f.Mouse != [2]float32{}, "at %v", f.Mouse)
	add(f.Motion != [2]float32{}, "moved %v", f.Motion)
	add(f.Scroll != [2]float32{}, "scrolled %v", f.Scroll)
	add(f.Text != "", "typed %s", f.Text)
	add(f.Dropped() != nil, "dropped %v", f.Dropped())
	pad := f.Gamepad(1)
	add(pad != window.Gamepad{}, "stick %v, buttons %d +%d -%d", pad.LeftStick, pad.Down, pad.Pressed, pad.Released)
	return strings.Join(parts, ", ")
}

func TestScript(t *testing.T) {
	type input = *window.Input
	var w *window.Window
	frames := []struct {
		script func(input)
		want   string
	}{
		{func(in input) { in.Press('W', -1, 1000) }, "down, pressed"},
		{func(in input) { in.Press('w') }, "down"},
		{func(in input) { in.Release('w', 'a', -1) }, "released"},
		{func(in input) { in.Release('w') }, ""},
		{func(in input) { in.Press('w'); in.Release('w') }, "pressed, released"},
		{func(in input) { in.Scroll(1, 2); in.Scroll(0, 1); in.Type("é"); in.Type("!") }, "scrolled [1 3], typed é!"},
		{func(in input) { in.Drop("a.png"); in.Drop("b c.png") }, "dropped [a.png b c.png]"},
		{func(in input) { in.SetGamepad(1, window.Gamepad{LeftStick: [2]float32{0, 1}, Down: window.ButtonB}) }, "stick [0 1], buttons 2 +2 -0"},
		{func(in input) { in.SetGamepad(4, window.Gamepad{}) }, "stick [0 1], buttons 2 +0 -0"},
		{func(in input) { in.SetGamepad(1, window.Gamepad{}) }, "stick [0 0], buttons 0 +0 -2"},
		{func(in input) { in.MoveTo(3, 4) }, "at [3 4]"},
		{func(in input) { in.Move(1, 1); in.Move(1, -3) }, "at [5 2], moved [2 -2]"},
		{func(in input) { w.SetCaptured(true); in.Move(900, 0); in.MoveTo(1, 1) }, "at [5 2], moved [900 0]"},
		{func(input) { w.SetCaptured(false) }, "at [5 2]"},
	}
	w = open(t, cpu(t), window.Options{Width: 8, Height: 8, Frames: len(frames), Output: filepath.Join(t.TempDir(), "out.png")})
	w.Script(func(frame int, in input) { frames[frame].script(in) })
	var captured []int
	err := w.Run(t.Context(), func(f *window.Frame) error {
		if got, want := inputOf(f), frames[f.Index].want; got != want {
			t.Errorf("frame %d: want %q, got %q", f.Index, want, got)
		}
		if w.Captured() {
			captured = append(captured, f.Index)
		}
		return nil
	})
	if err != nil || !slices.Equal(captured, []int{12}) {
		t.Errorf("got %v, and a captured cursor in the frames %v; want it in frame 12", err, captured)
	}
}
