package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/runtime"
)

// A Batch records dispatches, render passes, copies and clears, and submits them
// together. They run in order, and each sees what those before it wrote.
//
// Its methods return no errors. The first one is kept for [Batch.Submit], and the steps
// after it are ignored. After Submit the batch is empty again: keep it for the next
// frame, and recording allocates almost nothing. It keeps the memory that its last
// submission used from being collected, and belongs to one goroutine at a time.
//
// Go values in [Bindings] are copied at once, and nothing is copied back: bind a
// [Buffer] or a texture wherever a shader writes.
type Batch struct {
	dev     *runtime.Device
	encoder *runtime.CommandEncoder // nil until the first step
	err     error
	label   string // for the dispatches that follow

	// At most one pass is open. Dispatches that follow each other share one.
	compute *runtime.ComputePass
	canvas  canvas

	profile *Profile
	marks   []mark // what the profile is to learn when the steps are submitted

	keeper  keeper
	scratch *runtime.Buffer // for copies that WebGPU cannot make in one step
}

// NewBatch returns an empty batch for a device.
func NewBatch(d *runtime.Device) *Batch { return &Batch{dev: d} }

// Device returns the device that the batch is for.
func (b *Batch) Device() *runtime.Device { return b.dev }

// Dispatch records a run of a compute shader. An empty grid does nothing, and may be
// given empty arrays.
func (b *Batch) Dispatch(c *Compute, g Grid, bindings Bindings) {
	if b.err != nil {
		return
	}
	if c == nil || c.binder == nil {
		b.fail(errNoCompute)
		return
	}
	label := cmp.Or(b.label, c.label)
	b.fail(named(label, b.dispatch(label, c, g, bindings)))
}

func (b *Batch) dispatch(label string, c *Compute, g Grid, bindings Bindings) error {
	w, err := c.prepare(g, bindings, recorded)
	if errors.Is(err, memory.ErrEmpty) && w.empty() {
		return nil
	}
	if err != nil {
		return err
	}
	defer w.call.release()
	if w.empty() {
		return nil
	}
	// Timestamps come only at the ends of a pass, so under a profile each dispatch has its own.
	if b.compute == nil || b.profile != nil {
		encoder := b.Raw()
		b.compute = encoder.BeginComputePass(runtime.ComputePassDescriptor{TimestampWrites: b.timestamps(label)})
	}
	w.call.keeper = &b.keeper
	return w.record(b.compute)
}

// SetLabel names the dispatches that follow, in errors and in the profile, until the
// next SetLabel or Submit. With an empty label they have those of their pipelines.
func (b *Batch) SetLabel(label string) { b.label = label }

// Raw ends the open pass, and returns the encoder, for commands that only package runtime
// has. It is valid until Submit, and the batch finishes it.
func (b *Batch) Raw() *runtime.CommandEncoder {
	b.endPass()
	if b.encoder == nil {
		b.encoder = b.dev.CreateCommandEncoder("batch")
	}
	return b.encoder
}

func (b *Batch) endPass() {
	if b.compute != nil {
		b.compute.End()
		b.compute = nil
	}
	b.endCanvas()
}

// fail keeps err if it is the first.
func (b *Batch) fail(err error) { b.err = cmp.Or(b.err, err) }

// Submit sends the steps to the device, and empties the batch. It does not wait:
// reading a result does. If a step has failed, it returns that error and sends none.
func (b *Batch) Submit() error {
	defer b.Reset()
	commands, err := b.finish()
	if err != nil {
		return err
	}
	if err := b.dev.Submit(commands); err != nil {
		return err
	}
	b.submitted()
	return nil
}

// Start is [Batch.Submit] for a service: on a busy device it first waits for a turn, as
// [Compute.Start] does, and the job waits for these steps alone.
func (b *Batch) Start(ctx context.Context) (*Job, error) {
	defer b.Reset()
	commands, err := b.finish()
	if err != nil {
		return nil, err
	}
	submission, err := b.dev.Start(ctx, runtime.Work{Commands: commands})
	if err != nil {
		return nil, err
	}
	b.submitted()
	return newJob("batch", submission), nil
}

func (b *Batch) finish() (*runtime.CommandBuffer, error) {
	if b.dev == nil {
		return nil, fmt.Errorf("the batch did not come from NewBatch, or %w", errNoDevice)
	}
	encoder := b.Raw()
	// An error of the encoder's own is the earlier, since no step follows one of the batch's.
	commands, err := encoder.Finish()
	return commands, cmp.Or(err, b.err)
}

// submitted notes that the steps have reached the device.
func (b *Batch) submitted() {
	for _, m := range b.marks {
		m.profile.add(m)
	}
}

// Reset empties the batch without submitting it, and forgets its error.
func (b *Batch) Reset() {
	b.keeper.turn()
	b.canvas.close()
	clear(b.marks)
	*b = Batch{dev: b.dev, profile: b.profile, keeper: b.keeper, scratch: b.scratch, canvas: b.canvas, marks: b.marks[:0]}
}
