package runtime

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/glint/glint/internal/ir/hidden"
	"github.com/glint/glint/runtime/internal/driver"
)

// This file brings what shaders print back to Go, and finds the caller that a failed assert
// belongs to. No goroutine watches the logs: each is read by the call that waits for
// its work, or else by a later call that finds it finished. Every caller holds d.mu.

// An output is where a device's shaders print to.
type output struct {
	disabled     bool
	fromVertices bool // the adapter lets a vertex shader write

	printing sync.Mutex // keeps the lines of a log together
	print    func(line string)

	// logs are those that are unread, and those whose failure is still to be claimed, oldest
	// first. They are guarded by the device's lock.
	logs []*shaderLog
}

const (
	// maxUnreadLogs is how far Submit gets ahead of the device before it is slowed down.
	maxUnreadLogs = 16
	// maxUnclaimed bounds the failures that are kept for a program that never waits.
	maxUnclaimed = 16
	// logPatience is the longest that a call without a context waits for a log.
	logPatience = time.Second
)

func (o *output) configure(options Options, adapter driver.AdapterInfo) {
	o.disabled = options.NoDebug
	o.fromVertices = adapter.VertexStores
	o.print = func(line string) { fmt.Fprintln(os.Stderr, line) }
	if options.Print != nil && *options.Print != nil {
		o.print = *options.Print
	}
}

func (o *output) write(lines ...string) {
	o.printing.Lock()
	defer o.printing.Unlock()
	for _, line := range lines {
		o.print(line)
	}
}

// A shaderLog is what the shaders of one command buffer print and assert.
type shaderLog struct {
	memory *logMemory       // nil once it has been read
	turns  []*hidden.Probes // of each dispatch and draw that writes to it

	// These are set when it is submitted.
	read      *Submission
	assertion error                // guarded by read.turn, until read is settled
	touched   map[*allocation]bool // what the commands use
	owned     bool                 // by a call of Run or Start, which alone hears of its failure

	failure error // nil again once a caller has claimed it
}

var emptyLogHeader [hidden.LogHeaderSize]byte

// clear comes before the log's commands are submitted.
func (l *shaderLog) clear(d *Device) error {
	return d.note(d.raw.WriteBuffer(l.memory.buffer.raw, 0, emptyLogHeader[:]))
}

// startRead comes after them, when it is too late to refuse them. So if it fails, that
// is the log's failure.
func (l *shaderLog) startRead(d *Device, used []*object) {
	l.touched = map[*allocation]bool{}
	for o := range withParts(used) {
		l.touched[o.alloc] = true
	}
	d.output.logs = append(d.output.logs, l)
	l.read = &Submission{dev: d, turn: make(chan struct{}, 1)}
	buffer := l.memory.buffer
	reads := []driver.Read{{Buffer: buffer.raw, Size: buffer.size, Salvage: true}}
	if err := d.submit(nil, reads); err != nil {
		l.read.settled, l.read.err = true, fmt.Errorf("reading the %s: %w", logName, err)
		return
	}
	l.read.results = []result{{readback: d.newReadback(buffer.object, reads[0]), decode: func(memory []byte) {
		report := hidden.ReadLog(memory, l.turns)
		if report.Failed {
			l.assertion = fmt.Errorf("%w: %s", ErrAssertion, report.Failure)
		}
		d.output.write(report.Lines...)
	}}}
}

// finished reports whether the log's work is done, so that deliver would not wait for it.
func (l *shaderLog) finished() bool {
	return l.read.settled || l.read.results[0].current().Ready()
}

// deliver waits for the log, and prints it unless another call has. It drops d.mu meanwhile.
// It fails only if ctx ends, or the device.
func (l *shaderLog) deliver(ctx context.Context, d *Device) error {
	if l.memory == nil {
		return nil
	}
	err := d.unlockedCall(func() error { return l.read.wait(ctx) })
	if !l.read.settled {
		return err
	}
	if l.memory == nil { // Another call has got here first.
		return nil
	}
	l.failure = cmp.Or(l.read.err, l.assertion)
	if l.read.err == nil {
		l.memory.giveBack(d)
	}
	l.memory = nil
	d.output.prune()
	return nil
}

