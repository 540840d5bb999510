package texture

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

func sampledModels() []model {
	models := []model{{"texture_external", gpu.FormatRGBA8Unorm, gpu.View2D}}
	for dimension := gpu.View1D; dimension <= gpu.View3D; dimension++ {
		name := strings.ReplaceAll(dimension.String(), "-", "_")
		for _, f := range []gpu.TextureFormat{gpu.FormatRGBA8Unorm, gpu.FormatRGBA8Uint, gpu.FormatRGBA8Sint} {
			models = append(models, model{fmt.Sprintf("texture_%s<%s>", name, scalars[f.Info().Kind]), f, dimension})
		}
		if dimension != gpu.View1D && dimension != gpu.View3D {
			models = append(models, model{"texture_depth_" + name, gpu.FormatDepth16Unorm, dimension})
		}
	}
	return models
}

const nearest, linear = gpu.FilterNearest, gpu.FilterLinear

var samplerStates = []gpu.SamplerState{
	{AddressModeU: gpu.AddressRepeat, AddressModeV: gpu.AddressMirrorRepeat, LODMaxClamp: 32},
	{AddressModeU: gpu.AddressMirrorRepeat, AddressModeW: gpu.AddressRepeat, MagFilter: linear, MinFilter: linear, LODMaxClamp: 32},
	{AddressModeV: gpu.AddressRepeat, AddressModeW: gpu.AddressMirrorRepeat, MagFilter: linear, MinFilter: linear, MipmapFilter: linear, LODMaxClamp: 32},
	{MagFilter: linear, MinFilter: nearest, LODMaxClamp: 1},
	{MagFilter: nearest, MinFilter: linear, LODMinClamp: 1, LODMaxClamp: 32},
}

// A query holds the arguments of every call at one place.
type query struct {
	probe
	lod, bias, level float64 // lod is that of the derivatives
	layer            int
	at               [3]int // for a load, in level mip
	mip              int
}

// arguments is a query as the shader has it.
type arguments struct {
	Coord [3]float32
	Ref   float32
	Ddx   [3]float32
	Level float32
	Ddy   [3]float32
	Bias  float32
	At    [3]int32
	Mip   int32
	Layer int32
	_     [3]int32
}

const queryCount = 48

func newQuery(m model, state gpu.SamplerState, random *rand.Rand) query {
	q := query{probe: probe{model: m, SamplerState: state}, mip: random.IntN(m.levels())}
	for axis := range m.axes() {
		// An odd number of quarter texels is far from where rounding could choose another texel.
		quarters := 4 * m.size(0)[axis]
		odd := 2*random.IntN(quarters/2) + 1
		if !m.cube() {
			odd += quarters / 2 * (random.IntN(5) - 2)
		}
		q.coord[axis] = float64(odd) / float64(quarters)
		q.at[axis] = random.IntN(m.size(q.mip)[axis])
	}
	if m.arrayed() {
		q.layer = random.IntN(m.layers()+2) - 1 // one out of range at each end
		q.slice = min(max(q.layer, 0), m.layers()-1)
		q.at[2] = random.IntN(m.layers())
	}
	if m.cube() {
		q.slice = 6*q.slice + random.IntN(6)
	}
	q.ref = (float64(random.IntN(255)) + 0.5) / 255
	q.lod = []float64{-1, 1, 2}[random.IntN(3)]
	q.level = float64(random.IntN(4))
	q.bias = 0.25
	if state.MipmapFilter == linear {
		q.bias = 0.5
	}
	if !m.depth() && random.IntN(2) == 0 {
		q.level += q.bias
	}
	if q.lod < 0 {
		q.bias += 2
	}
	return q
}

func (q query) arguments() arguments {
	size := q.size(0)
	coord, right, below := q.coord, q.coord, q.coord
	right[0] += math.Exp2(q.lod) / float64(size[0])
	below[1] += math.Exp2(q.lod) / float64(size[1])
	if q.cube() {
		for _, p := range []*[3]float64{&coord, &right, &below} {
			*p = direction(q.slice%6, p[0], p[1])
		}
	}
	a := arguments{Ref: float32(q.ref), Level: float32(q.level), Bias: float32(q.bias), Mip: int32(q.mip), Layer: int32(q.layer)}
	for i := range 3 {
		a.Coord[i], a.Ddx[i], a.Ddy[i], a.At[i] = float32(coord[i]), float32(right[i]-coord[i]), float32(below[i]-coord[i]), int32(q.at[i])
	}
	return a
}

// derived samples at the level that derivatives give. On a cube, GPUs only
// approximate that level, and differently where a quad straddles two faces.
func (q query) derived(bias float64) vec4 {
	if step := math.Exp2(q.lod) / float64(q.size(0)[0]); q.cube() && (q.MipmapFilter == linear || max(q.coord[0], q.coord[1])+step > 1) {
		return unknown
	}
	return q.sample(q.lod + bias)
}

func (q query) comparing() query {
	q.Compare = comparisonFor(q.SamplerState)
	return q
}

