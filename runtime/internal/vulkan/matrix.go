//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"fmt"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

var matrixComponents = map[uint32]gpu.MatrixComponent{
	vk.ComponentTypeFloat32: gpu.MatrixF32, vk.ComponentTypeFloat16: gpu.MatrixF16,
	vk.ComponentTypeUint32: gpu.MatrixU32, vk.ComponentTypeSint32: gpu.MatrixI32,
	vk.ComponentTypeUint8: gpu.MatrixU8, vk.ComponentTypeSint8: gpu.MatrixI8,
}

func (a *adapter) MatrixShapes() []gpu.SubgroupMatrixShape { return a.matrixShapes }

// queryMatrixShapes returns the device's cooperative matrices that WGSL can name, if it
// has all that a shader with them needs. A device that cannot say has none.
func (c *capabilities) queryMatrixShapes(p vk.PhysicalDevice) []gpu.SubgroupMatrixShape {
	f := &c.features
	// With the memory model on, any shader's atomics need its device scope too.
	if f.matrix.CooperativeMatrix&f.memoryModel.VulkanMemoryModel&f.memoryModel.VulkanMemoryModelDeviceScope&
		f.subgroupControl.SubgroupSizeControl&f.subgroupControl.ComputeFullSubgroups == 0 {
		return nil
	}
	var chain vk.Chain
	var about vk.PhysicalDeviceCooperativeMatrixProperties
	vk.Link(&chain, &about, vk.STypePhysicalDeviceCooperativeMatrixProperties)
	p.Properties(chain)
	list, err := p.CooperativeMatrixProperties()
	if err != nil || !hasBits(about.CooperativeMatrixSupportedStages, vk.ShaderStageCompute) {
		return nil
	}
	var shapes []gpu.SubgroupMatrixShape
	for _, m := range list {
		shape := gpu.SubgroupMatrixShape{
			Component: matrixComponents[m.AType], Result: matrixComponents[m.ResultType], M: m.MSize, N: m.NSize, K: m.KSize,
		}
		inWGSL := m.Scope == vk.ScopeSubgroup && m.SaturatingAccumulation == 0 && m.AType == m.BType && m.CType == m.ResultType &&
			c.hasComponent(shape.Component) && c.hasComponent(shape.Result) && ir.Accumulates(shape.Component, shape.Result)
		if inWGSL && !slices.Contains(shapes, shape) {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

func (c *capabilities) hasComponent(component gpu.MatrixComponent) bool {
	switch component {
	case gpu.MatrixF16:
		return c.webFeatures().Has(gpu.FeatureShaderF16)
	case gpu.MatrixU8, gpu.MatrixI8:
		return c.features.float16.ShaderInt8 != 0
	default:
		return component != 0
	}
}

// fillSubgroups asks for whole subgroups if a stage has subgroup matrices. Unless the
// stage fixes their size, its workgroup must suit the largest that the driver may choose.
func (d *device) fillSubgroups(s *ir.Stage, info *vk.PipelineShaderStageCreateInfo) error {
	if types, _ := s.Tiles(); len(types) == 0 || s.SubgroupSize != 0 {
		return nil
	}
	if size := d.adapter.subgroupSizes.MaxSubgroupSize; s.Workgroup[0]%size != 0 {
		return fmt.Errorf("%w: subgroup matrices in a workgroup whose width, %d, is not a multiple of the largest subgroup size, %d",
			driver.ErrUnsupported, s.Workgroup[0], size)
	}
	info.Flags |= vk.PipelineShaderStageCreateRequireFullSubgroups
	return nil
}
