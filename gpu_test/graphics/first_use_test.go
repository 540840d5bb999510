package graphics

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// Whatever first touches a resource, what it writes is kept, and the rest reads as
// zero. A driver that zeroes lazily can get either wrong.

// newBufferInUsedMemory returns a buffer that likely lies where another left no zeros.
func newBufferInUsedMemory(r rig.Rig, usage gpu.BufferUsage, size int) *runtime.Buffer {
	var used []*runtime.Buffer
	for range 16 {
		used = append(used, r.Buffer(usage, bytes.Repeat([]byte{0xee}, size+16)))
	}
	r.OK(r.Wait(r.T.Context()))
	for _, b := range used {
		b.Destroy()
	}
	b, err := r.CreateBuffer(runtime.BufferDescriptor{Size: uint64(size), Usage: usage | gpu.BufferCopySrc | gpu.BufferCopyDst})
	r.OK(err)
	return b
}

func TestFirstUseOfABuffer(t *testing.T) {
	const words = 192
	// only returns a buffer's words, given those that are not zero.
	only := func(at map[int]uint32) []uint32 {
		all := make([]uint32, words)
		for i, word := range at {
			all[i] = word
		}
		return all
	}
	rig.Each(t, func(r rig.Rig) {
		r.Run("dynamic offsets", func(r rig.Rig) {
			sums := newBufferInUsedMemory(r, gpu.BufferStorage, 4*words)
			terms := newBufferInUsedMemory(r, gpu.BufferUniform, 4*words)
			layout := r.GroupLayout(
				gpu.BindGroupLayoutEntry{Binding: 0, Type: gpu.BindingStorageBuffer, Visibility: gpu.StageCompute, HasDynamicOffset: true},
				gpu.BindGroupLayoutEntry{Binding: 1, Type: gpu.BindingUniformBuffer, Visibility: gpu.StageCompute, HasDynamicOffset: true})
			kernel := r.Compute(`
				@group(0) @binding(0) var<storage, read_write> sum: u32;
				@group(0) @binding(1) var<uniform> term: u32;
				@compute @workgroup_size(1) fn main() { sum += term + 7; }`, r.Layout(layout))
			group := r.Group(layout, runtime.BindGroupEntry{Buffer: sums, Size: 4}, runtime.BindGroupEntry{Buffer: terms, Size: 4})
			r.Encode(rig.InCompute(func(p *runtime.ComputePass) {
				p.SetPipeline(kernel)
				for _, offset := range []uint32{256, 512} {
					p.SetBindGroup(0, group, offset, offset)
					p.DispatchWorkgroups(1, 1, 1)
				}
			}))
			rig.Holds(r, sums, only(map[int]uint32{64: 7, 128: 7})...)
		})
		r.Run("rows of a texture, with padding between", func(r rig.Rig) {
			size := gpu.Extent3D{Width: 1, Height: 3, DepthOrArrayLayers: 1}
			source := r.Texture(runtime.TextureDescriptor{Size: size, Format: gpu.FormatR32Uint, Usage: textureUses})
			r.OK(source.Write(runtime.TextureRegion{}, rig.Bytes[uint32](1, 2, 3)))
			b := newBufferInUsedMemory(r, 0, 4*words)
			r.Encode(func(e *runtime.CommandEncoder) {
				e.CopyTextureToBuffer(runtime.TexelCopyTexture{Texture: source}, runtime.TexelCopyBuffer{Buffer: b, BytesPerRow: 256}, size)
			})
			rig.Holds(r, b, only(map[int]uint32{0: 1, 64: 2, 128: 3})...)
		})
		r.Run("writes that leave gaps and overlap", func(r rig.Rig) {
			b := newBufferInUsedMemory(r, 0, 4*words)
			r.OK(b.Write(0, rig.Bytes[uint32](1)))
			r.OK(b.Write(8, rig.Bytes[uint32](2, 2)))
			r.OK(b.Write(4, rig.Bytes[uint32](3, 3)))
			r.OK(b.Write(400, rig.Bytes[uint32](4)))
			rig.Holds(r, b, only(map[int]uint32{0: 1, 1: 3, 2: 3, 3: 2, 100: 4})...)
		})
	})
}

