//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"github.com/glint/glint/gpu"
	native "github.com/glint/glint/internal/wgpunative"
)

// These tables hold the enumerations whose order differs between package gpu
// and webgpu.h. The flags, CompareFunction, ViewDimension, IndexFormat and
// BlendFactor have the same values in both.
var (
	dimensions = [...]native.TextureDimension{
		gpu.Texture1D: native.TextureDimension1D, gpu.Texture2D: native.TextureDimension2D, gpu.Texture3D: native.TextureDimension3D,
	}
	aspects = [...]native.TextureAspect{
		gpu.AspectAll: native.TextureAspectAll, gpu.AspectDepthOnly: native.TextureAspectDepthOnly, gpu.AspectStencilOnly: native.TextureAspectStencilOnly,
	}
	topologies = [...]native.PrimitiveTopology{
		gpu.PointList: native.PrimitiveTopologyPointList, gpu.LineList: native.PrimitiveTopologyLineList, gpu.LineStrip: native.PrimitiveTopologyLineStrip,
		gpu.TriangleList: native.PrimitiveTopologyTriangleList, gpu.TriangleStrip: native.PrimitiveTopologyTriangleStrip,
	}
	bufferBindings = map[gpu.BindingType]native.BufferBindingType{
		gpu.BindingUniformBuffer: native.BufferBindingTypeUniform, gpu.BindingStorageBuffer: native.BufferBindingTypeStorage,
		gpu.BindingReadOnlyStorageBuffer: native.BufferBindingTypeReadOnlyStorage,
	}
	samplerBindings = map[gpu.BindingType]native.SamplerBindingType{
		gpu.BindingFilteringSampler: native.SamplerBindingTypeFiltering, gpu.BindingNonFilteringSampler: native.SamplerBindingTypeNonFiltering,
		gpu.BindingComparisonSampler: native.SamplerBindingTypeComparison,
	}
	loadOps      = [...]native.LoadOp{gpu.LoadClear: native.LoadOpClear, gpu.LoadKeep: native.LoadOpLoad}
	presentModes = [...]native.PresentMode{
		gpu.PresentFIFO: native.PresentModeFifo, gpu.PresentMailbox: native.PresentModeMailbox, gpu.PresentImmediate: native.PresentModeImmediate,
	}
)

// from converts a member of an enumeration that webgpu.h has in the same order
// as package gpu, but starting at first instead of zero.
func from[N ~uint32, G ~uint8](first N, member G) N { return first + N(member) }

func formatOf(f gpu.TextureFormat) native.TextureFormat { return native.TextureFormatNamed(f.String()) }

func extentOf(size gpu.Extent3D) *native.Extent3D { return (*native.Extent3D)(&size) }
