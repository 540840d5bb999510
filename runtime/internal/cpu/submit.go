package cpu

import (
	"context"
	"slices"
	"sync"

	"github.com/glint/glint/runtime/internal/driver"
)

// This file turns the device's writes, command lists and reads into jobs.

func (d *device) WriteBuffer(dst driver.Buffer, offset uint64, data []byte) error {
	b := dst.(*buffer)
	if writes, reads := d.queue.pending(&b.resource); !writes && !reads {
		b.write(offset, data)
		return nil
	}
	kept := slices.Clone(data)
	d.queue.add(&job{uses: []use{{&b.resource, true}}, run: func() { b.write(offset, kept) }})
	return nil
}

func (b *buffer) write(offset uint64, data []byte) {
	copy(b.data[offset:], data)
	b.extent(offset, uint64(len(data))).heal()
}

func (d *device) Submit(lists []*driver.CommandList, reads []driver.Read) (driver.Serial, error) {
	if d.faults.DeviceLost() {
		return 0, driver.ErrDeviceLost
	}
	if len(lists) > 0 {
		d.queue.add(d.newJob(context.Background(), lists))
	}
	return d.addReads(reads), nil
}

func (d *device) SubmitOwned(ctx context.Context, lists []*driver.CommandList, reads []driver.Read) (driver.Serial, driver.Outcome, error) {
	if d.faults.DeviceLost() {
		return 0, nil, driver.ErrDeviceLost
	}
	j := d.newJob(ctx, lists)
	j.owner = ctx
	d.queue.add(j)
	return d.addReads(reads), outcome{&d.queue, j}, nil
}

var spareLists = sync.Pool{New: func() any { return new(driver.CommandList) }}

// newJob makes the job that runs some lists. Its shaders stop if ctx ends.
func (d *device) newJob(ctx context.Context, lists []*driver.CommandList) *job {
	own := spareLists.Get().(*driver.CommandList)
	j := new(job)
	var hasPass bool
	j.uses, hasPass = d.survey.copyLists(own, lists)
	if hasPass {
		ctx, j.stop = context.WithCancelCause(ctx)
	}
	j.run = func() {
		if hasPass {
			d.auditor.run(ctx, j, own)
			j.stop(nil)
			d.queue.keepFault(j)
		} else { // It may run beside a pass, which has the device's encoder.
			own.Replay(&auditor{encoder: new(encoder)})
		}
		own.Reset()
		spareLists.Put(own)
	}
	return j
}

// A readback is the buffer's own memory, or a copy.
type readback struct {
	collected
	job   *job // that completes it; nil if it was complete from the start
	data  []byte
	fault *fault // that damaged the data
}

// addReads starts the reads, and returns the serial of all the work so far.
func (d *device) addReads(reads []driver.Read) driver.Serial {
	for i := range reads {
		read := &reads[i]
		b, offset, size := read.Buffer.(*buffer), read.Offset, read.Size
		beingWritten, beingRead := d.queue.pending(&b.resource)

		// The caller may change the memory that it is lent, so it gets a copy of what
		// other jobs have still to read.
		shared := !read.Snapshot && !beingRead
		salvage := read.Salvage
		r := new(readback)
		complete := func() {
			if salvage {
				b.extent(offset, size).heal()
			}
			r.fault = b.extent(offset, size).fault()
			r.data = b.data[offset:][:size]
			if !shared {
				r.data = slices.Clone(r.data)
			}
		}
		if beingWritten {
			r.job = &job{uses: []use{{&b.resource, false}}, run: complete}
			d.queue.add(r.job)
		} else {
			complete()
		}
		read.Result, read.Shared = r, shared
	}
	return d.queue.latest()
}

func (r *readback) Wait(ctx context.Context) error {
	if r.job == nil {
		return nil
	}
	return r.job.wait(ctx)
}

func (r *readback) Ready() bool { return r.job == nil || r.job.ready() }

func (r *readback) Bytes() ([]byte, error) {
	if r.fault != nil {
		return nil, r.fault.reportToReader()
	}
	return r.data, nil
}
