package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// A WindowSystem says what the handles of a [NativeWindow] are.
type WindowSystem uint8

// The window systems, with the Display and Window that each takes.
const (
	X11     = WindowSystem(driver.X11)     // an Xlib Display* and a Window
	Wayland = WindowSystem(driver.Wayland) // a wl_display* and a wl_surface*
	Win32   = WindowSystem(driver.Win32)   // an HINSTANCE and an HWND
	Metal   = WindowSystem(driver.Metal)   // nothing, and a CAMetalLayer*
)

// A NativeWindow holds the system's handles for a window. They cannot be checked: they
// must be right, and stay valid until the surface is destroyed or its device closed.
type NativeWindow struct {
	System          WindowSystem
	Display, Window uintptr
}

// SurfaceCapabilities lists what a surface can be configured with.
type SurfaceCapabilities struct {
	Formats      []gpu.TextureFormat
	PresentModes []gpu.PresentMode
	Usage        gpu.TextureUsage
}

// SurfaceConfiguration describes the textures of a surface.
type SurfaceConfiguration struct {
	Width, Height uint32            // in pixels; zero while the window is minimized
	Format        gpu.TextureFormat // zero stands for bgra8unorm or rgba8unorm, or else the first that it has
	Usage         gpu.TextureUsage  // zero stands for TextureRenderAttachment
	PresentMode   gpu.PresentMode
}

// A Surface shows textures in a window: configure it, and then for each frame acquire
// a texture, submit work that draws to it, and present. Package window makes one.
type Surface struct {
	*object
	capabilities SurfaceCapabilities

	// turn is held through each call that changes the surface, since those drop dev.mu
	// while they wait. It is taken before dev.mu.
	turn sync.Mutex

	// These are guarded by dev.mu.
	config driver.SurfaceConfiguration // with no Format before Configure
	stale  bool                        // the swapchain is not the one that config describes
	size   gpu.Extent3D                // of the swapchain
	frame  *frame
}

// A frame is the time from Acquire to Present.
type frame struct {
	turn    *sync.Mutex // of the surface
	texture *Texture
	views   []*object
}

// CreateSurface makes a surface for a window. If the driver cannot present to it, the
// error wraps [ErrUnsupported].
func (d *Device) CreateSurface(w NativeWindow) (*Surface, error) {
	return build(d, name{kind: "surface"}, func(n name) (*Surface, error) {
		switch {
		case w.System < X11 || w.System > WindowSystem(driver.Canvas):
			return nil, fmt.Errorf("the window system has the unknown value %d", w.System)
		case w.Window == 0 || w.Display == 0 && (w.System == X11 || w.System == Wayland):
			return nil, errors.New("a handle of the window is zero")
		}
		source := driver.SurfaceSource{System: driver.WindowSystem(w.System), Display: w.Display, Window: w.Window}
		o, err := d.create(n, 0, func() (driver.Object, error) { return d.raw.CreateSurface(source) })
		if err != nil {
			return nil, err
		}
		capabilities, err := o.raw.(driver.Surface).Capabilities()
		if err != nil {
			o.destroyLocked()
			return nil, d.note(err)
		}
		o.alloc.presenting = true
		return &Surface{object: o, capabilities: SurfaceCapabilities(capabilities)}, nil
	})
}

func (s *Surface) ref() *object {
	if s == nil {
		return nil
	}
	return s.object
}

// inTurn is object.do for a call that changes the surface.
func (s *Surface) inTurn(op string, f func() error) error {
	if s != nil {
		s.turn.Lock()
		defer s.turn.Unlock()
	}
	return s.ref().do(op, f)
}

// Capabilities returns what the surface can be configured with.
func (s *Surface) Capabilities() SurfaceCapabilities {
	c := s.capabilities
	return SurfaceCapabilities{slices.Clone(c.Formats), slices.Clone(c.PresentModes), c.Usage}
}

// Format returns the format that the surface is configured with.
func (s *Surface) Format() gpu.TextureFormat {
	if s.ref() == nil {
		return gpu.FormatUndefined
	}
	s.dev.mu.Lock()
	defer s.dev.mu.Unlock()
	return s.config.Format
}

