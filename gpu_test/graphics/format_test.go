package graphics

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// A sample is a value in memory, and what a shader reads from it.
type sample struct {
	memory []byte
	value  [4]float64
}

// plainSample encodes a value whose components are alike and whole bytes.
func plainSample(kind gpu.ComponentKind, components, size uint32) sample {
	s := sample{value: [4]float64{3: 1}}
	width := size / components
	for i := range components {
		var bits uint64
		switch most := float64(uint64(1)<<(8*width) - 1); kind {
		case gpu.KindUint:
			bits = uint64(most) - 3*uint64(i)
			s.value[i] = float64(bits)
		case gpu.KindSint:
			s.value[i] = float64(i)*20 - 50
			bits = uint64(int64(s.value[i]))
		case gpu.KindUnorm:
			s.value[i] = float64(i+1) / 5
			bits = uint64(most) / 5 * uint64(i+1)
		case gpu.KindSnorm:
			n := int64(i)*70 - 100
			s.value[i], bits = float64(n)/math.Floor(most/2), uint64(n)
		default:
			s.value[i] = []float64{1.5, -2, 0.25, 1024}[i]
			bits = []uint64{0x3e00, 0xc000, 0x3400, 0x6400}[i]
			if width == 4 {
				bits = uint64(math.Float32bits(float32(s.value[i])))
			}
		}
		s.memory = append(s.memory, rig.Bytes(bits)[:width]...)
	}
	return s
}

var rgb10a2 = rig.Bytes[uint32](1023 | 341<<10 | 682<<20 | 1<<30)

func texelSample(f gpu.TextureFormat) sample {
	switch f {
	case gpu.FormatRGB10A2Uint:
		return sample{rgb10a2, [4]float64{1023, 341, 682, 1}}
	case gpu.FormatRGB10A2Unorm:
		return sample{rgb10a2, [4]float64{1, 1. / 3, 2. / 3, 1. / 3}}
	case gpu.FormatRG11B10Ufloat:
		return sample{rig.Bytes[uint32](15<<6 | 32 | 16<<6<<11 | 13<<5<<22), [4]float64{1.5, 2, 0.25, 1}}
	case gpu.FormatRGB9E5Ufloat:
		return sample{rig.Bytes[uint32](192 | 256<<9 | 32<<18 | 17<<27), [4]float64{1.5, 2, 0.25, 1}}
	}
	info := f.Info()
	s := plainSample(info.Kind, info.Channels, info.BlockSize)
	if f.Linear() == gpu.FormatBGRA8Unorm {
		s.value[0], s.value[2] = s.value[2], s.value[0]
	}
	for i := 0; info.SRGB && i < 3; i++ {
		s.value[i] = math.Pow((s.value[i]+0.055)/1.055, 2.4)
	}
	return s
}

// blockSample is a compressed block of one color, whose channels are at the ends of their range.
func blockSample(f gpu.TextureFormat) sample {
	magenta := []byte{0x1f, 0xf8, 0, 0, 0, 0, 0, 0}
	channel := func(v byte) []byte { return []byte{v, v, 0, 0, 0, 0, 0, 0} }
	switch f.Linear() {
	case gpu.FormatBC1RGBAUnorm:
		return sample{magenta, [4]float64{1, 0, 1, 1}}
	case gpu.FormatBC2RGBAUnorm, gpu.FormatBC3RGBAUnorm:
		return sample{slices.Concat(channel(0), magenta), [4]float64{1, 0, 1, 0}}
	case gpu.FormatBC4RUnorm:
		return sample{channel(255), [4]float64{1, 0, 0, 1}}
	case gpu.FormatBC4RSnorm:
		return sample{channel(0x81), [4]float64{-1, 0, 0, 1}}
	case gpu.FormatBC5RGUnorm:
		return sample{slices.Concat(channel(0), channel(255)), [4]float64{0, 1, 0, 1}}
	case gpu.FormatBC5RGSnorm:
		return sample{slices.Concat(channel(0x7f), channel(0x81)), [4]float64{1, -1, 0, 1}}
	case gpu.FormatBC6HRGBUfloat: // mode 11, with the largest red
		return sample{rig.Bytes[uint64](3|0x3ff<<5, 0), [4]float64{65504, 0, 0, 1}}
	case gpu.FormatBC6HRGBFloat:
		return sample{rig.Bytes[uint64](3|0x1ff<<5, 0), [4]float64{65504, 0, 0, 1}}
	default: // BC7 in mode 5, with the largest red and alpha
		return sample{rig.Bytes[uint64](1<<5|0x7f<<8|0xff<<50, 0), [4]float64{1, 0, 0, 1}}
	}
}