// A vertex past the end of a buffer reads zeros or a part of that buffer, which here is the same.
func TestVertexPastTheEndSeesNoOtherMemory(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		const vertices = 64
		s := newScene(r)
		s.desc.Vertex = r.Stage(`
			struct Out { @builtin(position) position: vec4f, @location(0) color: vec4f }
			@vertex fn vs(@location(0) word: u32) -> Out {
				return Out(vec4f(0.125, 0.125, 0, 1), vec4f(f32(word != 0), 0, 0, f32(word != 0)));
			}`)
		s.desc.Buffers = []gpu.VertexBufferLayout{{ArrayStride: 4, Attributes: []gpu.VertexAttribute{{Format: gpu.VertexUint32}}}}
		s.desc.Primitive.Topology = gpu.PointList
		indices := r.Buffer(gpu.BufferIndex, rig.Bytes[uint32](vertices))
		for range 8 {
			zeros := newBufferInUsedMemory(r, gpu.BufferVertex, 4*vertices)
			s.render(func(p *runtime.RenderPass) {
				p.SetVertexBuffer(0, zeros, 0, runtime.WholeSize)
				p.SetIndexBuffer(indices, gpu.IndexUint32, 0, runtime.WholeSize)
				p.DrawIndexed(1, 1, 0, 0, 0)
			})
			s.want("........")
		}
	})
}

func TestFirstUseOfATexture(t *testing.T) {
	const level, depth, texels = 1, 3, side * side
	slice := gpu.Extent3D{Width: side, Height: side, DepthOrArrayLayers: 1}
	nines := bytes.Repeat([]byte{9}, texels)
	// Each fills one layer or slice of the level with 9.
	uses := map[string]func(r rig.Rig, t *runtime.Texture, z uint32){
		"write": func(r rig.Rig, t *runtime.Texture, z uint32) {
			r.OK(t.Write(runtime.TextureRegion{MipLevel: level, Origin: gpu.Origin3D{Z: z}, Size: slice}, nines))
		},
		"copy": func(r rig.Rig, t *runtime.Texture, z uint32) {
			source := r.Texture(runtime.TextureDescriptor{Size: slice, Format: t.Format(), Usage: textureUses})
			r.OK(source.Write(runtime.TextureRegion{}, nines))
			r.Encode(func(e *runtime.CommandEncoder) {
				e.CopyTextureToTexture(runtime.TexelCopyTexture{Texture: source},
					runtime.TexelCopyTexture{Texture: t, MipLevel: level, Origin: gpu.Origin3D{Z: z}}, slice)
			})
		},
		"pass": func(r rig.Rig, t *runtime.Texture, z uint32) {
			view := runtime.TextureViewDescriptor{BaseMipLevel: level, MipLevelCount: 1, ArrayLayerCount: 1}
			target := runtime.ColorAttachment{ClearValue: gpu.Color{R: 9}}
			if t.Dimension() == gpu.Texture3D {
				target.DepthSlice = z
			} else {
				view.Dimension = gpu.View2D
				view.BaseArrayLayer = z
			}
			target.View = r.View(t, view)
			r.Encode(rig.InRender(runtime.RenderPassDescriptor{ColorAttachments: []runtime.ColorAttachment{target}}, func(*runtime.RenderPass) {}))
		},
	}
	rig.Each(t, func(r rig.Rig) {
		for dimension, layers := range map[gpu.TextureDimension]uint32{gpu.Texture2D: depth, gpu.Texture3D: depth << level} {
			desc := runtime.TextureDescriptor{
				Dimension: dimension, Size: gpu.Extent3D{Width: side << level, Height: side << level, DepthOrArrayLayers: layers},
				MipLevelCount: level + 1, Format: gpu.FormatR8Uint, Usage: textureUses | gpu.TextureRenderAttachment,
			}
			for name, use := range uses {
				for _, order := range [][]uint32{{}, {1}, {2, 0}} {
					r.Run(fmt.Sprint(dimension, " ", name, " ", order), func(r rig.Rig) {
						used := r.Texture(desc)
						r.OK(used.Write(runtime.TextureRegion{MipLevel: level}, bytes.Repeat([]byte{0xee}, depth*texels)))
						r.OK(r.Wait(r.T.Context()))
						used.Destroy()

						texture := r.Texture(desc)
						want := make([]byte, depth*texels)
						for _, z := range order {
							use(r, texture, z)
							copy(want[z*texels:], nines)
						}
						// The last slice is read alone first, since a read can be a first use too.
						last := runtime.TextureRegion{MipLevel: level, Origin: gpu.Origin3D{Z: depth - 1}}
						rig.Equal(r, r.Texels(texture, last, texels), want[(depth-1)*texels:]...)
						rig.Equal(r, r.Texels(texture, runtime.TextureRegion{MipLevel: level}, depth*texels), want...)
					})
				}
			}
		}
	})
}

