package runtime

import (
	"container/list"
	"math"
	"slices"
	"time"

	"github.com/glint/glint/runtime/internal/driver"
)

// An admission decides when the requests of [Device.Run] and [Device.Start] go to the driver.
//
// Work cannot be taken back from a GPU, so a request waits here, where it can still
// expire or be overtaken, until it is likely to be done before its deadline. What work
// will take is guessed from what work like it took before.
//
// This is only the policy. It reads no clock and calls no driver, and d.mu guards it.
type admission struct {
	limit int // on inFlight

	waiting  list.List // of *request, oldest first
	flights  []flight  // oldest first
	inFlight int       // the requests in flights
	since    time.Time // when the first flight became the first

	completed driver.Serial            // the driver's, at the last look
	costs     map[uint64]time.Duration // of one request, by signature
}

// A flight is some requests that were sent to the driver together, and are not done.
type flight struct {
	serial   driver.Serial
	requests []*request
	cost     time.Duration // expected
	paced    bool          // it has a request of Run
	obscured bool          // work of Submit was ahead of it, so its time tells nothing
}

const (
	defaultMaxInFlight = 64

	// smallWork bounds the cost of requests that share a submission. None of them is done
	// until all are, so it is also the most that sharing should delay one.
	smallWork = 2 * time.Millisecond

	// unknownCost stands for work that has never been timed. A Start with a deadline of
	// a few seconds may queue behind it; a nearer one waits until it is done.
	unknownCost = time.Second

	// maxMargin bounds the part of a request's time that is kept for the host's own delays.
	maxMargin = 50 * time.Millisecond

	maxCosts = 4096
)

// timeLeft returns how long r has until its deadline.
func (r *request) timeLeft(now time.Time) time.Duration {
	if r.deadline.IsZero() {
		return math.MaxInt64
	}
	return r.deadline.Sub(now)
}

func (a *admission) cost(r *request) (cost time.Duration, known bool) {
	if cost, known := a.costs[r.signature]; known {
		return cost, true
	}
	return unknownCost, false
}

// ahead returns how long r would wait on the device if it were sent now, or 0 if
// nothing is ahead of it. Work of Submit that came after r is left out, since a program
// that never stops submitting would otherwise keep r here for ever.
func (a *admission) ahead(r *request, now time.Time) time.Duration {
	var total time.Duration
	for i, f := range a.flights {
		left := f.cost
		if i == 0 && f.cost < unknownCost { // The longer it is overdue, the longer it is likely to go on.
			left = (f.cost - now.Sub(a.since)).Abs()
		}
		total += max(left, 1)
	}
	if r.afterSubmit > a.completed {
		total += unknownCost
	}
	return total
}

// canSucceed reports whether r is likely to be done in time if it starts after so long.
// Guesses are rough, and a request that expires on the device wastes it, so they count severalfold.
func (a *admission) canSucceed(r *request, after time.Duration, now time.Time) bool {
	if r.deadline.IsZero() {
		return true
	}
	need := 3*after + min(r.deadline.Sub(r.arrived)/4, maxMargin)
	if cost, known := a.cost(r); known {
		need += 2 * cost
	}
	return r.timeLeft(now) >= need
}

// takesRun reports whether another flight of Runs would do any good now. Their callers
// wait in any case, and are best kept here. So there is one such flight, and a second to
// keep the device busy. But behind small work they pile up, and then share a submission.
func (a *admission) takesRun() bool {
	flights, cost := 0, time.Duration(0)
	for _, f := range a.flights {
		if f.paced {
			flights++
			cost = f.cost
		}
	}
	return flights == 0 || flights == 1 && cost > smallWork
}

