package window

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"os"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

// offscreen draws every frame to one texture, and writes the last to a PNG file.
type offscreen struct {
	texture *runtime.Texture
	path    string
}

func openOffscreen(d *runtime.Device, o Options) (screen, error) {
	desc := runtime.TextureDescriptor{
		Label:  "window",
		Size:   gpu.Extent3D{Width: uint32(o.Width), Height: uint32(o.Height)},
		Format: gpu.FormatRGBA8Unorm,
		Usage:  gpu.TextureRenderAttachment | gpu.TextureCopySrc,
	}
	if o.SRGB {
		desc.Format = gpu.FormatRGBA8UnormSRGB
	}
	texture, err := d.CreateTexture(desc)
	if err != nil {
		return nil, err
	}
	return &offscreen{texture, o.Output}, nil
}

func (s *offscreen) format() gpu.TextureFormat { return s.texture.Format() }
func (s *offscreen) setTitle(string)           {}
func (s *offscreen) setCaptured(bool)          {}
func (s *offscreen) setFullscreen(bool)        {}
func (s *offscreen) present() error            { return nil }
func (s *offscreen) close()                    { s.texture.Destroy() }

func (s *offscreen) next(ctx context.Context, f *Frame) (*runtime.Texture, error) {
	f.Scale = 1
	if f.Target == nil {
		return s.texture, nil
	}
	f.Time = time.Duration(f.Index+1) * time.Second / 60
	// As in a window, the host does not run far ahead of the device.
	return s.texture, s.texture.Device().Wait(ctx)
}

func (s *offscreen) finish(ctx context.Context) error {
	size := s.texture.Size()
	img := image.NewRGBA(image.Rect(0, 0, int(size.Width), int(size.Height)))
	if err := readOpaque(ctx, s.texture, img.Pix); err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		return err
	}
	return os.WriteFile(s.path, file.Bytes(), 0o666)
}

// readOpaque reads a texture of RGBA bytes as a window would show it.
func readOpaque(ctx context.Context, texture *runtime.Texture, pixels []byte) error {
	if err := texture.Read(ctx, runtime.TextureRegion{}, pixels); err != nil {
		return err
	}
	for alpha := 3; alpha < len(pixels); alpha += 4 {
		pixels[alpha] = 0xff
	}
	return nil
}
