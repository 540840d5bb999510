package gpu

// formats restates "Texture Format Capabilities" of the WebGPU specification.
// The numbers are channels, bytes per block and, for color, the render cost.
var formats = [...]formatRow{
	FormatUndefined: {name: "undefined"},

	FormatR8Unorm:        color("r8unorm", KindUnorm, 1, 1, 1, CanFilter|target).with(tier1, storage).with(tier2, CanStorageReadWrite),
	FormatR8Snorm:        color("r8snorm", KindSnorm, 1, 1, 1, CanFilter).with(tier1, target|storage),
	FormatR8Uint:         color("r8uint", KindUint, 1, 1, 1, CanRender|CanMultisample).with(tier1, storage).with(tier2, CanStorageReadWrite),
	FormatR8Sint:         color("r8sint", KindSint, 1, 1, 1, CanRender|CanMultisample).with(tier1, storage).with(tier2, CanStorageReadWrite),
	FormatRG8Unorm:       color("rg8unorm", KindUnorm, 2, 2, 2, CanFilter|target).with(tier1, storage),
	FormatRG8Snorm:       color("rg8snorm", KindSnorm, 2, 2, 2, CanFilter).with(tier1, target|storage),
	FormatRG8Uint:        color("rg8uint", KindUint, 2, 2, 2, CanRender|CanMultisample).with(tier1, storage),
	FormatRG8Sint:        color("rg8sint", KindSint, 2, 2, 2, CanRender|CanMultisample).with(tier1, storage),
	FormatRGBA8Unorm:     color("rgba8unorm", KindUnorm, 4, 4, 8, CanFilter|target|storage).with(tier2, CanStorageReadWrite),
	FormatRGBA8UnormSRGB: color("rgba8unorm-srgb", KindUnorm, 4, 4, 8, CanFilter|target).srgbOf(FormatRGBA8Unorm),
	FormatRGBA8Snorm:     color("rgba8snorm", KindSnorm, 4, 4, 8, CanFilter|storage).with(tier1, target),
	FormatRGBA8Uint:      color("rgba8uint", KindUint, 4, 4, 4, CanRender|CanMultisample|storage).with(tier2, CanStorageReadWrite),
	FormatRGBA8Sint:      color("rgba8sint", KindSint, 4, 4, 4, CanRender|CanMultisample|storage).with(tier2, CanStorageReadWrite),
	FormatBGRA8Unorm:     color("bgra8unorm", KindUnorm, 4, 4, 8, CanFilter|target).with(FeatureBGRA8UnormStorage, CanStorageWrite),
	FormatBGRA8UnormSRGB: color("bgra8unorm-srgb", KindUnorm, 4, 4, 8, CanFilter|target).srgbOf(FormatBGRA8Unorm),
	FormatR16Unorm:       color("r16unorm", KindUnorm, 1, 2, 2, CanRender|CanBlend|CanMultisample|storage).needs(tier1),
	FormatR16Snorm:       color("r16snorm", KindSnorm, 1, 2, 2, CanRender|CanBlend|CanMultisample|storage).needs(tier1),
	FormatR16Uint:        color("r16uint", KindUint, 1, 2, 2, CanRender|CanMultisample).with(tier1, storage).with(tier2, CanStorageReadWrite),
	FormatR16Sint:        color("r16sint", KindSint, 1, 2, 2, CanRender|CanMultisample).with(tier1, storage).with(tier2, CanStorageReadWrite),
	FormatR16Float:       color("r16float", KindFloat, 1, 2, 2, CanFilter|target).with(tier1, storage).with(tier2, CanStorageReadWrite),
	FormatRG16Unorm:      color("rg16unorm", KindUnorm, 2, 4, 4, CanRender|CanBlend|CanMultisample|storage).needs(tier1),
	FormatRG16Snorm:      color("rg16snorm", KindSnorm, 2, 4, 4, CanRender|CanBlend|CanMultisample|storage).needs(tier1),
	FormatRG16Uint:       color("rg16uint", KindUint, 2, 4, 4, CanRender|CanMultisample).with(tier1, storage),
	FormatRG16Sint:       color("rg16sint", KindSint, 2, 4, 4, CanRender|CanMultisample).with(tier1, storage),
	FormatRG16Float:      color("rg16float", KindFloat, 2, 4, 4, CanFilter|target).with(tier1, storage),
	FormatRGBA16Unorm:    color("rgba16unorm", KindUnorm, 4, 8, 8, CanRender|CanBlend|CanMultisample|storage).needs(tier1),
	FormatRGBA16Snorm:    color("rgba16snorm", KindSnorm, 4, 8, 8, CanRender|CanBlend|CanMultisample|storage).needs(tier1),
	FormatRGBA16Uint:     color("rgba16uint", KindUint, 4, 8, 8, CanRender|CanMultisample|storage).with(tier2, CanStorageReadWrite),
	FormatRGBA16Sint:     color("rgba16sint", KindSint, 4, 8, 8, CanRender|CanMultisample|storage).with(tier2, CanStorageReadWrite),
	FormatRGBA16Float:    color("rgba16float", KindFloat, 4, 8, 8, CanFilter|target|storage).with(tier2, CanStorageReadWrite),
	FormatR32Uint:        color("r32uint", KindUint, 1, 4, 4, CanRender|storage|CanStorageReadWrite),
	FormatR32Sint:        color("r32sint", KindSint, 1, 4, 4, CanRender|storage|CanStorageReadWrite),
	FormatR32Float:       color("r32float", KindFloat, 1, 4, 4, CanRender|CanMultisample|storage|CanStorageReadWrite).with(FeatureFloat32Filterable, CanFilter).with(FeatureFloat32Blendable, CanBlend),
	FormatRG32Uint:       color("rg32uint", KindUint, 2, 8, 8, CanRender|storage),
	FormatRG32Sint:       color("rg32sint", KindSint, 2, 8, 8, CanRender|storage),
	FormatRG32Float:      color("rg32float", KindFloat, 2, 8, 8, CanRender|storage).with(FeatureFloat32Filterable, CanFilter).with(FeatureFloat32Blendable, CanBlend),
	FormatRGBA32Uint:     color("rgba32uint", KindUint, 4, 16, 16, CanRender|storage).with(tier2, CanStorageReadWrite),
	FormatRGBA32Sint:     color("rgba32sint", KindSint, 4, 16, 16, CanRender|storage).with(tier2, CanStorageReadWrite),
	FormatRGBA32Float:    color("rgba32float", KindFloat, 4, 16, 16, CanRender|storage).with(FeatureFloat32Filterable, CanFilter).with(FeatureFloat32Blendable, CanBlend).with(tier2, CanStorageReadWrite),
	FormatRGB10A2Uint:    color("rgb10a2uint", KindUint, 4, 4, 8, CanRender|CanMultisample).packed().with(tier1, storage),
	FormatRGB10A2Unorm:   color("rgb10a2unorm", KindUnorm, 4, 4, 8, CanFilter|target).packed().with(tier1, storage),
	FormatRG11B10Ufloat:  color("rg11b10ufloat", KindFloat, 3, 4, 8, CanFilter).packed().with(FeatureRG11B10UfloatRenderable, target).with(tier1, storage),
	FormatRGB9E5Ufloat:   color("rgb9e5ufloat", KindFloat, 3, 4, 0, CanFilter),

	FormatStencil8:             depthStencil("stencil8", KindUint, 1, AspectStencilOnly),
	FormatDepth16Unorm:         depthStencil("depth16unorm", KindUnorm, 2, AspectDepthOnly),
	FormatDepth24Plus:          depthStencil("depth24plus", KindUnorm, 0, AspectDepthOnly),
	FormatDepth24PlusStencil8:  depthStencil("depth24plus-stencil8", KindUnorm, 0, AspectAll).depthOf(FormatDepth24Plus),
	FormatDepth32Float:         depthStencil("depth32float", KindFloat, 4, AspectDepthOnly),
	FormatDepth32FloatStencil8: depthStencil("depth32float-stencil8", KindFloat, 0, AspectAll).depthOf(FormatDepth32Float).needs(FeatureDepth32FloatStencil8),

	FormatBC1RGBAUnorm:     bc("bc1-rgba-unorm", KindUnorm, 4, 8),
	FormatBC1RGBAUnormSRGB: bc("bc1-rgba-unorm-srgb", KindUnorm, 4, 8).srgbOf(FormatBC1RGBAUnorm),
	FormatBC2RGBAUnorm:     bc("bc2-rgba-unorm", KindUnorm, 4, 16),
	FormatBC2RGBAUnormSRGB: bc("bc2-rgba-unorm-srgb", KindUnorm, 4, 16).srgbOf(FormatBC2RGBAUnorm),
	FormatBC3RGBAUnorm:     bc("bc3-rgba-unorm", KindUnorm, 4, 16),
	FormatBC3RGBAUnormSRGB: bc("bc3-rgba-unorm-srgb", KindUnorm, 4, 16).srgbOf(FormatBC3RGBAUnorm),
	FormatBC4RUnorm:        bc("bc4-r-unorm", KindUnorm, 1, 8),
	FormatBC4RSnorm:        bc("bc4-r-snorm", KindSnorm, 1, 8),
	FormatBC5RGUnorm:       bc("bc5-rg-unorm", KindUnorm, 2, 16),
	FormatBC5RGSnorm:       bc("bc5-rg-snorm", KindSnorm, 2, 16),
	FormatBC6HRGBUfloat:    bc("bc6h-rgb-ufloat", KindFloat, 3, 16),
	FormatBC6HRGBFloat:     bc("bc6h-rgb-float", KindFloat, 3, 16),
	FormatBC7RGBAUnorm:     bc("bc7-rgba-unorm", KindUnorm, 4, 16),
	FormatBC7RGBAUnormSRGB: bc("bc7-rgba-unorm-srgb", KindUnorm, 4, 16).srgbOf(FormatBC7RGBAUnorm),
}

