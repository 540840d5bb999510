//go:build !glint_cpu

package window

import (
	goruntime "runtime"

	"github.com/glint/glint/internal/glfw"
	"github.com/glint/glint/runtime"
)

// Cocoa takes calls from the main thread only, and only init is sure to run there.
func init() { goruntime.LockOSThread() }

func nativeWindow(w glfw.Window) (runtime.NativeWindow, error) {
	return cocoaWindow(glfw.Native("CocoaWindow", w))
}

func followScale(w glfw.Window) { glfw.FollowScale(glfw.Native("CocoaWindow", w)) }

func cocoaWindow(nsWindow uintptr) (runtime.NativeWindow, error) {
	layer, err := glfw.MetalLayer(nsWindow)
	return runtime.NativeWindow{System: runtime.Metal, Window: layer}, err
}
