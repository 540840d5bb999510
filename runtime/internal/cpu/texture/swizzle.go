package texture

import (
	"math"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
)

// A Source is what a shader gets in one channel of a view.
type Source uint8

// The values of Source. From Red on, they are in the order of their letters.
const (
	Same Source = iota // the texel's own channel
	Red
	Green
	Blue
	Alpha
	Zero
	One
)

// ParseSwizzle reads four of the letters "rgba01". No letters leave each channel as it is.
func ParseSwizzle(letters string) (sources [4]Source) {
	for c := range len(letters) {
		sources[c] = Red + Source(strings.IndexByte("rgba01", letters[c]))
	}
	return sources
}

// swizzle returns the channels that some sources select.
func swizzle[T any](color [4]T, sources [4]Source, zero, one T) [4]T {
	choices := [...]T{Red: color[0], Green: color[1], Blue: color[2], Alpha: color[3], Zero: zero, One: one}
	for c, source := range sources {
		if source != Same {
			color[c] = choices[source]
		}
	}
	return color
}

// swizzled returns a texel, or a filtered one, as the view shows it.
func (v *View) swizzled(t texel.Value) texel.Value {
	if v.swizzle == [4]Source{} {
		return t
	}
	one := math.Float32bits(1)
	if kind := v.format.Info().Kind; kind == gpu.KindUint || kind == gpu.KindSint {
		one = 1
	}
	return swizzle(t, v.swizzle, 0, one)
}