// prune forgets the logs that no later call needs to find.
func (o *output) prune() {
	unclaimed := 0
	o.logs = slices.DeleteFunc(o.logs, func(l *shaderLog) bool {
		if l.memory != nil {
			return false
		}
		if l.owned || l.failure == nil {
			return true
		}
		unclaimed++
		return unclaimed > maxUnclaimed
	})
}

// claimLogs delivers some logs, and takes the first failure among them that is the caller's:
// one in its own work if it has any, and else in work from Submit. The others are dropped,
// since they most likely follow from the first.
func (d *Device) claimLogs(ctx context.Context, logs []*shaderLog, owner bool) error {
	for _, l := range logs {
		if err := l.deliver(ctx, d); err != nil {
			return err
		}
	}
	var first error
	for _, l := range logs {
		if l.owned == owner {
			first = cmp.Or(first, l.failure)
			l.failure = nil
		}
	}
	d.output.prune()
	return first
}

// printFinished delivers the logs that are ready, and waits for none. A program that
// only submits would never hear of a failure in them, so that is printed too.
func (d *Device) printFinished() {
	for _, l := range slices.Clone(d.output.logs) {
		beingRead := len(l.read.turn) > 0
		if d.err != nil || l.memory == nil || beingRead || !l.finished() {
			continue
		}
		if l.deliver(d.open, d) == nil && l.failure != nil && !l.owned {
			line := l.failure.Error()
			d.unlock(func() { d.output.write(line) })
		}
	}
}

// keepUpWithLogs follows a Submit. Since each log holds memory, it slows a caller that has many unread.
func (d *Device) keepUpWithLogs() {
	d.printFinished()
	unread := slices.DeleteFunc(slices.Clone(d.output.logs), func(l *shaderLog) bool { return l.memory == nil })
	if len(unread) > maxUnreadLogs && !unread[0].finished() {
		// One wait is spread over all that may be unread, in case a shader never ends.
		d.awaitLogs(unread[:1], logPatience*time.Duration(len(unread)-maxUnreadLogs)/maxUnreadLogs)
	}
}

// awaitLogs gives the device a limited time to finish some logs, and delivers those that it does.
func (d *Device) awaitLogs(logs []*shaderLog, patience time.Duration) {
	ctx, cancel := context.WithTimeout(d.open, patience)
	defer cancel()
	for _, l := range logs {
		if l.deliver(ctx, d) != nil {
			return
		}
	}
}

// closeLogs prints what it can before the device closes, and returns a failure that no call has.
func (d *Device) closeLogs() error {
	d.awaitLogs(slices.Clone(d.output.logs), logPatience)
	read := slices.DeleteFunc(slices.Clone(d.output.logs), func(l *shaderLog) bool { return l.memory != nil })
	return d.claimLogs(d.open, read, false)
}

// follow has a read wait for the logs of the work from Submit that used its resource,
// and report their failures.
func (s *Submission) follow(resources ...*object) {
	for _, l := range s.dev.output.logs {
		for o := range withParts(resources) {
			if !l.owned && l.touched[o.alloc] {
				s.logs = append(s.logs, l)
				break
			}
		}
	}
}

// claimLogs follows the wait for a submission's work, which ended with err.
func (s *Submission) claimLogs(ctx context.Context, err error) error {
	if err == nil {
		return s.dev.claimLogs(ctx, s.logs, s.serial > 0)
	}
	// What a shader printed may explain why it was stopped. If it has ended, its log is about to be ready.
	if s.outcome != nil && s.outcome.Ready() {
		s.dev.awaitLogs(s.logs, logPatience)
	}
	return err
}
