package pipeline

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	goreflect "reflect"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/nanmark"
	"github.com/glint/glint/internal/texel"
)

func checkPictureFormat(f gpu.TextureFormat) error {
	if info := f.Info(); texel.For(f) == nil || info.Depth || info.Kind == gpu.KindUint || info.Kind == gpu.KindSint {
		return fmt.Errorf("a picture needs an uncompressed color format of floats, not %s: NewTextureOf and ReadTexture take any", f)
	}
	return nil
}

// encodeImage returns the texels of a picture, row after row. They may be the
// picture's own memory.
func encodeImage(img image.Image, format gpu.TextureFormat, premultiply bool) []byte {
	bounds := img.Bounds()
	format = format.Linear() // the numbers are stored as they are, even in an sRGB format
	if format == gpu.FormatRGBA8Unorm {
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

// channels returns a color as numbers from 0 to 1.
func channels(c color.Color, premultiply bool) texel.Color {
	r, g, b, a := c.RGBA() // which are premultiplied
	if !premultiply {
		n := straight(c)
		r, g, b = uint32(n.R), uint32(n.G), uint32(n.B)
	}
	return texel.Color{R: float32(r) / 0xffff, G: float32(g) / 0xffff, B: float32(b) / 0xffff, A: float32(a) / 0xffff}
}

func straight(c color.Color) color.NRGBA64 {
	// The model would take an 8-bit color through premultiplied alpha, and so round it.
	if n, ok := c.(color.NRGBA); ok {
		return color.NRGBA64{R: uint16(n.R) * 0x101, G: uint16(n.G) * 0x101, B: uint16(n.B) * 0x101, A: uint16(n.A) * 0x101}
	}
	return color.NRGBA64Model.Convert(c).(color.NRGBA64)
}

// rgba8 is encodeImage for the commonest format.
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

// decodeImage returns texels as 8-bit RGBA. The picture may keep their memory.
func decodeImage(texels []byte, format gpu.TextureFormat, width, height int) *image.NRGBA {
	img := &image.NRGBA{Pix: texels, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
	format = format.Linear() // the numbers stay as they are stored
	if format != gpu.FormatRGBA8Unorm {
		from, to := texel.For(format), texel.For(gpu.FormatRGBA8Unorm)
		img.Pix = make([]byte, width*height*to.Size)
		var nans []image.Point
		for i := range width * height {
			value := from.Decode(texels[i*from.Size:])
			to.Encode(img.Pix[i*to.Size:], value)
			if hasNaN(value) {
				nans = append(nans, image.Pt(i%width, i/width))
			}
		}
		nanmark.Set(img, nans)
	}
	return img
}

func hasNaN(v texel.Value) bool {
	const magnitude, infinity = 1<<31 - 1, 0xff << 23
	return max(v[0]&magnitude, v[1]&magnitude, v[2]&magnitude, v[3]&magnitude) > infinity
}

// setImage undoes encodeImage, for straight alpha and as exactly as dst allows.
func setImage(dst draw.Image, texels []byte, format gpu.TextureFormat) {
	bounds := dst.Bounds()
	if nrgba, ok := dst.(*image.NRGBA); ok { // as bytes, which keeps the colors of clear pixels
		draw.Draw((*image.RGBA)(nrgba), bounds, (*image.RGBA)(decodeImage(texels, format, bounds.Dx(), bounds.Dy())), image.Point{}, draw.Src)
		return
	}
	if format == gpu.FormatRGBA8Unorm {
		draw.Draw(dst, bounds, decodeImage(texels, format, bounds.Dx(), bounds.Dy()), image.Point{}, draw.Src)
		return
	}
	codec := texel.For(format)
	// A format of one channel has it as red, but in a gray picture it is the whole value.
	model := dst.ColorModel()
	gray := format.Info().Channels == 1 && (model == color.GrayModel || model == color.Gray16Model)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := codec.DecodeColor(texels)
			if gray {
				c.G, c.B = c.R, c.R
			}
			dst.Set(x, y, color.NRGBA64{R: unorm16(c.R), G: unorm16(c.G), B: unorm16(c.B), A: unorm16(c.A)})
			texels = texels[codec.Size:]
		}
	}
}

func unorm16(x float32) uint16 {
	if x > 0 { // which NaN is not
		return uint16(min(x, 1)*0xffff + 0.5)
	}
	return 0
}

// pixels returns the memory, from the first pixel to the last, of each kind of
// picture in package image that can be changed. For any other it returns nil.
func pixels(img image.Image) []byte {
	packed, ok := img.(interface{ PixOffset(x, y int) int })
	if !ok || img.Bounds().Empty() {
		return nil
	}
	v := goreflect.Indirect(goreflect.ValueOf(img))
	if v.Type().PkgPath() != "image" {
		return nil
	}
	end := img.Bounds().Max
	return v.FieldByName("Pix").Bytes()[:packed.PixOffset(end.X, end.Y-1)]
}
