//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

const (
	// waitSlice is how long one wait in Vulkan lasts, between looks at the context.
	waitSlice = uint64(10 * time.Millisecond)

	// Past maxInFlight unfinished submissions, the next gives the GPU one waitSlice to
	// catch up, so that a caller who never waits does not pile up memory.
	maxInFlight = 64

	// Clears and writes are submitted without being asked once they touch maxPending
	// bytes, where each counts for at least minWeight. The GPU then works beside the
	// host, and what they hold can be freed.
	maxPending = 8 << 20
	minWeight  = 8 << 10
)

// queue is the part of a device that submits commands and sees them finish.
type queue struct {
	handle    *vk.Queue
	timeline  vk.Semaphore
	submitted driver.Serial
	completed atomic.Uint64         // a lower bound on the timeline's value
	lost      atomic.Pointer[error] // set once nothing more can be submitted

	// The open batch, which will be submission number submitted+1.
	cmd      *vk.Commands // where commands go now; nil if no batch is open
	batch    []*recording
	pending  uint64
	waitFor  []vk.Semaphore // swapchain images that were acquired
	waitMask []uint32

	idle    []*recording
	retired []retired // in the order of their serials

	// The arguments of vkQueueSubmit.
	info    vk.SubmitInfo
	values  vk.TimelineSemaphoreSubmitInfo
	buffers []vk.CommandBuffer
	signals [2]vk.Semaphore
	serials [2]uint64
}

// A retired object is freed when a submission is done.
type retired struct {
	after  driver.Serial
	object interface{ free() }
}

// A recording is a command buffer that returns to its device when it has run.
type recording struct {
	*vk.Commands
	queue *queue
}

func (r *recording) free() {
	if len(r.queue.idle) < maxInFlight && r.Reset() == nil {
		r.queue.idle = append(r.queue.idle, r)
	} else {
		r.Destroy()
	}
}

func (d *device) openQueue() (err error) {
	d.handle = d.vk.Queue(d.adapter.family)
	info := vk.SemaphoreCreateInfo{SType: vk.STypeSemaphoreCreateInfo}
	vk.Link(&info.Next, &vk.SemaphoreTypeCreateInfo{SemaphoreType: vk.SemaphoreTypeTimeline}, vk.STypeSemaphoreTypeCreateInfo)
	d.timeline, err = d.vk.CreateSemaphore(&info)
	return failure("create a semaphore", err)
}

// closeQueue drops the open batch, waits for the rest, and frees all that is retired.
func (d *device) closeQueue() {
	_ = d.handle.WaitIdle() // A lost device is idle too.
	d.submitted = d.latest()
	d.complete(uint64(d.submitted))
	for _, r := range d.batch {
		r.Destroy()
	}
	d.reclaim()
	for _, r := range d.idle {
		r.Destroy()
	}
	d.vk.DestroySemaphore(d.timeline)
}

// lose marks the device as lost, and returns the first reason.
func (d *device) lose(cause error) error {
	err := fmt.Errorf("vulkan: %w (%w)", driver.ErrDeviceLost, cause)
	d.lost.CompareAndSwap(nil, &err)
	return *d.lost.Load()
}

func (d *device) checkLost() error {
	if err := d.lost.Load(); err != nil {
		return *err
	}
	if d.switches.Faults.DeviceLost() {
		return d.lose(vk.ErrorDeviceLost)
	}
	return nil
}

// latest returns the serial after which all commands so far have run.
func (d *device) latest() driver.Serial {
	if d.cmd != nil {
		return d.submitted + 1
	}
	return d.submitted
}

// done reports, without waiting, whether a submission has finished.
func (d *device) done(s driver.Serial) bool {
	if uint64(s) <= d.completed.Load() {
		return true
	}
	if s > d.submitted {
		return false
	}
	return d.poll() == nil && uint64(s) <= d.completed.Load() // Wait reports an error.
}

// poll reads the timeline. A wait on a lost device may succeed, so this is also how a
// loss is noticed: as an error, or as the largest value, where a reset sets that.
func (d *device) poll() error {
	value, err := d.vk.SemaphoreValue(d.timeline)
	if errors.Is(err, vk.ErrorDeviceLost) || err == nil && value == math.MaxUint64 {
		return d.lose(vk.ErrorDeviceLost)
	}
	if err == nil {
		d.complete(value)
	}
	return failure("wait", err)
}

func (d *device) complete(value uint64) {
	for old := d.completed.Load(); old < value && !d.completed.CompareAndSwap(old, value); {
		old = d.completed.Load()
	}
}

// retire frees an object once the commands so far have run.
func (d *device) retire(object interface{ free() }) {
	d.retired = append(d.retired, retired{d.latest(), object})
	d.reclaim()
}

func (d *device) reclaim() {
	n := 0
	for ; n < len(d.retired) && d.done(d.retired[n].after); n++ {
		d.retired[n].object.free()
	}
	d.retired = slices.Delete(d.retired, 0, n)
}

