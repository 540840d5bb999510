package stress

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// These tests are of the cpu driver, the only one that can stop a shader. A shader that
// never ends stalls it for exactly as long as a test wants.

// The input is read_write, as it often is, but nothing stores to it.
const endlessSource = `@group(0) @binding(0) var<storage, read_write> output: array<u32>;
@group(0) @binding(1) var<storage, read_write> input: u32;
@compute @workgroup_size(1) fn main() { output[0] = 1; while input == 0 {} }`

const moveSource = `@group(0) @binding(0) var<storage, read_write> dst: u32;
@group(0) @binding(1) var<storage> src: u32;
@compute @workgroup_size(1) fn main() { dst = src; }`

func dispatch(r rig.Rig, pipeline *runtime.ComputePipeline, resources ...any) func(*runtime.CommandEncoder) {
	return rig.InCompute(func(p *runtime.ComputePass) {
		p.SetPipeline(pipeline)
		p.SetBindGroup(0, r.Group(pipeline.BindGroupLayout(0), resources...))
		p.DispatchWorkgroups(1, 1, 1)
	})
}

func work(r rig.Rig, steps ...func(*runtime.CommandEncoder)) runtime.Work {
	e := r.CreateCommandEncoder("")
	for _, step := range steps {
		step(e)
	}
	commands, err := e.Finish()
	r.OK(err)
	return runtime.Work{Commands: commands}
}

// start starts some work, and returns a function that stops it.
func start(r rig.Rig, steps ...func(*runtime.CommandEncoder)) (stop func()) {
	ctx, cancel := context.WithCancel(r.T.Context())
	s, err := r.Start(ctx, work(r, steps...))
	r.OK(err)
	return func() {
		r.T.Helper()
		cancel()
		if err := s.Wait(r.T.Context()); !errors.Is(err, context.Canceled) || !errors.Is(err, runtime.ErrStopped) {
			r.T.Errorf("the owner got %v, want its cancellation and ErrStopped", err)
		}
	}
}

func words(r rig.Rig, n int) *runtime.Buffer {
	return r.Buffer(gpu.BufferStorage|gpu.BufferIndirect|gpu.BufferVertex, make([]byte, 4*n))
}

func texel(r rig.Rig) *runtime.Texture {
	return r.Texture(runtime.TextureDescriptor{
		Size: gpu.Extent3D{Width: 1, Height: 1, DepthOrArrayLayers: 2}, Format: gpu.FormatRGBA8Unorm,
		Usage: gpu.TextureCopySrc | gpu.TextureCopyDst | gpu.TextureRenderAttachment,
	})
}

var oneTexel = gpu.Extent3D{Width: 1, Height: 1, DepthOrArrayLayers: 1}

// wantStopped checks the error of a caller who needs what another's stopped work should have written.
func wantStopped(r rig.Rig, what string, err error) {
	r.T.Helper()
	if !errors.Is(err, runtime.ErrStopped) || errors.Is(err, context.Canceled) {
		r.T.Errorf("%s: got %v, want ErrStopped, and not the other caller's cancellation", what, err)
	}
}

func readWord(r rig.Rig, b *runtime.Buffer, index uint64) error {
	into := []byte{7, 7, 7, 7}
	err := b.Read(r.T.Context(), 4*index, into)
	if err != nil {
		rig.Equal(r, into, 7, 7, 7, 7)
	}
	return err
}

func readLayer(r rig.Rig, t *runtime.Texture, layer uint32) error {
	return t.Read(r.T.Context(), runtime.TextureRegion{Origin: gpu.Origin3D{Z: layer}, Size: oneTexel}, make([]byte, 4))
}

func TestTransfersPassAnEndlessShader(t *testing.T) {
	r := rig.Open(t, runtime.Options{Driver: "cpu"})
	input, a, b, texture := words(r, 1), words(r, 1), words(r, 1), texel(r)
	defer start(r, dispatch(r, r.Compute(endlessSource, nil), words(r, 1), input))()

	r.OK(a.Write(0, rig.Bytes[uint32](5)))
	r.Encode(func(e *runtime.CommandEncoder) { e.CopyBufferToBuffer(a, 0, b, 0, 4) })
	rig.Holds[uint32](r, b, 5)
	r.OK(texture.Write(runtime.TextureRegion{}, []byte{1, 2, 3, 4, 5, 6, 7, 8}))
	rig.Equal(r, r.Texels(texture, runtime.TextureRegion{}, 8), 1, 2, 3, 4, 5, 6, 7, 8)
	_, err := r.Queries(gpu.QueryOcclusion, 1).Read(t.Context())
	r.OK(err)
	r.OK(input.Write(0, rig.Bytes[uint32](1))) // It does not overtake the shader, which would then end.
}

