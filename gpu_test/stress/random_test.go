package stress

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

var (
	seeds = flag.Uint64("seeds", 4, "how many random sequences to run on each adapter")
	steps = flag.Int("steps", 2500, "how many calls a random sequence makes")
)

// Random calls, valid and not, never crash. The validation layer and wgpu-native judge
// what the runtime lets through: a complaint of theirs is the error of a call or of Close.
func TestRandomCalls(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		for seed := range *seeds {
			r.Run(fmt.Sprint("seed ", seed), func(r rig.Rig) {
				m := newMonkey(r.Another(true), seed)
				foreign := newMonkey(r, seed)
				foreign.play(60)
				m.adopt(foreign)
				m.play(*steps)
				r.T.Logf("calls that succeeded: %v", m.succeeded)
				for _, kind := range []string{"buffer", "texture", "view", "group", "dispatch", "draw", "copy", "read"} {
					if m.succeeded[kind] == 0 {
						r.T.Errorf("no %s call succeeded, so the sequence shows little", kind)
					}
				}

				r.OK(m.Close())
				m.succeeded = map[string]int{}
				// The objects of the other device, which is still open, would work.
				m.buffers = slices.DeleteFunc(m.buffers, isOf[*runtime.Buffer](r))
				m.textures = slices.DeleteFunc(m.textures, isOf[*runtime.Texture](r))
				m.play(200)
				delete(m.succeeded, "destroy") // which has no error to give
				if len(m.succeeded) > 0 {
					r.T.Errorf("calls succeeded after Close: %v", m.succeeded)
				}
			})
		}
	})
}

func isOf[T interface{ Device() *runtime.Device }](r rig.Rig) func(T) bool {
	return func(o T) bool { return o.Device() == r.Device }
}

const monkeySource = `
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@group(0) @binding(1) var<uniform> add: vec4u;
@group(0) @binding(2) var picture: texture_2d<f32>;
fn work(i: u32) { data[i] += add.x + u32(textureLoad(picture, vec2(i), 0).r); }
@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u) { work(id.x); }
@vertex fn vs(@location(0) at: vec4f) -> @builtin(position) vec4f { return vec4(at.xy, 0.5, 1); }
@fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f { work(u32(p.x)); return vec4(0.5); }`

// A monkey makes calls whose arguments are mostly plausible.
type monkey struct {
	rig.Rig
	rand      *rand.Rand
	succeeded map[string]int

	layout   *runtime.BindGroupLayout
	compute  *runtime.ComputePipeline
	renders  map[target]*runtime.RenderPipeline
	buffers  []*runtime.Buffer
	textures []*runtime.Texture
	views    []*runtime.TextureView
	groups   []*runtime.BindGroup
	queries  []*runtime.QuerySet
	bundles  []*runtime.RenderBundle
	commands []*runtime.CommandBuffer
}

// A target is the attachments of a pipeline.
type target struct {
	depth   gpu.TextureFormat
	samples uint32
}

func newMonkey(r rig.Rig, seed uint64) *monkey {
	m := &monkey{Rig: r, rand: rand.New(rand.NewPCG(seed, 0)), succeeded: map[string]int{}, renders: map[target]*runtime.RenderPipeline{}}
	const stages = gpu.StageCompute | gpu.StageFragment
	m.layout = r.GroupLayout(
		gpu.BindGroupLayoutEntry{Binding: 0, Visibility: stages, Type: gpu.BindingStorageBuffer, HasDynamicOffset: true},
		gpu.BindGroupLayoutEntry{Binding: 1, Visibility: stages, Type: gpu.BindingUniformBuffer},
		gpu.BindGroupLayoutEntry{Binding: 2, Visibility: stages, Type: gpu.BindingTexture, SampleType: gpu.SampleUnfilterableFloat})
	m.compute = r.Compute(monkeySource, r.Layout(m.layout))
	stage := r.Stage(monkeySource)
	for _, t := range []target{{0, 1}, {0, 4}, {gpu.FormatDepth24PlusStencil8, 1}} {
		m.renders[t] = r.Render(runtime.RenderPipelineDescriptor{
			Layout: m.compute.Layout(), Vertex: stage, Fragment: stage,
			Buffers:      []gpu.VertexBufferLayout{{ArrayStride: 4, Attributes: []gpu.VertexAttribute{{Format: gpu.VertexSnorm8x4}}}},
			Targets:      []gpu.ColorTargetState{{Format: gpu.FormatRGBA8Unorm}},
			DepthStencil: gpu.DepthStencilState{Format: t.depth}, Multisample: gpu.MultisampleState{Count: t.samples},
		})
	}
	return m
}

// adopt mixes in the objects of another device.
func (m *monkey) adopt(other *monkey) {
	m.buffers, m.textures, m.views, m.groups = other.buffers, other.textures, other.views, other.groups
}

func (m *monkey) play(steps int) {
	calls := []struct {
		kind   string
		weight int
		call   func() error
	}{
		{"buffer", 3, m.createBuffer}, {"texture", 3, m.createTexture}, {"view", 4, m.createView}, {"group", 8, m.createGroup},
		{"queries", 1, m.createQueries}, {"bundle", 2, m.createBundle}, {"write", 4, m.write}, {"read", 3, m.read},
		{"copy", 14, func() error { return m.encode(m.copy) }},
		{"dispatch", 6, func() error { return m.encode(rig.InCompute(m.dispatch)) }},
		{"draw", 16, func() error { return m.encode(m.render) }},
		{"submit", 1, func() error { return m.Submit(recent(m, m.commands)) }},
		{"destroy", 1, m.destroy},
	}
	var weighted []int
	for i, c := range calls {
		weighted = append(weighted, slices.Repeat([]int{i}, c.weight)...)
	}
	for range steps {
		c := calls[oneOf(m, weighted...)]
		// Portable limits are what the runtime refuses; any other ErrUnsupported is a driver's complaint.
		switch err := c.call(); {
		case err == nil:
			m.succeeded[c.kind]++
		case errors.Is(err, runtime.ErrDeviceLost), errors.Is(err, runtime.ErrOutOfMemory),
			errors.Is(err, runtime.ErrUnsupported) && !strings.Contains(err.Error(), " Max") && !strings.Contains(err.Error(), "feature"):
			m.T.Errorf("%s: %v", c.kind, err)
		}
	}
}

func (m *monkey) rarely() bool { return m.rand.IntN(40) == 0 }

func oneOf[T any](m *monkey, values ...T) T { return values[m.rand.IntN(len(values))] }

// number returns one of the values, or rarely one that is likely to be wrong.
func number[T uint32 | uint64](m *monkey, values ...T) T {
	if m.rarely() {
		return oneOf(m, 0, 1, 3, 100, 1<<31, ^T(0)-3, ^T(0))
	}
	return oneOf(m, values...)
}

// recent picks one of the last few objects, or rarely nil.
func recent[T any](m *monkey, objects []*T) *T {
	if len(objects) == 0 || m.rarely() {
		return nil
	}
	return oneOf(m, objects[max(0, len(objects)-12):]...)
}

// keep remembers an object that was made, and forgets an old one.
func keep[T any](objects *[]*T, made *T, err error) error {
	if err == nil {
		*objects = append(slices.Clone((*objects)[max(0, len(*objects)-15):]), made)
	}
	return err
}

func (m *monkey) destroy() error {
	switch m.rand.IntN(4) {
	case 0:
		recent(m, m.buffers).Destroy()
	case 1:
		recent(m, m.textures).Destroy()
	case 2:
		recent(m, m.queries).Destroy()
	default:
		goruntime.GC()
	}
	return nil
}
