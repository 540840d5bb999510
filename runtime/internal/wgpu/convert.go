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
		gpu.Texture1D: native.Dimension1D, gpu.Texture2D: native.Dimension2D, gpu.Texture3D: native.Dimension3D,
	}
	aspects = [...]native.TextureAspect{
		gpu.AspectAll: native.AspectAll, gpu.AspectDepthOnly: native.AspectDepthOnly, gpu.AspectStencilOnly: native.AspectStencilOnly,
	}
	topologies = [...]native.PrimitiveTopology{
		gpu.PointList: native.TopologyPointList, gpu.LineList: native.TopologyLineList, gpu.LineStrip: native.TopologyLineStrip,
		gpu.TriangleList: native.TopologyTriangleList, gpu.TriangleStrip: native.TopologyTriangleStrip,
	}
	bufferBindings = map[gpu.BindingType]native.BufferBindingType{
		gpu.BindingUniformBuffer: native.BindingUniform, gpu.BindingStorageBuffer: native.BindingStorage,
		gpu.BindingReadOnlyStorageBuffer: native.BindingReadOnlyStorage,
	}
	samplerBindings = map[gpu.BindingType]native.SamplerBindingType{
		gpu.BindingFilteringSampler: native.SamplerFiltering, gpu.BindingNonFilteringSampler: native.SamplerNonFiltering,
		gpu.BindingComparisonSampler: native.SamplerComparison,
	}
	loadOps      = [...]native.LoadOp{gpu.LoadClear: native.LoadOpClear, gpu.LoadKeep: native.LoadOpLoad}
	presentModes = [...]native.PresentMode{
		gpu.PresentFIFO: native.PresentFifo, gpu.PresentMailbox: native.PresentMailbox, gpu.PresentImmediate: native.PresentImmediate,
	}
)

// from converts a member of an enumeration that webgpu.h has in the same order
// as package gpu, but starting at first instead of zero.
func from[N ~uint32, G ~uint8](first N, member G) N { return first + N(member) }

func formatOf(f gpu.TextureFormat) native.TextureFormat { return native.TextureFormatNamed(f.String()) }

func extentOf(size gpu.Extent3D) *native.Extent3D { return (*native.Extent3D)(&size) }
