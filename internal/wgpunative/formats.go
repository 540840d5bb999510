//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

import "slices"

// TextureFormat is WGPUTextureFormat. Zero is undefined.
type TextureFormat uint32

// TextureFormatNamed returns the format that WebGPU calls name, or zero if
// wgpu-native lacks it.
func TextureFormatNamed(name string) TextureFormat {
	if i := slices.Index(nativeFormats, name); i >= 0 {
		return TextureFormat(native + 1 + i)
	}
	return TextureFormat(1 + slices.Index(textureFormats, name))
}

// VertexFormat is WGPUVertexFormat.
type VertexFormat uint32

// VertexFormatNamed returns the format that WebGPU calls name, or zero if
// wgpu-native lacks it.
func VertexFormatNamed(name string) VertexFormat {
	return VertexFormat(1 + slices.Index(vertexFormats, name))
}

// The lists below are in the order of the headers' enumerations.

var textureFormats = []string{
	"r8unorm", "r8snorm", "r8uint", "r8sint", "r16uint", "r16sint", "r16float",
	"rg8unorm", "rg8snorm", "rg8uint", "rg8sint", "r32float", "r32uint", "r32sint",
	"rg16uint", "rg16sint", "rg16float", "rgba8unorm", "rgba8unorm-srgb", "rgba8snorm",
	"rgba8uint", "rgba8sint", "bgra8unorm", "bgra8unorm-srgb", "rgb10a2uint",
	"rgb10a2unorm", "rg11b10ufloat", "rgb9e5ufloat", "rg32float", "rg32uint",
	"rg32sint", "rgba16uint", "rgba16sint", "rgba16float", "rgba32float", "rgba32uint",
	"rgba32sint", "stencil8", "depth16unorm", "depth24plus", "depth24plus-stencil8",
	"depth32float", "depth32float-stencil8", "bc1-rgba-unorm", "bc1-rgba-unorm-srgb",
	"bc2-rgba-unorm", "bc2-rgba-unorm-srgb", "bc3-rgba-unorm", "bc3-rgba-unorm-srgb",
	"bc4-r-unorm", "bc4-r-snorm", "bc5-rg-unorm", "bc5-rg-snorm", "bc6h-rgb-ufloat",
	"bc6h-rgb-float", "bc7-rgba-unorm", "bc7-rgba-unorm-srgb", "etc2-rgb8unorm",
	"etc2-rgb8unorm-srgb", "etc2-rgb8a1unorm", "etc2-rgb8a1unorm-srgb", "etc2-rgba8unorm",
	"etc2-rgba8unorm-srgb", "eac-r11unorm", "eac-r11snorm", "eac-rg11unorm",
	"eac-rg11snorm", "astc-4x4-unorm", "astc-4x4-unorm-srgb", "astc-5x4-unorm",
	"astc-5x4-unorm-srgb", "astc-5x5-unorm", "astc-5x5-unorm-srgb", "astc-6x5-unorm",
	"astc-6x5-unorm-srgb", "astc-6x6-unorm", "astc-6x6-unorm-srgb", "astc-8x5-unorm",
	"astc-8x5-unorm-srgb", "astc-8x6-unorm", "astc-8x6-unorm-srgb", "astc-8x8-unorm",
	"astc-8x8-unorm-srgb", "astc-10x5-unorm", "astc-10x5-unorm-srgb", "astc-10x6-unorm",
	"astc-10x6-unorm-srgb", "astc-10x8-unorm", "astc-10x8-unorm-srgb", "astc-10x10-unorm",
	"astc-10x10-unorm-srgb", "astc-12x10-unorm", "astc-12x10-unorm-srgb", "astc-12x12-unorm",
	"astc-12x12-unorm-srgb",
}

var nativeFormats = []string{"r16unorm", "r16snorm", "rg16unorm", "rg16snorm", "rgba16unorm", "rgba16snorm"}

var vertexFormats = []string{
	"uint8", "uint8x2", "uint8x4", "sint8", "sint8x2", "sint8x4", "unorm8", "unorm8x2",
	"unorm8x4", "snorm8", "snorm8x2", "snorm8x4", "uint16", "uint16x2", "uint16x4",
	"sint16", "sint16x2", "sint16x4", "unorm16", "unorm16x2", "unorm16x4", "snorm16",
	"snorm16x2", "snorm16x4", "float16", "float16x2", "float16x4", "float32",
	"float32x2", "float32x3", "float32x4", "uint32", "uint32x2", "uint32x3",
	"uint32x4", "sint32", "sint32x2", "sint32x3", "sint32x4", "unorm10-10-10-2",
	"unorm8x4-bgra",
}
