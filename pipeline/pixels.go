package pipeline

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
)

func checkPictureFormat(f gpu.TextureFormat) error {
	if info := f.Info(); texel.For(f) == nil || info.Depth || info.Kind == gpu.KindUint || info.Kind == gpu.KindSint {
		return fmt.Errorf("a picture needs an uncompressed color format of floats, not %s: Texture.Read and Texture.Write take any", f)
	}
	return nil
}

// encodeImage returns the texels of a picture, row after row. They may be the
// picture's own memory.
func encodeImage(img image.Image, format gpu.TextureFormat, premultiply bool) []byte {
	bounds := img.Bounds()
	if format = format.Linear(); format == gpu.FormatRGBA8Unorm {
		return rgba8(img, premultiply)
	}
	codec := texel.For(format)
	texels := make([]byte, bounds.Dx()*bounds.Dy()*codec.Size)
	next := texels
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			codec.EncodeColor(next, channels(img.At(x, y), premultiply))
			next = next[codec.Size:]
		}
	}
	return texels
}

func channels(c color.Color, premultiply bool) texel.Color {
	r, g, b, a := c.RGBA()
	if n, ok := c.(color.NRGBA); ok && !premultiply { // which a trip through premultiplied alpha would round
		r, g, b = uint32(n.R)*0x101, uint32(n.G)*0x101, uint32(n.B)*0x101
	} else if !premultiply {
		n := color.NRGBA64Model.Convert(c).(color.NRGBA64)
		r, g, b = uint32(n.R), uint32(n.G), uint32(n.B)
	}
	return texel.Color{R: float32(r) / 0xffff, G: float32(g) / 0xffff, B: float32(b) / 0xffff, A: float32(a) / 0xffff}
}

func rgba8(img image.Image, premultiply bool) []byte {
	bounds := img.Bounds()
	var same *image.RGBA // the picture, if it has the right bytes already
	switch img := img.(type) {
	case *image.NRGBA:
		if !premultiply {
			same = (*image.RGBA)(img)
		}
	case *image.RGBA:
		if premultiply {
			same = img
		}
	}
	if same != nil && same.Stride == 4*bounds.Dx() {
		return same.Pix[:same.Stride*bounds.Dy()]
	}
	out := image.NewRGBA(bounds)
	opaque, ok := img.(interface{ Opaque() bool })
	switch {
	case same != nil:
		draw.Draw(out, bounds, same, bounds.Min, draw.Src)
	case premultiply || ok && opaque.Opaque(): // package draw has fast paths to RGBA only
		draw.Draw(out, bounds, img, bounds.Min, draw.Src)
	default:
		draw.Draw((*image.NRGBA)(out), bounds, img, bounds.Min, draw.Src)
	}
	return out.Pix
}

// decodeTexels returns texels as 8-bit RGBA.
func decodeTexels(texels []byte, format gpu.TextureFormat) []byte {
	if format = format.Linear(); format == gpu.FormatRGBA8Unorm {
		return texels
	}
	from, to := texel.For(format), texel.For(gpu.FormatRGBA8Unorm)
	pix := make([]byte, len(texels)/from.Size*to.Size)
	for i := range len(texels) / from.Size {
		to.Encode(pix[i*to.Size:], from.Decode(texels[i*from.Size:]))
	}
	return pix
}

// setImage copies a picture of the same size to dst.
func setImage(dst draw.Image, src *image.NRGBA) {
	if straight, ok := dst.(*image.NRGBA); ok { // as bytes, which keeps the colors of clear pixels
		draw.Draw((*image.RGBA)(straight), dst.Bounds(), (*image.RGBA)(src), image.Point{}, draw.Src)
		return
	}
	draw.Draw(dst, dst.Bounds(), src, image.Point{}, draw.Src)
}

// pixels returns the memory of the usual kinds of picture, and else nil.
func pixels(img image.Image) []byte {
	switch img := img.(type) {
	case *image.NRGBA:
		return pixels((*image.RGBA)(img))
	case *image.RGBA:
		if b := img.Rect; !b.Empty() {
			return img.Pix[:img.PixOffset(b.Max.X, b.Max.Y-1)]
		}
	}
	return nil
}
