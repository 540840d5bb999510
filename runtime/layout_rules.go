package runtime

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

const allStages = gpu.StageVertex | gpu.StageFragment | gpu.StageCompute

func (d *Device) checkLayoutEntry(e *gpu.BindGroupLayoutEntry) error {
	switch {
	case e.Type == gpu.BindingUndefined:
		return errors.New("it has no Type")
	case e.Visibility&^allStages != 0:
		return fmt.Errorf("visibility %s has unknown bits", e.Visibility)
	case e.Visibility&gpu.StageVertex != 0 && accessOf(e) == driver.AccessStorageWrite:
		return errors.New("writable storage cannot be visible to the vertex stage")
	case e.Binding >= d.limits.MaxBindingsPerBindGroup:
		return fmt.Errorf("a binding must be below MaxBindingsPerBindGroup, %d: %w", d.limits.MaxBindingsPerBindGroup, ErrUnsupported)
	}
	err := cmp.Or(
		checkEnum("Type", e.Type, gpu.BindingExternalTexture),
		checkEnum("ViewDimension", e.ViewDimension, gpu.View3D),
		checkEnum("SampleType", e.SampleType, gpu.SampleUint),
		checkEnum("Access", e.Access, gpu.AccessReadWrite))
	if err != nil {
		return err
	}

	// applicable gets the fields that the type has. Any other must be zero.
	applicable := gpu.BindGroupLayoutEntry{Binding: e.Binding, Visibility: e.Visibility, Type: e.Type}
	switch {
	case e.Type.IsBuffer():
		applicable.HasDynamicOffset = e.HasDynamicOffset
		applicable.MinBindingSize = e.MinBindingSize
	case e.Type == gpu.BindingTexture:
		applicable.ViewDimension = e.ViewDimension
		applicable.SampleType = e.SampleType
		applicable.Multisampled = e.Multisampled
		if e.Multisampled && (e.ViewDimension != gpu.View2D || e.SampleType == gpu.SampleFloat) {
			return fmt.Errorf("a multisampled texture is 2d and not filterable, but this is %s and %s", e.ViewDimension, e.SampleType)
		}
	case e.Type == gpu.BindingStorageTexture:
		applicable.ViewDimension = e.ViewDimension
		applicable.Access = e.Access
		applicable.Format = e.Format
		if e.ViewDimension == gpu.ViewCube || e.ViewDimension == gpu.ViewCubeArray {
			return fmt.Errorf("a storage texture cannot be a %s", e.ViewDimension)
		}
		err = d.checkFormat(e.Format, storageCapabilities[e.Access])
	}
	if *e != applicable {
		return fmt.Errorf("it sets fields that do not apply to the type %s", e.Type)
	}
	return err
}

var storageCapabilities = [...]gpu.FormatCapabilities{
	gpu.AccessWriteOnly: gpu.CanStorageWrite,
	gpu.AccessReadOnly:  gpu.CanStorageRead,
	gpu.AccessReadWrite: gpu.CanStorageReadWrite,
}

// accessOf returns how a binding uses its resource, which is not at all for a sampler.
func accessOf(e *gpu.BindGroupLayoutEntry) driver.Access {
	switch e.Type {
	case gpu.BindingUniformBuffer:
		return driver.AccessUniform
	case gpu.BindingReadOnlyStorageBuffer:
		return driver.AccessStorageRead
	case gpu.BindingStorageBuffer:
		return driver.AccessStorageWrite
	case gpu.BindingTexture, gpu.BindingExternalTexture:
		return driver.AccessSampled
	case gpu.BindingStorageTexture:
		if e.Access == gpu.AccessReadOnly {
			return driver.AccessStorageRead
		}
		return driver.AccessStorageWrite
	default:
		return 0
	}
}

// bindingCounts is what entries count against the limits.
type bindingCounts struct {
	uniforms, storages, samplers, textures, storageTextures uint64
}

func (c *bindingCounts) add(t gpu.BindingType) {
	switch {
	case t == gpu.BindingUniformBuffer:
		c.uniforms++
	case t.IsBuffer():
		c.storages++
	case t.IsSampler():
		c.samplers++
	case t == gpu.BindingTexture:
		c.textures++
	case t == gpu.BindingStorageTexture:
		c.storageTextures++
	default: // an external texture, at the cost that WebGPU gives it
		c.textures += 4
		c.samplers++
		c.uniforms++
	}
}

// checkBindingCounts applies WebGPU's "binding slot limits".
func (d *Device) checkBindingCounts(entries []gpu.BindGroupLayoutEntry) error {
	l := &d.limits
	for _, stage := range [...]gpu.ShaderStage{gpu.StageVertex, gpu.StageFragment, gpu.StageCompute} {
		var c bindingCounts
		for _, e := range entries {
			if e.Visibility&stage != 0 {
				c.add(e.Type)
			}
		}
		err := cmp.Or(
			checkLimit("the number of uniform buffers", c.uniforms, "MaxUniformBuffersPerShaderStage", l.MaxUniformBuffersPerShaderStage),
			checkLimit("the number of storage buffers", c.storages, "MaxStorageBuffersPerShaderStage", l.MaxStorageBuffersPerShaderStage),
			checkLimit("the number of samplers", c.samplers, "MaxSamplersPerShaderStage", l.MaxSamplersPerShaderStage),
			checkLimit("the number of sampled textures", c.textures, "MaxSampledTexturesPerShaderStage", l.MaxSampledTexturesPerShaderStage),
			checkLimit("the number of storage textures", c.storageTextures, "MaxStorageTexturesPerShaderStage", l.MaxStorageTexturesPerShaderStage))
		if err != nil {
			return fmt.Errorf("%s stage: %w", stage, err)
		}
	}
	var dynamic bindingCounts
	for _, e := range entries {
		if e.HasDynamicOffset {
			dynamic.add(e.Type)
		}
	}
	return cmp.Or(
		checkLimit("the number of dynamic uniform buffers", dynamic.uniforms, "MaxDynamicUniformBuffersPerPipelineLayout", l.MaxDynamicUniformBuffersPerPipelineLayout),
		checkLimit("the number of dynamic storage buffers", dynamic.storages, "MaxDynamicStorageBuffersPerPipelineLayout", l.MaxDynamicStorageBuffersPerPipelineLayout))
}