// Configure describes the textures that Acquire returns from now on. Call it again
// when the window is resized. The window may have the last word on the size, so draw
// to that of each acquired texture.
func (s *Surface) Configure(c SurfaceConfiguration) error {
	return s.inTurn("Configure", func() error {
		can := &s.capabilities
		c.Format = cmp.Or(c.Format, s.preferredFormat())
		c.Usage = cmp.Or(c.Usage, gpu.TextureRenderAttachment)
		switch {
		case !slices.Contains(can.Formats, c.Format):
			return fmt.Errorf("format %s is not one of %v: %w", c.Format, can.Formats, ErrUnsupported)
		case !slices.Contains(can.PresentModes, c.PresentMode):
			return fmt.Errorf("present mode %s is not one of %v: %w", c.PresentMode, can.PresentModes, ErrUnsupported)
		case c.Usage&^can.Usage != 0:
			return fmt.Errorf("usage %s is not within %s: %w", c.Usage, can.Usage, ErrUnsupported)
		}
		err := cmp.Or(s.dev.checkFormatUsage(c.Format, c.Usage),
			checkLimit("the longest side", uint64(max(c.Width, c.Height)), "MaxTextureDimension2D", s.dev.limits.MaxTextureDimension2D))
		if err != nil {
			return err
		}
		if config := driver.SurfaceConfiguration(c); config != s.config {
			s.config = config
			s.stale = true
		}
		return nil
	})
}

func (s *Surface) preferredFormat() gpu.TextureFormat {
	for _, f := range s.capabilities.Formats {
		if f == gpu.FormatBGRA8Unorm || f == gpu.FormatRGBA8Unorm {
			return f
		}
	}
	return s.capabilities.Formats[0]
}

// Acquire returns the texture for the next frame, and the same one until Present. It
// replaces a swapchain that is out of date. If there is still no texture, as when the
// window is minimized, the error wraps [ErrSurfaceOutdated], and the frame is best skipped.
//
// It may wait for the screen, for a bounded time. The device's other work goes on meanwhile.
func (s *Surface) Acquire() (t *Texture, err error) {
	err = s.inTurn("Acquire", func() error {
		if s.frame == nil {
			if err := s.beginFrame(); err != nil {
				return err
			}
		}
		t = s.frame.texture
		return nil
	})
	return t, err
}

func (s *Surface) beginFrame() error {
	switch {
	case s.config.Format == gpu.FormatUndefined:
		return errors.New("it is not configured")
	case s.config.Width == 0 || s.config.Height == 0:
		return fmt.Errorf("%w: its size is zero", ErrSurfaceOutdated)
	}
	raw, err := s.acquire()
	if errors.Is(err, ErrSurfaceOutdated) && !s.dev.closed() {
		raw, err = s.acquire()
	}
	if err != nil {
		return s.dev.note(err)
	}
	s.frame = &frame{turn: &s.turn}
	t := &Texture{object: s.dev.adopt(name{kind: "surface texture"}, 0, raw), frame: s.frame, desc: driver.TextureDescriptor{
		Size: s.size, Format: s.config.Format, Usage: s.config.Usage, MipLevelCount: 1, SampleCount: 1,
	}}
	t.pins++ // the driver needs it until Present
	t.alloc.dependOn(s.alloc)
	s.frame.texture = t
	return s.dev.err // It may have been closed during the wait.
}

func (s *Surface) acquire() (driver.Texture, error) {
	raw := s.raw.(driver.Surface)
	if s.stale {
		width, height, err := raw.Configure(s.config, s.dev.unlock)
		if err != nil {
			return nil, err
		}
		s.size = gpu.Extent3D{Width: width, Height: height, DepthOrArrayLayers: 1}
	}
	t, err := raw.Acquire(s.dev.unlock)
	s.stale = err != nil
	return t, err
}

// Present shows the acquired texture once the work submitted so far is done, and
// destroys it and its views.
func (s *Surface) Present() error {
	return s.inTurn("Present", func() error {
		if s.frame == nil {
			return errors.New("no texture has been acquired")
		}
		s.frame.texture.destroyed.Store(true) // so that no work names it while the lock is dropped
		defer s.endFrame()
		err := s.raw.(driver.Surface).Present(s.dev.unlock)
		if errors.Is(err, ErrSurfaceOutdated) { // the frame is dropped, as it would be by a resize a moment later
			s.stale = true
			return nil
		}
		return s.dev.note(err)
	})
}

func (s *Surface) endFrame() {
	for _, v := range s.frame.views {
		v.destroyLocked()
	}
	t := s.frame.texture
	t.destroyed.Store(true)
	t.unpin()
	s.frame = nil
}

// Destroy frees the surface, after which its window may be closed.
func (s *Surface) Destroy() {
	if s.ref() == nil {
		return
	}
	s.turn.Lock()
	defer s.turn.Unlock()
	s.dev.mu.Lock()
	defer s.dev.mu.Unlock()
	if s.frame != nil {
		s.endFrame()
	}
	s.dev.drain(s.alloc)
	s.destroyLocked()
}

// drain readies a surface to be freed, unless that is left to Close. The caller holds
// d.mu, which is dropped meanwhile.
func (d *Device) drain(surface *allocation) {
	if !d.closed() && surface.presenting {
		surface.raw.(driver.Surface).Drain(d.unlock)
		surface.presenting = false
	}
}
