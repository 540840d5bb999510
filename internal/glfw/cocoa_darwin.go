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
	layer := objc.ID(objc.GetClass("CAMetalLayer")).Send(objc.RegisterName("layer"))
	view := objc.ID(nsWindow).Send(objc.RegisterName("contentView"))
	view.Send(objc.RegisterName("setLayer:"), layer)
	view.Send(objc.RegisterName("setWantsLayer:"), true)
	FollowScale(nsWindow)
	return uintptr(layer), nil
}

// FollowScale gives the layer of an NSWindow the scale of the screen that the window is
// on now. Cocoa does that only for layers of its own, and GLFW only for those that it made.
func FollowScale(nsWindow uintptr) {
	window := objc.ID(nsWindow)
	layer := window.Send(objc.RegisterName("contentView")).Send(objc.RegisterName("layer"))
	scale := objc.Send[float64](window, objc.RegisterName("backingScaleFactor"))
	if scale != objc.Send[float64](layer, objc.RegisterName("contentsScale")) {
		layer.Send(objc.RegisterName("setContentsScale:"), scale)
	}
}

// ThreadAllowed reports whether this thread may call GLFW. On any but the main
// thread Cocoa raises an exception, which ends the process.
func ThreadAllowed() bool {
	return objc.Send[bool](objc.ID(objc.GetClass("NSThread")), objc.RegisterName("isMainThread"))
}
