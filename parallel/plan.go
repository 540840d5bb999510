package parallel

import (
	"errors"
	"fmt"

	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

// A Plan is an operation on particular buffers, with its pipelines and scratch memory ready.
// It can run any number of times, each on what the buffers then hold, and from several
// goroutines. It has their memory and lengths as they were when it was made.
//
// What goes wrong in making a plan is the error of its methods.
type Plan struct {
	operation string // for errors
	dev       *runtime.Device
	steps     []func(*pipeline.Batch)
	err       error
}

// Err returns the error, if any, that came of making the plan.
func (p *Plan) Err() error {
	if p == nil || p.dev == nil && p.err == nil {
		return errors.New("the Plan did not come from one of package parallel's functions")
	}
	return p.err
}

// Record adds the operation to a batch. If the batch has submitted it before, that allocates
// nothing but a compute pass where one must begin: on the cpu driver, and after the copy of
// an input that shares its buffer with an output.
func (p *Plan) Record(b *pipeline.Batch) error {
	if err := p.Err(); err != nil {
		return err
	}
	if b == nil || b.Device() != p.dev {
		return errors.New("the batch is not for the device that holds the plan's buffers")
	}
	for _, step := range p.steps {
		step(b)
	}
	return nil
}

// Submit sends the operation to the device. It does not wait: reading a result does.
func (p *Plan) Submit() error {
	if err := p.Err(); err != nil {
		return err
	}
	b := pipeline.NewBatch(p.dev)
	if err := p.Record(b); err != nil {
		return err
	}
	if err := b.Submit(); err != nil {
		return fmt.Errorf("%s: %w", p.operation, err)
	}
	return nil
}
