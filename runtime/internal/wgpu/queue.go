//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"context"
	"runtime"
	"time"

	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

func (d *device) WriteBuffer(b driver.Buffer, offset uint64, data []byte) error {
	return d.try(func() { d.queue.WriteBuffer(handleOf[native.Buffer](b), offset, data) })
}

func (d *device) Submit(lists []*driver.CommandList, reads []driver.Read) (driver.Serial, error) {
	if d.faults.DeviceLost() {
		return 0, driver.ErrDeviceLost
	}
	results := make([]*readback, 0, len(reads))
	var serial driver.Serial
	err := d.try(func() {
		e := d.newEncoder()
		for _, list := range lists {
			list.Replay(e)
		}
		for _, r := range reads {
			staged := d.handle.CreateBuffer(&native.BufferDescriptor{Usage: native.BufferUsageMapRead | native.BufferUsageCopyDst, Size: r.Size})
			e.handle.CopyBufferToBuffer(handleOf[native.Buffer](r.Buffer), r.Offset, staged, 0, r.Size)
			results = append(results, &readback{object: object[native.Buffer]{d, staged}, size: r.Size})
		}
		if !e.submit() {
			return
		}
		for _, r := range results {
			r.handle.MapAsync(native.MapModeRead, 0, r.size, func(err error) { r.settled, r.err = true, err })
		}
		serial = d.submitted
	})
	for i, r := range results {
		if err != nil {
			r.Destroy()
		} else {
			reads[i].Result = r
		}
	}
	return serial, err
}

// submit queues what was encoded and frees the encoder. It fails if any call so
// far did, since wgpu-native would abort over invalid commands.
func (e *encoder) submit() bool {
	d := e.device
	commands := e.handle.Finish()
	defer e.release()
	defer commands.Release()
	if d.failed() {
		for _, written := range e.newQueries {
			*written = false
		}
		return false
	}
	d.queue.SubmitForIndex([]native.CommandBuffer{commands})
	d.submitted++
	serial := d.submitted
	d.queue.OnSubmittedWorkDone(func() { d.completed = max(d.completed, serial) })
	return true
}

func (d *device) Wait(ctx context.Context, s driver.Serial) error {
	if d.faults.DeviceLost() {
		return driver.ErrDeviceLost
	}
	return d.pollUntil(ctx, func() bool { return d.completed >= s })
}

func (d *device) Completed() (s driver.Serial) {
	_ = d.try(func() { // Wait reports a lost device.
		if d.completed < d.submitted {
			d.handle.Poll(false)
		}
		s = d.completed
	})
	return s
}

func (d *device) ReservedBytes() uint64 { return 0 }

// drain waits for all work. A lost device has none.
func (d *device) drain() {
	_ = d.pollUntil(context.Background(), func() bool { return d.completed == d.submitted })
}

// pollUntil runs wgpu-native's callbacks until they make done true. Its blocking
// poll cannot be canceled, and would hold up every other goroutine's submissions.
func (d *device) pollUntil(ctx context.Context, done func() bool) error {
	const spin = 200 * time.Microsecond
	for start := time.Now(); ; {
		var finished bool
		err := d.try(func() {
			if !done() {
				d.handle.Poll(false)
			}
			finished = done()
		})
		if finished || err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if waited := time.Since(start); waited < spin {
			runtime.Gosched()
		} else {
			time.Sleep(min(waited/16, time.Millisecond))
		}
	}
}

// A readback is a staging buffer, which is mapped once its submission is done.
type readback struct {
	object[native.Buffer]
	size    uint64
	settled bool // the mapping has succeeded or failed
	err     error
}

func (r *readback) Wait(ctx context.Context) error {
	return r.device.pollUntil(ctx, func() bool { return r.settled })
}

func (r *readback) Ready() (ready bool) {
	err := r.device.try(func() {
		r.device.handle.Poll(false)
		ready = r.settled
	})
	return ready || err != nil
}

func (r *readback) Bytes() (data []byte, err error) {
	d := r.device
	if err := r.Wait(context.Background()); err != nil {
		return nil, err
	}
	err = d.try(func() {
		if r.err != nil {
			d.fail(driver.ErrOutOfMemory, r.err.Error())
		} else {
			data = r.handle.GetMappedRange(0, r.size)
		}
	})
	return data, err
}
