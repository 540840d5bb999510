//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"bytes"
	"context"
	"sync/atomic"

	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

// read sets the result of a read that follows the commands so far.
func (e *encoder) read(r *driver.Read) {
	d := e.device
	b := r.Buffer.(*buffer)
	// A copy would queue behind all earlier work, so a direct read is better where some
	// of that does not use the buffer.
	wouldWaitForOthers := max(b.lastUse.load(), d.queue.completed.load()) < d.queue.numbered.load()
	r.Shared = b.mappable && wouldWaitForOthers && !r.Snapshot
	if r.Shared {
		r.Result = &directRead{device: d, buffer: b, offset: r.Offset, size: r.Size}
		return
	}
	staged := &stagedRead{device: d, size: r.Size}
	staged.staging = d.handle.CreateBuffer(&native.BufferDescriptor{Usage: native.BufferUsageMapRead | native.BufferUsageCopyDst, Size: r.Size})
	e.handle.CopyBufferToBuffer(e.use(b), r.Offset, staged.staging, 0, r.Size)
	e.reads = append(e.reads, staged)
	r.Result = staged
}

// A stagedRead is a copy at the end of a submission, to a buffer that is then mapped.
type stagedRead struct {
	device  *device
	staging native.Buffer // null once it is destroyed, under the queue's lock
	size    uint64
	outcome atomic.Pointer[error] // of the mapping, once there is one
}

// beginMapping is called as the submission starts, under the queue's lock.
func (r *stagedRead) beginMapping() {
	if r.staging != 0 {
		r.staging.MapAsync(native.MapModeRead, 0, r.size, func(err error) { r.outcome.Store(&err) })
	}
}

func (r *stagedRead) settled() bool { return r.outcome.Load() != nil }

func (r *stagedRead) Wait(ctx context.Context) error { return r.device.waitUntil(ctx, r.settled) }

func (r *stagedRead) Ready() bool {
	r.device.queue.poll()
	return r.settled() || r.device.lost() != nil
}

func (r *stagedRead) Bytes() (data []byte, err error) {
	err = r.device.try(func(a *attempt) {
		if err := *r.outcome.Load(); err != nil {
			a.fail(nativeError(driver.ErrOutOfMemory, err.Error()))
			return
		}
		data = r.staging.GetMappedRange(0, r.size)
	})
	return data, err
}

func (r *stagedRead) Destroy() {
	q := &r.device.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	r.staging.Release()
	r.staging = 0
}

// A directRead maps the buffer itself, as soon as no work uses it.
//
// wgpu-native aborts over a submission that uses a mapped buffer. So the bytes are
// copied out, and the buffer is unmapped again, before anything else can start.
type directRead struct {
	device       *device
	buffer       *buffer
	offset, size uint64
	data         atomic.Pointer[[]byte]
	failure      atomic.Pointer[error]
}

// fetch tries to get the bytes, and reports whether the read is over.
func (r *directRead) fetch() bool {
	q := &r.device.queue
	over := func() bool { return r.data.Load() != nil || r.failure.Load() != nil }
	if over() || !q.mu.TryLock() {
		return over()
	}
	defer q.mu.Unlock()
	// A use by the next submission does not count, as that may never come.
	inUse := !q.reached(min(r.buffer.lastUse.load(), q.numbered.load()))
	if over() || inUse || q.lent || r.device.lost() != nil {
		return over()
	}

	b := r.buffer.handle
	var outcome atomic.Pointer[error]
	start := r.offset &^ 7 // A mapping starts at a multiple of 8.
	size := r.offset + r.size - start
	b.MapAsync(native.MapModeRead, start, size, func(err error) { outcome.Store(&err) })
	q.device.Poll(false)
	switch err := outcome.Load(); {
	case err == nil:
		b.Unmap() // wgpu thinks that it is in use. This cancels the request, and a later one will do.
	case *err != nil:
		failure := nativeError(driver.ErrOutOfMemory, (*err).Error())
		r.failure.Store(&failure)
	default:
		data := bytes.Clone(b.GetMappedRange(start, size)[r.offset-start:])
		b.Unmap()
		r.data.Store(&data)
	}
	return over()
}

func (r *directRead) Wait(ctx context.Context) error { return r.device.waitUntil(ctx, r.fetch) }

func (r *directRead) Ready() bool {
	r.device.queue.poll()
	return r.fetch() || r.device.lost() != nil
}

func (r *directRead) Bytes() ([]byte, error) {
	if err := r.failure.Load(); err != nil {
		return nil, *err
	}
	return *r.data.Load(), nil
}

// Destroy has nothing to free, as the bytes are in Go's memory.
func (r *directRead) Destroy() {}
