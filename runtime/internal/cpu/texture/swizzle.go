package texture

import (
	"math"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
)

// Swizzled returns a view that shows shaders other channels: for each of red, green, blue
// and alpha, one of the letters "rgba01". It can only be read. The swizzle is part of its
// codec, so that other views pay nothing for it.
func (v *View) Swizzled(letters string) *View {
	one := math.Float32bits(1)
	if kind := v.format.Info().Kind; kind == gpu.KindUint || kind == gpu.KindSint {
		one = 1
	}
	var from [4]int
	for i := range from {
		from[i] = strings.IndexByte("rgba01", letters[i])
	}
	decode := func(src []byte) texel.Value {
		t := v.codec.Decode(src)
		sources := [...]uint32{t[0], t[1], t[2], t[3], 0, one}
		return texel.Value{sources[from[0]], sources[from[1]], sources[from[2]], sources[from[3]]}
	}
	swizzled := *v
	swizzled.codec = &texel.Codec{
		Size:        v.codec.Size,
		Decode:      decode,
		DecodeColor: func(src []byte) texel.Color { return texel.ColorOf(decode(src)) },
	}
	return &swizzled
}
