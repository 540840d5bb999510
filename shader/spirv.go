package shader

import (
	"errors"
	"fmt"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
	"github.com/glint/glint/shader/internal/spirv"
)

// SPIRVOptions control [Stage.SPIRV]. The zero value is safe on any Vulkan 1.1
// device that has the features which the shader itself enables.
type SPIRVOptions struct {
	// DebugNames keeps the names of functions, variables and structures.
	DebugNames bool
	// DebugLines records the file and line that each instruction came from.
	DebugLines bool

	// NoBoundsChecks trusts every index and texel address to be in range. One that
	// is not may then read or write any memory.
	NoBoundsChecks bool
	// NoLoopGuards trusts every loop to end. A driver may assume as much, and drop
	// the bounds checks in one that does not.
	NoLoopGuards bool

	// Each of the rest says that the device has a Vulkan feature enabled, which then
	// does work that the shader would otherwise do.

	RobustBufferAccess2           bool // robustBufferAccess2
	RobustImageAccess             bool // robustImageAccess
	DemoteToHelperInvocation      bool // shaderDemoteToHelperInvocation
	UniformBufferStandardLayout   bool // uniformBufferStandardLayout
	ZeroInitializeWorkgroupMemory bool // shaderZeroInitializeWorkgroupMemory
	IntegerDotProduct             bool // shaderIntegerDotProduct
	Float32AtomicAdd              bool // shaderBufferFloat32AtomicAdd and shaderSharedFloat32AtomicAdd, with both …Float32Atomics
}

// SPIRV returns the stage as a SPIR-V 1.3 module for Vulkan, in little-endian
// words. The same stage and options always give the same bytes. It fails only for
// a shader that is past one of SPIR-V's limits, or that passes pointers to its
// functions in more than 16,384 different ways, each of which needs a copy.
//
// The entry point is named "main". A resource's @group is its descriptor set, and
// a texture_external is one sampled 2D image. Immediates are push constants from
// offset 0. Inputs and outputs of type f16 are carried as f32. Two things are left
// to the pipeline: turning y to point up, with a viewport of negative height, and
// clamping frag_depth to a viewport range that is narrower than 0 to 1.
func (s *Stage) SPIRV(o SPIRVOptions) ([]byte, error) {
	stage := (*ir.StageHandle)(s).Stage()
	if stage == nil {
		return nil, errors.New("shader: the stage did not come from Specialize")
	}
	module, err := spirv.Write(stage, spirv.Options{
		Names: o.DebugNames,
		Lines: o.DebugLines,
		Options: pass.Options{
			NoBoundsChecks:  o.NoBoundsChecks,
			NoLoopGuards:    o.NoLoopGuards,
			RobustBuffers:   o.RobustBufferAccess2,
			RobustImages:    o.RobustImageAccess,
			Demote:          o.DemoteToHelperInvocation,
			StandardLayout:  o.UniformBufferStandardLayout,
			ZeroedWorkgroup: o.ZeroInitializeWorkgroupMemory,
			PackedDot:       o.IntegerDotProduct,
			FloatAtomics:    o.Float32AtomicAdd,
		},
	})
	if err != nil {
		return nil, fmt.Errorf("shader: cannot write '%s' as SPIR-V: %w", stage.Function().Name, err)
	}
	return module, nil
}
