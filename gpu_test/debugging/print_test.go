package debugging

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// A console is a device, and the lines that its shaders have printed.
type console struct {
	*testing.T
	dev   *runtime.Device
	lines *[]string
}

func eachConsole(t *testing.T, o runtime.Options, f func(console)) {
	var lines []string
	o.Print = new(func(line string) { lines = append(lines, line) })
	golden.EachWith(t, o, func(t *testing.T, dev *runtime.Device) {
		lines = nil
		f(console{t, dev, &lines})
	})
}

func (c console) ok(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// module puts the enable on the first line, so a source that opens with a line break keeps its numbers.
func (c console) module(source string) *shader.Module {
	c.Helper()
	m, err := shader.Compile("t.wgsl", "enable glint_debug;"+source)
	c.ok(err)
	return m
}

func (c console) kernel(source string) *pipeline.Compute {
	c.Helper()
	k, err := pipeline.NewCompute(c.dev, c.module(source), pipeline.ComputeOptions{})
	c.ok(err)
	return k
}

// printed checks the lines since its last call.
func (c console) printed(want ...string) {
	c.Helper()
	if got := *c.lines; !slices.Equal(got, want) {
		c.Errorf("printed %d lines:\n%s\nwant %d:\n%s", len(got), strings.Join(got[:min(len(got), 40)], "\n"), len(want), strings.Join(want, "\n"))
	}
	*c.lines = nil
}

func TestLoopsAndHelpers(t *testing.T) {
	eachConsole(t, runtime.Options{Sanitize: true}, func(c console) {
		k := c.kernel(`
fn half(x: f32) -> f32 { print(x); return x / 2; }
@compute @workgroup_size(2, 2) fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x < 3 { return; }
  var weight = 1.0;
  for (var i = 0u; i <= id.y; i++) { weight = half(weight); }
  print(weight, id.xy);
}`)
		for range 2 { // The second has the first one's log.
			c.ok(k.Run(c.Context(), pipeline.Threads(4, 2), nil))
			c.printed(
				"t.wgsl:2:26: invocation (3, 0, 0): x = 1.0",
				"t.wgsl:7:3: invocation (3, 0, 0): weight = 0.5, id.xy = vec2(3, 0)",
				"t.wgsl:2:26: invocation (3, 1, 0): x = 1.0",
				"t.wgsl:2:26: invocation (3, 1, 0): x = 0.5",
				"t.wgsl:7:3: invocation (3, 1, 0): weight = 0.25, id.xy = vec2(3, 1)")
		}
	})
}

func TestValues(t *testing.T) {
	eachConsole(t, runtime.Options{}, func(c console) {
		k := c.kernel(`
struct Light { on: bool, tint: array<vec2i, 2> }
override scale = 1.5;
@group(0) @binding(0) var<storage> odd: array<f32>;
var<private> big: array<vec3u, 1000>;
@compute @workgroup_size(1) fn main() {
print();
print(Light(true, array(vec2(-1, 2), vec2i())), mat2x2(1, 2, 3, scale), vec2(false, true));
print(odd[0], odd[1], odd[2], arrayLength(&odd), 4294967295u, 1e30, 7 % 4);
print(1 + // 100%d ` + "\x1b[2J\r\n" + `  2);
print(big, 5);
}`)
		odd := []float32{float32(math.NaN()), float32(math.Inf(-1)), float32(math.Copysign(0, -1))}
		c.ok(k.Run(c.Context(), pipeline.Threads(1), pipeline.Bindings{"odd": odd}))
		const id = ":1: invocation (0, 0, 0)"
		c.printed("t.wgsl:7"+id,
			"t.wgsl:8"+id+": Light(true, array(vec2(-1, 2), vec2i())) = Light(on: true, tint: array(vec2(-1, 2), vec2(0, 0))), "+
				"mat2x2(1, 2, 3, scale) = mat2x2(vec2(1.0, 2.0), vec2(3.0, 1.5)), vec2(false, true) = vec2(false, true)",
			"t.wgsl:9"+id+": odd[0] = NaN, odd[1] = -Inf, odd[2] = -0.0, arrayLength(&odd) = 3, 4294967295u = 4294967295, 1e30 = 1e+30, 7 % 4 = 3",
			"t.wgsl:10"+id+": 1 + // 100%d [2J 2 = 3",
			"t.wgsl:12"+id+": big = array("+strings.Repeat("vec3(0, 0, 0), ", 86)+"... 914 more), 5 = 5")
	})
}

func TestOptionalTypes(t *testing.T) {
	for _, test := range []struct {
		feature           gpu.Features
		enable, x, result string
	}{
		{gpu.FeatureShaderF16, "f16", "vec2(0.5h, -3h)", "vec2(0.5, -3.0)"},
		{gpu.FeatureShaderI64, "glint_i64", "vec2(-5000000000li, 1li)", "vec2(-5000000000, 1)"},
		{gpu.FeatureShaderI64, "glint_i64", "18446744073709551615lu", "18446744073709551615"},
		{gpu.FeatureShaderF64, "glint_f64", "array(0.1lf, 1e300lf)", "array(0.1, 1e+300)"},
	} {
		t.Run(test.enable, func(t *testing.T) {
			eachConsole(t, runtime.Options{Features: test.feature}, func(c console) {
				k := c.kernel("enable " + test.enable + "; @compute @workgroup_size(1) fn main() { var x = " + test.x + ";\nprint(x); }")
				c.ok(k.Run(c.Context(), pipeline.Threads(1), nil))
				c.printed("t.wgsl:2:1: invocation (0, 0, 0): x = " + test.result)
			})
		})
	}
}

func TestSplitGridAndSlices(t *testing.T) {
	eachConsole(t, runtime.Options{Portable: true}, func(c console) {
		k := c.kernel(`
const table = array<u32, 100>(` + strings.Repeat("7,", 100) + `);
@group(0) @binding(0) var<storage> xs: array<u32>;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
if id.x == 1 || id.x == 65536 { print(xs[0], arrayLength(&xs), table[id.y]); }
}`)
		xs, err := pipeline.NewBuffer(c.dev, []uint32{1, 2, 3, 4})
		c.ok(err)
		c.ok(k.Run(c.Context(), pipeline.Threads(65537, 2), pipeline.Bindings{"xs": xs.Slice(1, 3)}))
		var want []string
		for _, id := range []string{"1, 0", "65536, 0", "1, 1", "65536, 1"} {
			want = append(want, "t.wgsl:5:33: invocation ("+id+", 0): xs[0] = 2, arrayLength(&xs) = 2, table[id.y] = 7")
		}
		c.printed(want...)
	})
}

func TestBarriersAndIndirectGrids(t *testing.T) {
	eachConsole(t, runtime.Options{Sanitize: true}, func(c console) {
		k := c.kernel(`
var<workgroup> tile: array<u32, 2>;
@compute @workgroup_size(2) fn main(@builtin(global_invocation_index) i: u32) {
if i == 3 { print(); }
tile[i % 2] = i;
workgroupBarrier();
for (var n = 0u; n < i / 2;
print(tile)) { n++; }
}`)
		args, err := pipeline.NewBuffer(c.dev, []uint32{2, 1, 1})
		c.ok(err)
		c.ok(k.Run(c.Context(), pipeline.Indirect(args), nil))
		c.printed(
			"t.wgsl:8:1: invocation (2, 0, 0): tile = array(2, 3)",
			"t.wgsl:4:13: invocation (3, 0, 0)",
			"t.wgsl:8:1: invocation (3, 0, 0): tile = array(2, 3)")
	})
}

func TestDispatchesKeepTheirOrder(t *testing.T) {
	eachConsole(t, runtime.Options{}, func(c console) {
		const head = "@group(0) @binding(0) var<uniform> n: u32; @compute @workgroup_size(2) fn main() {\n"
		kernels := []*pipeline.Compute{c.kernel(head + "print(n); }"), c.kernel(head + "_ = n; }"), c.kernel(head + "print(n + 0); }")}
		batch := pipeline.NewBatch(c.dev)
		var want []string
		for n := range uint32(120) {
			batch.Dispatch(kernels[n%3], pipeline.Workgroups(1), pipeline.Bindings{"n": n})
			for x := 0; x < 2 && n%3 != 1; x++ {
				want = append(want, fmt.Sprintf("t.wgsl:2:1: invocation (%d, 0, 0): %s = %d", x, [...]string{"n", 2: "n + 0"}[n%3], n))
			}
		}
		c.ok(batch.Submit())
		c.ok(c.dev.Wait(c.Context()))
		c.printed(want...)
	})
}

func TestOutputIsBounded(t *testing.T) {
	eachConsole(t, runtime.Options{}, func(c console) {
		k := c.kernel("@compute @workgroup_size(50) fn main() {\nprint(); }")
		for threads, last := range map[int]string{
			12_000:  "print: 2000 more lines were left out",
			100_000: "print: 90000 more lines were left out; the device's log was full, so those above may not be the first",
		} {
			c.ok(k.Run(c.Context(), pipeline.Threads(threads), nil))
			if len(*c.lines) != 10_001 {
				c.Fatalf("printed %d lines, want 10001", len(*c.lines))
			}
			*c.lines = (*c.lines)[10_000:]
			c.printed(last)
		}
	})
}

const quad = `
struct Varyings { @builtin(position) at: vec4f, @location(0) @interpolate(flat) layer: u32 }
@vertex fn vs(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32) -> Varyings {
let corner = vec2f(vec2(v & 1, v >> 1)) * 2 - 1;
if v == 1 { print(corner); }
return Varyings(vec4(corner, 0, 1), 1 - i);
}
fn show(layer: u32) { for (var n = 0; n < 2; n++) { print(layer, n); } }
@fragment fn fs(in: Varyings) -> @location(0) vec4f {
if in.at.x < 2 { discard; }
show(in.layer);
return vec4f(1);
}`

func TestVerticesAndFragments(t *testing.T) {
	eachConsole(t, runtime.Options{Sanitize: true}, func(c console) {
		render, err := pipeline.NewRender(c.dev, c.module(quad), pipeline.RenderOptions{})
		c.okInVertex(err)
		indices, err := pipeline.NewBuffer(c.dev, []uint32{0, 1, 2, 2, 1, 3})
		c.ok(err)
		_, err = render.Image(c.Context(), 3, 2, pipeline.Draw{Indices: indices, Instances: 2}, nil)
		c.ok(err)
		want := []string{
			"t.wgsl:5:13: vertex 1 of instance 0: corner = vec2(1.0, -1.0)",
			"t.wgsl:5:13: vertex 1 of instance 1: corner = vec2(1.0, -1.0)",
		}
		for i := range 8 {
			want = append(want, fmt.Sprintf("t.wgsl:8:53: pixel (2, %d): layer = %d, n = %d", i/4, i/2%2, i%2))
		}
		c.printed(want...)
	})
}

func TestHiddenAndPartlyCoveredFragments(t *testing.T) {
	eachConsole(t, runtime.Options{}, func(c console) {
		render, err := pipeline.NewRender(c.dev, c.module(`
@vertex fn vs(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32) -> @builtin(position) vec4f {
return vec4(vec2f(vec2(v & 1, v >> 1)) * 1.8 - 1, 0.25 + f32(i) / 2, 1); }
@fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
print(at.z > 0.5); return vec4f(); }`), pipeline.RenderOptions{DepthTest: true, Multisample: gpu.MultisampleState{Count: 4}})
		c.ok(err)
		_, err = render.Image(c.Context(), 1, 1, pipeline.Draw{Count: 3, Instances: 2}, nil)
		c.ok(err)
		c.printed("t.wgsl:5:1: pixel (0, 0): at.z > 0.5 = false", "t.wgsl:5:1: pixel (0, 0): at.z > 0.5 = true")
	})
}

func TestBundlesAndOwnLayouts(t *testing.T) {
	eachConsole(t, runtime.Options{}, func(c console) {
		r := rig.Rig{T: c.T, Device: c.dev}
		stage := runtime.ProgrammableStage{Module: c.module(`
@vertex fn vs(@builtin(vertex_index) v: u32) -> @builtin(position) vec4f { return vec4(vec2f(vec2(v & 1, v >> 1)) * 4 - 1, 0, 1); }
@fragment fn fs() -> @location(0) vec4f {
print(1); return vec4f(); }`)}
		const format = gpu.FormatRGBA8Unorm
		p := r.Render(runtime.RenderPipelineDescriptor{Layout: r.Layout(nil), Vertex: stage, Fragment: stage, Targets: []gpu.ColorTargetState{{Format: format}}})
		if p.BindGroupLayout(1) != nil {
			c.Error("the log's group shows in the layout")
		}
		encoder := c.dev.CreateRenderBundleEncoder(runtime.RenderBundleEncoderDescriptor{ColorFormats: []gpu.TextureFormat{format}})
		encoder.SetPipeline(p)
		encoder.Draw(3, 1, 0, 0)
		bundle, err := encoder.Finish()
		c.ok(err)
		target := r.Texture(runtime.TextureDescriptor{Size: gpu.Extent3D{Width: 2, Height: 1, DepthOrArrayLayers: 1}, Format: format, Usage: gpu.TextureRenderAttachment})
		desc := runtime.RenderPassDescriptor{ColorAttachments: []runtime.ColorAttachment{{View: r.Whole(target)}}}
		for range 2 {
			r.Encode(rig.InRender(desc, func(pass *runtime.RenderPass) { pass.ExecuteBundles(bundle, bundle) }))
		}
		c.ok(c.dev.Wait(c.Context()))
		c.printed(slices.Repeat([]string{"t.wgsl:4:1: pixel (0, 0): 1 = 1", "t.wgsl:4:1: pixel (1, 0): 1 = 1"}, 4)...)
	})
}

func TestImportedFilesPrint(t *testing.T) {
	m, err := shader.Load(fstest.MapFS{
		"main.wesl": {Data: []byte("import package::util::show;\n@if(debug) enable glint_debug;\n@compute @workgroup_size(1) fn main() { show(2); }")},
		"util.wesl": {Data: []byte("public fn show(x: i32) {\n@if(debug) print(x); }")},
	}, "main.wesl", shader.LoadOptions{Conditions: map[string]bool{"debug": true}})
	if err != nil {
		t.Fatal(err)
	}
	eachConsole(t, runtime.Options{}, func(c console) {
		k, err := pipeline.NewCompute(c.dev, m, pipeline.ComputeOptions{})
		c.ok(err)
		c.ok(k.Run(c.Context(), pipeline.Threads(1), nil))
		c.printed("util.wesl:2:12: invocation (0, 0, 0): x = 2")
	})
}

func TestNoDebug(t *testing.T) {
	eachConsole(t, runtime.Options{NoDebug: true}, func(c console) {
		k := c.kernel(`
@group(0) @binding(0) var<storage, read_write> calls: u32;
fn count() -> u32 { calls++; return calls; }
@compute @workgroup_size(1) fn main() { print(count()); assert(false); }`)
		var calls uint32
		c.ok(k.Run(c.Context(), pipeline.Threads(1), pipeline.Bindings{"calls": &calls}))
		if calls != 1 {
			c.Errorf("the argument ran %d times, want 1", calls)
		}
		c.printed()
	})
}
