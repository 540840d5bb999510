//go:build js && !glint_cpu

package browser

import (
	"context"
	"fmt"
	"syscall/js"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// lent holds canvases by their handles, since a SurfaceSource has room only for numbers.
var (
	lent       = map[uintptr]js.Value{}
	lastHandle uintptr
)

// Lend gives a canvas a handle for a source of [driver.Canvas], which lasts while use runs.
func Lend(canvas js.Value, use func(handle uintptr)) {
	lastHandle++
	handle := lastHandle
	lent[handle] = canvas
	defer delete(lent, handle)
	use(handle)
}

// A surface has frames drawn to a texture of its own, which Present copies to the canvas.
// The canvas's texture expires when the event loop next runs, and so would not outlast
// a wait in the middle of a frame.
type surface struct {
	device   *device
	context  js.Value
	texture  driver.Texture // nil before Configure
	previous driver.Serial  // the end of the last frame's work
}

// A frame is the surface's texture, as the runtime borrows it.
type frame struct{ *object }

func (frame) Destroy() {}

func (d *device) CreateSurface(source driver.SurfaceSource) (driver.Surface, error) {
	canvas, ok := lent[source.Window]
	if source.System != driver.Canvas || !ok {
		return nil, fmt.Errorf("a browser presents only to a canvas: %w", driver.ErrUnsupported)
	}
	s := &surface{device: d}
	err := catch(func() { s.context = canvas.Call("getContext", "webgpu") })
	if err != nil || s.context.IsNull() {
		return nil, fmt.Errorf("the canvas is in use for other than WebGPU: %w", driver.ErrUnsupported)
	}
	return s, nil
}

func (s *surface) Capabilities() (driver.SurfaceCapabilities, error) {
	formats := []gpu.TextureFormat{gpu.FormatRGBA8Unorm, gpu.FormatRGBA8UnormSRGB}
	if js.Global().Get("navigator").Get("gpu").Call("getPreferredCanvasFormat").String() == gpu.FormatBGRA8Unorm.String() {
		formats = []gpu.TextureFormat{gpu.FormatBGRA8Unorm, gpu.FormatBGRA8UnormSRGB}
	}
	return driver.SurfaceCapabilities{
		Formats:      formats,
		PresentModes: []gpu.PresentMode{gpu.PresentFIFO},
		Usage:        gpu.TextureRenderAttachment | gpu.TextureCopySrc | gpu.TextureCopyDst | gpu.TextureBinding,
	}, nil
}

func (s *surface) Configure(c driver.SurfaceConfiguration, _ driver.Unlocked) (width, height uint32, err error) {
	d := s.device
	texture, err := d.CreateTexture(&driver.TextureDescriptor{
		Label:         "canvas",
		Size:          gpu.Extent3D{Width: c.Width, Height: c.Height, DepthOrArrayLayers: 1},
		Format:        c.Format,
		Usage:         c.Usage | gpu.TextureRenderAttachment | gpu.TextureCopySrc,
		MipLevelCount: 1,
		SampleCount:   1,
	})
	if err != nil {
		return 0, 0, err
	}
	s.Destroy()
	s.texture = texture
	// A canvas has no sRGB formats, but a copy may go from one to its linear twin.
	canvas := dict{"device": d.handle, "format": c.Format.Linear().String(), "usage": uint32(gpu.TextureCopyDst | gpu.TextureRenderAttachment)}
	return c.Width, c.Height, d.do(func() { s.context.Call("configure", canvas) })
}

func (s *surface) Acquire(driver.Unlocked) (driver.Texture, error) {
	err := s.device.do(func() { s.device.script.Call("clear", handleOf(s.texture)) })
	if err != nil {
		return nil, err
	}
	return frame{s.texture.(*object)}, nil
}

// Present waits for the frame before, so that the host does not run far ahead of the GPU.
func (s *surface) Present(unlocked driver.Unlocked) error {
	d := s.device
	err := d.do(func() { d.script.Call("present", handleOf(s.texture), s.context) })
	if err != nil {
		return err
	}
	before := s.previous
	s.previous = d.submitted
	unlocked(func() { err = d.Wait(context.Background(), before) })
	return err
}

// Drain has nothing to wait for, since the browser keeps what it still shows.
func (s *surface) Drain(driver.Unlocked) {}

func (s *surface) Destroy() {
	if s.texture != nil {
		s.texture.Destroy()
	}
}
