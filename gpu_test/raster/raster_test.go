package raster

import (
	"bytes"
	"flag"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/runtime"
)

var scenes = flag.Int("scenes", 40, "how many random scenes to compare")

// mesh returns a jittered grid of triangles that reaches past every side of
// the screen. Half of its vertices lie on pixel centers, where ties arise.
func mesh(random *rand.Rand, cells int) scene {
	s := newScene()
	place := func(i, pixels int) float32 {
		p := (float32(i)+0.4*random.Float32())/float32(cells)*1.5 - 0.25
		p *= float32(pixels)
		if random.IntN(2) == 0 && cells < 20 {
			p = float32(math.Floor(float64(p))) + 0.5
		}
		return 2*p/float32(pixels) - 1
	}
	for i := range (cells + 1) * (cells + 1) {
		w := float32(int(1) << random.IntN(3))
		s.vertices = append(s.vertices, vertex{
			Position: [4]float32{place(i%(cells+1), width) * w, place(i/(cells+1), height) * w, 0, w},
			Color:    [4]float32{0.2, 0.2, 0.2, 0.2},
		})
		if a, b := uint16(i), uint16(i+cells+1); i%(cells+1) < cells && i/(cells+1) < cells {
			s.indices = append(s.indices, a, a+1, b, b, b+1, a+1)
		}
	}
	return s
}

func TestMeshCoversEachSampleOnce(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		random := rand.New(rand.NewPCG(1, 1))
		for _, cells := range []int{3, 13, 120} {
			for _, samples := range []uint32{1, 4} {
				s := mesh(random, cells)
				add := gpu.BlendComponent{SrcFactor: gpu.BlendOne, DstFactor: gpu.BlendOne}
				s.target.Blend, s.multisample.Count = gpu.BlendState{Color: add, Alpha: add}, samples
				for i, got := range s.draw(t, dev) {
					if got != 51 {
						t.Fatalf("%d cells, %d samples: pixel %d, %d is %d, want 51", cells, samples, i/4%width, i/4/width, got)
					}
				}
			}
		}
	})
}

// Each vertex is colored by its place on the screen, so each pixel must be too.
func TestClippingKeepsInterpolationLinear(t *testing.T) {
	cpu := golden.Open(t, runtime.Options{Driver: "cpu"})
	s := newScene()
	s.interpolation = "linear"
	for _, p := range [][4]float32{{-40, -3, -2, 1}, {90, -8, 5, 2}, {0, 6, 0.6, 0.25}} {
		s.vertices = append(s.vertices, vertex{p, [4]float32{0.5 + p[0]/p[3]/2, 0.5 - p[1]/p[3]/2, 0, 1}})
	}
	var want []byte
	for i := range width * height {
		want = append(want, byte(255*(2*(i%width)+1)/(2*width)), byte(255*(2*(i/width)+1)/(2*height)), 0, 255)
	}
	if n := differing(s.draw(t, cpu), want); n > 0 {
		t.Errorf("%d pixels differ", n)
	}
}