const (
	target  = CanRender | CanBlend | CanMultisample | CanResolve
	storage = CanStorageWrite | CanStorageRead
	tier1   = FeatureTextureFormatsTier1
	tier2   = FeatureTextureFormatsTier2
)

type formatRow struct {
	FormatInfo
	name  string
	can   FormatCapabilities
	gated []gate
	plain TextureFormat // of an sRGB format its linear twin, and of a combined one its depth
}

// A gate is the capabilities that a feature adds to a format.
type gate struct {
	feature Features
	can     FormatCapabilities
}

func color(name string, kind ComponentKind, channels, size, cost uint32, can FormatCapabilities) formatRow {
	return formatRow{name: name, can: can, FormatInfo: FormatInfo{
		Kind: kind, Channels: channels, BlockSize: size, BlockWidth: 1, BlockHeight: 1,
		RenderCost: cost, RenderAlignment: min(cost, size/channels),
	}}
}

func depthStencil(name string, kind ComponentKind, size uint32, aspects TextureAspect) formatRow {
	r := color(name, kind, 1, size, 0, CanRender|CanMultisample)
	r.Depth = aspects != AspectStencilOnly
	r.Stencil = aspects != AspectDepthOnly
	return r
}

func bc(name string, kind ComponentKind, channels, size uint32) formatRow {
	r := color(name, kind, channels, size, 0, CanFilter)
	r.BlockWidth, r.BlockHeight = 4, 4
	return r.needs(FeatureTextureCompressionBC)
}

func (r formatRow) srgbOf(linear TextureFormat) formatRow {
	r.SRGB = true
	r.plain = linear
	return r
}

func (r formatRow) depthOf(depth TextureFormat) formatRow {
	r.plain = depth
	return r
}

// packed marks a format whose channels share one word.
func (r formatRow) packed() formatRow {
	r.RenderAlignment = r.BlockSize
	return r
}

func (r formatRow) needs(f Features) formatRow {
	r.Requires = f
	return r
}

//go:noinline // Inlined at each of its many calls, it would add kilobytes to a web page.
func (r formatRow) with(f Features, can FormatCapabilities) formatRow {
	r.gated = append(r.gated, gate{f, can})
	return r
}
