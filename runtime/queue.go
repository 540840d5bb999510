package runtime

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/glint/glint/runtime/internal/driver"
)

// Submit queues command buffers, to run in order after all earlier work. It does
// not wait for them. If one cannot be submitted, none is.
//
// A program that gets hundreds of submissions ahead of the device is slowed down, so that
// they do not fill memory. For work with a deadline, see [Device.Start].
func (d *Device) Submit(buffers ...*CommandBuffer) error {
	return deviceName.wrap("Submit", d.locked(func() error {
		if err := d.withRoom(d.open, func() error { return d.submit(buffers, nil) }); err != nil {
			return err
		}
		d.throttle()
		if len(d.output.logs) > 0 {
			d.keepUpWithLogs()
		}
		return nil
	}))
}

// Wait returns when all the work submitted so far is done, or when ctx ends.
//
// It also returns a failed assert in work from [Device.Submit], and on the cpu driver, the sanitizer's findings.
// If ctx ends there, such work is stopped unless another caller needs it: see [ErrStopped].
func (d *Device) Wait(ctx context.Context) error {
	return deviceName.wrap("Wait", d.locked(func() error {
		if ctx == nil {
			return errNilContext
		}
		if err := d.flush(); err != nil {
			return err
		}
		serial := d.submitted
		logs := slices.Clone(d.output.logs)
		if err := d.waitForAll(ctx, serial); err != nil {
			return err
		}
		return d.claimLogs(ctx, logs, false)
	}))
}

// waitForAll is waitFor for a caller that needs all the work up to the serial.
func (d *Device) waitForAll(ctx context.Context, s driver.Serial) error {
	if d.supervisor == nil {
		return d.waitFor(ctx, s)
	}
	return d.wait(ctx, func(ctx context.Context) error { return d.supervisor.Await(ctx, s) })
}

var (
	deviceName    = name{kind: "device"}
	errNilContext = errors.New("the context is nil")
)

func checkContext(ctx context.Context) error {
	if ctx == nil {
		return errNilContext
	}
	return ctx.Err()
}

// submit checks command buffers, and sends them to the driver with no admission. The caller
// holds d.mu, as it does for the rest of this file.
func (d *Device) submit(buffers []*CommandBuffer, reads []driver.Read) error {
	id := lastID.Add(1)
	commands := 0
	for _, b := range buffers {
		if err := d.checkSubmittable(b); err != nil {
			return err
		}
		if b.listedIn == id {
			return fmt.Errorf("%s is given twice", b.name)
		}
		b.listedIn = id
		commands += b.rec.list.Len()
	}
	written := d.unsubmitted.written
	if err := d.send(buffers, func(lists []*driver.CommandList) (driver.Serial, error) { return d.raw.Submit(lists, reads) }); err != nil {
		return err
	}
	if len(buffers) > 0 || written > 0 {
		d.backlog.add(d.submitted, commands, written)
	}
	return nil
}

// send readies command buffers that have been checked, and has submit give their lists to the driver.
func (d *Device) send(buffers []*CommandBuffer, submit func([]*driver.CommandList) (driver.Serial, error)) error {
	for _, b := range buffers {
		if err := d.keepReadsOf(b.rec.used); err != nil {
			return err
		}
		if err := b.rec.transients.write(d); err != nil {
			return err
		}
		if b.rec.log != nil {
			if err := b.rec.log.clear(d); err != nil {
				return err
			}
		}
	}
	lists := d.lists[:0]
	for _, b := range buffers {
		lists = append(lists, &b.rec.list)
	}
	serial, err := submit(lists)
	clear(lists)
	d.lists = lists
	if err != nil {
		return d.note(err)
	}
	d.submitted = serial
	d.unsubmitted = unsubmitted{}
	if len(buffers) > 0 {
		d.totals.Submissions++
	}
	for _, b := range buffers {
		b.log = b.rec.log
		if b.log != nil {
			b.log.startRead(d, b.rec.used)
		}
		b.rec.recycle()
		b.rec = nil
	}
	return nil
}

func (d *Device) checkSubmittable(b *CommandBuffer) error {
	switch {
	case b == nil || b.self != b:
		return errors.New("the command buffer is nil, a copy, or not made by an encoder")
	case b.dev != d:
		return fmt.Errorf("%s belongs to another device", b.name)
	case b.rec == nil:
		return fmt.Errorf("%s has already been submitted", b.name)
	}
	for _, o := range b.rec.used {
		if err := o.checkAvailable(); err != nil {
			return fmt.Errorf("%s: %w", b.name, err)
		}
	}
	return nil
}

// unsubmitted measures the clears and writes since the last submission. A driver holds
// them back for the next, and keeps what they need alive meanwhile.
type unsubmitted struct {
	cost    uint64 // their bytes, where each counts for at least minUnsubmittedCost
	written uint64 // the bytes of the writes, which may be staged
}

// These bound what is held back for a program that seldom submits.
const (
	maxUnsubmittedCost = 128 << 20
	minUnsubmittedCost = maxUnsubmittedCost / 1024
)

// holdBack accounts for a clear or write that is about to be made.
func (d *Device) holdBack(bytes uint64) error {
	if d.unsubmitted.cost > maxUnsubmittedCost {
		if err := d.flush(); err != nil {
			return err
		}
	}
	d.unsubmitted.cost += max(bytes, minUnsubmittedCost)
	return nil
}

// flush submits the clears and writes that are held back, if there are any.
func (d *Device) flush() error {
	if d.unsubmitted.cost == 0 {
		return nil
	}
	return d.submit(nil, nil)
}

// waitFor waits until the driver reaches a serial, with d.mu dropped meanwhile.
func (d *Device) waitFor(ctx context.Context, s driver.Serial) error {
	if s == 0 {
		return nil
	}
	return d.wait(ctx, func(ctx context.Context) error { return d.raw.Wait(ctx, s) })
}

// wait runs some of the driver's waits with d.mu dropped. Their context ends with ctx, or at Close.
func (d *Device) wait(ctx context.Context, waits func(context.Context) error) error {
	either := d.open
	if ctx != d.open && ctx.Done() != nil {
		var cancel context.CancelFunc
		either, cancel = context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(d.open, cancel)()
	}
	err := d.note(d.unlockedCall(func() error { return waits(either) }))
	if d.closed() {
		return ErrClosed
	}
	return err
}