func TestBuiltinInputs(t *testing.T) {
	golden.EachWith(t, runtime.Options{Features: gpu.FeaturePrimitiveIndex}, func(t *testing.T, dev *runtime.Device) {
		s := newScene()
		s.multisample.Count = 4
		s.input = "@builtin(primitive_index) primitive: u32, @builtin(sample_mask) mask: u32"
		s.fragment = "out.color = vec4f(f32(primitive), f32(mask), 0, 0) * 4 / 255;"
		// The second triangle's right edge halves the first column of pixels.
		for _, p := range [][2]float32{{0, 0}, {1, 0}, {0, 1}, {1.0/width - 1, -2}, {1.0/width - 1, 2}, {-3, 0}} {
			s.vertices = append(s.vertices, vertex{Position: [4]float32{p[0], p[1], 0, 1}})
		}
		// Samples 0 and 2 lie on the left, and resolving halves their value.
		if got, want := s.draw(t, dev)[:4], []byte{2 * 1, 2 * 0b0101, 0, 0}; !bytes.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestVerticesThatAreNotNumbersDrawNothing(t *testing.T) {
	cpu := golden.Open(t, runtime.Options{Driver: "cpu"})
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for topology := range gpu.PointList + 1 {
		s := newScene()
		s.primitive.Topology = topology
		for _, p := range [][4]float32{{}, {nan, 0, 0, 1}, {0, 0, 0, nan}, {inf, inf, inf, inf}, {0, -inf, 0, 1}, {1e38, 1e38, 0, 1e-38}} {
			s.vertices = append(s.vertices, vertex{p, [4]float32{1, 1, 1, 1}})
		}
		if n := differing(s.draw(t, cpu), make([]byte, 4*width*height)); n > 0 {
			t.Errorf("%v: %d pixels are drawn", topology, n)
		}
	}
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func randomScene(seed int) scene {
	random := rand.New(rand.NewPCG(uint64(seed), 2))
	// The conversion keeps arm64 from fusing, so that a seed gives one scene everywhere.
	between := func(low, high float32) float32 { return low + float32((high-low)*random.Float32()) }
	oneIn := func(n int) bool { return random.IntN(n) == 0 }

	s := newScene()
	s.background = gpu.Color{R: 0.1, G: 0.5, B: 0.7, A: 0.4}
	s.primitive = gpu.PrimitiveState{
		Topology: gpu.Topology(seed % 8 % 5), FrontFace: pick(random, gpu.FrontCCW, gpu.FrontCW),
		CullMode: pick(random, gpu.CullNone, gpu.CullNone, gpu.CullFront, gpu.CullBack), UnclippedDepth: oneIn(5),
	}
	s.interpolation = pick(random, "perspective", "perspective", "linear", "flat", "perspective, sample", "linear, centroid")
	// Lavapipe's clipping distorts what is interpolated linearly, so such scenes are not clipped.
	linear := strings.HasPrefix(s.interpolation, "linear")
	if !linear {
		s.instances = pick[uint32](random, 1, 2)
	}
	count := map[gpu.Topology]int{gpu.TriangleList: 24, gpu.TriangleStrip: 12, gpu.LineList: 60, gpu.LineStrip: 30, gpu.PointList: 900}[s.primitive.Topology]
	for range count {
		w := between(0.5, 2)
		v := vertex{
			Position: [4]float32{between(-1.3, 1.3) * w, between(-1.3, 1.3) * w, between(-0.2, 1.2) * w, w},
			Color:    [4]float32{between(0, 1), between(0, 1), between(0, 1), between(0, 1)},
		}
		switch {
		case linear:
			v.Position = [4]float32{v.Position[0] / 2, v.Position[1] / 2, float32(w/4) + float32(v.Position[2]/2), w}
		case oneIn(12) && !s.primitive.UnclippedDepth:
			v.Position[2], v.Position[3] = -w-0.1, -w // behind the eye
		}
		s.vertices = append(s.vertices, v)
	}
	if strip := s.primitive.Topology == gpu.TriangleStrip || s.primitive.Topology == gpu.LineStrip; strip && oneIn(2) {
		s.primitive.StripIndexFormat = gpu.IndexUint16
		for _, i := range random.Perm(count) {
			s.indices = append(s.indices, uint16(i))
		}
		s.indices[count/3+random.IntN(2)] = math.MaxUint16
	}
	if oneIn(3) {
		s.viewport, s.scissor = [6]float32{-8, 6, 90, 70, 0.25, 0.75}, [4]uint32{5, 3, 88, 61}
	}
	s.clipDistances = oneIn(6) && !linear
	s.target.Format = pick(random, gpu.FormatRGBA8Unorm, gpu.FormatBGRA8Unorm, gpu.FormatRGBA8UnormSRGB)
	if oneIn(3) {
		s.multisample = gpu.MultisampleState{Count: 4, Mask: pick[uint32](random, 0, 0, 0b1101), AlphaToCoverage: oneIn(4)}
		if strings.Contains(s.interpolation, ",") { // how these bear on a centroid or a sample is left open
			s.multisample = gpu.MultisampleState{Count: 4}
		}
	}
	s.randomizeShader(random)
	s.randomizeMerging(random)
	return s
}

func (s *scene) randomizeShader(random *rand.Rand) {
	s.fragment = pick(random, "", "", "if color.r > 0.7 { discard; }", "if !front { out.color = color.bgra; }")
	if random.IntN(5) == 0 {
		s.fragment = "out.color = vec4f(position.z, position.w / 2, position.x / 96, position.y / 80);"
	}
	if s.primitive.Topology <= gpu.TriangleStrip && s.interpolation == "perspective" && random.IntN(4) == 0 {
		s.fragment = "out.color = 0.5 + 8 * vec4f(dpdxFine(color.rg), dpdyFine(color.ba));"
	}
	if s.multisample.Count > 1 && !s.multisample.AlphaToCoverage && random.IntN(3) == 0 {
		s.output, s.fragment = "@builtin(sample_mask) mask: u32", "out.mask = u32(position.x) / 4;"
	}
}

func (s *scene) randomizeMerging(random *rand.Rand) {
	factor := func() gpu.BlendFactor {
		return gpu.BlendZero + gpu.BlendFactor(random.IntN(int(gpu.BlendOneMinusSrc1Alpha)))
	}
	component := func() gpu.BlendComponent {
		if op := gpu.BlendOperation(random.IntN(8) % 5); op < gpu.BlendMin {
			return gpu.BlendComponent{Operation: op, SrcFactor: factor(), DstFactor: factor()}
		}
		return gpu.BlendComponent{Operation: pick(random, gpu.BlendMin, gpu.BlendMax)}
	}
	// wgpu-native takes no other output beside two blend sources.
	if s.output == "" && random.IntN(2) == 0 {
		s.target.Blend = gpu.BlendState{Color: component(), Alpha: component()}
	}
	s.target.WriteMask = pick(random, gpu.WriteAll, gpu.WriteAll, gpu.WriteRed|gpu.WriteAlpha)

	ds := &s.depthStencil
	ds.Format = pick(random, gpu.FormatUndefined, gpu.FormatDepth16Unorm, gpu.FormatDepth32Float, gpu.FormatDepth24PlusStencil8, gpu.FormatStencil8)
	if ds.Format.Info().Depth {
		ds.DepthWrite, ds.DepthCompare = random.IntN(4) > 0, pick(random, gpu.CompareLess, gpu.CompareLessEqual, gpu.CompareGreater)
		if s.primitive.Topology <= gpu.TriangleStrip && random.IntN(3) == 0 {
			ds.DepthBiasSlopeScale, ds.DepthBiasClamp = pick[float32](random, 4, -4), pick[float32](random, 0, 0.03, -0.03)
		}
		if s.output == "" && !s.dualSource() && random.IntN(4) == 0 {
			s.output, s.fragment = "@builtin(frag_depth) depth: f32", s.fragment+"out.depth = color.g;"
		}
	}
	if ds.Format.Info().Stencil {
		op := func() gpu.StencilOperation { return gpu.StencilOperation(random.IntN(8)) }
		for _, face := range []*gpu.StencilFaceState{&ds.StencilFront, &ds.StencilBack} {
			*face = gpu.StencilFaceState{Compare: gpu.CompareNever + gpu.CompareFunction(random.IntN(8)), FailOp: op(), DepthFailOp: op(), PassOp: op()}
		}
		ds.StencilReadMask, ds.StencilWriteMask = pick[uint32](random, 0, 3), pick[uint32](random, 0, 0x7d)
	}
}

// differing counts the pixels in which two pictures differ by more than rounding.
func differing(a, b []byte) (n int) {
	for i := 0; i < len(a); i += 4 {
		for c := i; c < i+4; c++ {
			if max(a[c], b[c])-min(a[c], b[c]) > 4 {
				n++
				break
			}
		}
	}
	return n
}

// The checksums were made on amd64. They hold on arm64 and wasm too, and from one release
// to the next, because users' goldens are written from this driver.
func TestCPUDrawsTheSameBytesEverywhere(t *testing.T) {
	cpu := golden.Open(t, runtime.Options{Driver: "cpu"})
	var sums []uint32
	for seed := range 120 {
		s := randomScene(seed)
		sums = append(sums, crc32.ChecksumIEEE(s.draw(t, cpu)))

		// A float target shows the last bit of what eight-bit channels round away.
		s.target.Format = gpu.FormatR32Float
		if s.multisample.Count > 1 {
			s.target.Format, s.multisample.AlphaToCoverage = gpu.FormatRG16Float, false
		}
		sums = append(sums, crc32.ChecksumIEEE(s.draw(t, cpu)))
	}
	golden.Values(t, "checksums", sums)
}

func TestCPUDrawsAsSoftwareDevicesDo(t *testing.T) {
	isPeer := func(a runtime.AdapterInfo) bool { return a.Driver != "cpu" && !a.Hardware }
	if !slices.ContainsFunc(runtime.Adapters(), isPeer) {
		testenv.Missing(t, "there is no software device to compare the cpu driver with")
	}
	cpu := golden.Open(t, runtime.Options{Driver: "cpu"})
	pictures := make([][]byte, *scenes)
	for seed := range pictures {
		s := randomScene(seed)
		pictures[seed] = s.draw(t, cpu)
	}
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		if !isPeer(dev.Adapter()) {
			t.Skip("the adapter is the cpu driver itself, or a GPU, whose precision is its own")
		}
		others := otherChoices(t, cpu, dev)
		for seed, got := range pictures {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				s := randomScene(seed)
				if !dev.Features().Has(s.needs()) {
					t.Skipf("the scene needs %v", s.needs())
				}
				for _, c := range others {
					if c.bearsOn(&s) {
						t.Skipf("the device has its own way with %s", c.name)
					}
				}
				if n := differing(got, s.draw(t, dev)); n > width*height/300 {
					s.vertices = nil
					t.Errorf("%d pixels differ in %+v", n, s)
				}
			})
		}
	})
}
