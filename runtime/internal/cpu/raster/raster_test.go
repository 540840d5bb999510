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
func attachment(f gpu.TextureFormat, samples uint32) texture.Attachment {
	t := texture.New(texture.Shape{Format: f, Size: gpu.Extent3D{Width: 2, Height: 2, DepthOrArrayLayers: 1}, Levels: 1, Samples: samples})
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
				Clear(w.Depth, gpu.Color{R: 0.5})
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

func TestBlendingByAlphaMatchesTheGeneralBlend(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	factors := []gpu.BlendFactor{gpu.BlendZero, gpu.BlendOne, gpu.BlendSrcAlpha, gpu.BlendOneMinusSrcAlpha}
	component := func() gpu.BlendComponent {
		return gpu.BlendComponent{SrcFactor: factors[random.IntN(4)], DstFactor: factors[random.IntN(4)]}
	}
	for n := range 400 {
		a := attachment([]gpu.TextureFormat{gpu.FormatRGBA8Unorm, gpu.FormatRGBA8UnormSRGB}[n%2], maxSamples)
		target := newTarget(0, gpu.ColorTargetState{Format: a.Format, WriteMask: gpu.WriteAll, Blend: gpu.BlendState{Color: component(), Alpha: component()}})
		for i := range a.Data {
			a.Data[i] = byte(random.Uint32())
		}
		src := rowsOf(func(int) []uint32 {
			row := make([]uint32, len(fragmentStage{}.texels))
			for i := range 4 {
				row[i] = math.Float32bits(1.4*random.Float32() - 0.2)
			}
			return row
		})
		q, g, want := quad{coverage: mask(random.Uint32())}, gridOf(&a), slices.Clone(a.Data)
		for sample := range quadSamples {
			if stored := want[4*sample:]; q.coverage>>sample&1 != 0 {
				a.Codec.EncodeColor(stored, target.merge(&terms{src: target.clamp(src.color(sample / maxSamples)), dst: a.Codec.DecodeColor(stored)}))
			}
		}
		if target.blendBytes(&g, a.Codec.Bytes, &src, []quad{q}); !target.byAlpha || !bytes.Equal(a.Data, want) {
			t.Fatalf("%v, %+v:\ngot  %x\nwant %x", a.Format, target.Blend, a.Data, want)
		}
	}
}

func TestResolveAveragesLinearValues(t *testing.T) {
	for _, format := range []gpu.TextureFormat{gpu.FormatRGBA8UnormSRGB, gpu.FormatRGBA16Float} {
		src, dst := attachment(format, maxSamples), attachment(format, 1)
		Clear(src, gpu.Color{R: 1})
		clear(src.At(1, 1, 0)[3*src.Codec.Size:])
		Resolve(dst, src)
		for x, want := range []float32{1, 0.75} {
			got := dst.Codec.DecodeColor(dst.At(x, 1, 0))
			if math.Abs(float64(got.R-want)) > 0.005 || got != (texel.Color{R: got.R}) {
				t.Errorf("%v, pixel %d: got %v, want a red of %v", format, x, got, want)
			}
		}
	}
}