// admitsNow reports whether a request that has just come need not wait. It overtakes
// nobody unfairly: those that wait were refused when the device last finished something.
func (a *admission) admitsNow(r *request, now time.Time) bool {
	if a.inFlight >= a.limit || r.paced && !a.takesRun() {
		return false
	}
	ahead := a.ahead(r, now)
	return ahead == 0 || !a.mayYetBeCancelled(r, ahead) && a.canSucceed(r, ahead, now)
}

// mayYetBeCancelled reports whether a Run is best kept here, whatever its deadline: its
// context can end, and work that may be long was there before it.
func (a *admission) mayYetBeCancelled(r *request, ahead time.Duration) bool {
	return r.paced && r.cancellable && r.afterAll > a.completed && ahead >= unknownCost
}

// next takes from the waiting requests those that go next, together: the oldest that can
// still succeed, and after it as many small ones as shares allows. If none can succeed and
// the device has nothing to do, the one with the most time left may as well try.
func (a *admission) next(now time.Time, shares func(*request) bool) []*request {
	var chosen []*request
	var cost time.Duration
	var longShot *request
	takesRun := a.takesRun()
	for e := a.waiting.Front(); e != nil && a.inFlight+len(chosen) < a.limit; e = e.Next() {
		r := e.Value.(*request)
		if r.paced && !takesRun {
			continue
		}
		ahead := a.ahead(r, now)
		if a.mayYetBeCancelled(r, ahead) {
			continue
		}
		if !a.canSucceed(r, ahead+cost, now) {
			if ahead == 0 && (longShot == nil || r.timeLeft(now) > longShot.timeLeft(now)) {
				longShot = r
			}
			continue
		}
		own, _ := a.cost(r)
		fits := cost+own <= smallWork && shares(r)
		if fits || len(chosen) == 0 {
			chosen = append(chosen, r)
			cost += own
		}
		if !fits {
			break
		}
	}
	if len(chosen) == 0 && longShot != nil {
		chosen = append(chosen, longShot)
	}
	for _, r := range chosen {
		a.withdraw(r)
	}
	return chosen
}

func (a *admission) enqueue(r *request) { r.place = a.waiting.PushBack(r) }

func (a *admission) withdraw(r *request) {
	a.waiting.Remove(r.place)
	r.place = nil
}

// depart notes requests that have been sent. The latest work of Submit is at backlog.
func (a *admission) depart(requests []*request, serial, backlog driver.Serial, now time.Time) {
	f := flight{serial: serial, requests: requests, obscured: backlog > a.completed}
	for _, r := range requests {
		cost, _ := a.cost(r)
		f.cost += cost
		f.paced = f.paced || r.paced
	}
	if len(a.flights) == 0 {
		a.since = now
	}
	a.flights = append(a.flights, f)
	a.inFlight += len(requests)
}

// land retires the flights up to a serial, and shows their requests to done. If the
// caller has been waiting for the first of them, that has just ended, and its time is learnt.
func (a *admission) land(completed driver.Serial, now time.Time, watched bool, done func(*request)) {
	a.completed = max(a.completed, completed)
	n := 0
	for n < len(a.flights) && a.flights[n].serial <= completed {
		f := &a.flights[n]
		if n == 0 && watched && !f.obscured {
			a.learn(f, now.Sub(a.since))
		}
		for _, r := range f.requests {
			done(r)
		}
		a.inFlight -= len(f.requests)
		n++
	}
	if n > 0 {
		a.flights = slices.Delete(a.flights, 0, n)
		a.since = now
	}
}

// learn shares out the time that a flight took among its requests. The mean with the
// last guess follows a change quickly, and soon forgets a time when the host was slow.
func (a *admission) learn(f *flight, took time.Duration) {
	if a.costs == nil || len(a.costs) > maxCosts {
		a.costs = make(map[uint64]time.Duration)
	}
	each := took / time.Duration(len(f.requests))
	for _, r := range f.requests {
		if before, known := a.cost(r); known {
			a.costs[r.signature] = (before + each) / 2
		} else {
			a.costs[r.signature] = each
		}
	}
}
