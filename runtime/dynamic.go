package runtime

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/reflect"
)

// addDynamicOffsets gives one to each buffer that shaders only read, in the order
// of groups and bindings, until the device's limit for its kind is reached.
func (d *Device) addDynamicOffsets(layout reflect.Layout) {
	left := map[gpu.BindingType]uint32{
		gpu.BindingUniformBuffer:         d.limits.MaxDynamicUniformBuffersPerPipelineLayout,
		gpu.BindingReadOnlyStorageBuffer: d.limits.MaxDynamicStorageBuffersPerPipelineLayout,
	}
	for _, group := range layout.Groups {
		for i := range group {
			if entry := &group[i]; left[entry.Type] > 0 {
				entry.HasDynamicOffset = true
				left[entry.Type]--
			}
		}
	}
}
