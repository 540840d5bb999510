package stress

import (
	"context"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

func (m *monkey) createBuffer() error {
	const all = gpu.BufferQueryResolve<<1 - 1 - gpu.BufferMapRead - gpu.BufferMapWrite
	b, err := m.CreateBuffer(runtime.BufferDescriptor{
		Size: number[uint64](m, 1024, 4096, 8192, 8190), Contents: m.bytes(number[uint32](m, 0, 64)),
		Usage: oneOf(m, all, all, all, all, all, all, gpu.BufferMapRead|gpu.BufferCopyDst, gpu.BufferUsage(m.rand.Uint32N(1024))),
	})
	return keep(&m.buffers, b, err)
}

// bytes are small numbers, so that they are harmless as indirect arguments.
func (m *monkey) bytes(n uint32) []byte {
	b := make([]byte, min(n, 4096))
	for i := 0; i < len(b); i += 4 {
		b[i] = byte(m.rand.IntN(4))
	}
	return b
}

func (m *monkey) createTexture() error {
	const all = gpu.TextureCopySrc | gpu.TextureCopyDst | gpu.TextureBinding | gpu.TextureRenderAttachment
	desc := runtime.TextureDescriptor{Size: gpu.Extent3D{Width: 8, Height: 8}, Format: gpu.FormatRGBA8Unorm, Usage: all}
	switch m.rand.IntN(8) {
	case 0:
		desc.SampleCount = 4
	case 1:
		desc.Format = gpu.FormatDepth24PlusStencil8
	case 2, 3:
		desc.Size = gpu.Extent3D{Width: number[uint32](m, 8, 16), Height: number[uint32](m, 1, 8, 16), DepthOrArrayLayers: number[uint32](m, 1, 2, 6)}
		desc.Dimension = oneOf(m, gpu.Texture2D, gpu.Texture2D, gpu.Texture1D, gpu.Texture3D)
		desc.MipLevelCount = number[uint32](m, 1, 2)
		desc.Format = oneOf(m, desc.Format, oneOf(m, gpu.TextureFormats()...))
		desc.Usage = oneOf(m, all, gpu.TextureUsage(m.rand.Uint32N(32)))
	}
	t, err := m.CreateTexture(desc)
	return keep(&m.textures, t, err)
}

func (m *monkey) aspect() gpu.TextureAspect {
	return gpu.TextureAspect(number[uint32](m, 0, 0, 0, 0, 0, 0, 1, 2))
}

func (m *monkey) createView() error {
	var desc runtime.TextureViewDescriptor
	if m.rand.IntN(3) == 0 {
		desc = runtime.TextureViewDescriptor{
			Dimension: gpu.ViewDimension(number[uint32](m, 0, 2, 2, 3, 4, 5)), Aspect: m.aspect(),
			BaseMipLevel: number[uint32](m, 0, 0, 1), MipLevelCount: number[uint32](m, 0, 1),
			BaseArrayLayer: number[uint32](m, 0, 0, 1), ArrayLayerCount: number[uint32](m, 0, 1),
		}
	}
	v, err := recent(m, m.textures).CreateView(desc)
	return keep(&m.views, v, err)
}

func (m *monkey) createGroup() error {
	g, err := m.CreateBindGroup(runtime.BindGroupDescriptor{Layout: m.layout, Entries: []runtime.BindGroupEntry{
		{Binding: 0, Buffer: recent(m, m.buffers), Offset: 512, Size: number[uint64](m, 4, 256)},
		{Binding: 1, Buffer: recent(m, m.buffers), Offset: number[uint64](m, 0, 256), Size: number[uint64](m, 0, 16)},
		{Binding: 2, TextureView: recent(m, m.views)},
	}})
	return keep(&m.groups, g, err)
}

func (m *monkey) createQueries() error {
	q, err := m.CreateQuerySet(runtime.QuerySetDescriptor{Count: number[uint32](m, 4)})
	return keep(&m.queries, q, err)
}

func (m *monkey) createBundle() error {
	e := m.CreateRenderBundleEncoder(runtime.RenderBundleEncoderDescriptor{ColorFormats: []gpu.TextureFormat{gpu.FormatRGBA8Unorm}})
	m.draw(e, target{samples: 1})
	b, err := e.Finish()
	return keep(&m.bundles, b, err)
}

func (m *monkey) write() error {
	if m.rand.IntN(2) == 0 {
		return recent(m, m.textures).Write(runtime.TextureRegion{MipLevel: number[uint32](m, 0), Aspect: m.aspect()}, m.bytes(number[uint32](m, 64, 256)))
	}
	return recent(m, m.buffers).Write(number[uint64](m, 0, 16, 512), m.bytes(number[uint32](m, 4, 256)))
}

func (m *monkey) read() error {
	ctx, cancel := context.WithCancel(m.T.Context())
	defer cancel()
	if m.rarely() {
		cancel()
	}
	switch b := recent(m, m.buffers); m.rand.IntN(5) {
	case 0:
		return recent(m, m.textures).Read(ctx, runtime.TextureRegion{Aspect: m.aspect()}, m.bytes(number[uint32](m, 64, 256)))
	case 1:
		return b.MapRead(ctx, number[uint64](m, 0, 8), number[uint64](m, 64), func(memory []byte) {
			b.Destroy()
			_ = slices.Clone(memory) // which is still there
		})
	case 2:
		_, err := recent(m, m.queries).Read(ctx)
		return err
	case 3: // Whatever the calls in between do, the read is of the buffer as it was.
		want, got := make([]byte, 64), make([]byte, 64)
		started, err := b.StartRead(512, got)
		if err != nil {
			return err
		}
		m.OK(b.Read(m.T.Context(), 512, want))
		m.play(3)
		m.OK(started.Wait(m.T.Context()))
		rig.Equal(m.Rig, got, want...)
		return nil
	default:
		return b.Read(ctx, number[uint64](m, 0, 5), m.bytes(number[uint32](m, 7, 256)))
	}
}

// encode submits commands, or now and then keeps them for later.
func (m *monkey) encode(record func(*runtime.CommandEncoder)) error {
	if m.rand.IntN(8) != 0 {
		return m.Try(record)
	}
	e := m.CreateCommandEncoder("")
	record(e)
	commands, err := e.Finish()
	return keep(&m.commands, commands, err)
}

// Copies and shaders write only from offset 512 on, which leaves indirect arguments small.
func (m *monkey) copy(e *runtime.CommandEncoder) {
	corner := func() runtime.TexelCopyTexture {
		return runtime.TexelCopyTexture{
			Texture: recent(m, m.textures), MipLevel: number[uint32](m, 0, 0, 0, 1), Aspect: m.aspect(),
			Origin: gpu.Origin3D{X: number[uint32](m, 0, 0, 0, 4), Z: number[uint32](m, 0, 0, 0, 1)},
		}
	}
	far := func() uint64 { return max(512, number[uint64](m, 512, 768)) }
	linear := runtime.TexelCopyBuffer{Buffer: recent(m, m.buffers), Offset: far(), BytesPerRow: number[uint32](m, 256, 512), RowsPerImage: number[uint32](m, 0, 8)}
	size := gpu.Extent3D{Width: number[uint32](m, 4, 8), Height: number[uint32](m, 1, 8), DepthOrArrayLayers: number[uint32](m, 1, 1, 1, 2)}
	switch m.rand.IntN(6) {
	case 0:
		e.CopyBufferToBuffer(recent(m, m.buffers), number[uint64](m, 0, 4), linear.Buffer, far(), number[uint64](m, 0, 64))
	case 1:
		e.ClearBuffer(linear.Buffer, number[uint64](m, 0, 256), number[uint64](m, 4, 512))
	case 2:
		e.CopyBufferToTexture(linear, corner(), size)
	case 3:
		e.CopyTextureToBuffer(corner(), linear, size)
	case 4:
		e.CopyTextureToTexture(corner(), corner(), size)
	default:
		e.ResolveQuerySet(recent(m, m.queries), number[uint32](m, 0, 1), number[uint32](m, 1, 3), linear.Buffer, far())
	}
}

func (m *monkey) dispatch(p *runtime.ComputePass) {
	if !m.rarely() {
		p.SetPipeline(m.compute)
	}
	for range 1 + m.rand.IntN(2) {
		p.SetBindGroup(number[uint32](m, 0), recent(m, m.groups), number[uint32](m, 0, 256))
		if m.rand.IntN(3) == 0 {
			p.DispatchWorkgroupsIndirect(recent(m, m.buffers), number[uint64](m, 0, 4))
		} else {
			p.DispatchWorkgroups(number[uint32](m, 1, 100), number[uint32](m, 1), 1)
		}
	}
	if m.rarely() {
		p.End()
	}
}

func (m *monkey) render(e *runtime.CommandEncoder) {
	load := func() gpu.LoadOp { return oneOf(m, gpu.LoadClear, gpu.LoadKeep) }
	store := func() gpu.StoreOp { return oneOf(m, gpu.StoreKeep, gpu.StoreDiscard) }
	color := runtime.ColorAttachment{View: recent(m, m.views), LoadOp: load(), StoreOp: store(), DepthSlice: number[uint32](m, 0)}
	desc := runtime.RenderPassDescriptor{OcclusionQuerySet: recent(m, m.queries)}
	t := target{samples: 1}
	if other := recent(m, m.views); color.View != nil && color.View.Texture().SampleCount() > 1 {
		color.ResolveTarget = oneOf(m, other, nil)
		t.samples = 4
	} else if other != nil && other.Format().Info().Depth {
		t.depth = other.Format()
		desc.DepthStencilAttachment = runtime.DepthStencilAttachment{View: other, DepthReadOnly: m.rand.IntN(2) == 0, StencilLoadOp: load(), StencilStoreOp: store()}
	}
	desc.ColorAttachments = []runtime.ColorAttachment{color}
	p := e.BeginRenderPass(desc)
	for range m.rand.IntN(4) {
		switch m.rand.IntN(6) {
		case 0:
			p.SetViewport(float32(number[uint32](m, 0, 6)), -2, float32(number[uint32](m, 0, 8)), 8, 0, 1)
			p.SetScissorRect(number[uint32](m, 0, 4), 0, number[uint32](m, 0, 4), number[uint32](m, 8))
		case 1:
			p.ExecuteBundles(recent(m, m.bundles))
		case 2:
			p.BeginOcclusionQuery(number[uint32](m, 0, 1, 2, 3))
			m.draw(p, t)
			p.EndOcclusionQuery()
		default:
			m.draw(p, t)
		}
	}
	if !m.rarely() {
		p.End()
	}
}

// A drawer is a render pass or a bundle encoder.
type drawer interface {
	SetPipeline(*runtime.RenderPipeline)
	SetBindGroup(uint32, *runtime.BindGroup, ...uint32)
	SetVertexBuffer(slot uint32, b *runtime.Buffer, offset, size uint64)
	SetIndexBuffer(b *runtime.Buffer, format gpu.IndexFormat, offset, size uint64)
	Draw(vertices, instances, firstVertex, firstInstance uint32)
	DrawIndexed(indices, instances, firstIndex uint32, baseVertex int32, firstInstance uint32)
	DrawIndirect(*runtime.Buffer, uint64)
	DrawIndexedIndirect(*runtime.Buffer, uint64)
}

func (m *monkey) draw(p drawer, t target) {
	b := recent(m, m.buffers)
	p.SetPipeline(m.renders[t])
	p.SetBindGroup(0, recent(m, m.groups), number[uint32](m, 0, 256))
	p.SetVertexBuffer(0, b, number[uint64](m, 0, 512), number(m, runtime.WholeSize, 64))
	p.SetIndexBuffer(b, oneOf(m, gpu.IndexUint16, gpu.IndexUint32), number[uint64](m, 0, 512), number(m, runtime.WholeSize, 30))
	switch instances := oneOf[uint32](m, 0, 1, 2); m.rand.IntN(4) {
	case 0:
		p.Draw(number[uint32](m, 3, 6), instances, number[uint32](m, 0, 3), 0)
	case 1:
		p.DrawIndexed(number[uint32](m, 3, 6), instances, number[uint32](m, 0, 1), int32(number[uint32](m, 0)), 0)
	case 2:
		p.DrawIndirect(b, number[uint64](m, 0, 4))
	default:
		p.DrawIndexedIndirect(b, number[uint64](m, 0, 4))
	}
}
