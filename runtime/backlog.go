package runtime

import (
	"context"
	"slices"
	"time"

	"github.com/glint/glint/runtime/internal/driver"
)

// A backlog lists the unfinished submissions that did not pass through admission,
// as those of [Device.Submit] do not. Some of them may have finished since the last look.
type backlog struct {
	entries []backlogEntry // oldest first
	weight  int
}

type backlogEntry struct {
	serial driver.Serial
	weight int // a measure of the memory that it holds
}

// maxBacklog is the weight past which callers are slowed down. That is about a thousand
// small submissions, 64 long ones, or 512 MiB of writes.
const maxBacklog = 1024

func (b *backlog) add(s driver.Serial, commands int, written uint64) {
	weight := 1 + min(commands/64, 15) + int(written>>19)
	b.entries = append(b.entries, backlogEntry{s, weight})
	b.weight += weight
}

// retire forgets the submissions up to a serial.
func (b *backlog) retire(completed driver.Serial) {
	n := 0
	for n < len(b.entries) && b.entries[n].serial <= completed {
		b.weight -= b.entries[n].weight
		n++
	}
	b.entries = slices.Delete(b.entries, 0, n)
}

// last returns the serial of the latest submission, or 0 if there is none.
func (b *backlog) last() driver.Serial {
	if len(b.entries) == 0 {
		return 0
	}
	return b.entries[len(b.entries)-1].serial
}

// throttle slows a caller that has got far ahead of the device. It cannot simply wait,
// since it has no context and a shader may never end. So it waits longer as the backlog
// grows, until the caller is as slow as the device. The caller holds d.mu, which is dropped meanwhile.
func (d *Device) throttle() {
	if d.backlog.weight <= maxBacklog {
		return
	}
	d.look(time.Now(), false)
	if excess := d.backlog.weight - maxBacklog; excess > 0 {
		d.pause(d.open, d.backlog.entries[0].serial, time.Duration(excess)*time.Millisecond/16)
	}
}

// pause gives the device a limited time to reach a serial. It reports nothing: if the
// device is closed or lost, the next call says so.
func (d *Device) pause(ctx context.Context, s driver.Serial, patience time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_ = d.waitFor(ctx, s)
}
