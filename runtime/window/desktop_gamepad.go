//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package window

import (
	"slices"

	"github.com/glint/glint/internal/glfw"
)

// joysticks says which of GLFW's joysticks each player has. GLFW's ids will not do as the
// players' numbers: they also go to devices that are no gamepads, such as some mice.
type joysticks [maxGamepads]joystick

type joystick struct {
	connected bool
	id        int32
	name      string
}

// poll reads each gamepad into the input.
func (all *joysticks) poll(in *Input) {
	var state glfw.GamepadState
	for id := range int32(glfw.Joysticks) {
		connected := glfw.GetGamepadState(id, &state) == glfw.True
		player := slices.IndexFunc(all[:], func(j joystick) bool { return j.connected && j.id == id })
		if connected && player < 0 {
			player = all.join(id)
		}
		if player < 0 {
			continue
		}
		if connected {
			in.SetGamepad(player, gamepadOf(all[player].name, &state))
		} else {
			all[player] = joystick{}
			in.SetGamepad(player, Gamepad{})
		}
	}
}

// join gives a joystick to the first player who has none, and returns that player or -1.
func (all *joysticks) join(id int32) int {
	player := slices.Index(all[:], joystick{})
	if player >= 0 {
		all[player] = joystick{connected: true, id: id, name: glfw.GetGamepadName(id)}
	}
	return player
}

func gamepadOf(name string, state *glfw.GamepadState) Gamepad {
	pad := Gamepad{
		Name:         name,
		LeftStick:    stickOf(state.LeftStick),
		RightStick:   stickOf(state.RightStick),
		LeftTrigger:  (state.LeftTrigger + 1) / 2,
		RightTrigger: (state.RightTrigger + 1) / 2,
	}
	for i, action := range state.Buttons {
		if action == glfw.Press {
			pad.Down |= 1 << i
		}
	}
	return pad
}