// A depthStencil is the second layer of a texture with both aspects, in a scene.
type depthStencil struct {
	*scene
	texture *runtime.Texture
}

func newDepthStencil(r rig.Rig) depthStencil {
	r.Need(gpu.FeatureDepth32FloatStencil8) // Only this combined format lets its depth be read back.
	s := newScene(r)
	return depthStencil{s, r.Texture(runtime.TextureDescriptor{
		Size: gpu.Extent3D{Width: side, Height: side, DepthOrArrayLayers: 2}, Format: gpu.FormatDepth32FloatStencil8,
		Usage: textureUses | gpu.TextureRenderAttachment,
	})}
}

func (d depthStencil) view(aspect gpu.TextureAspect) *runtime.TextureView {
	return d.View(d.texture, runtime.TextureViewDescriptor{Dimension: gpu.View2D, BaseArrayLayer: 1, Aspect: aspect})
}

func (d depthStencil) region(aspect gpu.TextureAspect) runtime.TextureRegion {
	return runtime.TextureRegion{Origin: gpu.Origin3D{Z: 1}, Aspect: aspect}
}

func (d depthStencil) emptyPass(a runtime.DepthStencilAttachment) {
	a.View = d.view(gpu.AspectAll)
	d.Encode(rig.InRender(runtime.RenderPassDescriptor{DepthStencilAttachment: a}, func(*runtime.RenderPass) {}))
}

func (d depthStencil) holds(depth float32, stencil byte) {
	d.T.Helper()
	const texels = side * side
	rig.Equal(d.Rig, d.Texels(d.texture, d.region(gpu.AspectDepthOnly), 4*texels), bytes.Repeat(rig.Bytes(depth), texels)...)
	rig.Equal(d.Rig, d.Texels(d.texture, d.region(gpu.AspectStencilOnly), texels), bytes.Repeat([]byte{stencil}, texels)...)
}

func TestWriteToStencilLeavesDepthZero(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		used := newDepthStencil(r)
		used.emptyPass(runtime.DepthStencilAttachment{DepthClearValue: 0.75})
		r.OK(r.Wait(r.T.Context()))
		used.texture.Destroy()

		d := newDepthStencil(r)
		r.OK(d.texture.Write(d.region(gpu.AspectStencilOnly), bytes.Repeat([]byte{5}, side*side)))
		d.holds(0, 5)
	})
}