func scalarOf(kind gpu.ComponentKind) string {
	return cmp.Or(map[gpu.ComponentKind]string{gpu.KindUint: "u32", gpu.KindSint: "i32"}[kind], "f32")
}

// wantValue compares the 16 bytes of a shader's vec4 with a value.
func wantValue(r rig.Rig, memory []byte, kind gpu.ComponentKind, want [4]float64, tolerance float64) {
	r.T.Helper()
	var got [4]float64
	for i := range got {
		switch bits := binary.LittleEndian.Uint32(memory[4*i:]); kind {
		case gpu.KindUint:
			got[i] = float64(bits)
		case gpu.KindSint:
			got[i] = float64(int32(bits))
		default:
			got[i] = float64(math.Float32frombits(bits))
		}
	}
	if !slices.EqualFunc(got[:], want[:], func(a, b float64) bool { return math.Abs(a-b) <= tolerance }) {
		r.T.Errorf("want %v, got %v", want, got)
	}
}

// Each color format is loaded by a shader, and where it allows, cleared to, drawn to and stored to.
func TestColorFormats(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		loaders := map[string]*runtime.ComputePipeline{}
		for _, scalar := range []string{"f32", "i32", "u32"} {
			loaders[scalar] = r.Compute(strings.ReplaceAll(`@group(0) @binding(0) var t: texture_2d<T>;
				@group(0) @binding(1) var<storage, read_write> out: vec4<T>;
				@compute @workgroup_size(1) fn main() { out = textureLoad(t, vec2(0), 0); }`, "<T>", "<"+scalar+">"), nil)
		}
		for _, f := range gpu.TextureFormats() {
			if info := f.Info(); !info.Depth && !info.Stencil {
				r.Run(f.String(), func(r rig.Rig) {
					r.Need(info.Requires)
					testColorFormat(r, f, loaders[scalarOf(info.Kind)])
				})
			}
		}
	})
}

