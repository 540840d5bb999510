//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

// hazards is the part of a device that places barriers. Every barrier is global:
// it orders all that came before it against all that follows, and so ends an epoch.
// A command needs one only if it conflicts with a command of the current epoch.
type hazards struct {
	epoch       uint64
	transitions []vk.ImageMemoryBarrier // to go with the next barrier
}

// A resource is a buffer or a whole texture, as far as ordering goes.
type resource struct {
	readIn, writtenIn uint64 // epochs
	lastUse           driver.Serial
}

// A use is a command's access to a resource.
type use struct {
	*resource
	writes bool
}

func (r *resource) read() use  { return use{r, false} }
func (r *resource) write() use { return use{r, true} }

// appendUses translates the runtime's uses.
func appendUses(list []use, uses []driver.Use) []use {
	for _, u := range uses {
		writes := u.Access&driver.AccessStorageWrite != 0
		if u.Buffer != nil {
			list = append(list, use{&u.Buffer.(*buffer).resource, writes})
		} else {
			list = append(list, use{&u.View.(*view).texture.resource, writes})
		}
	}
	return list
}

// access readies the open batch for one command, with a barrier if it needs one.
func (d *device) access(uses ...use) {
	if len(d.transitions) > 0 || d.conflicts(uses) {
		d.barrier()
	}
	d.mark(uses)
}

func (h *hazards) conflicts(uses []use) bool {
	for _, u := range uses {
		if u.writtenIn == h.epoch || u.writes && u.readIn == h.epoch {
			return true
		}
	}
	return false
}

func (d *device) mark(uses []use) {
	for _, u := range uses {
		u.lastUse = d.submitted + 1
		if u.writes {
			u.writtenIn = d.epoch
		} else {
			u.readIn = d.epoch
		}
	}
}

func (d *device) barrier() {
	d.cmd.PipelineBarrier(vk.PipelineStageAllCommands, vk.AccessMemoryWrite,
		vk.PipelineStageAllCommands, vk.AccessMemoryRead|vk.AccessMemoryWrite, d.transitions)
	d.transitions = d.transitions[:0]
	d.epoch++
}

// transition changes the layout of part of a texture at the next barrier.
func (h *hazards) transition(t *texture, part vk.ImageSubresourceRange, from, to uint32) {
	if from == to {
		return
	}
	part.AspectMask = t.aspects // Depth and stencil change together.
	h.transitions = append(h.transitions, vk.ImageMemoryBarrier{
		SType: vk.STypeImageMemoryBarrier, Image: t.handle, SubresourceRange: part, OldLayout: from, NewLayout: to,
		SrcAccessMask: vk.AccessMemoryWrite, DstAccessMask: vk.AccessMemoryRead | vk.AccessMemoryWrite,
		SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
	})
}

// finishTransitions records the layout changes that no command will.
func (d *device) finishTransitions() {
	if len(d.transitions) > 0 {
		d.barrier()
	}
}
