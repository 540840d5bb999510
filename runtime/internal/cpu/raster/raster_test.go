package raster

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/lane"
	"github.com/glint/glint/runtime/internal/cpu/texture"
	"github.com/glint/glint/runtime/internal/driver"
)

// Whole draws are tested in gpu_test. These tests take the stages one by one, and
// hold the fast paths to the general ones.

func TestAssembly(t *testing.T) {
	const restart = math.MaxUint16
	indices, _ := binary.Append(nil, binary.LittleEndian, []uint16{0, 1, 2, 3, restart, 4, 5, 6})
	for topology, want := range map[gpu.Topology][][3]uint32{
		gpu.TriangleList:  {{10, 11, 12}, {13, 10 + restart, 14}},
		gpu.TriangleStrip: {{10, 11, 12}, {11, 13, 12}, {14, 15, 16}},
		gpu.LineStrip:     {{10, 11, 11}, {11, 12, 12}, {12, 13, 13}, {14, 15, 15}, {15, 16, 16}},
	} {
		a := newAssembler(&Draw{Count: 8, Instances: 1, BaseVertex: 10, IndexFormat: gpu.IndexUint16, Indices: indices}, topology)
		var c chunk
		a.fill(&c)
		var got [][3]uint32
		for _, p := range c.primitives {
			got = append(got, [3]uint32{c.vertices[p.corners[0]].index, c.vertices[p.corners[1]].index, c.vertices[p.corners[2]].index})
		}
		if !slices.Equal(got, want) || !a.done() {
			t.Errorf("%v: got %v, want %v", topology, got, want)
		}
	}
}

