//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

// Package glfw binds the parts of GLFW 3.3 and later that a window needs.
// The functions are valid after [Load], and follow GLFW's own rules: all calls
// come from one thread, which on macOS is the main thread.
package glfw

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/glint/glint/internal/dl"
)

// A Window is a GLFWwindow pointer.
type Window uintptr

// A Monitor is a GLFWmonitor pointer.
type Monitor uintptr

// A VideoMode is a GLFWvidmode.
type VideoMode struct {
	Width, Height                int32
	RedBits, GreenBits, BlueBits int32
	RefreshRate                  int32
}

// A GamepadState is a GLFWgamepadstate. Each axis goes from -1 to 1, a stick's right and down.
type GamepadState struct {
	Buttons                   [15]byte // Press or Release
	LeftStick, RightStick     [2]float32
	LeftTrigger, RightTrigger float32
}

// Hints and input modes, their values, and the actions of keys and buttons.
const (
	Platform       = 0x00050003
	PlatformX11    = 0x00060004
	ClientAPI      = 0x00022001
	Visible        = 0x00020004
	AutoIconify    = 0x00020006
	ScaleToMonitor = 0x0002200C
	Cursor         = 0x00033001
	RawMouseMotion = 0x00033005
	CursorNormal   = 0x00034001
	CursorDisabled = 0x00034003
	DontCare       = -1
	NoAPI          = 0
	False          = 0
	True           = 1
	Release        = 0
	Press          = 1
)

// Joysticks is the number of joystick ids.
const Joysticks = 16

// GLFW's functions, without the prefix "glfw".
var (
	Init              func() int32
	InitHint          func(hint, value int32)
	PollEvents        func()
	WaitEventsTimeout func(seconds float64)
	getError          func(description **byte) int32

	WindowHint            func(hint, value int32)
	CreateWindow          func(width, height int32, title string, m Monitor, share Window) Window
	ShowWindow            func(Window)
	DestroyWindow         func(Window)
	WindowShouldClose     func(Window) int32
	SetWindowTitle        func(Window, string)
	GetWindowPos          func(w Window, x, y *int32)
	GetWindowSize         func(w Window, width, height *int32)
	GetFramebufferSize    func(w Window, width, height *int32)
	GetWindowContentScale func(w Window, x, y *float32)
	SetWindowMonitor      func(w Window, m Monitor, x, y, width, height, refreshRate int32)

	getMonitors   func(count *int32) *Monitor
	GetMonitorPos func(m Monitor, x, y *int32)
	GetVideoMode  func(Monitor) *VideoMode

	GetCursorPos            func(w Window, x, y *float64)
	SetInputMode            func(w Window, mode, value int32)
	RawMouseMotionSupported func() int32
	GetGamepadState         func(joystick int32, state *GamepadState) int32
	GetGamepadName          func(joystick int32) string

	SetKeyCallback         func(w Window, callback uintptr) uintptr
	SetCharCallback        func(w Window, callback uintptr) uintptr
	SetMouseButtonCallback func(w Window, callback uintptr) uintptr
	SetScrollCallback      func(w Window, callback uintptr) uintptr
	SetDropCallback        func(w Window, callback uintptr) uintptr
)

// functions names the variables above.
var functions = map[string]any{
	"Init": &Init, "InitHint": &InitHint, "PollEvents": &PollEvents, "WaitEventsTimeout": &WaitEventsTimeout,
	"GetError": &getError,

	"WindowHint": &WindowHint, "CreateWindow": &CreateWindow, "ShowWindow": &ShowWindow,
	"DestroyWindow": &DestroyWindow, "WindowShouldClose": &WindowShouldClose, "SetWindowTitle": &SetWindowTitle,
	"GetWindowPos": &GetWindowPos, "GetWindowSize": &GetWindowSize, "GetFramebufferSize": &GetFramebufferSize,
	"GetWindowContentScale": &GetWindowContentScale, "SetWindowMonitor": &SetWindowMonitor,

	"GetMonitors": &getMonitors, "GetMonitorPos": &GetMonitorPos, "GetVideoMode": &GetVideoMode,

	"GetCursorPos": &GetCursorPos, "SetInputMode": &SetInputMode, "RawMouseMotionSupported": &RawMouseMotionSupported,
	"GetGamepadState": &GetGamepadState, "GetGamepadName": &GetGamepadName,

	"SetKeyCallback": &SetKeyCallback, "SetCharCallback": &SetCharCallback, "SetMouseButtonCallback": &SetMouseButtonCallback,
	"SetScrollCallback": &SetScrollCallback, "SetDropCallback": &SetDropCallback,
}

var library *dl.Library

// Load finds the library, through GLINT_GLFW_LIBRARY or on the system's search
// path. Only the first call does any work.
var Load = sync.OnceValue(func() (err error) {
	library, err = dl.Open(libraryNames()...)
	if err != nil {
		return fmt.Errorf("cannot load GLFW (install libglfw3 or glfw, or set GLINT_GLFW_LIBRARY): %w", err)
	}
	for name, fn := range functions {
		addr, err := library.Symbol("glfw" + name)
		if err != nil {
			return fmt.Errorf("GLFW 3.3 or later is needed: %w", err)
		}
		purego.RegisterFunc(fn, addr)
	}
	return nil
})

func libraryNames() []string {
	if path := os.Getenv("GLINT_GLFW_LIBRARY"); path != "" {
		return []string{path}
	}
	switch runtime.GOOS {
	case "windows":
		return []string{"glfw3.dll"}
	case "darwin":
		return []string{"libglfw.3.dylib", "/opt/homebrew/lib/libglfw.3.dylib", "/usr/local/lib/libglfw.3.dylib"}
	}
	return []string{"libglfw.so.3"}
}

// LastError returns the reason why the last call failed.
func LastError() error {
	var description *byte
	getError(&description)
	if description == nil {
		return errors.New("GLFW gave no reason")
	}
	return errors.New(dl.GoString(description))
}

// Monitors returns the monitors, the primary one first. The slice is GLFW's, and lasts
// until the next events are polled.
func Monitors() []Monitor {
	var count int32
	first := getMonitors(&count)
	return unsafe.Slice(first, count)
}

// Strings copies an array of C strings.
func Strings(first **byte, count int32) []string {
	var all []string
	for _, s := range unsafe.Slice(first, count) {
		all = append(all, dl.GoString(s))
	}
	return all
}

// Native calls one of the functions of glfw3native.h, such as "X11Window", which
// take a window or nothing. It returns 0 if GLFW runs on another window system.
func Native(name string, w Window) uintptr {
	addr, err := library.Symbol("glfwGet" + name)
	if err != nil {
		return 0
	}
	handle, _, _ := purego.SyscallN(addr, uintptr(w))
	return handle
}