func TestEachAspectIsKeptClearedOrDiscarded(t *testing.T) {
	type operations struct {
		load     gpu.LoadOp
		store    gpu.StoreOp
		readOnly bool
		result   byte // after 1 was stored, and with 2 to clear to
	}
	all := []operations{
		{load: gpu.LoadKeep, result: 1}, {load: gpu.LoadClear, result: 2}, {readOnly: true, result: 1},
		{load: gpu.LoadKeep, store: gpu.StoreDiscard}, {load: gpu.LoadClear, store: gpu.StoreDiscard},
	}
	rig.Each(t, func(r rig.Rig) {
		for _, depth := range all {
			for _, stencil := range all {
				r.Run(fmt.Sprint(depth, stencil), func(r rig.Rig) {
					d := newDepthStencil(r)
					d.emptyPass(runtime.DepthStencilAttachment{DepthClearValue: 0.25, StencilClearValue: 1})
					d.emptyPass(runtime.DepthStencilAttachment{
						DepthClearValue: 0.5, DepthLoadOp: depth.load, DepthStoreOp: depth.store, DepthReadOnly: depth.readOnly,
						StencilClearValue: 2, StencilLoadOp: stencil.load, StencilStoreOp: stencil.store, StencilReadOnly: stencil.readOnly,
					})
					d.holds(float32(depth.result)/4, stencil.result)
				})
			}
		}
	})
}

func TestSampleOneAspectWhileWritingTheOther(t *testing.T) {
	const fragment = `
		@group(0) @binding(0) var aspect: %s;
		@fragment fn fs() -> @location(0) vec4f {
			return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), textureLoad(aspect, vec2(1), 0)%s);
		}`
	replace := gpu.StencilFaceState{Compare: gpu.CompareAlways, PassOp: gpu.StencilReplace}
	rig.Each(t, func(r rig.Rig) {
		for _, c := range []struct {
			name, fragment string
			sampled        gpu.TextureAspect
			state          gpu.DepthStencilState
			attachment     runtime.DepthStencilAttachment
			depth          float32
			stencil        byte
		}{{
			name: "depth", fragment: fmt.Sprintf(fragment, "texture_depth_2d", " == 0.75"), sampled: gpu.AspectDepthOnly,
			state:      gpu.DepthStencilState{StencilFront: replace, StencilBack: replace},
			attachment: runtime.DepthStencilAttachment{DepthReadOnly: true, StencilLoadOp: gpu.LoadKeep},
			depth:      0.75, stencil: 9,
		}, {
			name: "depth, and the stencil discarded", fragment: fmt.Sprintf(fragment, "texture_depth_2d", " == 0.75"), sampled: gpu.AspectDepthOnly,
			state:      gpu.DepthStencilState{StencilFront: replace, StencilBack: replace},
			attachment: runtime.DepthStencilAttachment{DepthReadOnly: true, StencilStoreOp: gpu.StoreDiscard},
			depth:      0.75, stencil: 0,
		}, {
			name: "stencil", fragment: fmt.Sprintf(fragment, "texture_2d<u32>", ".x == 3"), sampled: gpu.AspectStencilOnly,
			state:      gpu.DepthStencilState{DepthWrite: true},
			attachment: runtime.DepthStencilAttachment{StencilReadOnly: true, DepthLoadOp: gpu.LoadKeep},
			depth:      0.5, stencil: 3,
		}} {
			r.Run(c.name, func(r rig.Rig) {
				d := newDepthStencil(r)
				d.emptyPass(runtime.DepthStencilAttachment{DepthClearValue: 0.75, StencilClearValue: 3})
				d.desc.Fragment = r.Stage(c.fragment)
				d.desc.DepthStencil = c.state
				d.desc.DepthStencil.Format = d.texture.Format()
				d.desc.DepthStencil.DepthCompare = gpu.CompareLess // which passes only if the depth was kept
				d.pass.DepthStencilAttachment = c.attachment
				d.pass.DepthStencilAttachment.View = d.view(gpu.AspectAll)
				pipeline := r.Render(d.desc)
				r.Encode(rig.InRender(d.pass, func(p *runtime.RenderPass) {
					p.SetPipeline(pipeline)
					p.SetBindGroup(0, r.Group(pipeline.BindGroupLayout(0), d.view(c.sampled)))
					p.SetStencilReference(9)
					d.drawIn(p, column(0, side, 0.5, white))
				}))
				rig.Equal(r, d.pixels(d.target, runtime.TextureRegion{}), slices.Repeat([]rgba{green}, side*side)...)
				d.holds(c.depth, c.stencil)
			})
		}
	})
}
