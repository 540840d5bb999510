//go:build js && !glint_cpu

package window

import (
	"strconv"
	"strings"
	"syscall/js"
)

// namedKeys has the keys by a KeyboardEvent's code, which names a place on a US keyboard.
var namedKeys = map[string]Key{
	"Space": ' ', "Quote": '\'', "Comma": ',', "Minus": '-', "Period": '.', "Slash": '/', "Semicolon": ';',
	"Equal": '=', "BracketLeft": '[', "Backslash": '\\', "BracketRight": ']', "Backquote": '`',

	"Escape": KeyEscape, "Enter": KeyEnter, "Tab": KeyTab, "Backspace": KeyBackspace, "Insert": KeyInsert, "Delete": KeyDelete,
	"ArrowRight": KeyRight, "ArrowLeft": KeyLeft, "ArrowDown": KeyDown, "ArrowUp": KeyUp,
	"PageUp": KeyPageUp, "PageDown": KeyPageDown, "Home": KeyHome, "End": KeyEnd,

	"ShiftLeft": KeyLeftShift, "ControlLeft": KeyLeftControl, "AltLeft": KeyLeftAlt, "MetaLeft": KeyLeftSuper,
	"ShiftRight": KeyRightShift, "ControlRight": KeyRightControl, "AltRight": KeyRightAlt, "MetaRight": KeyRightSuper,
}

// keyOf returns noKey for a code that has no Key.
func keyOf(code string) Key {
	for _, prefix := range []string{"Key", "Digit"} {
		if char, ok := strings.CutPrefix(code, prefix); ok && len(char) == 1 {
			return Key(char[0])
		}
	}
	if digits, ok := strings.CutPrefix(code, "F"); ok {
		if n, err := strconv.Atoi(digits); err == nil {
			return KeyF1 + Key(n-1)
		}
	}
	return namedKeys[code]
}

// standardButtons is the standard mapping of the Gamepad API. Its triggers are buttons too.
var standardButtons = []Buttons{
	ButtonA, ButtonB, ButtonX, ButtonY, ButtonLeftBumper, ButtonRightBumper, 0, 0, ButtonBack, ButtonStart,
	ButtonLeftStick, ButtonRightStick, ButtonUp, ButtonDown, ButtonLeft, ButtonRight, ButtonGuide,
}

// pollGamepads takes the browser's numbers for the players'. It too gives out the lowest free one.
func pollGamepads(in *Input) {
	navigator := js.Global().Get("navigator")
	if !navigator.Get("getGamepads").Truthy() {
		return
	}
	pads := navigator.Call("getGamepads")
	for player := range maxGamepads {
		in.SetGamepad(player, gamepadOf(pads.Index(player)))
	}
}

func gamepadOf(state js.Value) Gamepad {
	if !state.Truthy() || state.Get("mapping").String() != "standard" {
		return Gamepad{}
	}
	axes, buttons := state.Get("axes"), state.Get("buttons")
	stick := func(x int) [2]float32 {
		return stickOf([2]float32{float32(axes.Index(x).Float()), float32(axes.Index(x + 1).Float())})
	}
	trigger := func(button int) float32 { return float32(buttons.Index(button).Get("value").Float()) }
	pad := Gamepad{Name: state.Get("id").String(), LeftStick: stick(0), RightStick: stick(2), LeftTrigger: trigger(6), RightTrigger: trigger(7)}
	for i := range min(buttons.Length(), len(standardButtons)) {
		if buttons.Index(i).Get("pressed").Bool() {
			pad.Down |= standardButtons[i]
		}
	}
	return pad
}