func TestTimeoutStopsNoBystander(t *testing.T) {
	r := rig.Open(t, runtime.Options{Driver: "cpu"})
	endless, add := r.Compute(endlessSource, nil), r.Compute(addSource, nil)
	before, after := words(r, 4), words(r, 4)
	stopFirst := start(r, dispatch(r, endless, words(r, 1), words(r, 1)))
	r.Dispatch(add, 1, before)
	stopSecond := start(r, dispatch(r, endless, words(r, 1), words(r, 1)))
	healthy, err := r.Start(t.Context(), work(r, dispatch(r, add, after)))
	r.OK(err)

	stopFirst()
	rig.Holds[uint32](r, before, 1, 1, 1, 1)
	if healthy.Done() {
		t.Error("the second endless shader stopped with the first")
	}
	stopSecond()
	r.OK(healthy.Wait(t.Context()))
	rig.Holds[uint32](r, after, 1, 1, 1, 1)
	r.OK(r.Wait(t.Context()))
}

func TestNobodyReadsWhatStoppedWorkLeft(t *testing.T) {
	r := rig.Open(t, runtime.Options{Driver: "cpu"})
	move := r.Compute(moveSource, nil)
	arena, input, skipped := words(r, 192), words(r, 1), words(r, 1)
	output := runtime.BindGroupEntry{Buffer: arena, Offset: 256, Size: 256}
	stop := start(r, dispatch(r, r.Compute(endlessSource, nil), output, input), dispatch(r, move, skipped, words(r, 1)))

	copied, computed, indirect, texture, back := words(r, 3), words(r, 1), words(r, 1), texel(r), words(r, 1)
	r.Encode(func(e *runtime.CommandEncoder) {
		e.CopyBufferToBuffer(arena, 252, copied, 4, 8)
		e.CopyBufferToTexture(runtime.TexelCopyBuffer{Buffer: arena, Offset: 256}, runtime.TexelCopyTexture{Texture: texture}, oneTexel)
		e.CopyTextureToBuffer(runtime.TexelCopyTexture{Texture: texture}, runtime.TexelCopyBuffer{Buffer: back}, oneTexel)
	})
	r.Dispatch(move, 1, computed, output)
	r.Encode(rig.InCompute(func(p *runtime.ComputePass) {
		p.SetPipeline(move)
		p.SetBindGroup(0, r.Group(move.BindGroupLayout(0), indirect, words(r, 1)))
		p.DispatchWorkgroupsIndirect(arena, 260)
	}))
	early, err := arena.StartRead(256, make([]byte, 4))
	r.OK(err)
	stop()

	for range 2 { // The first error does not use it up.
		for what, err := range map[string]error{
			"its output":                      readWord(r, arena, 127),
			"a read that was started before":  early.Wait(t.Context()),
			"the output of its next dispatch": readWord(r, skipped, 0),
			"a copy":                          readWord(r, copied, 2),
			"a copy in a texture":             readLayer(r, texture, 0),
			"a copy of that":                  readWord(r, back, 0),
			"what was computed from it":       readWord(r, computed, 0),
			"a dispatch that it counted":      readWord(r, indirect, 0),
			"a run that needs it":             r.Device.Run(t.Context(), work(r, dispatch(r, move, words(r, 1), computed))),
		} {
			wantStopped(r, what, err)
		}
	}
	r.OK(errors.Join(readWord(r, input, 0), readWord(r, arena, 63), readWord(r, arena, 128), readWord(r, copied, 1), readLayer(r, texture, 1)))

	// Memory is sound again once it is written, cleared, or copied over.
	r.OK(computed.Write(0, rig.Bytes[uint32](3)))
	r.OK(texture.Write(runtime.TextureRegion{Size: oneTexel}, make([]byte, 4)))
	r.Encode(func(e *runtime.CommandEncoder) {
		e.ClearBuffer(arena, 256, 256)
		e.CopyBufferToBuffer(computed, 0, copied, 8, 4)
		e.CopyTextureToBuffer(runtime.TexelCopyTexture{Texture: texture}, runtime.TexelCopyBuffer{Buffer: back}, oneTexel)
	})
	rig.Holds[uint32](r, copied, 0, 0, 3)
	rig.Holds[uint32](r, back, 0)
	rig.Holds(r, arena, make([]uint32, 192)...)
}

