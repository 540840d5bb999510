package runtime

import (
	"cmp"
	"context"
	"fmt"

	"github.com/glint/glint/gpu"
)

// Work is a whole trip to the device: data goes up, commands run, and results come back.
// Its parts take effect in that order, with no other caller's work between them.
type Work struct {
	Writes   []BufferWrite
	Commands *CommandBuffer
	Reads    []BufferRead
}

// A BufferWrite asks for what [Buffer.Write] does, and has the same rules.
type BufferWrite struct {
	Buffer *Buffer
	Offset uint64
	Data   []byte
}

// A BufferRead asks for the bytes of a buffer from Offset on, as many as Into holds.
// The buffer needs the usage BufferCopySrc or BufferMapRead.
type BufferRead struct {
	Buffer *Buffer
	Offset uint64
	Into   []byte
}

// Run does some work and waits for it, or returns when ctx ends. It does not touch the
// caller's memory after it has returned.
//
// While the device is busy, the work waits for its turn, and those that can still meet
// their deadlines go first. If ctx ends meanwhile, none of the work is done. If it
// ends later, a GPU goes on with the work, and the cpu driver stops it: see [ErrStopped].
// Small work from many goroutines shares a submission.
func (d *Device) Run(ctx context.Context, w Work) error {
	return deviceName.wrap("Run", d.run(ctx, w))
}

// SubmitAndRead is [Device.Run] with no writes. That is one trip to the GPU, where
// [Device.Submit] and then [Buffer.Read] are two.
func (d *Device) SubmitAndRead(ctx context.Context, commands *CommandBuffer, reads ...BufferRead) error {
	return deviceName.wrap("SubmitAndRead", d.run(ctx, Work{Commands: commands, Reads: reads}))
}

func (d *Device) run(ctx context.Context, w Work) error {
	return d.locked(func() error {
		s, err := d.request(ctx, w, true)
		if err != nil {
			return err
		}
		defer s.release()
		return s.collect(ctx)
	})
}

// Start is [Device.Run] without the wait for the results, which [Submission.Wait] collects.
// When it returns, the work is on the queue, ahead of whatever is submitted later, and the
// data of its writes has been copied.
//
// It waits only for a turn: while [Options.MaxInFlight] requests are on the device, or
// while the work ahead makes ctx's deadline unlikely. On the cpu driver, the work is
// stopped if ctx ends before it does.
func (d *Device) Start(ctx context.Context, w Work) (s *Submission, err error) {
	err = d.locked(func() (err error) {
		s, err = d.request(ctx, w, false)
		if err == nil {
			s.handOver(deviceName)
		}
		return err
	})
	return s, deviceName.wrap("Start", err)
}

// checkWork is done when work comes, and again if it has had to wait. The caller holds d.mu.
func (d *Device) checkWork(w *Work) error {
	for _, write := range w.Writes {
		if err := d.checkOwn("buffer", write.Buffer.ref()); err != nil {
			return err
		}
		if err := write.Buffer.checkWrite(write.Offset, write.Data); err != nil {
			return fmt.Errorf("writing %s: %w", write.Buffer.name, err)
		}
	}
	for _, read := range w.Reads {
		if err := d.checkRead(read); err != nil {
			return err
		}
	}
	return d.checkSubmittable(w.Commands)
}

func (d *Device) checkRead(r BufferRead) error {
	if err := d.checkOwn("buffer", r.Buffer.ref()); err != nil {
		return err
	}
	if r.Buffer.usage&gpu.BufferMapRead == 0 {
		if err := r.Buffer.checkUsage(gpu.BufferCopySrc); err != nil {
			return err
		}
	}
	return cmp.Or(r.Buffer.checkAvailable(), r.Buffer.checkRange(r.Offset, uint64(len(r.Into))))
}

// A company is work that shares a submission. All of its writes come before all of its
// commands, and all of its reads after, so only work that cannot tell may join it.
type company struct{ id uint64 }

// join adds w to the company, unless that would change a result. The caller holds d.mu.
func (c company) join(w *Work) bool {
	commands := w.Commands
	if commands.rec == nil || commands.listedIn == c.id {
		return false
	}
	for _, write := range w.Writes {
		if write.Buffer.usedBy == c.id { // The earlier work would see this write.
			return false
		}
	}
	for o := range withParts(commands.rec.used) {
		if o.readBy == c.id { // An earlier read would see these commands.
			return false
		}
	}

	commands.listedIn = c.id
	for o := range withParts(commands.rec.used) {
		o.usedBy = c.id
	}
	for _, write := range w.Writes {
		write.Buffer.usedBy = c.id
	}
	for _, read := range w.Reads {
		read.Buffer.usedBy = c.id
		read.Buffer.readBy = c.id
	}
	return true
}
