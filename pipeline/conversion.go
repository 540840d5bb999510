package pipeline

import (
	"fmt"
	goreflect "reflect"
	"slices"

	"github.com/x448/float16"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/pipeline/internal/memory"
)

// A conversion relates the memory of a Go slice to the texels of a format.
type conversion struct {
	aspect   gpu.TextureAspect
	format   gpu.TextureFormat // of the aspect
	elements int               // of the slice, for each texel or block

	// With neither of these, the bytes are the same on both sides.
	codec   *texel.Codec // converts Go's 32-bit numbers, which are as shaders see them
	swapRed bool         // the format stores blue first
}

// A number is the kind and size of a Go number, in the terms of formats.
type number struct {
	kind gpu.ComponentKind // KindFloat, KindSint or KindUint; or else the type is no number
	size uint32
}

func numberOf(t goreflect.Type) number {
	n := number{size: uint32(t.Size())}
	switch k := t.Kind(); {
	case k == goreflect.Float32 || t == goreflect.TypeFor[float16.Float16]():
		n.kind = gpu.KindFloat
	case goreflect.Int8 <= k && k <= goreflect.Int32:
		n.kind = gpu.KindSint
	case goreflect.Uint8 <= k && k <= goreflect.Uint32:
		n.kind = gpu.KindUint
	}
	return n
}

// normalized returns the kind that reads an integer as a fraction of its range.
func (n number) normalized() gpu.ComponentKind {
	switch n.kind {
	case gpu.KindSint:
		return gpu.KindSnorm
	case gpu.KindUint:
		return gpu.KindUnorm
	default:
		return gpu.KindUndefined
	}
}

// packedFormats are those whose channels are not whole bytes.
var packedFormats = []gpu.TextureFormat{gpu.FormatRGB10A2Uint, gpu.FormatRGB10A2Unorm, gpu.FormatRG11B10Ufloat, gpu.FormatRGB9E5Ufloat}

// storedBy reports whether each channel of a format is such a number.
func (n number) storedBy(f gpu.TextureFormat) bool {
	info := f.Info()
	return (info.Kind == n.kind || info.Kind == n.normalized()) && info.BlockSize == n.size*info.Channels && !slices.Contains(packedFormats, f)
}

// seenIn returns the number that shaders read from a format.
func seenIn(f gpu.TextureFormat) number {
	if kind := f.Info().Kind; kind == gpu.KindSint || kind == gpu.KindUint {
		return number{kind, 4}
	}
	return number{gpu.KindFloat, 4}
}

// numbersIn sees a type as so many numbers of one kind, with nothing between or after them.
func numbersIn(t goreflect.Type) (n number, count uint32, err error) {
	if err := memory.Plain(t); err != nil {
		return number{}, 0, err
	}
	component, count := components(t)
	if component != nil && uintptr(count)*component.Size() == t.Size() {
		n = numberOf(component)
	}
	if n.kind == gpu.KindUndefined {
		return number{}, 0, fmt.Errorf("the Go type %s is no texel: use a number, or an array or struct of up to four of one type", t)
	}
	return n, count, nil
}

func newConversion(element goreflect.Type, format gpu.TextureFormat) (conversion, error) {
	n, count, err := numbersIn(element)
	if err != nil {
		return conversion{}, err
	}
	isByte := n == number{gpu.KindUint, 1}
	c := conversion{format: format, elements: 1}
	switch info := format.Info(); {
	case info.BlockWidth > 1:
		if !isByte || count != 1 {
			return conversion{}, fmt.Errorf("a compressed format takes its blocks as bytes, not as %s", element)
		}
		c.elements = int(info.BlockSize)
		return c, nil
	case info.Stencil && (n.kind == gpu.KindUint || !info.Depth):
		c.aspect = gpu.AspectStencilOnly
	case info.Depth:
		if n != seenIn(format) || count != 1 {
			return conversion{}, fmt.Errorf("depth is a float32, not Go's %s", element)
		}
		c.aspect = gpu.AspectDepthOnly
	}
	c.format = format.Aspect(c.aspect)

	channels := c.format.Info().Channels
	if count == 1 {
		c.elements = int(channels)
	} else if count != channels {
		return conversion{}, fmt.Errorf("it has %d channels, but Go's %s has %d", channels, element, count)
	}
	switch {
	case n.storedBy(c.format):
		c.swapRed = c.format.Linear() == gpu.FormatBGRA8Unorm
	case n == seenIn(c.format):
		c.codec = texel.For(c.format) // which depth24plus lacks: it is drawn as float32
	default:
		wide := map[gpu.ComponentKind]string{gpu.KindFloat: "float32", gpu.KindSint: "int32", gpu.KindUint: "uint32"}[seenIn(c.format).kind]
		return conversion{}, fmt.Errorf("its channels are not the numbers of Go's %s: use %s", element, wide)
	}
	return c, nil
}

// formatHolding returns the first color format that stores a Go type as it is. Of those
// with 8 bits that is a normalized one, and of wider integers one that is not.
func formatHolding(element goreflect.Type) (gpu.TextureFormat, error) {
	n, count, err := numbersIn(element)
	if err != nil {
		return gpu.FormatUndefined, err
	}
	kind := n.kind
	if n.size == 1 {
		kind = n.normalized()
	}
	for f := gpu.FormatUndefined + 1; f.Info().Channels != 0; f++ {
		if info := f.Info(); info.Kind == kind && info.Channels == count && n.storedBy(f) {
			return f, nil
		}
	}
	return gpu.FormatUndefined, fmt.Errorf("no format holds Go's %s as it is: give it four channels, or set a Format", element)
}

// encode returns the texels for the memory of a slice. They may be that same memory.
func (c *conversion) encode(values []byte) []byte {
	if c.swapRed {
		return swapRedAndBlue(slices.Clone(values))
	}
	if c.codec == nil {
		return values
	}
	size := 4 * int(c.format.Info().Channels)
	texels := make([]byte, len(values)/size*c.codec.Size)
	var value texel.Value
	for i := range len(values) / size {
		copy(memory.Bytes(value[:]), values[i*size:][:size])
		c.codec.Encode(texels[i*c.codec.Size:], value)
	}
	return texels
}

// decode undoes encode. Without a codec, texels is the same memory as values.
func (c *conversion) decode(values, texels []byte) {
	if c.swapRed {
		swapRedAndBlue(values)
	}
	if c.codec == nil {
		return
	}
	size := 4 * int(c.format.Info().Channels)
	var value texel.Value
	for i := range len(values) / size {
		value = c.codec.Decode(texels[i*c.codec.Size:])
		copy(values[i*size:][:size], memory.Bytes(value[:]))
	}
}

func swapRedAndBlue(texels []byte) []byte {
	for texel := range slices.Chunk(texels, 4) {
		texel[0], texel[2] = texel[2], texel[0]
	}
	return texels
}
