package driver

import "github.com/glint/glint/gpu"

// An Encoder takes commands. A driver implements it, and hands it to
// [CommandList.Replay]; it keeps any error for Submit to return. Pointers and slices
// are valid during the call only.
//
// Commands take effect in order, as if each copy, dispatch and render pass were done
// before the next began. No copy or clear is empty, and no direct dispatch or draw.
type Encoder interface {
	CopyBufferToBuffer(src Buffer, srcOffset uint64, dst Buffer, dstOffset, size uint64)
	ClearBuffer(b Buffer, offset, size uint64)
	CopyBufferToTexture(*TextureCopy)  // from Buffer to Dst
	CopyTextureToBuffer(*TextureCopy)  // from Src to Buffer
	CopyTextureToTexture(*TextureCopy) // from Src to Dst

	// ResolveQuerySet writes a uint64 for each query: zero for one that was never written.
	ResolveQuerySet(q QuerySet, first, count uint32, dst Buffer, offset uint64)

	BeginComputePass(*Timestamps)
	EndComputePass()
	// The viewport, scissor, blend constant and stencil reference are set before the first draw.
	BeginRenderPass(*RenderPass)
	EndRenderPass()

	// A pass starts with no state, and state is sent only when a dispatch or draw needs it.
	// So SetPipeline comes first, and the groups and immediates that follow fit its layout.
	// When the layout changes, all of them are sent again, empty groups included.
	SetPipeline(Pipeline)
	SetBindGroup(index uint32, g BindGroup, dynamicOffsets []uint32) // offsets in the order of bindings
	SetImmediates(data []byte)                                       // all that the layout has

	Dispatch(x, y, z uint32)
	// DispatchIndirect does nothing if a count is above MaxComputeWorkgroupsPerDimension.
	DispatchIndirect(b Buffer, offset uint64)

	SetVertexBuffer(slot uint32, b Buffer, offset, size uint64)           // size may be 0; offset is inside b
	SetIndexBuffer(b Buffer, format gpu.IndexFormat, offset, size uint64) // likewise
	SetViewport(Viewport)
	SetScissorRect(x, y, width, height uint32) // may be empty
	SetBlendConstant(color [4]float32)
	SetStencilReference(reference uint32)
	BeginOcclusionQuery(index uint32)
	EndOcclusionQuery()

	// The runtime cannot check the values of indices, nor indirect arguments. A draw that
	// reaches past a bound range is skipped, or reads zeros or other parts of that buffer.
	// Without FeatureIndirectFirstInstance, an indirect draw with a first instance is skipped.
	Draw(vertexCount, instanceCount, firstVertex, firstInstance uint32)
	DrawIndexed(indexCount, instanceCount, firstIndex uint32, baseVertex int32, firstInstance uint32)
	DrawIndirect(b Buffer, offset uint64)
	DrawIndexedIndirect(b Buffer, offset uint64)
}

// A TextureCopy describes a copy to or from a texture.
type TextureCopy struct {
	Src, Dst TextureLocation
	Size     gpu.Extent3D // in texels, of whole blocks, so it may overhang a small compressed mip level

	Buffer       Buffer
	Offset       uint64
	BytesPerRow  uint32 // a multiple of 256, and not 0
	RowsPerImage uint32 // in rows of blocks, and not 0
}

// A TextureLocation is a corner of a copy.
type TextureLocation struct {
	Texture  Texture
	MipLevel uint32
	Origin   gpu.Origin3D
	Aspect   gpu.TextureAspect
}

// NoQuery stands for the index of a timestamp that is not written.
const NoQuery = ^uint32(0)

// Timestamps says where a pass writes its times, if QuerySet is not nil.
type Timestamps struct {
	QuerySet   QuerySet
	Begin, End uint32
}

// A RenderPass describes a pass, and all that happens inside it. An attachment
// whose StoreOp is StoreDiscard reads as zeros afterwards (it is resolved first).
type RenderPass struct {
	Width, Height uint32
	SampleCount   uint32
	Colors        []ColorAttachment
	DepthStencil  DepthStencilAttachment
	Timestamps    Timestamps

	OcclusionQuerySet QuerySet // may be nil
	OcclusionQueries  []uint32 // the indices that the pass writes

	// Uses has each buffer and view that the pass's draws use, once. Attachments are not
	// listed as such, but a read-only depth or stencil aspect may also be sampled.
	Uses []Use
}

// A ColorAttachment with no View is unused.
type ColorAttachment struct {
	View          TextureView
	DepthSlice    uint32      // of a 3D view
	ResolveTarget TextureView // may be nil
	LoadOp        gpu.LoadOp
	StoreOp       gpu.StoreOp
	ClearValue    gpu.Color // within the range of an integer format
}

// A DepthStencilAttachment with no View is unused. An aspect that is read-only, or that
// the format lacks, has LoadKeep and StoreKeep; one that it lacks is not marked read-only.
type DepthStencilAttachment struct {
	View TextureView

	DepthLoadOp     gpu.LoadOp
	DepthStoreOp    gpu.StoreOp
	DepthClearValue float32
	DepthReadOnly   bool

	StencilLoadOp     gpu.LoadOp
	StencilStoreOp    gpu.StoreOp
	StencilClearValue uint32 // below 256
	StencilReadOnly   bool
}

// A Viewport maps clip space to pixels. It is not empty, and may overhang the attachments.
type Viewport struct{ X, Y, Width, Height, MinDepth, MaxDepth float32 }
