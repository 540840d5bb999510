package runtime

import (
	"testing"

	"github.com/glint/glint/gpu"
)

func bindingsPerStage(l gpu.Limits) [5]uint32 {
	return [...]uint32{
		l.MaxSampledTexturesPerShaderStage, l.MaxSamplersPerShaderStage, l.MaxStorageTexturesPerShaderStage,
		l.MaxStorageBuffersPerShaderStage, l.MaxUniformBuffersPerShaderStage,
	}
}

func TestLimitsAgree(t *testing.T) {
	for _, a := range Adapters() {
		l := a.Limits
		var bindings uint32
		for _, n := range bindingsPerStage(l) {
			bindings += n
		}
		sides := []uint32{l.MaxComputeWorkgroupSizeX, l.MaxComputeWorkgroupSizeY, l.MaxComputeWorkgroupSizeZ}
		for guarantee, holds := range map[string]bool{
			"a group holds two stages' bindings": l.MaxBindingsPerBindGroup >= 2*bindings,
			"groups and vertex buffers fit":      l.MaxBindGroups+l.MaxVertexBuffers <= l.MaxBindGroupsPlusVertexBuffers,
			"a binding fits a buffer":            max(l.MaxUniformBufferBindingSize, l.MaxStorageBufferBindingSize) <= l.MaxBufferSize,
			"sizes are whole words":              (l.MaxStorageBufferBindingSize|uint64(l.MaxVertexBufferArrayStride|l.MaxImmediateSize))%4 == 0,
			"offsets suit every type":            min(l.MinUniformBufferOffsetAlignment, l.MinStorageBufferOffsetAlignment) >= 32,
			"each side fits a workgroup":         max(sides[0], sides[1], sides[2]) <= l.MaxComputeInvocationsPerWorkgroup,
			"the sides can fill a workgroup":     uint64(sides[0])*uint64(sides[1])*uint64(sides[2]) >= uint64(l.MaxComputeInvocationsPerWorkgroup),
		} {
			if !holds {
				t.Errorf("%s: want that %s, got %+v", a.Driver, guarantee, l)
			}
		}
	}
}

func TestBindingsAreSharedOut(t *testing.T) {
	l := gpu.DefaultLimits()
	if got := offered(l); got != l {
		t.Errorf("want the default limits unchanged, got %+v", got)
	}
	l.MaxSampledTexturesPerShaderStage, l.MaxStorageBuffersPerShaderStage = 1<<20, 1<<20
	if got, want := bindingsPerStage(offered(l)), [...]uint32{234, 16, 4, 234, 12}; got != want {
		t.Errorf("want %v bindings in a stage, got %v", want, got)
	}
}
