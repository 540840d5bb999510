package texture

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
)

// The values of sampling are tested on all drivers, in gpu_test/texture. These
// tests cover what WebGPU leaves to each.

func newView(f gpu.TextureFormat, dimension gpu.ViewDimension, side, depth, levels uint32) (*Texture, *View) {
	shape := Shape{Format: f, Size: gpu.Extent3D{Width: side, Height: side, DepthOrArrayLayers: depth}, Levels: levels, Samples: 1}
	if dimension == gpu.View3D {
		shape.Dimension = gpu.Texture3D
	}
	t := New(shape)
	return t, t.View(Range{Format: f, Dimension: dimension, Levels: levels, Layers: depth})
}

func TestAnyArgumentIsSafe(t *testing.T) {
	floats := []float32{0, 0.3, -1, 1e30, -1e30, 1e-40, float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1))}
	ints := []int32{0, 1, -1, 7, math.MaxInt32, math.MinInt32}
	random := rand.New(rand.NewPCG(1, 1))
	f := func() float32 { return floats[random.IntN(len(floats))] }
	i := func() int32 { return ints[random.IntN(len(ints))] }
	for dimension, depth := range map[gpu.ViewDimension]uint32{gpu.View2DArray: 2, gpu.ViewCubeArray: 12, gpu.View3D: 5} {
		texture, v := newView(gpu.FormatR8Unorm, dimension, 5, depth, 3)
		for _, level := range texture.planes[mainPlane] {
			Fill(level.Data, []byte{255})
		}
		white := texel.Color{R: 1, A: 1}.Value()
		for range 3000 {
			mode, filter := gpu.AddressMode(random.IntN(3)), gpu.FilterMode(random.IntN(2))
			s := &Sampler{
				AddressModeU: mode, AddressModeV: mode, AddressModeW: mode, MagFilter: filter, MinFilter: filter, MipmapFilter: filter,
				LODMaxClamp: 32, MaxAnisotropy: 1 + 15*uint16(filter),
			}
			q := &Query{
				Coord: [3]float32{f(), f(), f()}, Ddx: [3]float32{f(), f(), f()}, Ddy: [3]float32{f(), f(), f()},
				Layer: i(), Level: f(), Grad: random.IntN(2) == 0,
			}
			if dimension == gpu.View3D {
				q.Layer = 0
			}
			if got := v.Sample(s, q); got != white || v.Gather(s, q, 0)[2] != white[0] {
				t.Fatalf("%v, %+v: got %x, want %x", dimension, q, got, white)
			}
			at, layer, level := [3]int32{i(), i(), i()}, i(), i()
			v.Store(at, layer, white)
			if got := v.Load(at, layer, level); (got == white) != v.Contains(at, layer, level) || v.Size(level)[0] == 0 {
				t.Fatalf("%v: a load at %v, %d, %d gives %x", dimension, at, layer, level, got)
			}
		}
	}
}

func TestCubeCornerIsTheMeanOfThreeFaces(t *testing.T) {
	texture, v := newView(gpu.FormatR8Unorm, gpu.ViewCube, 1, 6, 1)
	copy(texture.planes[mainPlane][0].Data, []byte{30, 0, 60, 0, 240, 0})
	got := texel.ColorOf(v.Sample(&Sampler{MagFilter: gpu.FilterLinear}, &Query{Coord: [3]float32{1, 1, 1}})).R * 255
	if math.Abs(float64(got)-110) > 0.01 {
		t.Errorf("got %v, want 110", got)
	}
}

func TestAnisotropyKeepsDetailAcrossTheFootprint(t *testing.T) {
	texture, v := newView(gpu.FormatR8Unorm, gpu.View2D, 8, 1, 4)
	Fill(texture.planes[mainPlane][0].Data, append(bytes.Repeat([]byte{255, 51}, 4), make([]byte, 8)...))
	q := &Query{Coord: [3]float32{0.5, 0.5 / 8}, Grad: true, Ddx: [3]float32{0.5}, Ddy: [3]float32{1: 1.0 / 8}}
	for anisotropy, want := range map[uint16]float32{1: 0, 4: 0.6} { // the coarser levels are black
		s := &Sampler{MagFilter: gpu.FilterLinear, MinFilter: gpu.FilterLinear, MipmapFilter: gpu.FilterLinear, LODMaxClamp: 32, MaxAnisotropy: anisotropy}
		if got := texel.ColorOf(v.Sample(s, q)).R; math.Abs(float64(got-want)) > 1e-5 {
			t.Errorf("anisotropy %d: got %v, want %v", anisotropy, got, want)
		}
	}
}

func TestCompressedLevelSmallerThanABlock(t *testing.T) {
	src, _ := newView(gpu.FormatBC1RGBAUnorm, gpu.View2D, 4, 1, 1)
	dst, v := newView(gpu.FormatBC1RGBAUnorm, gpu.View2D, 4, 1, 2)
	red := []byte{0x00, 0xf8, 0, 0, 0, 0, 0, 0}
	whole := Region{Size: gpu.Extent3D{Width: 4, Height: 4, DepthOrArrayLayers: 1}}
	small := Region{Level: 1, Size: whole.Size}
	src.Write(whole, Linear{Data: red})
	dst.Copy(small, src, whole)
	for level, want := range []texel.Color{{A: 1}, {R: 1, A: 1}} {
		if got := texel.ColorOf(v.Load([3]int32{1, 1}, 0, int32(level))); got != want {
			t.Errorf("level %d: got %v, want %v", level, got, want)
		}
	}
	got := make([]byte, len(red))
	if dst.Read(small, Linear{Data: got}); !bytes.Equal(got, red) {
		t.Errorf("got block %x, want %x", got, red)
	}
}
