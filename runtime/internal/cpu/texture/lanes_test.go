package texture

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

var kernelFormats = []gpu.TextureFormat{
	gpu.FormatRGBA8Unorm, gpu.FormatBGRA8UnormSRGB, gpu.FormatR8Unorm, gpu.FormatRG8Unorm, gpu.FormatR16Float,
	gpu.FormatRGBA16Float, gpu.FormatRG32Float, gpu.FormatDepth16Unorm, gpu.FormatDepth32Float,
	gpu.FormatRGB10A2Unorm, // which has no kernel
}

// A randomCall makes the operands of a call, in more lanes than one strip has.
type randomCall struct {
	Call
	*rand.Rand
	used uint32
}

const testLanes = lane.KernelLanes + 32

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func newRandomCall(seed uint64, format gpu.TextureFormat, dimension gpu.ViewDimension) *randomCall {
	c := &randomCall{Rand: rand.New(rand.NewPCG(seed, 2))}
	unit := lane.NewUnit(24*testLanes, testLanes)
	c.Unit = &unit
	var active lane.Mask
	for i := c.IntN(testLanes); i < testLanes; i += 1 + c.IntN(2)*c.IntN(6) {
		active.Add(i)
	}
	unit.Resume(&active)

	depth := map[gpu.ViewDimension]uint32{gpu.View2D: 1, gpu.View2DArray: 3, gpu.View3D: 4, gpu.ViewCube: 6, gpu.ViewCubeArray: 12}[dimension]
	texture, _ := newView(format, dimension, pick[uint32](c.Rand, 11, 16), depth, 4)
	_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(texture.memory[mainPlane])
	r := Range{Format: format, Dimension: dimension, BaseLevel: c.Uint32N(2), Levels: 1 + c.Uint32N(3), Layers: depth}
	if c.IntN(4) == 0 {
		r.Swizzle = [4]Source{Source(c.IntN(7)), Source(c.IntN(7)), Source(c.IntN(7)), Source(c.IntN(7))}
	}
	c.View = texture.View(r)

	zero := c.operand(true, func() uint32 { return 0 })
	zeros := [3]lane.Operand{zero, zero, zero}
	c.Coord, c.Ddx, c.Ddy, c.Offset = zeros, zeros, zeros, zeros
	c.Layer, c.Level, c.Ref = zero, zero, zero
	for range map[bool]int{false: 4, true: 1}[format.Info().Depth] {
		c.Results = append(c.Results, c.operand(false, c.Uint32))
	}
	return c
}

func (c *randomCall) operand(uniform bool, next func() uint32) lane.Operand {
	at := c.used
	c.used += testLanes
	if uniform {
		c.Unit.Set(lane.Uniform(at), next())
		return lane.Uniform(at)
	}
	row := c.Unit.Row(lane.Varying(at))
	for i := range row {
		row[i] = next()
	}
	return lane.Varying(at)
}

// floatsUpTo returns an operand of either sign, with a few values that are far outside.
func (c *randomCall) floatsUpTo(scale float32) lane.Operand {
	return c.operand(c.IntN(3) == 0, func() uint32 {
		if c.IntN(30) == 0 {
			return math.Float32bits(pick(c.Rand, 0, 0.5, 1e30, -1e30, float32(math.NaN()), float32(math.Inf(1))))
		}
		return math.Float32bits(scale * (2*c.Float32() - 1))
	})
}

func (c *randomCall) intsBetween(low, high int32, uniform bool) lane.Operand {
	return c.operand(uniform, func() uint32 { return uint32(low + c.Int32N(high-low+1)) })
}

func (c *randomCall) check(t *testing.T, seed uint64, want func(i int) texel.Value) {
	t.Helper()
	isNaN := func(word uint32) bool { return math.IsNaN(float64(math.Float32frombits(word))) }
	for i := range c.Unit.Active() {
		for channel, o := range c.Results {
			got, want := c.Unit.At(o, i), want(i)[channel]
			if got != want && (!isNaN(got) || !isNaN(want)) {
				t.Fatalf("seed %d, %v, %v: channel %d of %+v is %#x, want %#x", seed, c.View.format, c.View.dimension, channel, c.Query(i), got, want)
			}
		}
	}
}

func TestReaderSamplesAsTheViewDoes(t *testing.T) {
	var reader Reader
	for seed := range uint64(1200) {
		format := kernelFormats[seed%uint64(len(kernelFormats))]
		dimension := []gpu.ViewDimension{gpu.View2D, gpu.View2DArray, gpu.ViewCube, gpu.ViewCubeArray}[seed/10%4]
		c := newRandomCall(seed, format, dimension)
		mode := func() gpu.AddressMode { return gpu.AddressMode(c.IntN(3)) }
		filter := func() gpu.FilterMode { return gpu.FilterMode(c.IntN(2)) }
		c.Sampler = &Sampler{AddressModeU: mode(), AddressModeV: mode(), MagFilter: filter(), MinFilter: filter(), MipmapFilter: filter(), LODMaxClamp: 32}
		if format.Info().Depth {
			c.Sampler.Compare = gpu.CompareFunction(c.IntN(9))
		}
		c.Gradient = Gradient(c.IntN(3))
		scale := pick[float32](c.Rand, 0.1, 2)
		for axis := range 3 {
			c.Coord[axis], c.Ddx[axis], c.Ddy[axis] = c.floatsUpTo(scale), c.floatsUpTo(0.3), c.floatsUpTo(0.3)
			if !c.View.isCube() && seed%3 == 0 {
				c.Offset[axis] = c.intsBetween(-8, 7, true)
			}
		}
		c.Layer, c.Level, c.Ref = c.intsBetween(-1, 3, false), c.floatsUpTo(3), c.floatsUpTo(1.2)
		reader.Sample(&c.Call)
		c.check(t, seed, func(i int) texel.Value {
			q := c.Query(i)
			return c.View.Sample(c.Sampler, &q)
		})
	}
}

func TestReaderLoadsAsTheViewDoes(t *testing.T) {
	var reader Reader
	formats := append([]gpu.TextureFormat{gpu.FormatR32Uint, gpu.FormatRGBA32Sint}, kernelFormats...)
	for seed := range uint64(360) {
		dimension := []gpu.ViewDimension{gpu.View2D, gpu.View2DArray, gpu.View3D}[seed/12%3]
		c := newRandomCall(seed, formats[seed%12], dimension)
		c.Coord[0], c.Coord[1] = c.intsBetween(-1, 11, false), c.intsBetween(-1, 11, seed%5 == 0)
		switch dimension {
		case gpu.View3D:
			c.Coord[2] = c.intsBetween(-1, 3, false)
		case gpu.View2DArray:
			c.Layer = c.intsBetween(-1, 3, false)
		}
		c.Level = c.intsBetween(-1, 3, c.IntN(2) == 0)
		reader.Load(&c.Call)
		c.check(t, seed, func(i int) texel.Value { return c.View.Load(c.Place(i)) })
	}
}