func testColorFormat(r rig.Rig, f gpu.TextureFormat, loader *runtime.ComputePipeline) {
	info, can, all := f.Info(), f.Capabilities(r.Features()), runtime.TextureRegion{}
	s, tolerance := blockSample(f), 1e-5
	if info.BlockWidth == 1 {
		s = texelSample(f)
	}
	if info.SRGB {
		tolerance = 0.004
	}
	fresh := func(usage gpu.TextureUsage, samples uint32) *runtime.Texture {
		size := gpu.Extent3D{Width: info.BlockWidth, Height: info.BlockHeight}
		return r.Texture(runtime.TextureDescriptor{Size: size, Format: f, Usage: textureUses | usage, SampleCount: samples})
	}
	t, loaded := fresh(0, 1), r.Buffer(gpu.BufferStorage|gpu.BufferUniform, make([]byte, 16))
	rig.Equal(r, r.Texels(t, all, len(s.memory)), make([]byte, len(s.memory))...)
	r.OK(t.Write(all, s.memory))
	r.Dispatch(loader, 1, r.Whole(t), loaded)
	wantValue(r, rig.Read[byte](r, loaded), info.Kind, s.value, tolerance)

	// What was loaded is written back in each way, and must give the same bytes.
	written := func(how string, t *runtime.Texture) {
		if got := r.Texels(t, all, len(s.memory)); !bytes.Equal(got, s.memory) {
			r.T.Errorf("%s: want %x, got %x", how, s.memory, got)
		}
	}
	written("copied", t)
	header := fmt.Sprintf("alias V = vec4<%s>; @group(0) @binding(0) var<uniform> value: V;", scalarOf(info.Kind))
	if can&gpu.CanRender != 0 {
		cleared, drawn := fresh(gpu.TextureRenderAttachment, 1), fresh(gpu.TextureRenderAttachment, 1)
		a := runtime.ColorAttachment{View: r.Whole(cleared), ClearValue: gpu.Color{R: s.value[0], G: s.value[1], B: s.value[2], A: s.value[3]}}
		if can&gpu.CanResolve != 0 {
			a.View, a.ResolveTarget = r.Whole(fresh(gpu.TextureRenderAttachment, 4)), a.View
		}
		r.Encode(rig.InRender(runtime.RenderPassDescriptor{ColorAttachments: []runtime.ColorAttachment{a}}, func(*runtime.RenderPass) {}))
		written("cleared", cleared)

		stage := r.Stage(header + `@vertex fn vs() -> @builtin(position) vec4f { return vec4(0, 0, 0, 1); }
			@fragment fn fs() -> @location(0) V { return value; }`)
		drawPoint(r, runtime.RenderPipelineDescriptor{Vertex: stage, Fragment: stage}, drawn, func(p *runtime.RenderPass, pipeline *runtime.RenderPipeline) {
			p.SetBindGroup(0, r.Group(pipeline.BindGroupLayout(0), loaded))
		})
		written("drawn", drawn)
	}
	if can&gpu.CanStorageWrite != 0 {
		stored := fresh(gpu.TextureStorageBinding, 1)
		r.Dispatch(r.Compute(header+`@group(0) @binding(1) var t: texture_storage_2d<`+f.String()+`, write>;
			@compute @workgroup_size(1) fn main() { textureStore(t, vec2(0), value); }`, nil), 1, loaded, r.Whole(stored))
		written("stored", stored)
	}
}

// drawPoint draws one vertex to a texture of one texel.
func drawPoint(r rig.Rig, desc runtime.RenderPipelineDescriptor, t *runtime.Texture, bind func(*runtime.RenderPass, *runtime.RenderPipeline)) {
	desc.Primitive.Topology, desc.Targets = gpu.PointList, []gpu.ColorTargetState{{Format: t.Format()}}
	pipeline := r.Render(desc)
	r.Encode(rig.InRender(runtime.RenderPassDescriptor{ColorAttachments: []runtime.ColorAttachment{{View: r.Whole(t)}}}, func(p *runtime.RenderPass) {
		p.SetPipeline(pipeline)
		bind(p, pipeline)
		p.Draw(1, 1, 0, 0)
	}))
}

func TestVertexFormats(t *testing.T) {
	tests := map[string]func(rig.Rig){}
	for f := gpu.VertexUint8; f.Info().Size != 0; f++ {
		info := f.Info()
		s := plainSample(info.Kind, info.Components, info.Size)
		switch f {
		case gpu.VertexUnorm1010102:
			s = texelSample(gpu.FormatRGB10A2Unorm)
		case gpu.VertexUnorm8x4BGRA:
			s = texelSample(gpu.FormatBGRA8Unorm)
		}
		tests[f.String()] = func(r rig.Rig) {
			stage := r.Stage(`struct Out { @builtin(position) p: vec4f, @location(0) @interpolate(flat) bits: vec4u }
				@vertex fn vs(@location(3) v: vec4<` + scalarOf(info.Kind) + `>) -> Out { return Out(vec4(0, 0, 0, 1), bitcast<vec4u>(v)); }
				@fragment fn fs(in: Out) -> @location(0) vec4u { return in.bits; }`)
			offset := min(info.Size, 4)
			buffers := []gpu.VertexBufferLayout{{ArrayStride: 32, Attributes: []gpu.VertexAttribute{{Format: f, Offset: uint64(offset), ShaderLocation: 3}}}}
			t := r.Texture(runtime.TextureDescriptor{Size: gpu.Extent3D{Width: 1}, Format: gpu.FormatRGBA32Uint, Usage: textureUses | gpu.TextureRenderAttachment})
			drawPoint(r, runtime.RenderPipelineDescriptor{Vertex: stage, Fragment: stage, Buffers: buffers}, t, func(p *runtime.RenderPass, _ *runtime.RenderPipeline) {
				element := counting(32)
				copy(element[offset:], s.memory)
				p.SetVertexBuffer(0, r.Buffer(gpu.BufferVertex, element), 0, runtime.WholeSize)
			})
			wantValue(r, r.Texels(t, runtime.TextureRegion{}, 16), info.Kind, s.value, 1e-5)
		}
	}
	cases(t, tests)
}

