package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// Submit queues command buffers, to run in order after all earlier work. It does
// not wait for them. If one cannot be submitted, none is.
func (d *Device) Submit(buffers ...*CommandBuffer) error {
	return deviceName.wrap("Submit", d.locked(func() error { return d.submit(buffers, nil) }))
}

// Wait returns when all the work submitted so far is done, or when ctx ends.
func (d *Device) Wait(ctx context.Context) error {
	return deviceName.wrap("Wait", d.locked(func() error {
		if ctx == nil {
			return errNilContext
		}
		if d.pendingBytes > 0 {
			if err := d.submit(nil, nil); err != nil {
				return err
			}
		}
		return d.wait(ctx)
	}))
}

// A BufferRead asks for the bytes of a buffer from Offset on, as many as Into holds.
// The buffer needs the usage BufferCopySrc or BufferMapRead.
type BufferRead struct {
	Buffer *Buffer
	Offset uint64
	Into   []byte
}

// SubmitAndRead submits a command buffer, waits for it, and reads the buffers as it
// leaves them. That is one trip to the GPU, where [Device.Submit] and then
// [Buffer.Read] are two. It does not touch Into after it has returned.
func (d *Device) SubmitAndRead(ctx context.Context, commands *CommandBuffer, reads ...BufferRead) error {
	return deviceName.wrap("SubmitAndRead", d.locked(func() error {
		return d.read(ctx, []*CommandBuffer{commands}, reads)
	}))
}

var (
	deviceName    = name{kind: "device"}
	errNilContext = errors.New("the context is nil")
)

// submit sends work to the driver. The caller holds d.mu, as it does for the rest of this file.
func (d *Device) submit(buffers []*CommandBuffer, reads []driver.Read) error {
	lists, id := d.lists[:0], lastID.Add(1)
	for _, b := range buffers {
		if err := d.checkSubmittable(b); err != nil {
			return err
		}
		if b.listedIn == id {
			return fmt.Errorf("%s is given twice", b.name)
		}
		lists, b.listedIn = append(lists, &b.rec.list), id
	}
	d.lists = lists
	defer clear(lists)
	for _, b := range buffers {
		if err := b.rec.transients.write(d); err != nil {
			return err
		}
	}

	var serial driver.Serial
	if err := d.retry(func() (err error) { serial, err = d.raw.Submit(lists, reads); return err }); err != nil {
		return err
	}
	d.submitted, d.pendingBytes = serial, 0
	for _, b := range buffers {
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

// A driver holds clears and writes back for the next submission, and keeps what they
// need alive meanwhile. These bound that, for a program that seldom submits.
const (
	maxPendingBytes = 128 << 20
	minPendingCost  = maxPendingBytes / 1024
)

// addPending accounts for a clear or write that is about to be made.
func (d *Device) addPending(bytes uint64) error {
	if d.pendingBytes > maxPendingBytes {
		if err := d.submit(nil, nil); err != nil {
			return err
		}
	}
	d.pendingBytes += max(bytes, minPendingCost)
	return nil
}

// wait waits for the last submission, with d.mu dropped meanwhile.
func (d *Device) wait(ctx context.Context) error {
	if d.submitted == 0 {
		return nil
	}
	either := d.open
	if ctx.Done() != nil {
		var cancel context.CancelFunc
		either, cancel = context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(d.open, cancel)()
	}
	raw, serial := d.raw, d.submitted
	err := d.note(d.unlockedCall(func() error { return raw.Wait(either, serial) }))
	if d.closed() {
		return ErrClosed
	}
	return err
}

// read submits the buffers, and then does the reads.
func (d *Device) read(ctx context.Context, buffers []*CommandBuffer, reads []BufferRead) error {
	for _, r := range reads {
		if err := d.checkOwn("buffer", r.Buffer.ref()); err != nil {
			return err
		}
		if r.Buffer.usage&gpu.BufferMapRead == 0 {
			if err := r.Buffer.checkUsage(gpu.BufferCopySrc); err != nil {
				return err
			}
		}
		if err := cmp.Or(r.Buffer.checkAvailable(), r.Buffer.checkRange(r.Offset, uint64(len(r.Into)))); err != nil {
			return err
		}
	}
	spans := make([]span, 0, 4)
	for _, r := range reads {
		spans = append(spans, span{r.Buffer.object, r.Offset, uint64(len(r.Into))})
	}
	return d.borrow(ctx, buffers, spans, func(i int, memory []byte) { copy(reads[i].Into, memory) }, nil)
}

// A span is a range of a buffer.
type span struct {
	buffer       *object
	offset, size uint64
}

// borrow submits the buffers, waits, and shows each span that is not empty to use, with
// d.mu dropped. Then, if it is not nil, it shows the same memory to after, with d.mu held.
func (d *Device) borrow(ctx context.Context, buffers []*CommandBuffer, spans []span, use func(i int, memory []byte), after func(memory []byte) error) error {
	if ctx == nil {
		return errNilContext
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	reads := make([]driver.Read, 0, len(spans))
	for _, s := range spans {
		if s.size > 0 {
			start := s.offset &^ 3
			reads = append(reads, driver.Read{Buffer: s.buffer.raw, Offset: start, Size: roundUp(s.offset+s.size, 4) - start})
		}
	}
	if err := d.submit(buffers, reads); err != nil {
		return err
	}
	for _, s := range spans {
		s.buffer.pins++
	}
	lent := false
	defer func() {
		for _, r := range reads {
			r.Result.Destroy()
		}
		for _, s := range spans {
			s.buffer.unpin()
		}
		if lent {
			d.lent--
			_ = d.freeIfUnused() // Close has returned, so there is nobody to tell
		}
	}()
	if err := d.wait(ctx); err != nil {
		return err
	}

	lent = true
	d.lent++
	next := reads
	for i, s := range spans {
		if s.size == 0 {
			continue
		}
		memory, err := d.lend(next[0].Result, func(memory []byte) { use(i, memory[s.offset&3:][:s.size:s.size]) })
		if err == nil && after != nil {
			if err = d.err; err == nil {
				err = after(memory)
			}
		}
		if err != nil {
			return d.note(err)
		}
		next = next[1:]
	}
	return nil
}

// lend shows a readback to use, which may call the device, or panic.
func (d *Device) lend(r driver.Readback, use func([]byte)) ([]byte, error) {
	d.mu.Unlock()
	defer d.mu.Lock()
	memory, err := r.Bytes()
	if err == nil {
		use(memory)
	}
	return memory, err
}
