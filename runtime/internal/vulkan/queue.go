//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"slices"

	"github.com/glint/glint/internal/vk"
)

const (
	// maxIdleRecordings is how many command buffers a queue keeps for reuse.
	maxIdleRecordings = 64

	// Clears and writes are submitted without being asked once they touch pieceSize
	// bytes, where each counts for at least minWeight. The GPU then works beside the
	// host, and what they hold can be freed.
	minWeight = pieceSize / 1024
)

// A queue gathers commands into batches, submits them in order, and sees them finish.
// It numbers its submissions from 1.
type queue struct {
	index  int // among the device's queues, and so in a point
	family uint32
	port   *port
	timeline
	hazards
	submitted uint64

	// The open batch, which will be submission number submitted+1.
	cmd     *vk.Commands // where commands go now; nil if no batch is open
	batch   []*vk.Commands
	next    submission
	pending uint64 // the weight of its clears and writes

	running []recording // oldest first
	idle    []*vk.Commands
}

// A recording is a command buffer that has been submitted.
type recording struct {
	*vk.Commands
	number uint64 // of its submission
}

// latest returns the number of the submission after which all commands so far have run.
func (q *queue) latest() uint64 {
	if q.cmd != nil {
		return q.submitted + 1
	}
	return q.submitted
}

// done reports, without waiting, whether a submission has finished.
func (q *queue) done(number uint64) bool { return number <= q.submitted && q.reached(number) }

// busy reports whether the GPU still has work from this queue.
func (q *queue) busy() bool { return !q.reached(q.submitted) }

// begin makes sure that a batch is open.
func (q *queue) begin() error {
	if err := q.health.check(); err != nil || q.cmd != nil {
		return err
	}
	if !q.busy() {
		q.epoch++ // All earlier work is done, and a submission makes its results visible.
	}
	q.recycle()
	return q.nextCommands()
}

// recycle takes back the command buffers that are known to have run.
func (q *queue) recycle() {
	n := 0
	for ; n < len(q.running) && q.passed(q.running[n].number); n++ {
		commands := q.running[n].Commands
		if len(q.idle) < maxIdleRecordings && commands.Reset() == nil {
			q.idle = append(q.idle, commands)
		} else {
			commands.Destroy()
		}
	}
	q.running = slices.Delete(q.running, 0, n)
}

// nextCommands adds a command buffer to the batch. Earlier ones stay open.
func (q *queue) nextCommands() error {
	if len(q.idle) == 0 {
		commands, err := q.vk.CreateCommands(q.family)
		if err != nil {
			return failure("create a command buffer", err)
		}
		q.idle = append(q.idle, commands)
	}
	commands := pop(&q.idle)
	if err := commands.Begin(); err != nil {
		commands.Destroy()
		return failure("begin a command buffer", err)
	}
	q.batch = append(q.batch, commands)
	q.cmd = commands
	return nil
}

// pop removes the last element of a list that is not empty, and returns it.
func pop[T any](list *[]T) T {
	last := len(*list) - 1
	element := (*list)[last]
	*list = (*list)[:last]
	return element
}

// addPending accounts for a clear or a write that was just recorded. Only the main queue
// leaves a batch open between calls, so no two open batches can wait for each other.
func (q *queue) addPending(size uint64) error {
	q.pending += max(size, minWeight)
	if q.index == mainQueue && q.pending < pieceSize {
		return nil
	}
	return q.flush()
}

// flush submits the open batch, if there is one. Failure loses the device, since later
// work relies on the batch's clears and layout changes.
func (q *queue) flush() error {
	if err := q.health.check(); err != nil || q.cmd == nil {
		return err
	}
	// The host may then read or write any mapped memory that the batch touched.
	q.cmd.PipelineBarrier(vk.PipelineStageAllCommands, vk.AccessMemoryWrite, vk.PipelineStageHost, vk.AccessHostRead|vk.AccessHostWrite, nil)
	for _, commands := range q.batch {
		if err := commands.End(); err != nil {
			return q.health.lose(err)
		}
		q.next.buffers = append(q.next.buffers, commands.Buffer)
	}
	q.awaitPeers()
	q.next.signals.add(q.semaphore, q.submitted+1)
	if err := q.port.submit(&q.next); err != nil {
		return err
	}
	q.submitted++
	for _, commands := range q.batch {
		q.running = append(q.running, recording{commands, q.submitted})
	}
	q.cmd = nil
	q.batch = q.batch[:0]
	q.next.reset()
	q.pending = 0
	return nil
}

// finish drops the open batch, and waits for the rest. All then counts as done.
func (q *queue) finish() {
	_ = q.port.waitIdle() // A lost device is idle too.
	q.submitted = q.latest()
	q.advance(q.submitted)
}

// destroy frees a queue once all of the device's queues have finished.
func (q *queue) destroy() {
	for _, r := range q.running {
		r.Destroy()
	}
	for _, commands := range slices.Concat(q.batch, q.idle) {
		commands.Destroy()
	}
	q.vk.DestroySemaphore(q.semaphore)
}
