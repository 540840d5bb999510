package driver

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/shader"
)

// BufferDescriptor describes a buffer.
type BufferDescriptor struct {
	Label string
	Size  uint64 // a multiple of 4, and not 0

	// Usage always has CopySrc and CopyDst. MapRead and MapWrite are only hints about
	// where the memory is best placed.
	Usage gpu.BufferUsage

	// Contents are the first bytes of the buffer, of any length up to Size.
	Contents []byte
}

// TextureDescriptor describes a texture.
type TextureDescriptor struct {
	Label         string
	Size          gpu.Extent3D
	Dimension     gpu.TextureDimension
	Format        gpu.TextureFormat
	Usage         gpu.TextureUsage
	MipLevelCount uint32
	SampleCount   uint32
	ViewFormat    gpu.TextureFormat // the sRGB or linear twin of Format that views may have, or undefined

	// Transient says that every pass clears and discards the texture, so nothing can see
	// its texels in between. Its Usage is then just RenderAttachment.
	Transient bool
}

// MipSize returns the size of one mip level in texels, not rounded up to whole blocks.
func (d *TextureDescriptor) MipSize(level uint32) gpu.Extent3D {
	size := d.Size
	size.Width = max(size.Width>>level, 1)
	size.Height = max(size.Height>>level, 1)
	if d.Dimension == gpu.Texture3D {
		size.DepthOrArrayLayers = max(size.DepthOrArrayLayers>>level, 1)
	}
	return size
}

// TextureViewDescriptor describes a view. A 3D texture has one array layer.
type TextureViewDescriptor struct {
	Texture   Texture
	Format    gpu.TextureFormat // with one aspect of a combined format, the format of that aspect
	Dimension gpu.ViewDimension
	Aspect    gpu.TextureAspect
	Usage     gpu.TextureUsage // those of the texture's usages that Format allows; it may have none that a view can serve

	// Swizzle has one of "rgba01" for each channel that a shader reads, or is empty if each
	// is its own. Only a sampled texture is bound with one.
	Swizzle string

	BaseMipLevel, MipLevelCount     uint32
	BaseArrayLayer, ArrayLayerCount uint32
}

// BindGroupDescriptor describes a bind group.
type BindGroupDescriptor struct {
	Layout  BindGroupLayout
	Entries []BindGroupEntry // one for each entry of the layout, in the same order
	Uses    []Use            // each buffer and view once
}

// A BindGroupEntry holds a buffer range, a view or a sampler.
type BindGroupEntry struct {
	Binding      uint32
	Buffer       Buffer
	Offset, Size uint64
	View         TextureView
	Sampler      Sampler
}

// A Use says how a buffer, or else the subresources of a view, are accessed.
type Use struct {
	Buffer Buffer
	View   TextureView
	Access Access
}

// Access is a set of ways to use a resource in a pass.
type Access uint8

// The bits of Access.
const (
	AccessIndex Access = 1 << iota
	AccessVertex
	AccessIndirect
	AccessUniform
	AccessSampled
	AccessStorageRead
	AccessStorageWrite // which may also read
)

// ComputePipelineDescriptor describes a compute pipeline.
type ComputePipelineDescriptor struct {
	Label  string
	Layout PipelineLayout
	Stage  *shader.Stage
}

// RenderPipelineDescriptor describes a render pipeline.
type RenderPipelineDescriptor struct {
	Label    string
	Layout   PipelineLayout
	Vertex   *shader.Stage
	Fragment *shader.Stage // may be nil

	Buffers     []gpu.VertexBufferLayout // by slot; one with no attributes is unused
	Primitive   gpu.PrimitiveState
	Multisample gpu.MultisampleState

	// With an undefined Format there is no attachment. Tests of an aspect that the
	// format lacks are CompareAlways, and write nothing.
	DepthStencil gpu.DepthStencilState

	// By location; one with an undefined Format is unused. A zero Blend is off; in
	// any other, all four factors are set.
	Targets []gpu.ColorTargetState
}
