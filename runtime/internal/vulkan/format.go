//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
)

// textureFormats lists the Vulkan formats that can stand for each format, best first.
var textureFormats = [...][]uint32{
	gpu.FormatR8Unorm:              {vk.FormatR8Unorm},
	gpu.FormatR8Snorm:              {vk.FormatR8Snorm},
	gpu.FormatR8Uint:               {vk.FormatR8Uint},
	gpu.FormatR8Sint:               {vk.FormatR8Sint},
	gpu.FormatRG8Unorm:             {vk.FormatR8G8Unorm},
	gpu.FormatRG8Snorm:             {vk.FormatR8G8Snorm},
	gpu.FormatRG8Uint:              {vk.FormatR8G8Uint},
	gpu.FormatRG8Sint:              {vk.FormatR8G8Sint},
	gpu.FormatRGBA8Unorm:           {vk.FormatR8G8B8A8Unorm},
	gpu.FormatRGBA8UnormSRGB:       {vk.FormatR8G8B8A8Srgb},
	gpu.FormatRGBA8Snorm:           {vk.FormatR8G8B8A8Snorm},
	gpu.FormatRGBA8Uint:            {vk.FormatR8G8B8A8Uint},
	gpu.FormatRGBA8Sint:            {vk.FormatR8G8B8A8Sint},
	gpu.FormatBGRA8Unorm:           {vk.FormatB8G8R8A8Unorm},
	gpu.FormatBGRA8UnormSRGB:       {vk.FormatB8G8R8A8Srgb},
	gpu.FormatR16Unorm:             {vk.FormatR16Unorm},
	gpu.FormatR16Snorm:             {vk.FormatR16Snorm},
	gpu.FormatR16Uint:              {vk.FormatR16Uint},
	gpu.FormatR16Sint:              {vk.FormatR16Sint},
	gpu.FormatR16Float:             {vk.FormatR16Sfloat},
	gpu.FormatRG16Unorm:            {vk.FormatR16G16Unorm},
	gpu.FormatRG16Snorm:            {vk.FormatR16G16Snorm},
	gpu.FormatRG16Uint:             {vk.FormatR16G16Uint},
	gpu.FormatRG16Sint:             {vk.FormatR16G16Sint},
	gpu.FormatRG16Float:            {vk.FormatR16G16Sfloat},
	gpu.FormatRGBA16Unorm:          {vk.FormatR16G16B16A16Unorm},
	gpu.FormatRGBA16Snorm:          {vk.FormatR16G16B16A16Snorm},
	gpu.FormatRGBA16Uint:           {vk.FormatR16G16B16A16Uint},
	gpu.FormatRGBA16Sint:           {vk.FormatR16G16B16A16Sint},
	gpu.FormatRGBA16Float:          {vk.FormatR16G16B16A16Sfloat},
	gpu.FormatR32Uint:              {vk.FormatR32Uint},
	gpu.FormatR32Sint:              {vk.FormatR32Sint},
	gpu.FormatR32Float:             {vk.FormatR32Sfloat},
	gpu.FormatRG32Uint:             {vk.FormatR32G32Uint},
	gpu.FormatRG32Sint:             {vk.FormatR32G32Sint},
	gpu.FormatRG32Float:            {vk.FormatR32G32Sfloat},
	gpu.FormatRGBA32Uint:           {vk.FormatR32G32B32A32Uint},
	gpu.FormatRGBA32Sint:           {vk.FormatR32G32B32A32Sint},
	gpu.FormatRGBA32Float:          {vk.FormatR32G32B32A32Sfloat},
	gpu.FormatRGB10A2Uint:          {vk.FormatA2B10G10R10UintPack32},
	gpu.FormatRGB10A2Unorm:         {vk.FormatA2B10G10R10UnormPack32},
	gpu.FormatRG11B10Ufloat:        {vk.FormatB10G11R11UfloatPack32},
	gpu.FormatRGB9E5Ufloat:         {vk.FormatE5B9G9R9UfloatPack32},
	gpu.FormatStencil8:             {vk.FormatS8Uint, vk.FormatD24UnormS8Uint, vk.FormatD32SfloatS8Uint},
	gpu.FormatDepth16Unorm:         {vk.FormatD16Unorm},
	gpu.FormatDepth24Plus:          {vk.FormatD32Sfloat, vk.FormatX8D24UnormPack32},
	gpu.FormatDepth24PlusStencil8:  {vk.FormatD24UnormS8Uint, vk.FormatD32SfloatS8Uint},
	gpu.FormatDepth32Float:         {vk.FormatD32Sfloat},
	gpu.FormatDepth32FloatStencil8: {vk.FormatD32SfloatS8Uint},
	gpu.FormatBC1RGBAUnorm:         {vk.FormatBC1RGBAUnormBlock},
	gpu.FormatBC1RGBAUnormSRGB:     {vk.FormatBC1RGBASrgbBlock},
	gpu.FormatBC2RGBAUnorm:         {vk.FormatBC2UnormBlock},
	gpu.FormatBC2RGBAUnormSRGB:     {vk.FormatBC2SrgbBlock},
	gpu.FormatBC3RGBAUnorm:         {vk.FormatBC3UnormBlock},
	gpu.FormatBC3RGBAUnormSRGB:     {vk.FormatBC3SrgbBlock},
	gpu.FormatBC4RUnorm:            {vk.FormatBC4UnormBlock},
	gpu.FormatBC4RSnorm:            {vk.FormatBC4SnormBlock},
	gpu.FormatBC5RGUnorm:           {vk.FormatBC5UnormBlock},
	gpu.FormatBC5RGSnorm:           {vk.FormatBC5SnormBlock},
	gpu.FormatBC6HRGBUfloat:        {vk.FormatBC6HUfloatBlock},
	gpu.FormatBC6HRGBFloat:         {vk.FormatBC6HSfloatBlock},
	gpu.FormatBC7RGBAUnorm:         {vk.FormatBC7UnormBlock},
	gpu.FormatBC7RGBAUnormSRGB:     {vk.FormatBC7SrgbBlock},
}

