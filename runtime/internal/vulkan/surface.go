//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/runtime/internal/quirk"
)

// acquireTimeout bounds the wait for an image, which a hidden window may never yield.
const acquireTimeout = uint64(time.Second)

type surface struct {
	device *device
	handle vk.Surface

	swapchain vk.Swapchain
	desc      driver.TextureDescriptor
	images    []swapchainImage
	outdated  bool

	index uint32 // of the acquired image
	spare []*acquireSemaphore
}

type swapchainImage struct {
	view *view // to clear it through

	// A presentation is only known to have consumed its semaphore when its image is
	// acquired again, so each image has its own.
	rendered vk.Semaphore
}

// An acquireSemaphore returns to its surface when the batch that waits for it is done.
type acquireSemaphore struct {
	handle  vk.Semaphore
	surface *surface
}

func (a *acquireSemaphore) free() {
	if a.surface.handle == 0 { // The surface is destroyed.
		a.surface.device.vk.DestroySemaphore(a.handle)
	} else {
		a.surface.spare = append(a.surface.spare, a)
	}
}

var presentModes = [...]uint32{
	gpu.PresentFIFO: vk.PresentModeFIFO, gpu.PresentMailbox: vk.PresentModeMailbox, gpu.PresentImmediate: vk.PresentModeImmediate,
}

func (d *device) CreateSurface(source driver.SurfaceSource) (driver.Surface, error) {
	a := d.adapter
	var handle vk.Surface
	var err error
	switch {
	case !a.canPresent():
		err = vk.ErrorExtensionNotPresent
	case source.System == driver.X11:
		handle, err = a.CreateXlibSurface(source.Display, source.Window)
	case source.System == driver.Wayland:
		handle, err = a.CreateWaylandSurface(source.Display, source.Window)
	case source.System == driver.Win32:
		handle, err = a.CreateWin32Surface(source.Display, source.Window)
	default:
		handle, err = a.CreateMetalSurface(source.Window)
	}
	if err != nil {
		return nil, failure("create a surface", err)
	}
	supported, err := a.physical.SurfaceSupport(a.family, handle)
	if !supported {
		a.DestroySurface(handle)
		return nil, failure("present to this window from "+a.name, cmp.Or[error](err, vk.ErrorFeatureNotPresent))
	}
	return &surface{device: d, handle: handle}, nil
}

func (s *surface) Capabilities() (driver.SurfaceCapabilities, error) {
	a := s.device.adapter
	caps, err1 := a.physical.SurfaceCapabilities(s.handle)
	formats, err2 := a.physical.SurfaceFormats(s.handle)
	modes, err3 := a.physical.SurfacePresentModes(s.handle)
	if err := cmp.Or(err1, err2, err3); err != nil {
		return driver.SurfaceCapabilities{}, failure("query a surface", err)
	}
	out := driver.SurfaceCapabilities{Usage: gpu.TextureRenderAttachment}
	for usage, flag := range imageUsages {
		if hasBits(caps.SupportedUsageFlags, flag) {
			out.Usage |= usage
		}
	}
	for _, f := range []gpu.TextureFormat{
		gpu.FormatBGRA8Unorm, gpu.FormatRGBA8Unorm, gpu.FormatBGRA8UnormSRGB, gpu.FormatRGBA8UnormSRGB, gpu.FormatRGB10A2Unorm, gpu.FormatRGBA16Float,
	} {
		if slices.Contains(formats, vk.SurfaceFormat{Format: a.formats[f].format, ColorSpace: vk.ColorSpaceSrgbNonlinear}) {
			out.Formats = append(out.Formats, f)
		}
	}
	for mode, value := range presentModes {
		if slices.Contains(modes, value) {
			out.PresentModes = append(out.PresentModes, gpu.PresentMode(mode))
		}
	}
	if out.Formats == nil {
		return out, failure("find a format for this window", vk.ErrorFormatNotSupported)
	}
	return out, nil
}

