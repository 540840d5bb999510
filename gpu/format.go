package gpu

// TextureFormat is how the texels of a texture lie in memory.
type TextureFormat uint8

// The values of [TextureFormat].
const (
	FormatUndefined TextureFormat = iota
	FormatR8Unorm
	FormatR8Snorm
	FormatR8Uint
	FormatR8Sint
	FormatRG8Unorm
	FormatRG8Snorm
	FormatRG8Uint
	FormatRG8Sint
	FormatRGBA8Unorm
	FormatRGBA8UnormSRGB
	FormatRGBA8Snorm
	FormatRGBA8Uint
	FormatRGBA8Sint
	FormatBGRA8Unorm
	FormatBGRA8UnormSRGB
	FormatR16Unorm
	FormatR16Snorm
	FormatR16Uint
	FormatR16Sint
	FormatR16Float
	FormatRG16Unorm
	FormatRG16Snorm
	FormatRG16Uint
	FormatRG16Sint
	FormatRG16Float
	FormatRGBA16Unorm
	FormatRGBA16Snorm
	FormatRGBA16Uint
	FormatRGBA16Sint
	FormatRGBA16Float
	FormatR32Uint
	FormatR32Sint
	FormatR32Float
	FormatRG32Uint
	FormatRG32Sint
	FormatRG32Float
	FormatRGBA32Uint
	FormatRGBA32Sint
	FormatRGBA32Float
	FormatRGB10A2Uint
	FormatRGB10A2Unorm
	FormatRG11B10Ufloat
	FormatRGB9E5Ufloat
	FormatStencil8
	FormatDepth16Unorm
	FormatDepth24Plus
	FormatDepth24PlusStencil8
	FormatDepth32Float
	FormatDepth32FloatStencil8
	FormatBC1RGBAUnorm
	FormatBC1RGBAUnormSRGB
	FormatBC2RGBAUnorm
	FormatBC2RGBAUnormSRGB
	FormatBC3RGBAUnorm
	FormatBC3RGBAUnormSRGB
	FormatBC4RUnorm
	FormatBC4RSnorm
	FormatBC5RGUnorm
	FormatBC5RGSnorm
	FormatBC6HRGBUfloat
	FormatBC6HRGBFloat
	FormatBC7RGBAUnorm
	FormatBC7RGBAUnormSRGB
)

// TextureFormats returns every format, in the order of their values.
func TextureFormats() []TextureFormat {
	all := make([]TextureFormat, len(formats)-1)
	for i := range all {
		all[i] = TextureFormat(i + 1)
	}
	return all
}

// FormatInfo holds the facts about a texture format that no device changes.
type FormatInfo struct {
	Kind     ComponentKind // of a combined format, that of its depth
	Channels uint32

	// A block is one texel, or a square of texels in a compressed format. BlockSize
	// is the size of a block in a copy, in bytes. It is 0 for depth24plus, which cannot be
	// copied to or from a buffer, and for combined formats, which are copied an aspect at a time.
	BlockSize, BlockWidth, BlockHeight uint32

	// RenderCost is what a color attachment counts against MaxColorAttachmentBytesPerSample,
	// once the sum so far is rounded up to RenderAlignment.
	RenderCost, RenderAlignment uint32

	SRGB, Depth, Stencil bool
	Requires             Features // what a device needs to have the format at all
}

func (f TextureFormat) row() *formatRow {
	if int(f) >= len(formats) {
		f = FormatUndefined
	}
	return &formats[f]
}

func (f TextureFormat) String() string {
	if int(f) >= len(formats) {
		return enumName(f)
	}
	return formats[f].name
}

// Info returns the facts about f. They are zero if f is no format.
func (f TextureFormat) Info() FormatInfo { return f.row().FormatInfo }

// Capabilities returns what a device with the given features can do with f.
func (f TextureFormat) Capabilities(have Features) FormatCapabilities {
	row := f.row()
	if !have.Has(row.Requires) {
		return 0
	}
	can := row.can
	for _, g := range row.gated {
		if have.Has(g.feature) {
			can |= g.can
		}
	}
	return can
}

// Aspect returns the format of one aspect of f, or FormatUndefined if f lacks it.
func (f TextureFormat) Aspect(a TextureAspect) TextureFormat {
	switch row := f.row(); {
	case a == AspectAll:
		return f
	case a == AspectStencilOnly && row.Stencil:
		return FormatStencil8
	case a == AspectDepthOnly && row.Depth && row.Stencil:
		return row.plain
	case a == AspectDepthOnly && row.Depth:
		return f
	}
	return FormatUndefined
}

// Linear returns f without its sRGB encoding. Formats with the same Linear can be
// views of one texture, and be copied to each other.
func (f TextureFormat) Linear() TextureFormat {
	if f.row().SRGB {
		return f.row().plain
	}
	return f
}

// ComponentKind is how the bits of a texel or vertex component are read as a number.
type ComponentKind uint8

// The values of [ComponentKind].
const (
	KindUndefined ComponentKind = iota
	KindUnorm                   // a float in [0, 1]
	KindSnorm                   // a float in [-1, 1]
	KindFloat
	KindUint
	KindSint
)

func (k ComponentKind) String() string {
	return enumName(k, "undefined", "unorm", "snorm", "float", "uint", "sint")
}

// FormatCapabilities is the set of things that can be done with a texture format,
// beyond copying it and reading it in a shader.
type FormatCapabilities uint32

// The bits of [FormatCapabilities].
const (
	CanFilter FormatCapabilities = 1 << iota
	CanRender
	CanBlend
	CanMultisample
	CanResolve
	CanStorageWrite
	CanStorageRead
	CanStorageReadWrite
)

func (c FormatCapabilities) String() string {
	return flagNames(c, "filterable", "renderable", "blendable", "multisampling", "resolve", "write-only",
		"read-only", "read-write")
}
