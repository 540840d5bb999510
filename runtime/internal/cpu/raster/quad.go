package raster

import (
	"math/bits"

	"github.com/glint/glint/runtime/internal/cpu/lane"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

const (
	maxSamples  = 4
	quadSamples = 4 * maxSamples
)

// vectorized says whether to run the loops that there is assembly for. Tests clear it.
var vectorized = lane.Vectorized

var (
	center = subpixel{subpixels / 2, subpixels / 2}

	// patterns holds WebGPU's standard sample positions, by sample count.
	patterns = [maxSamples + 1][]subpixel{
		1: {center},
		4: {{96, 32}, {224, 96}, {32, 160}, {160, 224}},
	}
)

// A quad is 2×2 fragments of one shape, row by row from an even x and y.
type quad struct {
	shape *shape
	x, y  int32

	rasterized mask  // the samples inside the shape
	coverage   mask  // those still to be written
	sample     uint8 // the one being shaded, at sample frequency
}

// offset returns a position within fragment i, measured as the shape's planes are.
func (q *quad) offset(i int, within subpixel) (x, y float64) {
	return float64(int(q.x)+i&1) + inPixels(within.x) - q.shape.originX,
		float64(int(q.y)+i>>1) + inPixels(within.y) - q.shape.originY
}

// A mask is a set of a quad's samples. Sample n of fragment i has the number maxSamples×i + n.
type mask uint16

const (
	allSamples = 1<<maxSamples - 1 // of one fragment
	// firstSamples is the first sample of each fragment, and so a whole quad if a pixel has no other.
	firstSamples mask = 0x1111
)

// inEachFragment repeats a fragment's sample mask over a quad.
func inEachFragment(samples uint32) mask { return mask(samples&allSamples) * firstSamples }

// fragmentMask returns all samples of fragment i.
func fragmentMask(i int) mask { return allSamples << (maxSamples * uint(i&3)) }

// of returns the sample mask of fragment i.
func (m mask) of(i int) uint8 { return uint8(m>>(maxSamples*uint(i&3))) & allSamples }

func (m mask) has(n int) bool { return m>>n&1 != 0 }

// first returns the lowest sample of a mask that is not empty, and rest the others. The
// remainder changes nothing, but spares an index its bounds check.
func (m mask) first() int { return bits.TrailingZeros32(uint32(m)) % quadSamples }
func (m mask) rest() mask { return m & (m - 1) }

// A grid finds the samples of quads in an attachment.
type grid struct {
	data       []byte
	row, pixel int              // strides in bytes
	samples    [quadSamples]int // how far each is from the first of its quad
}

func gridOf(a *texture.Attachment) (g grid) {
	g.data = a.Data
	g.row, g.pixel = a.Width*a.CellSize, a.CellSize
	for i, corner := range [4]int{0, g.pixel, g.row, g.row + g.pixel} {
		for n := range a.Samples {
			g.samples[maxSamples*i+n] = corner + n*a.Codec.Size
		}
	}
	return g
}

// start returns where a quad's first sample is.
func (g *grid) start(q *quad) int { return int(q.y)*g.row + int(q.x)*g.pixel }
