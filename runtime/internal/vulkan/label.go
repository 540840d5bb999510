//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

var (
	_ driver.Labeler      = (*device)(nil)
	_ driver.DebugEncoder = (*encoder)(nil)
)

// ToolListens asks Vulkan for a tool that shows labels, as RenderDoc and the validation
// layer do. The extension for labels says nothing of that, since the loader always has it.
func (d *device) ToolListens() bool {
	a := d.adapter
	switch {
	case !a.takesLabels:
		return false
	case d.switches.Labels:
		return true
	}
	listsTools := a.version >= version13 || a.extensions["VK_EXT_tooling_info"]
	return listsTools && a.physical.ToolPurposes()&vk.ToolPurposeDebugMarkers != 0
}

func (d *device) SetLabel(o driver.Object, label string) {
	name := func(objectType uint32, handle uint64) {
		if handle != 0 { // A view that is only for copies has none.
			d.vk.SetObjectName(objectType, handle, label)
		}
	}
	switch o := o.(type) {
	case *buffer:
		name(vk.ObjectTypeBuffer, uint64(o.handle))
	case *texture:
		name(vk.ObjectTypeImage, uint64(o.handle))
	case *view:
		name(vk.ObjectTypeImageView, uint64(o.handle))
	case *sampler: // Equal samplers are one object, which gets the last label.
		name(vk.ObjectTypeSampler, uint64(o.handle))
	case *querySet:
		name(vk.ObjectTypeQueryPool, uint64(o.handle))
	case *bindGroup:
		name(vk.ObjectTypeDescriptorSet, uint64(o.handle))
	case *pipeline:
		name(vk.ObjectTypePipeline, uint64(o.handle))
	}
}

func (e *encoder) PushDebugGroup(label string)    { e.cmd.BeginLabel(label) }
func (e *encoder) PopDebugGroup()                 { e.cmd.EndLabel() }
func (e *encoder) InsertDebugMarker(label string) { e.cmd.InsertLabel(label) }
