//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/glint/glint/gpu"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

type surface struct {
	*object[native.Surface]
	device *device
	// acquired is the surface's to release, not the runtime's: releasing it
	// later than Present would discard the next frame.
	acquired native.Texture
}

func (d *device) CreateSurface(source driver.SurfaceSource) (driver.Surface, error) {
	chain := surfaceChain(source)
	if chain == nil {
		return nil, fmt.Errorf("%w: wgpu-native cannot present to this kind of window on %s", driver.ErrUnsupported, runtime.GOOS)
	}
	o, err := create(d, func() native.Surface { return d.adapter.instance.CreateSurface(&native.SurfaceDescriptor{Next: chain}) })
	if err != nil {
		return nil, err
	}
	return &surface{object: o, device: d}, nil
}

// surfaceChain returns nil for another platform's window.
func surfaceChain(s driver.SurfaceSource) *native.Chain {
	os := runtime.GOOS
	switch {
	case s.System == driver.X11 && os == "linux":
		return &(&native.SurfaceSourceXlibWindow{
			Chain: native.Chain{Type: native.STypeSurfaceSourceXlibWindow}, Display: s.Display, Window: uint64(s.Window),
		}).Chain
	case s.System == driver.Wayland && os == "linux":
		return &(&native.SurfaceSourceWaylandSurface{
			Chain: native.Chain{Type: native.STypeSurfaceSourceWaylandSurface}, Display: s.Display, Surface: s.Window,
		}).Chain
	case s.System == driver.Win32 && os == "windows":
		return &(&native.SurfaceSourceWindowsHWND{
			Chain: native.Chain{Type: native.STypeSurfaceSourceWindowsHWND}, Hinstance: s.Display, Hwnd: s.Window,
		}).Chain
	case s.System == driver.Metal && os == "darwin":
		return &(&native.SurfaceSourceMetalLayer{Chain: native.Chain{Type: native.STypeSurfaceSourceMetalLayer}, Layer: s.Window}).Chain
	}
	return nil
}

func (s *surface) Capabilities() (caps driver.SurfaceCapabilities, err error) {
	var raw native.SurfaceCapabilities
	if s.handle.GetCapabilities(s.device.adapter.handle, &raw) {
		defer raw.FreeMembers()
	}
	caps.Usage = gpu.TextureUsage(raw.Usages)
	known := gpu.TextureFormats()
	for _, offered := range raw.Formats.Slice() {
		if i := slices.IndexFunc(known, func(f gpu.TextureFormat) bool { return formatOf(f) == offered }); i >= 0 {
			caps.Formats = append(caps.Formats, known[i])
		}
	}
	for mode, converted := range presentModes {
		if slices.Contains(raw.PresentModes.Slice(), converted) {
			caps.PresentModes = append(caps.PresentModes, gpu.PresentMode(mode))
		}
	}
	if len(caps.Formats) == 0 {
		return caps, fmt.Errorf("%w: the window is gone, or %s cannot present to it", driver.ErrSurfaceLost, s.device.adapter.info.Name)
	}
	return caps, nil
}

// Configure cannot learn the window's size. At any other, Acquire may find the surface outdated.
func (s *surface) Configure(c driver.SurfaceConfiguration, unlocked driver.Unlocked) (width, height uint32, err error) {
	unlocked(func() {
		// wgpu-native aborts the process if any work is running, or if the window is closed.
		err = s.device.queue.lendIdle(func(a *attempt) {
			if _, err := s.Capabilities(); err != nil {
				a.fail(err)
				return
			}
			s.handle.Configure(&native.SurfaceConfiguration{
				Device: s.device.handle, Format: formatOf(c.Format), Usage: native.TextureUsage(c.Usage | gpu.TextureRenderAttachment),
				Width: c.Width, Height: c.Height, AlphaMode: native.CompositeAlphaModeAuto, PresentMode: presentModes[c.PresentMode],
			})
		})
	})
	return c.Width, c.Height, err
}

func (s *surface) Acquire(unlocked driver.Unlocked) (_ driver.Texture, err error) {
	d := s.device
	unlocked(func() { err = d.queue.lend(s.acquire) })
	if err != nil {
		return nil, err
	}
	// This also lets Present follow at once: a texture that no submission touched cannot be presented.
	err = d.try(func(a *attempt) {
		e := d.newEncoder(a)
		e.zeroColor(temporary(e, s.acquired.CreateView(nil)))
		e.submit()
	})
	if err != nil {
		unlocked(func() { _ = d.queue.lend(s.giveBack) }) // A lost device is left alone.
		return nil, err
	}
	return &texture{object: &object[native.Texture]{handle: s.acquired}, borrowed: true}, nil
}

func (s *surface) acquire(a *attempt) {
	var next native.SurfaceTexture
	s.handle.GetCurrentTexture(&next)
	switch next.Status {
	case native.SurfaceGetCurrentTextureStatusSuccessOptimal, native.SurfaceGetCurrentTextureStatusSuccessSuboptimal:
		s.acquired = next.Texture
	case native.SurfaceGetCurrentTextureStatusTimeout, native.SurfaceGetCurrentTextureStatusOutdated:
		a.fail(nativeError(driver.ErrSurfaceOutdated, "no texture is available"))
	case native.SurfaceGetCurrentTextureStatusOccluded:
		a.fail(nativeError(driver.ErrSurfaceOutdated, "the window is hidden"))
	default:
		a.fail(nativeError(driver.ErrSurfaceLost, "cannot acquire a texture"))
	}
}

// giveBack releases the acquired texture, if there is one.
func (s *surface) giveBack(*attempt) {
	if s.acquired != 0 {
		s.acquired.Release()
		s.acquired = 0
	}
}

func (s *surface) Present(unlocked driver.Unlocked) (err error) {
	// wgpu 27 keeps nearly every other call out while it presents. A software device
	// presents only once its work is done, so that wait is made here instead.
	q := &s.device.queue
	lend := q.lend
	if q.oneAtATime {
		lend = q.lendIdle
	}
	unlocked(func() { err = lend(s.present) })
	return err
}

func (s *surface) present(a *attempt) {
	if !s.handle.Present() {
		s.acquired = 0 // Releasing it now would abort the process.
		a.fail(nativeError(driver.ErrSurfaceLost, "cannot present"))
	}
	s.giveBack(a)
}

// Drain also frees the surface, because wgpu waits for the whole device as it does so.
func (s *surface) Drain(unlocked driver.Unlocked) {
	unlocked(func() {
		// If the device is lost, this does nothing, and the surface is left to Destroy.
		_ = s.device.queue.lendIdle(func(a *attempt) {
			s.giveBack(a)
			s.Destroy()
			s.handle = 0 // so that the runtime's Destroy does nothing
		})
	})
}
