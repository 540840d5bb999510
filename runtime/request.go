package runtime

import (
	"cmp"
	"container/list"
	"context"
	"math/bits"
	"time"

	"github.com/glint/glint/runtime/internal/driver"
)

// This file carries out what admission decides. Every caller holds d.mu.
//
// A request that finds room is sent, and waited for, by its own goroutine. Those that do
// not are asleep. One goroutine, the monitor, then waits for the device, sends
// the next requests on their behalf, and wakes each of them once.

// A request is a call of Run or Start, until its work is done.
type request struct {
	// These are dropped when it is sent or refused, so that the device keeps nothing of the caller's.
	ctx  context.Context
	work Work
	sent *Submission

	paced       bool   // its caller waits for the results in any case
	signature   uint64 // equal for work that should take about as long
	cancellable bool
	arrived     time.Time
	deadline    time.Time // zero if it has none

	// The last work that was submitted before it came, and the last such work of Submit.
	afterAll, afterSubmit driver.Serial

	place *list.Element // in admission.waiting
	wake  chan struct{} // closed to wake its caller; nil unless that is asleep
	err   error         // why it was not sent
}

// request returns when w has been sent to the driver. If the request is paced and has
// had to wait, the work is usually done by then too.
func (d *Device) request(ctx context.Context, w Work, paced bool) (*Submission, error) {
	s := &Submission{dev: d}
	err := d.withRoom(ctx, func() error {
		if err := cmp.Or(d.checkWork(&w), checkContext(ctx)); err != nil {
			return err
		}
		now := time.Now()
		d.look(now, false)
		r := &request{
			ctx: ctx, work: w, sent: s, paced: paced, signature: signatureOf(&w),
			cancellable: ctx.Done() != nil, arrived: now, afterAll: d.submitted, afterSubmit: d.backlog.last(),
		}
		r.deadline, _ = ctx.Deadline()
		if d.admission.admitsNow(r, now) {
			d.launch([]*request{r}, now)
		} else {
			d.sleep(r)
		}
		return r.err
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// signatureOf tells work apart by its pipelines, and by its amount within a factor of two.
func signatureOf(w *Work) uint64 {
	rec := w.Commands.rec
	var signature uint64
	for _, o := range rec.used {
		if o.pipelineID != 0 {
			signature = 1000003*signature + o.pipelineID
		}
	}
	amount := rec.list.Amount()
	for _, write := range w.Writes {
		amount += uint64(len(write.Data)) >> 10
	}
	return 64*signature + uint64(bits.Len64(amount))
}

// sleep has r wait for its turn, until it is woken or its context ends.
func (d *Device) sleep(r *request) {
	ctx, wake := r.ctx, make(chan struct{})
	r.wake = wake
	d.sleepers++
	d.admission.enqueue(r)
	if !d.monitoring {
		d.monitoring = true
		go d.monitor()
	}
	d.unlock(func() {
		select {
		case <-wake:
		case <-ctx.Done():
		case <-d.open.Done():
		}
	})
	d.rouse(r)
	switch {
	case d.closed():
		d.refuse(r, ErrClosed)
	case r.place != nil:
		d.totals.Expired++
		d.refuse(r, ctx.Err())
	}
}

// rouse wakes the caller of r, if it is asleep.
func (d *Device) rouse(r *request) {
	if r.wake != nil {
		close(r.wake)
		r.wake = nil
		d.sleepers--
	}
}

// refuse ends a request that has not been sent.
func (d *Device) refuse(r *request, err error) {
	if r.place != nil {
		d.admission.withdraw(r)
	}
	r.err = err
	r.forget()
	d.rouse(r)
}

func (r *request) forget() { r.ctx, r.work, r.sent = nil, Work{}, nil }

// look retires the work that is done. If the monitor runs, that is left to it, since
// it must then send the next requests before any newcomer takes their room.
func (d *Device) look(now time.Time, watched bool) {
	if !d.monitoring && len(d.admission.flights)+len(d.backlog.entries) > 0 {
		d.land(d.raw.Completed(), now, watched)
	}
}

func (d *Device) land(completed driver.Serial, now time.Time, watched bool) {
	d.backlog.retire(completed)
	d.admission.land(completed, now, watched, d.rouse)
}

// monitor runs for as long as any request is asleep.
func (d *Device) monitor() {
	d.mu.Lock()
	defer d.mu.Unlock()
	defer func() { d.monitoring = false }()
	for d.sleepers > 0 && !d.closed() {
		oldest := d.oldestWork()
		if err := cmp.Or(d.waitFor(d.open, oldest), d.err); err != nil {
			d.failSleepers(err)
			return
		}
		now := time.Now()
		watched := len(d.admission.flights) > 0 && d.admission.flights[0].serial == oldest
		d.land(max(oldest, d.raw.Completed()), now, watched)
		d.admit(now)
	}
}

// oldestWork returns the serial of the next work to be done, or 0 if there is none.
func (d *Device) oldestWork() driver.Serial {
	flights, others := d.admission.flights, d.backlog.entries
	switch {
	case len(others) > 0 && (len(flights) == 0 || others[0].serial < flights[0].serial):
		return others[0].serial
	case len(flights) > 0:
		return flights[0].serial
	}
	return 0
}

// failSleepers refuses the waiting requests. Those that were sent wake, and meet the error in their own wait.
func (d *Device) failSleepers(err error) {
	for d.admission.waiting.Len() > 0 {
		d.refuse(d.admission.waiting.Front().Value.(*request), err)
	}
	for _, f := range d.admission.flights {
		for _, r := range f.requests {
			d.rouse(r)
		}
	}
}

// admit sends all the waiting requests that may go now.
func (d *Device) admit(now time.Time) {
	for d.admission.waiting.Len() > 0 {
		together := company{lastID.Add(1)}
		chosen := d.admission.next(now, func(r *request) bool { return together.join(&r.work) })
		if len(chosen) == 0 {
			return
		}
		valid := chosen[:0]
		for _, r := range chosen {
			if err := r.expiry(now); err != nil {
				d.totals.Expired++
				d.refuse(r, err)
			} else if err := d.checkWork(&r.work); err != nil {
				d.refuse(r, err)
			} else {
				valid = append(valid, r)
			}
		}
		if len(valid) > 0 {
			d.launch(valid, now)
		}
	}
}

// expiry returns the error of r's context. The timer of a deadline may be late.
func (r *request) expiry(now time.Time) error {
	if r.timeLeft(now) <= 0 {
		return context.DeadlineExceeded
	}
	return r.ctx.Err()
}

// launch sends requests that have been checked, as one flight.
func (d *Device) launch(requests []*request, now time.Time) {
	// A supervisor stops a whole submission, so there each request has its own. So does each
	// after a shared submission has failed, as for lack of memory: the error may be another's.
	shared := len(requests) > 1 && d.supervisor == nil && d.sendRequests(requests...) == nil
	if !shared {
		sent := requests[:0]
		for _, r := range requests {
			if err := d.sendRequests(r); err != nil {
				d.refuse(r, err)
			} else {
				sent = append(sent, r)
			}
		}
		requests = sent
	}
	if len(requests) == 0 {
		return
	}
	d.admission.depart(requests, d.submitted, d.backlog.last(), now)
	d.totals.Admitted += uint64(len(requests))
	for _, r := range requests {
		r.forget()
		if !r.paced || d.supervisor != nil { // whose outcome may come before the flight's
			d.rouse(r)
		}
	}
}

// sendRequests sends requests as one submission, or none of them.
func (d *Device) sendRequests(requests ...*request) error {
	if d.err != nil {
		return d.err
	}
	buffers, reads := d.buffers[:0], d.reads[:0]
	defer func() {
		clear(buffers)
		clear(reads)
		d.buffers, d.reads = buffers, reads
	}()
	for _, r := range requests {
		for _, write := range r.work.Writes {
			if err := write.Buffer.write(write.Offset, write.Data); err != nil {
				return err
			}
		}
		buffers = append(buffers, r.work.Commands)
		for _, read := range r.work.Reads {
			if len(read.Into) > 0 {
				reads = append(reads, read.Buffer.wordsOf(read.Offset, uint64(len(read.Into))))
			}
		}
	}
	var outcome driver.Outcome
	err := d.send(buffers, func(lists []*driver.CommandList) (serial driver.Serial, err error) {
		if d.supervisor == nil {
			return d.raw.Submit(lists, reads)
		}
		serial, outcome, err = d.supervisor.SubmitOwned(requests[0].ctx, lists, reads)
		return serial, err
	})
	if err != nil {
		return err
	}
	results := reads
	for _, r := range requests {
		r.sent.serial, r.sent.outcome = d.submitted, outcome
		if log := r.work.Commands.log; log != nil {
			log.owned = true
			r.sent.logs = []*shaderLog{log}
		}
		for _, read := range r.work.Reads {
			if len(read.Into) > 0 {
				r.sent.expect(read, results[0])
				results = results[1:]
			}
		}
	}
	return nil
}
