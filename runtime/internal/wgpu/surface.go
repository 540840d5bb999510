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
	return &surface{object: o}, nil
}

// surfaceChain returns nil for another platform's window.
func surfaceChain(s driver.SurfaceSource) *native.Chain {
	switch os := runtime.GOOS; {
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
func (s *surface) Configure(c driver.SurfaceConfiguration, _ driver.Unlocked) (width, height uint32, err error) {
	// Configuring the surface of a closed window would abort the process.
	if _, err := s.Capabilities(); err != nil {
		return 0, 0, err
	}
	s.device.drain()
	return c.Width, c.Height, s.device.try(func() {
		s.handle.Configure(&native.SurfaceConfiguration{
			Device: s.device.handle, Format: formatOf(c.Format), Usage: native.TextureUsage(c.Usage | gpu.TextureRenderAttachment),
			Width: c.Width, Height: c.Height, AlphaMode: native.CompositeAlphaModeAuto, PresentMode: presentModes[c.PresentMode],
		})
	})
}

func (s *surface) Acquire(driver.Unlocked) (driver.Texture, error) {
	d := s.device
	err := d.try(func() {
		var next native.SurfaceTexture
		s.handle.GetCurrentTexture(&next)
		switch next.Status {
		case native.SurfaceGetCurrentTextureStatusSuccessOptimal, native.SurfaceGetCurrentTextureStatusSuccessSuboptimal:
			if s.acquired = next.Texture; !s.clear() && d.lost == nil {
				s.acquired.Release() // which gives it back
				s.acquired = 0
			}
		case native.SurfaceGetCurrentTextureStatusTimeout, native.SurfaceGetCurrentTextureStatusOutdated, native.SurfaceGetCurrentTextureStatusOccluded:
			d.fail(driver.ErrSurfaceOutdated, "no texture is available")
		default:
			d.fail(driver.ErrSurfaceLost, "cannot acquire a texture")
		}
	})
	if err != nil {
		return nil, err
	}
	return &texture{object: &object[native.Texture]{d, s.acquired}, borrowed: true}, nil
}

// clear draws in the acquired texture, as one that no submission touched cannot be presented.
func (s *surface) clear() bool {
	e := s.device.newEncoder()
	e.render = e.handle.BeginRenderPass(&native.RenderPassDescriptor{
		ColorAttachments: native.ArrayOf([]native.RenderPassColorAttachment{{
			View: temporary(e, s.acquired.CreateView(nil)), DepthSlice: native.Undefined,
			LoadOp: native.LoadOpClear, StoreOp: native.StoreOpStore,
		}}),
	})
	e.EndRenderPass()
	return e.submit()
}

func (s *surface) Present(driver.Unlocked) error {
	return s.device.try(func() {
		// After a failure the handle is given up: releasing it would abort the process.
		if s.handle.Present() {
			s.acquired.Release()
		} else {
			s.device.fail(driver.ErrSurfaceLost, "cannot present")
		}
		s.acquired = 0
	})
}

func (s *surface) Drain(unlocked driver.Unlocked) { unlocked(s.device.drain) }

func (s *surface) Destroy() {
	if s.acquired != 0 {
		_ = s.device.try(s.acquired.Release) // a lost device is left alone
	}
	s.object.Destroy()
}