func comparisonFor(s gpu.SamplerState) gpu.CompareFunction {
	if s.MagFilter == linear {
		return gpu.CompareLess
	}
	return gpu.CompareGreater
}

// A call is a WGSL expression, and its value. In the text, $c stands for the
// coordinates and any layer, $i for those of a load, and $o for an offset, with
// which and without which the call is made.
type call struct {
	text   string
	scalar string // of the result, if not the texture's
	width  int    // of the result
	want   func(q query) vec4
}

func (m model) queries() []call {
	size := func(level int) vec4 {
		s := m.size(level)
		return vec4{float64(s[0]), float64(s[1]), float64(s[2])}
	}
	calls := []call{{"textureDimensions(t)", "u32", m.axes(), func(query) vec4 { return size(0) }}}
	if m.wgsl != "texture_external" {
		calls = append(calls,
			call{"textureDimensions(t, q.mip)", "u32", m.axes(), func(q query) vec4 { return size(q.mip) }},
			call{"textureNumLevels(t)", "u32", 1, func(query) vec4 { return vec4{float64(m.levels())} }})
	}
	if m.arrayed() {
		calls = append(calls, call{"textureNumLayers(t)", "u32", 1, func(query) vec4 { return vec4{float64(m.layers())} }})
	}
	return calls
}

// calls returns every call that WGSL has for the model's type.
func (m model) calls() []call {
	calls := m.queries()
	width := int(m.format.Info().Channels)
	add := func(when bool, text string, width int, want func(query) vec4) {
		if when {
			calls = append(calls, call{text, m.scalar(), width, want})
		}
	}
	external := m.wgsl == "texture_external"
	color := m.scalar() == "f32" && !m.depth() && !external
	flat := m.axes() == 2 && !external
	mipmapped := color && m.axes() > 1
	load := func(q query) vec4 { return m.texel(q.at, q.mip) }

	add(external, "textureLoad(t, $i)", width, load)
	add(!external && !m.cube(), "textureLoad(t, $i, q.mip)", width, load)
	add(color || m.depth(), "textureSample(t, s, $c$o)", width, func(q query) vec4 { return q.derived(0) })
	add(mipmapped, "textureSampleBias(t, s, $c, q.bias$o)", width, func(q query) vec4 { return q.derived(q.bias) })
	add(mipmapped, "textureSampleGrad(t, s, $c, q.ddx.$x, q.ddy.$x$o)", width, func(q query) vec4 { return q.derived(0) })
	add(color, "textureSampleLevel(t, s, $c, q.level$o)", width, func(q query) vec4 { return q.sample(q.level) })
	add(m.depth(), "textureSampleLevel(t, s, $c, i32(q.level)$o)", width, func(q query) vec4 { return q.sample(q.level) })
	add(m.depth(), "textureSampleCompare(t, c, $c, q.depth$o)", width, func(q query) vec4 { return q.comparing().derived(0) })
	add(m.depth(), "textureSampleCompareLevel(t, c, $c, q.depth$o)", width, func(q query) vec4 { return q.comparing().sample(0) })
	add(m.depth(), "textureGatherCompare(t, c, $c, q.depth$o)", 4, func(q query) vec4 { return q.comparing().gathered(0) })
	add(m.depth(), "textureGather(t, s, $c$o)", 4, func(q query) vec4 { return q.gathered(0) })
	for _, c := range []int{0, 3} {
		add(flat && !m.depth(), fmt.Sprintf("textureGather(%d, t, s, $c$o)", c), 4, func(q query) vec4 { return q.gathered(c) })
	}
	add(external || color && m.dimension == gpu.View2D, "textureSampleBaseClampToEdge(t, s, $c)", width, func(q query) vec4 {
		if q.LODMinClamp > 0 {
			return unknown
		}
		for axis := range 2 {
			half := 0.5 / float64(m.size(0)[axis])
			q.coord[axis] = min(max(q.coord[axis], half), 1-half)
		}
		return q.sample(0)
	})
	return m.spell(calls)
}

// gathered is unknown where a GPU may let the sampler's lowest level apply.
func (q query) gathered(component int) vec4 {
	if q.LODMinClamp > 0 {
		return unknown
	}
	return q.gather(component)
}

// spell fills in the placeholders of calls.
func (m model) spell(calls []call) (spelled []call) {
	swizzle := "xyz"[:m.axes()]
	if m.cube() {
		swizzle = "xyz"
	}
	coord, at := "coord."+swizzle, "q.at."+swizzle
	if m.arrayed() {
		coord, at = coord+", q.layer", at+", q.at.z"
	}
	for _, c := range calls {
		text, want := strings.NewReplacer("$c", coord, "$i", at, "$x", swizzle).Replace(c.text), c.want
		c.text = strings.ReplaceAll(text, "$o", "")
		spelled = append(spelled, c)
		if c.text != text && !m.cube() && m.axes() > 1 {
			c.text = strings.ReplaceAll(text, "$o", ", vec3(7, -8, 1)."+swizzle)
			c.want = func(q query) vec4 {
				q.offset = [3]int{7, -8, 1}
				return want(q)
			}
			spelled = append(spelled, c)
		}
	}
	return spelled
}

