//go:build js && !glint_cpu

package window

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall/js"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/internal/browser"
	"github.com/glint/glint/runtime/internal/driver"
)

// newPainter presents to the canvas if the device can, and otherwise copies pixels there.
// So a browser with no WebGPU still shows what the cpu driver draws.
func newPainter(d *runtime.Device, element js.Value, srgb bool) (painter, error) {
	var surface *runtime.Surface
	var err error
	browser.Lend(element, func(handle uintptr) {
		surface, err = d.CreateSurface(runtime.NativeWindow{System: runtime.WindowSystem(driver.Canvas), Window: handle})
	})
	if errors.Is(err, runtime.ErrUnsupported) {
		return newCopier(d, element, srgb)
	}
	if err != nil {
		return nil, err
	}
	formats := surface.Capabilities().Formats // a linear one, and its sRGB twin
	return &presenter{surface, runtime.SurfaceConfiguration{
		Format: formats[slices.IndexFunc(formats, func(f gpu.TextureFormat) bool { return f.Info().SRGB == srgb })],
		Usage:  gpu.TextureRenderAttachment | gpu.TextureCopySrc,
	}}, nil
}

// A presenter paints through a surface.
type presenter struct {
	surface *runtime.Surface
	config  runtime.SurfaceConfiguration
}

func (p *presenter) format() gpu.TextureFormat { return p.config.Format }
func (p *presenter) present() error            { return p.surface.Present() }
func (p *presenter) close()                    { p.surface.Destroy() }

func (p *presenter) acquire(width, height int) (*runtime.Texture, error) {
	p.config.Width, p.config.Height = uint32(width), uint32(height)
	if err := p.surface.Configure(p.config); err != nil {
		return nil, err
	}
	return p.surface.Acquire()
}

// A copier reads each frame back, and puts its pixels on a 2D canvas.
type copier struct {
	device  *runtime.Device
	context js.Value
	desc    runtime.TextureDescriptor
	texture *runtime.Texture // of the present frame
	pixels  []byte
	image   js.Value // an ImageData of as many
}

func newCopier(d *runtime.Device, element js.Value, srgb bool) (painter, error) {
	c := &copier{device: d, context: element.Call("getContext", "2d"), desc: runtime.TextureDescriptor{
		Label: "window", Format: gpu.FormatRGBA8Unorm, Usage: gpu.TextureRenderAttachment | gpu.TextureCopySrc,
	}}
	if c.context.IsNull() {
		return nil, fmt.Errorf("%w: the page's canvas has a context of another kind", ErrUnavailable)
	}
	if srgb {
		c.desc.Format = gpu.FormatRGBA8UnormSRGB
	}
	return c, nil
}

func (c *copier) format() gpu.TextureFormat { return c.desc.Format }
func (c *copier) close()                    { c.texture.Destroy() }

// acquire makes a new texture for each frame, which then starts as zeros, like a surface's.
func (c *copier) acquire(width, height int) (texture *runtime.Texture, err error) {
	if size := (gpu.Extent3D{Width: uint32(width), Height: uint32(height)}); size != c.desc.Size {
		c.desc.Size = size
		c.pixels = make([]byte, 4*width*height)
		c.image = js.Global().Get("ImageData").New(width, height)
		c.context.Get("canvas").Set("width", width)
		c.context.Get("canvas").Set("height", height)
	}
	c.texture.Destroy()
	c.texture, err = c.device.CreateTexture(c.desc)
	return c.texture, err
}

func (c *copier) present() error {
	if err := readOpaque(context.Background(), c.texture, c.pixels); err != nil {
		return err
	}
	js.CopyBytesToJS(c.image.Get("data"), c.pixels)
	c.context.Call("putImageData", c.image, 0, 0)
	return nil
}