// swapchainInfo fits a configuration to what a surface allows. The extent may be empty.
func swapchainInfo(c driver.SurfaceConfiguration, caps vk.SurfaceCapabilities) vk.SwapchainCreateInfo {
	info := vk.SwapchainCreateInfo{
		SType: vk.STypeSwapchainCreateInfo, ImageColorSpace: vk.ColorSpaceSrgbNonlinear, ImageArrayLayers: 1, Clipped: 1,
		ImageUsage:     imageUsage(c.Usage|gpu.TextureRenderAttachment, c.Format),
		PresentMode:    presentModes[c.PresentMode],
		MinImageCount:  min(max(caps.MinImageCount, 3), cmp.Or(caps.MaxImageCount, math.MaxUint32)),
		ImageExtent:    caps.CurrentExtent,
		PreTransform:   caps.CurrentTransform,
		CompositeAlpha: caps.SupportedCompositeAlpha & -caps.SupportedCompositeAlpha, // The lowest bit is "opaque".
	}
	if caps.CurrentExtent.Width == math.MaxUint32 { // The window takes the swapchain's size.
		info.ImageExtent.Width = min(max(c.Width, caps.MinImageExtent.Width), caps.MaxImageExtent.Width)
		info.ImageExtent.Height = min(max(c.Height, caps.MinImageExtent.Height), caps.MaxImageExtent.Height)
	}
	if hasBits(caps.SupportedTransforms, vk.SurfaceTransformIdentity) {
		info.PreTransform = vk.SurfaceTransformIdentity
	}
	return info
}

func (s *surface) Configure(c driver.SurfaceConfiguration, unlocked driver.Unlocked) (width, height uint32, err error) {
	d := s.device
	caps, err := d.adapter.physical.SurfaceCapabilities(s.handle)
	if err != nil {
		return 0, 0, failure("query a surface", err)
	}
	info := swapchainInfo(c, caps)
	width, height = info.ImageExtent.Width, info.ImageExtent.Height
	if width == 0 || height == 0 {
		s.outdated = true
		return 0, 0, fmt.Errorf("%w: the window has no area", driver.ErrSurfaceOutdated)
	}
	if err := s.idle(unlocked); err != nil {
		return 0, 0, err
	}
	info.Surface = s.handle
	info.ImageFormat = d.adapter.formats[c.Format].format
	if d.adapter.workarounds.Has(quirk.NoOldSwapchain) {
		s.dropSwapchain(unlocked)
	}
	info.OldSwapchain = s.swapchain
	var swapchain vk.Swapchain
	unlocked(func() { swapchain, err = d.vk.CreateSwapchain(&info) })
	s.dropSwapchain(unlocked) // Even a failure retires the old one.
	if err != nil {
		return 0, 0, failure("create a swapchain", err)
	}
	s.swapchain = swapchain
	s.outdated = false
	s.desc = driver.TextureDescriptor{
		Size:   gpu.Extent3D{Width: width, Height: height, DepthOrArrayLayers: 1},
		Format: c.Format, Usage: c.Usage | gpu.TextureRenderAttachment, MipLevelCount: 1, SampleCount: 1,
	}
	unlocked(func() { err = s.adoptImages() })
	if err != nil {
		s.dropSwapchain(unlocked)
		return 0, 0, err
	}
	return width, height, nil
}