// begin makes sure that a batch is open.
func (d *device) begin() error {
	if err := d.checkLost(); err != nil || d.cmd != nil {
		return err
	}
	d.reclaim()
	if uint64(d.submitted) == d.completed.Load() {
		d.epoch++ // All earlier work is done, and a submission makes its results visible.
	}
	return d.nextCommands()
}

// nextCommands adds a command buffer to the batch. Earlier ones stay open.
func (d *device) nextCommands() error {
	var r *recording
	if n := len(d.idle); n > 0 {
		r, d.idle = d.idle[n-1], d.idle[:n-1]
	} else {
		commands, err := d.vk.CreateCommands(d.adapter.family)
		if err != nil {
			return failure("create a command buffer", err)
		}
		r = &recording{commands, &d.queue}
	}
	if err := r.Begin(); err != nil {
		r.Destroy()
		return failure("begin a command buffer", err)
	}
	d.batch, d.cmd = append(d.batch, r), r.Commands
	return nil
}

// addPending accounts for a clear or a write that was just recorded.
func (d *device) addPending(size uint64) error {
	if d.pending += max(size, minWeight); d.pending < maxPending {
		return nil
	}
	return d.flush(0)
}

// flush submits the open batch, if there is one. It also signals a binary
// semaphore, unless that is 0. Failure loses the device, since later work relies
// on the batch's clears and layout changes.
func (d *device) flush(signal vk.Semaphore) error {
	if err := d.checkLost(); err != nil || d.cmd == nil {
		return err
	}
	// The host may then read or write any mapped memory that the batch touched.
	d.cmd.PipelineBarrier(vk.PipelineStageAllCommands, vk.AccessMemoryWrite, vk.PipelineStageHost, vk.AccessHostRead|vk.AccessHostWrite, nil)
	d.buffers = d.buffers[:0]
	for _, r := range d.batch {
		if err := r.End(); err != nil {
			return d.lose(err)
		}
		d.buffers = append(d.buffers, r.Buffer)
	}
	if d.submitted > maxInFlight && !d.done(d.submitted-maxInFlight) {
		_ = d.waitOnce(d.submitted - maxInFlight) // It only slows the caller down.
	}

	signals := uint32(1)
	if signal != 0 {
		signals++
	}
	d.signals, d.serials = [2]vk.Semaphore{d.timeline, signal}, [2]uint64{uint64(d.submitted + 1)}
	d.values = vk.TimelineSemaphoreSubmitInfo{SignalSemaphoreValueCount: signals, SignalSemaphoreValues: &d.serials[0]}
	d.info = vk.SubmitInfo{
		SType:              vk.STypeSubmitInfo,
		WaitSemaphoreCount: vk.Len(d.waitFor), WaitSemaphores: vk.First(d.waitFor), WaitDstStageMask: vk.First(d.waitMask),
		CommandBufferCount: vk.Len(d.buffers), CommandBuffers: vk.First(d.buffers),
		SignalSemaphoreCount: signals, SignalSemaphores: &d.signals[0],
	}
	vk.Link(&d.info.Next, &d.values, vk.STypeTimelineSemaphoreSubmitInfo)
	if err := d.handle.Submit(&d.info); err != nil {
		return d.lose(err)
	}
	d.submitted++
	for _, r := range d.batch {
		d.retired = append(d.retired, retired{d.submitted, r})
	}
	d.cmd, d.batch, d.pending, d.waitFor, d.waitMask = nil, d.batch[:0], 0, d.waitFor[:0], d.waitMask[:0]
	return nil
}

func (d *device) Submit(lists []*driver.CommandList, reads []driver.Read) (driver.Serial, error) {
	// Staging memory comes first, so that running out of it leaves the lists unrun.
	err := d.prepareReads(reads)
	if err == nil && len(lists) > 0 {
		err = d.replay(lists)
	}
	if err == nil {
		err = d.recordReads(reads)
	}
	if err == nil {
		err = d.flush(0)
	}
	if err != nil {
		cancelReads(reads)
		return 0, err
	}
	return d.submitted, nil
}

func (d *device) Wait(ctx context.Context, s driver.Serial) error {
	for {
		if err := d.checkLost(); err != nil || uint64(s) <= d.completed.Load() {
			return err
		}
		if err := d.waitOnce(s); !errors.Is(err, vk.Timeout) {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
}

func (d *device) Completed() driver.Serial {
	d.done(d.submitted)
	return driver.Serial(d.completed.Load())
}

func (d *device) ReservedBytes() uint64 { return 0 }

// waitOnce returns vk.Timeout if the submission takes longer than waitSlice.
func (d *device) waitOnce(s driver.Serial) error {
	switch err := d.vk.WaitSemaphore(d.timeline, uint64(s), waitSlice); {
	case err == nil:
		return d.poll()
	case errors.Is(err, vk.Timeout):
		return err
	case errors.Is(err, vk.ErrorDeviceLost):
		return d.lose(err)
	default:
		return failure("wait", err)
	}
}
