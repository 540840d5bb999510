package golden

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime"
)

// Texture compares the first mip level and layer of a texture with testdata/NAME.npy, as
// floats that keep their range. It is for HDR and depth pictures. The texture has the
// usage TextureCopySrc, and an uncompressed format that shaders read as floats.
//
// [Tolerance] is in the texture's own units, and [ULP] in steps of f16 for a format of
// those and else of f32. A NaN fails whatever the options, and -update does not store one.
// A failure lists the first pixels that differ.
func Texture(t testing.TB, name string, got *runtime.Texture, options ...Option) {
	t.Helper()
	c := newTally(t, options)
	if c == nil {
		return
	}
	have, err := readFloats(t, got)
	if err != nil {
		t.Errorf("the texture for the golden %q: %v", name, err)
		return
	}
	draws := takeDraws(t)
	if nans := have.nans(); len(nans) > 0 {
		t.Errorf("the texture for the golden %q %s", name, describeNaNs(nans))
		return
	}
	path, content, ok := goldenFile(t, name+".npy", have.encode)
	if !ok {
		return
	}
	want, err := decodeFloats(content)
	if err != nil {
		t.Errorf("%s: %v", path, err)
		return
	}
	format := numberFormat(32)
	if info := got.Format().Info(); info.Kind == gpu.KindFloat && info.BlockSize == 2*info.Channels {
		format = 16
	}
	if failure := compareFloats(have, want, format, c); failure != "" {
		t.Errorf("%s: %s%s", path, failure, explain(draws, isFlat(have.values, have.channels)))
	}
}

// A floatPicture has its channels pixel by pixel, and its rows from the top.
type floatPicture struct {
	width, height, channels int
	values                  []float32
}

func (p *floatPicture) at(x, y int) []float32 {
	return p.values[(y*p.width+x)*p.channels:][:p.channels]
}

func readFloats(t testing.TB, from *runtime.Texture) (*floatPicture, error) {
	if from == nil {
		return nil, errors.New("it is nil")
	}
	region := runtime.TextureRegion{Size: from.Size()}
	region.Size.DepthOrArrayLayers = 1
	if from.Format().Info().Depth {
		region.Aspect = gpu.AspectDepthOnly
	}
	format := from.Format().Aspect(region.Aspect)
	codec, info := texel.For(format), format.Info()
	if codec == nil || info.Kind == gpu.KindUint || info.Kind == gpu.KindSint {
		return nil, fmt.Errorf("%v cannot be read as floats; use a format such as rgba16float or depth32float", from.Format())
	}
	p := &floatPicture{width: int(region.Size.Width), height: int(region.Size.Height), channels: int(info.Channels)}
	texels := make([]byte, p.width*p.height*codec.Size)
	if err := from.Read(t.Context(), region, texels); err != nil {
		return nil, err
	}
	for one := range slices.Chunk(texels, codec.Size) {
		value := codec.Decode(one)
		for _, word := range value[:p.channels] {
			p.values = append(p.values, math.Float32frombits(word))
		}
	}
	return p, nil
}

// nans returns the pixels that have a NaN, in reading order.
func (p *floatPicture) nans() (pixels []image.Point) {
	for y := range p.height {
		for x := range p.width {
			if slices.ContainsFunc(p.at(x, y), func(v float32) bool { return math.IsNaN(float64(v)) }) {
				pixels = append(pixels, image.Pt(x, y))
			}
		}
	}
	return pixels
}

func describeNaNs(pixels []image.Point) string {
	return fmt.Sprintf("has a NaN at (%d, %d), and in %d pixels in all; runtime.Options.TrapNaN finds the line that makes it",
		pixels[0].X, pixels[0].Y, len(pixels))
}

func compareFloats(got, want *floatPicture, format numberFormat, c *tally) string {
	if got.width != want.width || got.height != want.height || got.channels != want.channels {
		return fmt.Sprintf("the picture is %d×%d with %d channels, want %d×%d with %d",
			got.width, got.height, got.channels, want.width, want.height, want.channels)
	}
	for y := range got.height {
		for x := range got.width {
			g, w := got.at(x, y), want.at(x, y)
			if !slices.EqualFunc(g, w, func(g, w float32) bool { return format.near(float64(g), float64(w), c.limits) }) {
				c.add(func() string { return fmt.Sprintf("at (%d, %d): got %v, want %v", x, y, g, w) })
			}
		}
	}
	return c.failure(got.width*got.height, "pixels")
}

// A golden is a NumPy array of version 1.0, so other tools can open it. Its header is
// padded to the size that NumPy gives it.
const (
	npyMagic      = "\x93NUMPY\x01\x00\x76\x00" // ends with the length of the rest of the header
	npyFields     = "{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d, %d), }"
	npyHeaderSize = 128
)

func (p *floatPicture) encode() ([]byte, error) {
	header := npyMagic + fmt.Sprintf(npyFields, p.height, p.width, p.channels)
	header += strings.Repeat(" ", npyHeaderSize-1-len(header)) + "\n"
	return binary.Append([]byte(header), binary.LittleEndian, p.values)
}

func decodeFloats(content []byte) (*floatPicture, error) {
	errFormat := errors.New("it is not a NumPy array of float32 with the shape (height, width, channels)")
	if len(content) < npyHeaderSize || !bytes.HasPrefix(content, []byte(npyMagic)) {
		return nil, errFormat
	}
	p := new(floatPicture)
	if _, err := fmt.Sscanf(string(content[len(npyMagic):npyHeaderSize]), npyFields, &p.height, &p.width, &p.channels); err != nil {
		return nil, errFormat
	}
	data := content[npyHeaderSize:]
	if 4*float64(p.height)*float64(p.width)*float64(p.channels) != float64(len(data)) { // as floats, which cannot overflow
		return nil, fmt.Errorf("its %d bytes of data do not fit the shape (%d, %d, %d)", len(data), p.height, p.width, p.channels)
	}
	p.values = make([]float32, len(data)/4)
	_, err := binary.Decode(data, binary.LittleEndian, p.values)
	return p, err
}