func TestClipAtTheNearPlane(t *testing.T) {
	var corners [3]*vertex
	for i, z := range []float64{-0.25, 0.75, 0.25} {
		corners[i] = &vertex{position: [4]float64{0, 0, z, 1}}
		corners[i].classify(0, true)
	}
	var o outline
	o.clip(corners, 3)
	if got, want := o.points[:o.n], []blend{{0.75, 0.25, 0}, {0, 1, 0}, {0, 0, 1}, {0.5, 0, 0.5}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Every edge of these halves of a square passes through pixel centers.
func TestTopLeftRule(t *testing.T) {
	var upper, lower shape
	upper.enclose(snap(0.5, 0.5), snap(3.5, 0.5), snap(0.5, 3.5))
	lower.enclose(snap(3.5, 0.5), snap(3.5, 3.5), snap(0.5, 3.5))
	for y, want := range []string{"uuu.", "uul.", "ull.", "...."} {
		got := []byte("....")
		for letter, s := range map[byte]*shape{'u': &upper, 'l': &lower} {
			for x, end := s.span(y, center); x < end; x++ {
				got[x] ^= '.' ^ letter // garbled if both cover it
			}
		}
		if string(got) != want {
			t.Errorf("row %d: got %q, want %q", y, got, want)
		}
	}
}

// attachment returns the pixels of one quad.
func attachment(f gpu.TextureFormat, samples uint32) texture.Attachment { return sized(f, samples, 2) }

func sized(f gpu.TextureFormat, samples, side uint32) texture.Attachment {
	t := texture.New(texture.Shape{Format: f, Size: gpu.Extent3D{Width: side, Height: side, DepthOrArrayLayers: 1}, Levels: 1, Samples: samples})
	return t.View(texture.Range{Format: f, Dimension: gpu.View2D, Levels: 1, Layers: 1}).Attachment(0)
}

func TestDepthComparisons(t *testing.T) {
	// Against a stored 0.5, the fragments are nearer, equal, equal and farther.
	const less, equal, greater = 0x0001, 0x0110, 0x1000
	s := &shape{depth: plane{dx: 0.25, dy: 0.25}}
	for compare, want := range map[gpu.CompareFunction]mask{
		gpu.CompareNever: 0, gpu.CompareLess: less, gpu.CompareEqual: equal, gpu.CompareLessEqual: less | equal,
		gpu.CompareGreater: greater, gpu.CompareNotEqual: less | greater, gpu.CompareGreaterEqual: equal | greater,
		gpu.CompareAlways: less | equal | greater,
	} {
		for _, format := range []gpu.TextureFormat{gpu.FormatDepth32Float, gpu.FormatDepth16Unorm} {
			for _, covered := range []mask{0x1111, 0x1011} {
				w := worker{Renderer: &Renderer{pattern: patterns[1], State: State{
					Depth: attachment(format, 1), Viewport: driver.Viewport{MaxDepth: 1},
					Pipeline: &Pipeline{usesDepth: true, depthStencil: gpu.DepthStencilState{Format: format, DepthCompare: compare, DepthWrite: true}},
				}}}
				w.Clear(w.Depth, gpu.Color{R: 0.5})
				quads := []quad{{shape: s, coverage: covered}}
				w.test(quads, nil)
				written := w.Depth.Codec.DecodeColor(w.Depth.Data).R < 0.3
				if got := quads[0].coverage; got != want&covered || written != (want&less != 0) {
					t.Errorf("%v, %v: got %04x, want %04x; the nearer fragment is written: %v", format, compare, got, want&covered, written)
				}
			}
		}
	}
}

// randomQuads returns quads that overlap, in an attachment whose size is odd.
func randomQuads(random *rand.Rand, samples int) []quad {
	value := func() float64 { return 2*random.Float64() - 0.5 }
	anyPlane := func() plane { return plane{value(), value() / 8, value() / 32} }
	varying := func() []uint32 { return []uint32{word(value()), word(math.Inf(1))} }
	quads := make([]quad, 1+random.IntN(len(fragmentStage{}.queued)))
	for n := range quads {
		s := &shape{
			originX: 5 * value(), originY: 5 * value(), depth: anyPlane(), divisor: anyPlane(), second: anyPlane(), third: anyPlane(),
			w: [3]float64{value(), value(), value()}, affine: random.IntN(2) == 0, varyings: [3][]uint32{varying(), varying(), varying()},
		}
		q := quad{shape: s, x: 2 * random.Int32N(8), y: oddSize - 1 - 2*random.Int32N(3), coverage: inEachFragment(1<<samples - 1)}
		// Most quads go on with a row of the same shape, as they do inside a triangle.
		if n > 0 && int(quads[n-1].x)+2 < oddSize && random.IntN(8) > 0 {
			q.shape = quads[n-1].shape
			q.x, q.y = quads[n-1].x+2, quads[n-1].y
		}
		if random.IntN(4) == 0 {
			q.coverage &= mask(random.Uint32())
		}
		for i := range 4 {
			if int(q.x)+i&1 == oddSize || int(q.y)+i>>1 == oddSize {
				q.coverage &^= fragmentMask(i)
			}
		}
		quads[n] = q
	}
	return quads
}

const oddSize = 15

func TestAssemblyMatchesGo(t *testing.T) {
	if !lane.Vectorized {
		t.Skip("this platform has no assembly")
	}
	defer func() { vectorized = true }()
	for seed := range uint64(300) {
		run := func(assembly bool) (depths []byte, coverage []mask, inputs []uint32) {
			vectorized = assembly
			random := rand.New(rand.NewPCG(seed, 1))
			samples := []int{1, maxSamples}[seed%2]
			state := gpu.DepthStencilState{
				Format: gpu.FormatDepth32Float, DepthCompare: gpu.CompareFunction(1 + random.IntN(8)), DepthWrite: random.IntN(4) > 0,
			}
			w := worker{Renderer: &Renderer{pattern: patterns[samples], State: State{
				Depth: sized(state.Format, uint32(samples), oddSize), Viewport: driver.Viewport{MinDepth: 0.125, MaxDepth: 0.875},
				Pipeline: &Pipeline{usesDepth: true, depthStencil: state},
			}}}
			w.Clear(w.Depth, gpu.Color{R: 0.875})
			quads := randomQuads(random, samples)
			w.test(quads, nil)
			for _, q := range quads {
				coverage = append(coverage, q.coverage)
			}
			weighCenters(w.weights[:], quads, seed%3 == 0)
			inputs = make([]uint32, 8*len(quads))
			interpolate(inputs, quads, w.weights[:], 0)
			interpolate(inputs[4*len(quads):], quads, w.weights[:], 1)
			return w.Depth.Data, coverage, inputs
		}
		depths, coverage, inputs := run(true)
		wantDepths, wantCoverage, wantInputs := run(false)
		if !bytes.Equal(depths, wantDepths) || !slices.Equal(coverage, wantCoverage) {
			t.Fatalf("seed %d: the depth test gives\n%x\n%x, want\n%x\n%x", seed, coverage, depths, wantCoverage, wantDepths)
		}
		if !slices.Equal(inputs, wantInputs) {
			t.Fatalf("seed %d: the varyings are\n%x, want\n%x", seed, inputs, wantInputs)
		}
	}
}

// The reference converts with the format's codec, and merges one quad at a time.
func TestMergingABatchMatchesMergingEachQuad(t *testing.T) {
	formats := []gpu.TextureFormat{
		gpu.FormatRGBA8Unorm, gpu.FormatBGRA8UnormSRGB, gpu.FormatR8Unorm, gpu.FormatRG8Unorm,
		gpu.FormatRG16Float, gpu.FormatRGBA16Float, gpu.FormatRGBA32Float,
	}
	for seed := range uint64(420) {
		random := rand.New(rand.NewPCG(seed, 2))
		factor := func() gpu.BlendFactor {
			return gpu.BlendZero + gpu.BlendFactor(random.IntN(int(gpu.BlendOneMinusSrc1Alpha)))
		}
		component := func() gpu.BlendComponent { return gpu.BlendComponent{SrcFactor: factor(), DstFactor: factor()} }
		state := gpu.ColorTargetState{Format: formats[seed%7], WriteMask: gpu.WriteAll}
		switch seed / 7 % 3 {
		case 1:
			state.Blend = gpu.BlendState{Color: component(), Alpha: component()}
		case 2:
			state.WriteMask = gpu.WriteRed | gpu.WriteAlpha
		}
		samples := []int{1, maxSamples}[seed/21%2]
		quads := randomQuads(random, samples)
		outputs := rowsOf(func(int) []uint32 {
			row := make([]uint32, 4*len(quads))
			for i := range row {
				row[i] = word(1.4*random.Float64() - 0.2)
			}
			return row
		})
		merge := func(target target, batch int) []byte {
			a := sized(state.Format, uint32(samples), oddSize)
			new(Renderer).Clear(a, gpu.Color{R: 0.1, G: 0.4, B: 0.7, A: 0.6})
			m := merger{target: &target, machine: new(lane.Machine), grid: gridOf(&a), codec: a.Codec, sampleCount: samples}
			for first := 0; first < len(quads); first += batch {
				m.src = rowsOf(func(c int) []uint32 { return outputs[c][4*first:] })
				m.src1 = rows{m.src[3], m.src[2], m.src[1], m.src[0]}
				m.merge(quads[first:][:batch], [4]float32{0.2, 0.4, 0.8, 0.6})
			}
			return a.Data
		}
		fast := newTarget(0, state)
		reference := target{encoding: texture.Unpacked}
		reference.build(state)
		if got, want := merge(fast, len(quads)), merge(reference, 1); !fast.packed || !bytes.Equal(got, want) {
			t.Fatalf("seed %d, %+v:\ngot  %x\nwant %x", seed, state, got, want)
		}
	}
}

func TestResolveAveragesLinearValues(t *testing.T) {
	for _, format := range []gpu.TextureFormat{gpu.FormatRGBA8UnormSRGB, gpu.FormatRGBA16Float} {
		src, dst := attachment(format, maxSamples), attachment(format, 1)
		new(Renderer).Clear(src, gpu.Color{R: 1})
		clear(src.At(1, 1, 0)[3*src.Codec.Size:])
		new(Renderer).Resolve(dst, src)
		for x, want := range []float32{1, 0.75} {
			got := dst.Codec.DecodeColor(dst.At(x, 1, 0))
			if math.Abs(float64(got.R-want)) > 0.005 || got != (texel.Color{R: got.R}) {
				t.Errorf("%v, pixel %d: got %v, want a red of %v", format, x, got, want)
			}
		}
	}
}

// The attachments are several parts long, and end inside one.
func TestClearReachesEverySample(t *testing.T) {
	for _, format := range []gpu.TextureFormat{gpu.FormatRGBA8Unorm, gpu.FormatRGBA32Float} {
		a := sized(format, maxSamples, 301)
		new(Renderer).Clear(a, gpu.Color{R: 1, B: 1})
		sample := a.Data[:a.Codec.Size]
		if got, want := a.Codec.DecodeColor(sample), (texel.Color{R: 1, B: 1}); got != want {
			t.Errorf("%v: the first sample is %v, want %v", format, got, want)
		}
		if !bytes.Equal(a.Data, bytes.Repeat(sample, len(a.Data)/len(sample))) {
			t.Errorf("%v: the samples differ", format)
		}
	}
}