var vertexFormats = [...]uint32{
	gpu.VertexUint8:        vk.FormatR8Uint,
	gpu.VertexUint8x2:      vk.FormatR8G8Uint,
	gpu.VertexUint8x4:      vk.FormatR8G8B8A8Uint,
	gpu.VertexSint8:        vk.FormatR8Sint,
	gpu.VertexSint8x2:      vk.FormatR8G8Sint,
	gpu.VertexSint8x4:      vk.FormatR8G8B8A8Sint,
	gpu.VertexUnorm8:       vk.FormatR8Unorm,
	gpu.VertexUnorm8x2:     vk.FormatR8G8Unorm,
	gpu.VertexUnorm8x4:     vk.FormatR8G8B8A8Unorm,
	gpu.VertexSnorm8:       vk.FormatR8Snorm,
	gpu.VertexSnorm8x2:     vk.FormatR8G8Snorm,
	gpu.VertexSnorm8x4:     vk.FormatR8G8B8A8Snorm,
	gpu.VertexUint16:       vk.FormatR16Uint,
	gpu.VertexUint16x2:     vk.FormatR16G16Uint,
	gpu.VertexUint16x4:     vk.FormatR16G16B16A16Uint,
	gpu.VertexSint16:       vk.FormatR16Sint,
	gpu.VertexSint16x2:     vk.FormatR16G16Sint,
	gpu.VertexSint16x4:     vk.FormatR16G16B16A16Sint,
	gpu.VertexUnorm16:      vk.FormatR16Unorm,
	gpu.VertexUnorm16x2:    vk.FormatR16G16Unorm,
	gpu.VertexUnorm16x4:    vk.FormatR16G16B16A16Unorm,
	gpu.VertexSnorm16:      vk.FormatR16Snorm,
	gpu.VertexSnorm16x2:    vk.FormatR16G16Snorm,
	gpu.VertexSnorm16x4:    vk.FormatR16G16B16A16Snorm,
	gpu.VertexFloat16:      vk.FormatR16Sfloat,
	gpu.VertexFloat16x2:    vk.FormatR16G16Sfloat,
	gpu.VertexFloat16x4:    vk.FormatR16G16B16A16Sfloat,
	gpu.VertexFloat32:      vk.FormatR32Sfloat,
	gpu.VertexFloat32x2:    vk.FormatR32G32Sfloat,
	gpu.VertexFloat32x3:    vk.FormatR32G32B32Sfloat,
	gpu.VertexFloat32x4:    vk.FormatR32G32B32A32Sfloat,
	gpu.VertexUint32:       vk.FormatR32Uint,
	gpu.VertexUint32x2:     vk.FormatR32G32Uint,
	gpu.VertexUint32x3:     vk.FormatR32G32B32Uint,
	gpu.VertexUint32x4:     vk.FormatR32G32B32A32Uint,
	gpu.VertexSint32:       vk.FormatR32Sint,
	gpu.VertexSint32x2:     vk.FormatR32G32Sint,
	gpu.VertexSint32x3:     vk.FormatR32G32B32Sint,
	gpu.VertexSint32x4:     vk.FormatR32G32B32A32Sint,
	gpu.VertexUnorm1010102: vk.FormatA2B10G10R10UnormPack32,
	gpu.VertexUnorm8x4BGRA: vk.FormatB8G8R8A8Unorm,
}

