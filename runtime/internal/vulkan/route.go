//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

// This file chooses a device's queues, and the one for each transfer.

// The queues of a device. It has either the first, or all.
//
// A queue runs in order, so a transfer that waits for a kernel holds up those behind it.
// With one queue for transfers, the next upload of a stream would wait behind the download
// of a result that is still being computed, and nothing would overlap.
const (
	mainQueue    = iota // for the runtime's commands
	promptQueue         // for transfers that can start at once
	waitingQueue        // for transfers that must follow unfinished work
	maxQueues
)

// minOverlap is the size from which a transfer is always worth a submission of its own.
const minOverlap = 64 << 10

// minTimestampRange is how long a device's clock must run before it wraps to zero. WebGPU
// lets that happen, if it is rare. Intel's 36 bits last an hour.
const minTimestampRange = 10 * time.Minute

// A slot names one of a device's VkQueues.
type slot struct{ family, index uint32 }

// chooseQueues finds the main queue, and the best two others.
func (c *capabilities) chooseQueues(families []vk.QueueFamilyProperties) error {
	main := slices.IndexFunc(families, func(f vk.QueueFamilyProperties) bool {
		return hasBits(f.QueueFlags, vk.QueueGraphics|vk.QueueCompute)
	})
	if main < 0 {
		return fmt.Errorf("%s has no queue for both graphics and compute", c.name)
	}
	c.family = uint32(main)
	nanoseconds := math.Ldexp(float64(c.limits.TimestampPeriod), int(families[main].TimestampValidBits))
	c.timestamps = nanoseconds >= float64(minTimestampRange)

	var others []slot
	for family, f := range families {
		for index := range f.QueueCount {
			if s := (slot{uint32(family), index}); copyRank(f) > 0 && s != (slot{c.family, 0}) {
				others = append(others, s)
			}
		}
	}
	slices.SortStableFunc(others, func(a, b slot) int { return cmp.Compare(copyRank(families[b.family]), copyRank(families[a.family])) })
	c.spareQueues = others[:min(len(others), maxQueues-1)]
	c.sparesCopyImages = !slices.ContainsFunc(c.spareQueues, func(s slot) bool {
		return families[s.family].MinImageTransferGranularity != vk.Extent3D{Width: 1, Height: 1, Depth: 1}
	})
	return nil
}

// copyRank says how well a family's queues copy beside the main one; 0 is not at all.
func copyRank(f vk.QueueFamilyProperties) int {
	switch {
	case f.QueueFlags&vk.QueueGraphics != 0:
		return 1
	case f.QueueFlags&vk.QueueCompute != 0:
		return 2
	case f.QueueFlags&^(vk.QueueSparseBinding|vk.QueueProtected) == vk.QueueTransfer:
		return 3 // a copy engine, and not one that belongs to a video decoder
	}
	return 0
}

// slots returns the VkQueue of each of a device's queues. Two share one if they must.
// Where there is no spare at all, the main queue is alone unless transfers are forced.
func (c *capabilities) slots(transfers, forced bool) []slot {
	main := slot{c.family, 0}
	switch spare := c.spareQueues; {
	case len(spare) > 0 && (transfers || forced):
		return []slot{main, spare[0], spare[len(spare)-1]}
	case forced:
		return []slot{main, main, main}
	}
	return []slot{main}
}

// queueInfos asks for the slots, with one entry for each family.
func queueInfos(slots []slot) []vk.DeviceQueueCreateInfo {
	var infos []vk.DeviceQueueCreateInfo
	priorities := slices.Repeat([]float32{1}, maxQueues)
	for _, s := range slots {
		i := slices.IndexFunc(infos, func(info vk.DeviceQueueCreateInfo) bool { return info.QueueFamilyIndex == s.family })
		if i < 0 {
			i = len(infos)
			infos = append(infos, vk.DeviceQueueCreateInfo{
				SType: vk.STypeDeviceQueueCreateInfo, QueueFamilyIndex: s.family, QueuePriorities: &priorities[0],
			})
		}
		infos[i].QueueCount = max(infos[i].QueueCount, s.index+1)
	}
	return infos
}

// openQueues makes a queue for each slot. If it fails, those that it made are in d.queues.
func (d *device) openQueues(slots []slot) error {
	for i, s := range slots {
		q := &queue{index: i, family: s.family, hazards: hazards{epoch: 1}}
		if first := slices.Index(slots, s); first < i {
			q.port = d.queues[first].port
		} else {
			q.port = &port{handle: d.vk.Queue(s.family, s.index), health: &d.health}
		}
		if err := q.open(d.vk, &d.health); err != nil {
			return err
		}
		for _, peer := range d.queues {
			peer.peers = append(peer.peers, q)
			q.peers = append(q.peers, peer)
		}
		d.queues = append(d.queues, q)
		if !slices.Contains(d.families, s.family) {
			d.families = append(d.families, s.family)
		}
	}
	d.main = d.queues[mainQueue]
	return nil
}

// route returns the queue for a transfer that makes a use of a buffer.
func (d *device) route(u use, size uint64) (*queue, error) {
	q := d.queueAfter(u.after(), size)
	if q != d.main && u.after()[mainQueue] > d.main.submitted {
		return q, d.main.flush() // A queue may wait only for what has been submitted.
	}
	return q, nil
}

// routeImage returns the queue for a copy from a texture to a buffer. It is one of the
// runtime's commands, so the main queue's batch cannot be submitted first.
func (d *device) routeImage(t *texture, b *buffer) *queue {
	var after point
	for i := range after {
		after[i] = max(t.lastUse[i], b.lastUse[i])
	}
	if !t.leavesMain || !b.forReading || after[mainQueue] > d.main.submitted {
		return d.main
	}
	return d.queueAfter(&after, b.size)
}

// queueAfter chooses the queue for a transfer that must follow the work up to a point.
func (d *device) queueAfter(after *point, size uint64) *queue {
	switch {
	case len(d.queues) == 1, size < d.minOverlap && !d.behindOtherWork(after):
		return d.main
	case d.main.done(after[mainQueue]) && d.queues[waitingQueue].done(after[waitingQueue]):
		return d.queues[promptQueue]
	}
	return d.queues[waitingQueue]
}

// mayLeaveMain reports whether a texture can be read on the other queues. Only
// a queue that draws is sure to copy depth and stencil.
func (d *device) mayLeaveMain(desc *driver.TextureDescriptor) bool {
	return len(d.queues) > 1 && d.adapter.sparesCopyImages &&
		desc.Usage&gpu.TextureCopySrc != 0 && desc.SampleCount == 1 && !isDepthOrStencil(desc.Format)
}

// sharing returns the sharing mode and the families of a resource that all queues use.
// If it were exclusive, each change of family would need a barrier on both of them.
func (d *device) sharing() (mode, count uint32, families *uint32) {
	if len(d.families) == 1 {
		return 0, 0, nil
	}
	return vk.SharingModeConcurrent, vk.Len(d.families), vk.First(d.families)
}

// behindOtherWork reports whether a command on the main queue would now wait for more than
// the work that it must follow.
func (d *device) behindOtherWork(after *point) bool {
	return after[mainQueue] < d.main.submitted && d.main.busy()
}
