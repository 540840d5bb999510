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

	"github.com/ebitengine/purego"

	"github.com/glint/glint/internal/dl"
)

// A Window is a GLFWwindow pointer.
type Window uintptr

// Hints, their values, and the actions of keys and buttons.
const (
	Platform       = 0x00050003
	PlatformX11    = 0x00060004
	ClientAPI      = 0x00022001
	Visible        = 0x00020004
	ScaleToMonitor = 0x0002200C
	NoAPI          = 0
	False          = 0
	True           = 1
	Release        = 0
	Press          = 1
)

// GLFW's functions, without the prefix "glfw".
var (
	Init                   func() int32
	InitHint               func(hint, value int32)
	WindowHint             func(hint, value int32)
	CreateWindow           func(width, height int32, title string, monitor uintptr, share Window) Window
	ShowWindow             func(Window)
	DestroyWindow          func(Window)
	WindowShouldClose      func(Window) int32
	SetWindowTitle         func(Window, string)
	GetWindowSize          func(w Window, width, height *int32)
	GetFramebufferSize     func(w Window, width, height *int32)
	GetWindowContentScale  func(w Window, x, y *float32)
	GetCursorPos           func(w Window, x, y *float64)
	PollEvents             func()
	WaitEventsTimeout      func(seconds float64)
	SetKeyCallback         func(w Window, callback uintptr) uintptr
	SetCharCallback        func(w Window, callback uintptr) uintptr
	SetMouseButtonCallback func(w Window, callback uintptr) uintptr
	SetScrollCallback      func(w Window, callback uintptr) uintptr

	getError func(description **byte) int32
)

var library *dl.Library

// Load finds the library, through GLINT_GLFW_LIBRARY or on the system's search
// path. Only the first call does any work.
var Load = sync.OnceValue(func() (err error) {
	if library, err = dl.Open(libraryNames()...); err != nil {
		return fmt.Errorf("cannot load GLFW (install libglfw3 or glfw, or set GLINT_GLFW_LIBRARY): %w", err)
	}
	for name, fn := range map[string]any{
		"Init": &Init, "InitHint": &InitHint, "GetError": &getError,
		"WindowHint": &WindowHint, "CreateWindow": &CreateWindow, "DestroyWindow": &DestroyWindow,
		"ShowWindow": &ShowWindow, "WindowShouldClose": &WindowShouldClose, "SetWindowTitle": &SetWindowTitle,
		"GetWindowSize": &GetWindowSize, "GetFramebufferSize": &GetFramebufferSize,
		"GetWindowContentScale": &GetWindowContentScale, "GetCursorPos": &GetCursorPos,
		"PollEvents": &PollEvents, "WaitEventsTimeout": &WaitEventsTimeout,
		"SetKeyCallback": &SetKeyCallback, "SetCharCallback": &SetCharCallback,
		"SetMouseButtonCallback": &SetMouseButtonCallback, "SetScrollCallback": &SetScrollCallback,
	} {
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