// source makes each query a quad of fragments, whose first writes the results.
func (m model) source(calls []call) string {
	var body strings.Builder
	for i, c := range calls {
		fmt.Fprintf(&body, "\tlet v%d = bitcast<vec4u>(vec4(%s%s));\n", i, c.text, strings.Repeat(", 0", 4-c.width))
		fmt.Fprintf(&body, "\tif all(within == vec2(0)) { results[%d + index] = v%d; }\n", i*queryCount, i)
	}
	return fullScreen + `
struct Query { coord: vec3f, depth: f32, ddx: vec3f, level: f32, ddy: vec3f, bias: f32, at: vec3i, mip: i32, layer: i32 }
@group(0) @binding(0) var<uniform> queries: array<Query, ` + strconv.Itoa(queryCount) + `>;
@group(0) @binding(1) var<storage, read_write> results: array<vec4u>;
@group(0) @binding(2) var t: ` + m.wgsl + `;
@group(0) @binding(3) var s: sampler;
@group(0) @binding(4) var c: sampler_comparison;

@fragment fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
	let index = u32(position.x) / 2;
	let within = floor(position.xy) % 2;
	let q = queries[index];
	let coord = q.coord + within.x * q.ddx + within.y * q.ddy;
` + body.String() + "\treturn vec4f();\n}\n"
}

func (m model) filterable() bool { return m.format == gpu.FormatRGBA8Unorm }

func (m model) pipeline(r rig.Rig, calls []call) *runtime.RenderPipeline {
	entries := []gpu.BindGroupLayoutEntry{
		{Type: gpu.BindingUniformBuffer}, {Type: gpu.BindingStorageBuffer},
		{Type: gpu.BindingTexture, ViewDimension: m.dimension, SampleType: map[gpu.TextureFormat]gpu.SampleType{
			gpu.FormatDepth16Unorm: gpu.SampleDepth, gpu.FormatRGBA8Uint: gpu.SampleUint, gpu.FormatRGBA8Sint: gpu.SampleSint,
		}[m.format]},
		{Type: gpu.BindingNonFilteringSampler}, {Type: gpu.BindingComparisonSampler},
	}
	if m.wgsl == "texture_external" {
		entries[2] = gpu.BindGroupLayoutEntry{Type: gpu.BindingExternalTexture}
	}
	if m.filterable() {
		entries[3].Type = gpu.BindingFilteringSampler
	}
	for i := range entries {
		entries[i].Binding, entries[i].Visibility = uint32(i), gpu.StageFragment
	}
	stage := r.Stage(m.source(calls))
	return r.Render(runtime.RenderPipelineDescriptor{
		Layout: r.Layout(r.GroupLayout(entries...)), Vertex: stage, Fragment: stage, Targets: []gpu.ColorTargetState{{Format: gpu.FormatR8Unorm}},
	})
}

func (m model) test(r rig.Rig) {
	calls := m.calls()
	p := m.pipeline(r, calls)
	view := m.create(r, gpu.TextureBinding)
	results := newResults(r, len(calls)*queryCount)
	target := r.Texture(runtime.TextureDescriptor{
		Size: gpu.Extent3D{Width: 2 * queryCount, Height: 2}, Format: gpu.FormatR8Unorm, Usage: gpu.TextureRenderAttachment,
	})
	pass := runtime.RenderPassDescriptor{ColorAttachments: []runtime.ColorAttachment{{View: r.Whole(target)}}}
	random := rand.New(rand.NewPCG(1, 2))
	for n, state := range samplerStates {
		queries := make([]query, queryCount)
		var data []byte
		for i := range queries {
			queries[i] = newQuery(m, state, random)
			data = append(data, rig.Bytes(queries[i].arguments())...)
		}
		buffer := r.Buffer(gpu.BufferUniform, data)
		plain, comparison := state, state
		comparison.Compare = comparisonFor(state)
		if !m.filterable() {
			plain.MagFilter, plain.MinFilter, plain.MipmapFilter = nearest, nearest, nearest
		}
		draw(r, pass, p, r.Group(p.BindGroupLayout(0), buffer, results, view, r.Sampler(plain), r.Sampler(comparison)))
		rows := slices.Collect(slices.Chunk(rig.Read[result](r, results), queryCount))
		for k, c := range calls {
			for i, q := range queries {
				if !strings.Contains(c.text, "Compare") {
					q.SamplerState = plain
				}
				got, want := numbers(rows[k][i], c.scalar), c.want(q)
				clear(want[c.width:]) // as the shader pads its result
				if !near(got, want, 0.02) {
					r.T.Errorf("%s, sampler %d, %+v:\ngot  %.3f\nwant %.3f", c.text, n, q.arguments(), got, want)
					break
				}
			}
		}
	}
}

func TestSampledTextures(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		for _, m := range sampledModels() {
			r.Run(m.wgsl, m.test)
		}
	})
}
