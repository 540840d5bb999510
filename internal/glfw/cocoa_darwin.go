//go:build !glint_cpu

package glfw

import (
	"github.com/ebitengine/purego/objc"

	"github.com/glint/glint/internal/dl"
)

// MetalLayer backs the content of an NSWindow with a new CAMetalLayer, which the
// window then owns. It does not need [Load].
func MetalLayer(nsWindow uintptr) (uintptr, error) {
	if _, err := dl.Open("/System/Library/Frameworks/QuartzCore.framework/QuartzCore"); err != nil {
		return 0, err
	}
	window := objc.ID(nsWindow)
	layer := objc.ID(objc.GetClass("CAMetalLayer")).Send(objc.RegisterName("layer"))
	layer.Send(objc.RegisterName("setContentsScale:"), objc.Send[float64](window, objc.RegisterName("backingScaleFactor")))
	view := window.Send(objc.RegisterName("contentView"))
	view.Send(objc.RegisterName("setLayer:"), layer)
	view.Send(objc.RegisterName("setWantsLayer:"), true)
	return uintptr(layer), nil
}

// ThreadAllowed reports whether this thread may call GLFW. On any but the main
// thread Cocoa raises an exception, which ends the process.
func ThreadAllowed() bool {
	return objc.Send[bool](objc.ID(objc.GetClass("NSThread")), objc.RegisterName("isMainThread"))
}