func TestStoppedDrawDamagesItsAttachments(t *testing.T) {
	r := rig.Open(t, runtime.Options{Driver: "cpu"})
	stage := r.Stage(`@group(0) @binding(0) var<storage> go: u32;
		@vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1); }
		@fragment fn f() -> @location(0) vec4f { while go == 0 {} return vec4f(1); }`)
	pipeline := r.Render(runtime.RenderPipelineDescriptor{
		Vertex: stage, Fragment: stage, Targets: []gpu.ColorTargetState{{Format: gpu.FormatRGBA8Unorm}},
	})
	texture, queries := texel(r), r.Queries(gpu.QueryOcclusion, 1)
	view := r.View(texture, runtime.TextureViewDescriptor{Dimension: gpu.View2D})
	draw := func(load gpu.LoadOp, ends uint32) func(*runtime.CommandEncoder) {
		desc := runtime.RenderPassDescriptor{ColorAttachments: []runtime.ColorAttachment{{View: view, LoadOp: load}}, OcclusionQuerySet: queries}
		return rig.InRender(desc, func(p *runtime.RenderPass) {
			p.SetPipeline(pipeline)
			p.SetBindGroup(0, r.Group(pipeline.BindGroupLayout(0), r.Buffer(gpu.BufferStorage, rig.Bytes(ends))))
			p.BeginOcclusionQuery(0)
			p.Draw(3, 1, 0, 0)
			p.EndOcclusionQuery()
		})
	}
	start(r, draw(gpu.LoadClear, 0))()
	r.Encode(draw(gpu.LoadKeep, 1))
	wantStopped(r, "the picture", readLayer(r, texture, 0))
	_, err := queries.Read(t.Context())
	wantStopped(r, "the query", err)

	r.Encode(draw(gpu.LoadClear, 1))
	rig.Equal(r, r.Texels(texture, runtime.TextureRegion{}, 8), 255, 255, 255, 255, 0, 0, 0, 0)
	counts, err := queries.Read(t.Context())
	r.OK(err)
	rig.Equal(r, counts, 1)
}

func TestFaultGoesToItsOwner(t *testing.T) {
	r := rig.Open(t, runtime.Options{Sanitize: true})
	add := r.Compute(addSource, nil)
	faulty := func(short *runtime.Buffer) runtime.Work {
		return work(r, dispatch(r, add, words(r, 4)), dispatch(r, add, short))
	}
	wantFault := func(who string, err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), `pipeline "kernel", dispatch 2 of its submission: test.wgsl:3`) {
			t.Errorf("%s got %v, want the fault, with its pipeline and dispatch", who, err)
		}
	}
	bystander := func() {
		t.Helper()
		b := words(r, 4)
		r.OK(r.Device.Run(t.Context(), work(r, dispatch(r, add, b))))
		rig.Holds[uint32](r, b, 1, 1, 1, 1)
	}

	s, err := r.Start(t.Context(), faulty(words(r, 3)))
	r.OK(err)
	bystander()
	r.OK(r.Wait(t.Context()))
	wantFault("the owner", s.Wait(t.Context()))

	// Work of Submit has no owner. Whoever first needs its result, or waits for all work, is told.
	short := words(r, 3)
	r.OK(r.Submit(faulty(short).Commands))
	bystander()
	wantFault("the reader", readWord(r, short, 0))
	r.OK(errors.Join(r.Wait(t.Context()), readWord(r, short, 0)))

	r.OK(r.Submit(faulty(short).Commands))
	bystander()
	wantFault("Wait", r.Wait(t.Context()))
}
