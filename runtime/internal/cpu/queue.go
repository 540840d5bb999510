package cpu

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/glint/glint/runtime/internal/driver"
)

// A queue runs jobs as if in order. Jobs with passes do take turns, since each has all
// the cores. A write, copy or read waits only for the earlier jobs that it conflicts
// with, as it would on the transfer queue of a GPU.
//
// No goroutine is kept: the one that finishes a job goes on with the next.
type queue struct {
	grace time.Duration // see abandon

	mu       sync.Mutex
	last     driver.Serial
	jobs     []*job   // by serial, from the first that is unfinished
	lastPass *job     // the latest unfinished job with a pass
	claims   []*claim // of the calls that are waiting
	faults   []*fault // of jobs with no owner; some may not have been reported
}

// A job is a write, a read, or the command lists of one submission.
type job struct {
	serial driver.Serial
	uses   []use
	run    func()
	done   chan struct{}
	fault  *fault // its own, or else one that damaged its input; set by run

	// These are set if it has a pass, and so may have shaders.
	stop  context.CancelCauseFunc
	owner context.Context // nil if it has no owner

	// These are guarded by queue.mu.
	sources   []*job    // the jobs that write what it uses, and were unfinished when it came
	blockers  int       // how many jobs it still waits for
	followers []*job    // the jobs that wait for it
	started   time.Time // if it has a pass
	abandoned error     // why it is to be stopped, once it has had its grace
	finished  bool
}

// A use is a job's access to a resource.
type use struct {
	*resource
	writes bool
}

// A resource is a buffer, a texture or a query set.
type resource struct {
	// The unfinished jobs that use it, guarded by queue.mu.
	writer  *job   // the latest
	readers []*job // those that came after the writer

	// damage is guarded as the contents are: by the order of the jobs.
	damage []damage

	// These are guarded by the device's lock.
	surveyedIn uint64 // the last survey that listed it
	listedAt   int    // its index in the uses of that survey
}

// add queues a job.
func (q *queue) add(j *job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.last++
	j.serial = q.last
	j.done = make(chan struct{})
	q.jobs = append(q.jobs, j)

	for _, u := range j.uses {
		if u.writer != nil {
			j.follow(u.writer)
			j.sources = append(j.sources, u.writer)
		}
		if !u.writes {
			u.readers = append(u.readers, j)
			continue
		}
		for _, reader := range u.readers {
			j.follow(reader)
		}
		u.writer = j
		u.readers = nil
	}
	if j.stop != nil {
		if q.lastPass != nil {
			j.follow(q.lastPass)
		}
		q.lastPass = j
	}
	if j.blockers == 0 {
		q.begin(j)
		go q.work(j)
	}
}

// follow has j wait for an earlier job.
func (j *job) follow(earlier *job) {
	if n := len(earlier.followers); n > 0 && earlier.followers[n-1] == j {
		return
	}
	earlier.followers = append(earlier.followers, j)
	j.blockers++
}

// pending reports whether unfinished jobs write r, and whether any read it afterwards.
func (q *queue) pending(r *resource) (writes, reads bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return r.writer != nil, len(r.readers) > 0
}

// begin notes that a job is about to run. The caller holds q.mu.
func (q *queue) begin(j *job) {
	if j.stop == nil {
		return
	}
	j.started = time.Now()
	if cause := j.abandoned; cause != nil {
		time.AfterFunc(q.grace, func() { j.stop(cause) })
	}
}

func (q *queue) work(j *job) {
	for j != nil {
		j.run()
		j = q.finish(j)
	}
}

// finish retires a job, and starts those that waited only for it. It leaves one of them,
// if there is any, for the caller to run.
func (q *queue) finish(j *job) (next *job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, u := range j.uses {
		if u.writer == j {
			u.writer = nil
		}
		if i := slices.Index(u.readers, j); i >= 0 {
			u.readers = slices.Delete(u.readers, i, i+1)
		}
	}
	if q.lastPass == j {
		q.lastPass = nil
	}
	for _, follower := range j.followers {
		follower.blockers--
		if follower.blockers > 0 {
			continue
		}
		q.begin(follower)
		if next != nil {
			go q.work(next)
		}
		next = follower
	}

	// A readback may keep the job for long, and must not keep all of this with it.
	j.uses, j.run, j.sources, j.followers = nil, nil, nil, nil
	j.finished = true
	for len(q.jobs) > 0 && q.jobs[0].finished {
		q.jobs[0] = nil
		q.jobs = q.jobs[1:]
	}
	close(j.done)
	return next
}

// latest returns the serial of the last job.
func (q *queue) latest() driver.Serial {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.last
}

// completed returns the last serial up to which every job is finished.
func (q *queue) completed() driver.Serial {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.last - driver.Serial(len(q.jobs))
}

// lastUnfinished returns the last job up to s that is not finished, or nil.
func (q *queue) lastUnfinished(s driver.Serial) *job {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.jobs) == 0 || s < q.jobs[0].serial {
		return nil
	}
	i := s - q.jobs[0].serial
	for q.jobs[i].finished { // The first never is.
		i--
	}
	return q.jobs[i]
}

// wait returns when every job up to s is finished, or ctx ends.
func (q *queue) wait(ctx context.Context, s driver.Serial) error {
	for j := q.lastUnfinished(s); j != nil; j = q.lastUnfinished(s) {
		if err := j.wait(ctx); err != nil {
			return err
		}
	}
	return nil
}

// wait returns when the job is finished, or else when ctx ends.
func (j *job) wait(ctx context.Context) error {
	if j.ready() {
		return nil
	}
	select {
	case <-j.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (j *job) ready() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// close stops every job, and waits until nothing runs. No other call is under way.
func (q *queue) close() {
	q.mu.Lock()
	for _, j := range q.jobs {
		if j.stop != nil {
			j.stop(nil)
		}
	}
	q.mu.Unlock()
	_ = q.wait(context.Background(), q.latest()) // which fails only with its context
}
