package texture

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// The shader reads a texture that has the model's texels, and adds them to one
// that it also reads back.
const storageSource = `
@group(0) @binding(0) var source: texture_storage_$d<rgba8uint, read>;
@group(0) @binding(1) var sums: texture_storage_$d<r32uint, read_write>;
@group(0) @binding(2) var<storage, read_write> results: array<vec4u>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) size: vec3u) {
	textureStore(sums, $at, textureLoad(sums, $at) + textureLoad(source, $at).g);
	results[1 + id.x + size.x * (id.y + size.y * id.z)] = textureLoad(sums, $at);
	results[0] = vec4u($size);
}`

func TestStorageTextures(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		for _, c := range []struct {
			dimension gpu.ViewDimension
			at, size  string
		}{
			{gpu.View1D, "id.x", "textureDimensions(sums), 1, 1, 0"},
			{gpu.View2D, "id.xy", "textureDimensions(sums), 1, 0"},
			{gpu.View2DArray, "vec2i(id.xy), id.z", "textureDimensions(source), textureNumLayers(sums), 0"},
			{gpu.View3D, "id", "textureDimensions(sums), 0"},
		} {
			r.Run(c.dimension.String(), func(r rig.Rig) {
				name := strings.ReplaceAll(c.dimension.String(), "-", "_")
				p := r.Compute(strings.NewReplacer("$d", name, "$at", c.at, "$size", c.size).Replace(storageSource), nil)
				source := model{"texture_storage", gpu.FormatRGBA8Uint, c.dimension}
				sums := model{"texture_storage", gpu.FormatR32Uint, c.dimension}
				size := source.size(0)
				results := newResults(r, 1+size[0]*size[1]*size[2])
				entries := []any{source.create(r, gpu.TextureStorageBinding), sums.create(r, gpu.TextureStorageBinding), results}
				grid := [3]uint32{uint32(size[0]), uint32(size[1]), uint32(size[2])}
				dispatch(r, p, grid, entries...)
				dispatch(r, p, grid, entries...)

				want := [][4]uint32{{grid[0], grid[1], grid[2]}}
				eachTexel(size, func(at [3]int) {
					sum := 2 * uint32(noise(at, 0, 1))
					for c := range 4 {
						sum += uint32(noise(at, 0, c)) << (8 * c)
					}
					want = append(want, [4]uint32{sum, 0, 0, 1})
				})
				for i, got := range rig.Read[result](r, results) {
					if got != want[i] {
						r.T.Fatalf("result %d: got %v, want %v", i, got, want[i])
					}
				}
			})
		}
	})
}

const paintSamples = fullScreen + `
struct Output { @location(0) f: vec4f, @location(1) u: vec4u, @location(2) i: vec4i, @builtin(frag_depth) depth: f32 }

@fragment fn fragment(@builtin(position) position: vec4f, @builtin(sample_index) sample: u32) -> Output {
	let n = sample + u32(4 * (position.x - 0.5) + 16 * (position.y - 0.5)); // the center of the pixel, at every sample
	return Output(vec4f(f32(n) / 255), vec4u(n), vec4i(-i32(n)), f32(n) / 32);
}`

const loadSamples = `
@group(0) @binding(0) var f: texture_multisampled_2d<f32>;
@group(0) @binding(1) var u: texture_multisampled_2d<u32>;
@group(0) @binding(2) var i: texture_multisampled_2d<i32>;
@group(0) @binding(3) var depth: texture_depth_multisampled_2d;
@group(0) @binding(4) var<storage, read_write> results: array<vec4u>;

@compute @workgroup_size(4, 4, 2)
fn main(@builtin(local_invocation_id) id: vec3u, @builtin(local_invocation_index) n: u32) {
	results[n] = vec4u(
		u32(round(textureLoad(f, id.yz, id.x).g * 255)), textureLoad(u, vec2i(id.yz), i32(id.x)).b,
		u32(-textureLoad(i, id.yz, id.x).a), u32(textureLoad(depth, id.yz, id.x) * 32));
	results[32] = vec4u(textureNumSamples(f), textureNumSamples(u), textureNumSamples(i), textureNumSamples(depth));
	results[33] = vec4u(textureDimensions(f), textureDimensions(depth));
}`

func TestMultisampledTextures(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		stage := r.Stage(paintSamples)
		desc := runtime.RenderPipelineDescriptor{
			Vertex: stage, Fragment: stage, Multisample: gpu.MultisampleState{Count: 4},
			DepthStencil: gpu.DepthStencilState{Format: gpu.FormatDepth32Float, DepthWrite: true, DepthCompare: gpu.CompareAlways},
		}
		var pass runtime.RenderPassDescriptor
		var views []any
		for _, f := range []gpu.TextureFormat{gpu.FormatRGBA8Unorm, gpu.FormatRGBA8Uint, gpu.FormatRGBA8Sint, gpu.FormatDepth32Float} {
			view := r.Whole(r.Texture(runtime.TextureDescriptor{
				Size: gpu.Extent3D{Width: 4, Height: 2}, Format: f, SampleCount: 4, Usage: gpu.TextureRenderAttachment | gpu.TextureBinding,
			}))
			views = append(views, view)
			if f.Info().Depth {
				pass.DepthStencilAttachment.View = view
				continue
			}
			desc.Targets = append(desc.Targets, gpu.ColorTargetState{Format: f})
			pass.ColorAttachments = append(pass.ColorAttachments, runtime.ColorAttachment{View: view})
		}
		draw(r, pass, r.Render(desc), nil)

		results := newResults(r, 34)
		dispatch(r, r.Compute(loadSamples, nil), [3]uint32{1, 1, 1}, append(views, results)...)
		var want [][4]uint32
		for n := range uint32(32) {
			want = append(want, [4]uint32{n, n, n, n})
		}
		want = append(want, [4]uint32{4, 4, 4, 4}, [4]uint32{4, 2, 4, 2})
		if diff := cmp.Diff(want, rig.Read[result](r, results)); diff != "" {
			r.T.Errorf("(-want +got):\n%s", diff)
		}
	})
}
