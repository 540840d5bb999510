package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/glint/glint/runtime"
)

// A Job is work that is under way. It comes from [Compute.Start] or [Batch.Start], and is safe
// for use by many goroutines. One that is forgotten is freed as a buffer is.
type Job struct {
	label      string
	submission *runtime.Submission   // nil if there was nothing to do
	images     []*runtime.Submission // the reads of images that are copied back

	// turn is held through each Wait, and guards the fields below it.
	turn    chan struct{}
	call    *call // whose values are copied back; may be nil
	settled bool  // err is final, and call is released
	err     error
}

// Start is [Compute.Run] without the wait. When it returns, the Go values have been copied,
// and the work is on the device, ahead of whatever is submitted later. So while one job runs,
// a program can start the next, and collect the one before.
//
// Results reach Go's memory only inside [Job.Wait]. Until then the caller may use the
// values that it bound, but Wait overwrites those that the shader may write.
//
// Start waits only for a turn on a busy device: see [runtime.Device.Start]. On the cpu
// driver, the job is stopped if ctx ends before it does.
func (c *Compute) Start(ctx context.Context, g Grid, b Bindings) (*Job, error) {
	if c == nil || c.binder == nil {
		return nil, errNoCompute
	}
	call, commands, err := c.record(ctx, g, b)
	if err != nil {
		return nil, named(c.label, err)
	}
	j := newJob(c.label, nil)
	if call == nil {
		return j, nil
	}
	j.call = call
	j.submission, err = call.dev.Start(ctx, call.work(commands))
	if err == nil {
		j.images, err = call.startImageReads() // now, ahead of later jobs
	}
	if err != nil {
		call.release()
		return nil, named(c.label, err)
	}
	return j, nil
}

func newJob(label string, s *runtime.Submission) *Job {
	return &Job{label: label, submission: s, turn: make(chan struct{}, 1)}
}

// Wait returns when this job is done, and copies back each slice, pointer and image that
// was bound where the shader may write. It does not wait for jobs that started later.
//
// If ctx ends first, the job goes on, and Wait may be called again. Any other outcome is
// final: later calls return it too, and copy nothing.
func (j *Job) Wait(ctx context.Context) error {
	if j == nil || j.turn == nil {
		return errors.New("the job is nil, or did not come from Start")
	}
	if j.submission == nil {
		return nil
	}
	return named(j.label, j.wait(ctx))
}

func (j *Job) wait(ctx context.Context) error {
	if ctx == nil {
		return checkContext(ctx)
	}
	select {
	case j.turn <- struct{}{}:
	default: // Another call is waiting. Only then may an ended context hide a result.
		select {
		case j.turn <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	defer func() { <-j.turn }()
	if j.settled {
		return j.err
	}
	// The images come first, since they go to the job's own memory: if ctx ends, the
	// caller's is untouched. If they fail for another reason, the work may know it better.
	errImages := waitAll(ctx, j.images)
	if gaveUp(ctx, errImages) {
		return errImages
	}
	err := j.submission.Wait(ctx)
	if gaveUp(ctx, err) {
		return err
	}
	j.settled, j.err = true, cmp.Or(err, errImages)
	if j.call != nil {
		if j.err == nil {
			j.call.copyBack()
		}
		j.call.release()
	}
	return j.err
}

// gaveUp reports whether err is that of a wait whose context has ended.
func gaveUp(ctx context.Context, err error) bool {
	return err != nil && errors.Is(err, ctx.Err())
}

// Done reports whether the job's work is over, so that [Job.Wait] has only to copy the results.
func (j *Job) Done() bool {
	if j == nil || j.submission == nil {
		return true
	}
	return j.submission.Done() && !slices.ContainsFunc(j.images, func(s *runtime.Submission) bool { return !s.Done() })
}
