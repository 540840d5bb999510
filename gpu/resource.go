package gpu

// BufferUsage is the set of things that a buffer may be used for.
type BufferUsage uint32

// The bits of [BufferUsage].
const (
	BufferMapRead BufferUsage = 1 << iota
	BufferMapWrite
	BufferCopySrc
	BufferCopyDst
	BufferIndex
	BufferVertex
	BufferUniform
	BufferStorage
	BufferIndirect
	BufferQueryResolve
)

func (u BufferUsage) String() string {
	return flagNames(u, "MAP_READ", "MAP_WRITE", "COPY_SRC", "COPY_DST", "INDEX", "VERTEX", "UNIFORM",
		"STORAGE", "INDIRECT", "QUERY_RESOLVE")
}

// TextureUsage is the set of things that a texture may be used for.
type TextureUsage uint32

// The bits of [TextureUsage].
const (
	TextureCopySrc TextureUsage = 1 << iota
	TextureCopyDst
	TextureBinding
	TextureStorageBinding
	TextureRenderAttachment

	// TextureTransientAttachment, beside TextureRenderAttachment alone, promises that each
	// pass clears the texture and discards it. A GPU that draws in tiles then needs no memory for it.
	TextureTransientAttachment
)

func (u TextureUsage) String() string {
	return flagNames(u, "COPY_SRC", "COPY_DST", "TEXTURE_BINDING", "STORAGE_BINDING", "RENDER_ATTACHMENT",
		"TRANSIENT_ATTACHMENT")
}

// TextureDimension is the shape of a texture.
type TextureDimension uint8

// The values of [TextureDimension].
const (
	Texture2D TextureDimension = iota
	Texture1D
	Texture3D
)

func (d TextureDimension) String() string { return enumName(d, "2d", "1d", "3d") }

// ViewDimension is the shape that a texture view has in a shader.
type ViewDimension uint8

// The values of [ViewDimension].
const (
	ViewUndefined ViewDimension = iota
	View1D
	View2D
	View2DArray
	ViewCube
	ViewCubeArray
	View3D
)

func (d ViewDimension) String() string {
	return enumName(d, "undefined", "1d", "2d", "2d-array", "cube", "cube-array", "3d")
}

// TextureAspect selects the depth or the stencil part of a texture, or all of it.
type TextureAspect uint8

// The values of [TextureAspect].
const (
	AspectAll TextureAspect = iota
	AspectDepthOnly
	AspectStencilOnly
)

func (a TextureAspect) String() string { return enumName(a, "all", "depth-only", "stencil-only") }

// QueryType is what the queries of a set measure.
type QueryType uint8

// The values of [QueryType].
const (
	QueryOcclusion QueryType = iota
	QueryTimestamp
)

func (t QueryType) String() string { return enumName(t, "occlusion", "timestamp") }

// PresentMode is how frames queue for the screen.
type PresentMode uint8

// The values of [PresentMode].
const (
	PresentFIFO      PresentMode = iota // waits for the vertical blank, and is always supported
	PresentMailbox                      // a newer frame replaces the one that waits
	PresentImmediate                    // does not wait, and may tear
)

func (m PresentMode) String() string { return enumName(m, "fifo", "mailbox", "immediate") }

// Extent3D is a size in texels. A zero Height or DepthOrArrayLayers stands for 1.
type Extent3D struct{ Width, Height, DepthOrArrayLayers uint32 }

// Origin3D is a position in texels. Z is the array layer in a 2D texture.
type Origin3D struct{ X, Y, Z uint32 }

// Color is a clear value or a blend constant, in linear space.
// Integer formats take its channels as whole numbers.
type Color struct{ R, G, B, A float64 }