// A depth is cleared to, copied to another texture and loaded from there.
func TestDepthFormats(t *testing.T) {
	tests := map[string]func(*scene){}
	for _, f := range depthFormats {
		tests[f.String()] = func(s *scene) {
			s.Need(f.Info().Requires)
			from, to := s.withDepth(f), s.attachment(f, 1)
			s.pass.DepthStencilAttachment.DepthClearValue = 0.2
			s.Encode(func(e *runtime.CommandEncoder) {
				e.BeginRenderPass(s.pass).End()
				e.CopyTextureToTexture(runtime.TexelCopyTexture{Texture: from}, runtime.TexelCopyTexture{Texture: to}, to.Size())
			})
			loaded := s.Buffer(gpu.BufferStorage, make([]byte, 16))
			s.Dispatch(s.Compute(`@group(0) @binding(0) var t: texture_depth_2d; @group(0) @binding(1) var<storage, read_write> out: vec2f;
				@group(0) @binding(2) var nearest: sampler;
				@compute @workgroup_size(1) fn main() { out = vec2(textureLoad(t, vec2(3), 0), textureSampleLevel(t, nearest, vec2(0.5), 0)); }`, nil),
				1, s.View(to, runtime.TextureViewDescriptor{Aspect: gpu.AspectDepthOnly}), loaded, s.Sampler(gpu.SamplerState{}))
			wantValue(s.Rig, rig.Read[byte](s.Rig, loaded), gpu.KindFloat, [4]float64{0.2, 0.2}, 1e-4)
		}
	}
	scenes(t, tests)
}

func TestDepthLayoutServesAFloatTexture(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		texture := r.Texture(runtime.TextureDescriptor{Size: gpu.Extent3D{Width: 1}, Format: gpu.FormatDepth16Unorm, Usage: gpu.TextureBinding | gpu.TextureCopyDst})
		r.OK(texture.Write(runtime.TextureRegion{}, rig.Bytes[uint16](0xffff)))
		layout := r.Layout(r.GroupLayout(
			gpu.BindGroupLayoutEntry{Visibility: gpu.StageCompute, Type: gpu.BindingTexture, SampleType: gpu.SampleDepth},
			gpu.BindGroupLayoutEntry{Binding: 1, Visibility: gpu.StageCompute, Type: gpu.BindingStorageBuffer}))
		kernel, err := r.CreateComputePipeline(runtime.ComputePipelineDescriptor{Layout: layout, Compute: r.Stage(`
			@group(0) @binding(0) var depth: texture_2d<f32>;
			@group(0) @binding(1) var<storage, read_write> out: f32;
			@compute @workgroup_size(1) fn main() { out = textureLoad(depth, vec2(0), 0).r; }`)})
		if errors.Is(err, runtime.ErrUnsupported) && (r.Adapter().Driver == "wgpu" || r.Adapter().Driver == "browser") {
			r.T.Skip(err)
		}
		r.OK(err)
		out := r.Buffer(gpu.BufferStorage, make([]byte, 4))
		r.Dispatch(kernel, 1, r.Whole(texture), out)
		rig.Holds[float32](r, out, 1)
	})
}