// adoptImages makes a view and a semaphore for each image. It needs no lock.
func (s *surface) adoptImages() error {
	d := s.device
	handles, err := d.vk.SwapchainImages(s.swapchain)
	if err != nil {
		return failure("get a swapchain's images", err)
	}
	for _, handle := range handles {
		v, err := d.CreateTextureView(&driver.TextureViewDescriptor{
			Texture: d.newTexture(&s.desc, handle), Format: s.desc.Format, Dimension: gpu.View2D,
			Usage: gpu.TextureRenderAttachment, MipLevelCount: 1, ArrayLayerCount: 1,
		})
		if err != nil {
			return err
		}
		rendered, err := d.newSemaphore()
		s.images = append(s.images, swapchainImage{v.(*view), rendered})
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *device) newSemaphore() (vk.Semaphore, error) {
	handle, err := d.vk.CreateSemaphore(&vk.SemaphoreCreateInfo{SType: vk.STypeSemaphoreCreateInfo})
	return handle, failure("create a semaphore", err)
}

// idle waits until nothing uses the swapchain, and frees the views of its images.
func (s *surface) idle(unlocked driver.Unlocked) error {
	d := s.device
	flushErr := d.main.flush()
	var waitErr error
	unlocked(func() { waitErr = d.main.port.waitIdle() })
	d.reclaim()
	return cmp.Or(flushErr, waitErr)
}

// dropSwapchain destroys a swapchain that is idle. The window system may take its time over that.
func (s *surface) dropSwapchain(unlocked driver.Unlocked) {
	if s.swapchain == 0 {
		return
	}
	device := s.device.vk
	unlocked(func() {
		for _, image := range s.images {
			image.view.dispose()
			device.DestroySemaphore(image.rendered)
		}
		device.DestroySwapchain(s.swapchain)
	})
	s.swapchain = 0
	s.images = nil
	s.outdated = true
}

func (s *surface) Drain(unlocked driver.Unlocked) {
	_ = s.idle(unlocked) // A lost device is idle too.
	s.dropSwapchain(unlocked)
}

func (s *surface) Destroy() {
	s.device.adapter.DestroySurface(s.handle)
	s.handle = 0
	for _, semaphore := range s.spare {
		semaphore.free()
	}
}

func (s *surface) Acquire(unlocked driver.Unlocked) (driver.Texture, error) {
	d := s.device
	if s.outdated {
		return nil, driver.ErrSurfaceOutdated
	}
	if err := d.health.check(); err != nil {
		return nil, err
	}
	d.reclaim()
	if len(s.spare) == 0 {
		handle, err := d.newSemaphore()
		if err != nil {
			return nil, err
		}
		s.spare = append(s.spare, &acquireSemaphore{handle, s})
	}
	semaphore := pop(&s.spare)
	if err := s.nextImage(semaphore.handle, unlocked); err != nil {
		s.spare = append(s.spare, semaphore)
		return nil, err
	}
	err := d.main.begin()
	d.retire(semaphore)
	if err != nil {
		return nil, d.health.lose(err) // The image can never be given back.
	}
	d.main.next.await(semaphore.handle, 0)

	v := s.images[s.index].view
	d.main.transition(v.texture, v.part, vk.ImageLayoutUndefined, v.texture.home)
	d.main.barrier()
	d.encoder.BeginRenderPass(&driver.RenderPass{
		Width: s.desc.Size.Width, Height: s.desc.Size.Height, Colors: []driver.ColorAttachment{{View: v, LoadOp: gpu.LoadClear}},
	})
	d.encoder.EndRenderPass()
	return v.texture, nil
}

// nextImage sets s.index to an image that can be drawn to once a semaphore is signalled.
func (s *surface) nextImage(signal vk.Semaphore, unlocked driver.Unlocked) (err error) {
	unlocked(func() { s.index, err = s.device.vk.AcquireNextImage(s.swapchain, acquireTimeout, signal) })
	switch {
	case errors.Is(err, vk.Suboptimal):
		s.outdated = true // after this frame
		return nil
	case errors.Is(err, vk.Timeout), errors.Is(err, vk.NotReady):
		return fmt.Errorf("%w: the window takes no frames", driver.ErrSurfaceOutdated)
	}
	return failure("acquire a texture", err)
}

func (s *surface) Present(unlocked driver.Unlocked) error {
	q := s.device.main
	image := &s.images[s.index]
	if err := q.begin(); err != nil {
		return err
	}
	t := image.view.texture
	q.transition(t, t.whole(), t.home, vk.ImageLayoutPresentSrc)
	q.barrier()
	q.next.signals.add(image.rendered, 0)
	if err := q.flush(); err != nil {
		return err
	}
	info := vk.PresentInfo{
		SType: vk.STypePresentInfo, WaitSemaphoreCount: 1, WaitSemaphores: &image.rendered,
		SwapchainCount: 1, Swapchains: &s.swapchain, ImageIndices: &s.index,
	}
	var err error
	unlocked(func() {
		q.port.occupy(func(handle *vk.Queue) {
			// If the submission was left at the port and then failed, nothing will signal the semaphore.
			err = q.health.check()
			if err == nil {
				err = handle.Present(&info)
			}
		})
	})
	if errors.Is(err, vk.Suboptimal) || errors.Is(err, vk.ErrorOutOfDate) {
		s.outdated = true // The next Acquire says so.
		return nil
	}
	return failure("present", err)
}
