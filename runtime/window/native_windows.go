//go:build !glint_cpu && (amd64 || arm64)

package window

import (
	win32 "golang.org/x/sys/windows"

	"github.com/glint/glint/internal/glfw"
	"github.com/glint/glint/runtime"
)

func nativeWindow(w glfw.Window) (runtime.NativeWindow, error) {
	return win32Window(glfw.Native("Win32Window", w))
}

func win32Window(hwnd uintptr) (runtime.NativeWindow, error) {
	var program win32.Handle
	err := win32.GetModuleHandleEx(win32.GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, nil, &program)
	return runtime.NativeWindow{System: runtime.Win32, Display: uintptr(program), Window: hwnd}, err
}

// followScale has nothing to do here: the surface has the window's pixels by itself.
func followScale(glfw.Window) {}
