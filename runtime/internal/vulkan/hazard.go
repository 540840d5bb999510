//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

// hazards is the part of a queue that orders its commands.
//
// Within the queue, every barrier is global: it orders all that came before it against
// all that follows, and so ends an epoch. A command needs one only if it conflicts with a
// command of the current epoch. If it conflicts with another queue's, its batch waits for
// that queue's semaphore.
type hazards struct {
	epoch       uint64
	transitions []vk.ImageMemoryBarrier // to go with the next barrier

	peers   []*queue // the device's other queues
	needed  point    // what the commands so far must follow on those
	awaited point    // what the submissions so far have waited for
}

// A point is a place in a device's work: the number of a submission on each queue.
type point [maxQueues]uint64

// A resource is a buffer or a whole texture, as far as ordering goes.
type resource struct {
	readIn, writtenIn  [maxQueues]uint64 // epochs
	lastUse, lastWrite point
}

// A use is a command's access to a resource.
type use struct {
	*resource
	writes bool
}

func (r *resource) read() use  { return use{r, false} }
func (r *resource) write() use { return use{r, true} }

// after returns the work that the use must follow.
func (u use) after() *point {
	if u.writes {
		return &u.lastUse
	}
	return &u.lastWrite
}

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
func (q *queue) access(uses ...use) {
	if len(q.transitions) > 0 || q.conflicts(uses) {
		q.barrier()
	}
	q.mark(uses)
}

func (q *queue) conflicts(uses []use) bool {
	for _, u := range uses {
		if u.writtenIn[q.index] == q.epoch || u.writes && u.readIn[q.index] == q.epoch {
			return true
		}
	}
	return false
}

// mark notes the uses of a command that is about to be recorded.
func (q *queue) mark(uses []use) {
	for _, u := range uses {
		for _, peer := range q.peers {
			q.needed[peer.index] = max(q.needed[peer.index], u.after()[peer.index])
		}
		q.retain(u.resource)
		if u.writes {
			u.writtenIn[q.index] = q.epoch
			u.lastWrite[q.index] = q.submitted + 1
		} else {
			u.readIn[q.index] = q.epoch
		}
	}
}

// retain keeps a resource in use until the open batch has run, and orders nothing.
func (q *queue) retain(r *resource) { r.lastUse[q.index] = q.submitted + 1 }

// awaitPeers has the open batch wait for what it needs of the other queues.
func (q *queue) awaitPeers() {
	for _, peer := range q.peers {
		if number := q.needed[peer.index]; number > q.awaited[peer.index] {
			q.next.await(peer.semaphore, number)
		}
	}
	q.awaited = q.needed
}

func (q *queue) barrier() {
	q.cmd.PipelineBarrier(vk.PipelineStageAllCommands, vk.AccessMemoryWrite,
		vk.PipelineStageAllCommands, vk.AccessMemoryRead|vk.AccessMemoryWrite, q.transitions)
	q.transitions = q.transitions[:0]
	q.epoch++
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
func (q *queue) finishTransitions() {
	if len(q.transitions) > 0 {
		q.barrier()
	}
}