// A formatTable holds the Vulkan format that one device uses for each texture
// format, and what it can do with it.
type formatTable [len(textureFormats)]struct{ format, features uint32 }

func newFormatTable(features func(format uint32) uint32) (table formatTable) {
	const depthStencil = vk.FormatFeatureDepthStencilAttachment | vk.FormatFeatureSampledImage
	for f, candidates := range textureFormats {
		for _, candidate := range candidates {
			table[f].format = candidate
			table[f].features = features(candidate)
			// Only depth and stencil formats have more than one candidate.
			if hasBits(table[f].features, depthStencil) {
				break
			}
		}
	}
	return table
}

// supports reports whether the formats can do all that a feature adds to others.
func (t *formatTable) supports(others, feature gpu.Features) bool {
	for i := range t {
		f := gpu.TextureFormat(i)
		can := f.Capabilities(others | feature)
		if can != f.Capabilities(others) && !hasBits(t[i].features, neededFeatures(f, can)) {
			return false
		}
	}
	return true
}

var formatFeatures = map[gpu.FormatCapabilities]uint32{
	gpu.CanFilter:       vk.FormatFeatureSampledImageFilterLinear,
	gpu.CanRender:       vk.FormatFeatureColorAttachment,
	gpu.CanBlend:        vk.FormatFeatureColorAttachmentBlend,
	gpu.CanStorageWrite: vk.FormatFeatureStorageImage,
}

func neededFeatures(f gpu.TextureFormat, can gpu.FormatCapabilities) uint32 {
	if isDepthOrStencil(f) {
		return vk.FormatFeatureSampledImage | vk.FormatFeatureDepthStencilAttachment
	}
	return vk.FormatFeatureSampledImage | translateBits(can, formatFeatures)
}

func isDepthOrStencil(f gpu.TextureFormat) bool {
	info := f.Info()
	return info.Depth || info.Stencil
}

// aspectsOf returns the aspects of a format that a view or a copy selects.
func aspectsOf(f gpu.TextureFormat, aspect gpu.TextureAspect) uint32 {
	switch info := f.Aspect(aspect).Info(); {
	case info.Depth && info.Stencil:
		return vk.ImageAspectDepth | vk.ImageAspectStencil
	case info.Depth:
		return vk.ImageAspectDepth
	case info.Stencil:
		return vk.ImageAspectStencil
	}
	return vk.ImageAspectColor
}

// aspects returns all aspects of the format's images: stencil8 may come with a depth.
func (t *formatTable) aspects(f gpu.TextureFormat) uint32 {
	if f == gpu.FormatStencil8 && t[f].format != vk.FormatS8Uint {
		return vk.ImageAspectDepth | vk.ImageAspectStencil
	}
	return aspectsOf(f, gpu.AspectAll)
}
