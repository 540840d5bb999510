package driver

import "github.com/glint/glint/gpu"

// WindowSystem says what the handles of a SurfaceSource are.
type WindowSystem uint8

// The values of WindowSystem.
const (
	X11     WindowSystem = iota + 1 // an Xlib Display* and a Window
	Wayland                         // a wl_display* and a wl_surface*
	Win32                           // an HINSTANCE and an HWND
	Metal                           // nothing, and a CAMetalLayer*
	Canvas                          // nothing, and a handle from browser.Lend; only package window makes one
)

// SurfaceSource names a native window. A driver that cannot present to it returns ErrUnsupported.
type SurfaceSource struct {
	System          WindowSystem
	Display, Window uintptr
}

// SurfaceCapabilities lists what a surface can be configured with.
type SurfaceCapabilities struct {
	Formats      []gpu.TextureFormat // not empty
	PresentModes []gpu.PresentMode
	Usage        gpu.TextureUsage
}

// SurfaceConfiguration describes the textures of a surface. They are opaque.
type SurfaceConfiguration struct {
	Width, Height uint32 // not 0
	Format        gpu.TextureFormat
	Usage         gpu.TextureUsage
	PresentMode   gpu.PresentMode
}

// Unlocked runs wait with the device's lock dropped, and takes the lock again. Meanwhile
// other goroutines may make any call of the device but Close, and none of the same surface.
type Unlocked func(wait func())

// A Surface shows textures in a window. Its methods are called under the device's lock,
// and do all of their waiting, for the screen or the GPU, through [Unlocked].
type Surface interface {
	// Destroy follows Drain, and frees the surface before it returns, since the window
	// may go next.
	Object
	Capabilities() (SurfaceCapabilities, error)

	// Configure replaces the swapchain, and is not called while a texture is acquired. It
	// returns the size that the textures will have, which the window may dictate. If the
	// window has no area, the error is ErrSurfaceOutdated.
	Configure(SurfaceConfiguration, Unlocked) (width, height uint32, err error)

	// Acquire returns the next texture, which reads as zeros. It waits for a bounded time.
	// After ErrSurfaceOutdated the runtime calls Configure and tries once more.
	Acquire(Unlocked) (Texture, error)

	// Present shows the acquired texture after all submitted work, whether or not any
	// touched it. No later work names the texture. The runtime then destroys its views, and it.
	Present(Unlocked) error

	// Drain waits until neither the GPU nor the screen uses the surface's textures.
	Drain(Unlocked)
}
