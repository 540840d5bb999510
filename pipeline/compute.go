package pipeline

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir/hidden"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// ComputeOptions configure [NewCompute].
type ComputeOptions struct {
	Entry     string // may be empty if the module has one compute entry point
	Overrides shader.Overrides
	Label     string // for errors; if empty, the entry point's name
}

// A Compute is a compute shader that is ready to run on one device. It keeps the
// device memory of its last runs for the next, until it is garbage collected.
type Compute struct {
	binder    *binder
	label     string
	workgroup box
	growing   chan struct{} // is held by the one run that is making a new call
}

// NewCompute makes a pipeline from an entry point of a module. An error in the
// overrides is a [shader.Diagnostics], and one for a feature or limit that the
// device lacks wraps [runtime.ErrUnsupported].
func NewCompute(d *runtime.Device, m *shader.Module, o ComputeOptions) (*Compute, error) {
	if err := checkArguments(d, m); err != nil {
		return nil, err
	}
	s, err := newStage(m, gpu.StageCompute, o.Entry, maps.Clone(o.Overrides))
	if err != nil {
		return nil, err
	}
	label := cmp.Or(o.Label, s.Name)
	b, err := newBinder(d, func(stages []*stage) (*form, error) {
		p, err := d.CreateComputePipeline(runtime.ComputePipelineDescriptor{Label: label, Compute: stages[0].source, DynamicOffsets: true})
		return &form{compute: p}, err
	}, s)
	if err != nil {
		return nil, err
	}
	return &Compute{binder: b, label: label, workgroup: s.Workgroup, growing: make(chan struct{}, 1)}, nil
}

// Workgroup returns the size of a workgroup, with overrides applied.
func (c *Compute) Workgroup() [3]int {
	if c == nil {
		return [3]int{}
	}
	return [3]int{int(c.workgroup[0]), int(c.workgroup[1]), int(c.workgroup[2])}
}

// Encode records a run into a pass of package runtime, as [Batch.Dispatch] does into
// a batch. See [Submit].
//
// Go values are copied at once, and nothing is copied back: bind a [Buffer] or a
// texture wherever the shader writes. When the same resources come again, with the
// same Go values or with others, Encode makes no new bind group and allocates nothing.
func (c *Compute) Encode(pass *runtime.ComputePass, g Grid, b Bindings) error {
	if c == nil || c.binder == nil {
		return errNoCompute
	}
	if pass == nil {
		return named(c.label, errNoPass)
	}
	w, err := c.prepare(g, b, recorded)
	if err != nil {
		return named(c.label, err)
	}
	defer w.call.release()
	if w.empty() {
		return nil
	}
	return named(c.label, w.record(pass))
}

// A dispatch is a run that has been checked.
type dispatch struct {
	call      *call
	groups    box // the size of the grid
	workgroup box
	args      *region // of an indirect grid
}

// prepare checks a run. The caller releases the dispatch's call.
func (c *Compute) prepare(g Grid, b Bindings, mode timing) (dispatch, error) {
	groups, parts, err := g.workgroups(c.workgroup, c.binder.limits.MaxComputeWorkgroupsPerDimension)
	if err != nil {
		return dispatch{}, err
	}
	var needs hidden.Needs
	if parts > 1 {
		needs = hidden.Grid
	}
	w := dispatch{groups: groups, workgroup: c.workgroup, args: g.args}
	w.call, err = c.binder.bind(b, mode, needs)
	if err != nil || w.args == nil {
		return w, err
	}
	if err := w.call.checkArguments(w.args); err != nil {
		w.call.release()
		return dispatch{}, err
	}
	return w, nil
}

func (w *dispatch) empty() bool { return w.groups.empty() }

func (w *dispatch) record(pass *runtime.ComputePass) error {
	c := w.call
	if err := c.upload(pass); err != nil {
		return recordingError(err)
	}
	pass.SetPipeline(c.form.compute)
	if c.needs&hidden.Grid != 0 {
		return recordingError(w.recordParts(pass))
	}
	if err := c.apply(pass, hidden.Part{}); err != nil {
		return recordingError(err)
	}
	if w.args != nil {
		pass.DispatchWorkgroupsIndirect(w.args.raw, w.args.offset)
	} else {
		pass.DispatchWorkgroups(w.groups[0], w.groups[1], w.groups[2])
	}
	return nil
}

// recordParts records a grid as dispatches that are each within the device's limit.
func (w *dispatch) recordParts(pass *runtime.ComputePass) error {
	part := hidden.Part{Workgroups: w.groups, WorkgroupSize: w.workgroup}
	for corner, size := range w.groups.cut(w.call.limits.MaxComputeWorkgroupsPerDimension) {
		part.First = corner
		if err := w.call.apply(pass, part); err != nil {
			return err
		}
		pass.DispatchWorkgroups(size[0], size[1], size[2])
		part.Index++
	}
	return nil
}

func recordCompute(d *runtime.Device, desc runtime.ComputePassDescriptor, record func(*runtime.ComputePass) error) (*runtime.CommandBuffer, error) {
	encoder := d.CreateCommandEncoder(desc.Label)
	pass := encoder.BeginComputePass(desc)
	if err := record(pass); err != nil {
		return nil, err
	}
	pass.End()
	return encoder.Finish()
}

// Submit begins a compute pass, lets record fill it, and submits it unless
// record fails. It does not wait: reading a [Buffer] does. A [Batch] also takes draws,
// copies and clears.
func Submit(d *runtime.Device, record func(*runtime.ComputePass) error) error {
	return submit(d, runtime.TimestampWrites{}, record)
}

func submit(d *runtime.Device, times runtime.TimestampWrites, record func(*runtime.ComputePass) error) error {
	if d == nil {
		return errNoDevice
	}
	if record == nil {
		return errors.New("the function that records the pass is nil")
	}
	commands, err := recordCompute(d, runtime.ComputePassDescriptor{TimestampWrites: times}, record)
	if err != nil {
		return err
	}
	return d.Submit(commands)
}

// Time is like [Submit], but waits, and returns how long the pass took by the
// device's own clock. That leaves out recording and transfers, which suits a
// benchmark. The device needs [gpu.FeatureTimestampQuery].
func Time(ctx context.Context, d *runtime.Device, record func(*runtime.ComputePass) error) (time.Duration, error) {
	if d == nil {
		return 0, errNoDevice
	}
	if err := checkContext(ctx); err != nil {
		return 0, err
	}
	queries, err := d.CreateQuerySet(runtime.QuerySetDescriptor{Label: "pipeline.Time", Type: gpu.QueryTimestamp, Count: 2})
	if err != nil {
		return 0, err
	}
	defer queries.Destroy()
	if err := submit(d, runtime.TimestampWrites{QuerySet: queries, Begin: 0, End: 1}, record); err != nil {
		return 0, err
	}
	times, err := queries.Read(ctx)
	if err != nil {
		return 0, err
	}
	return time.Duration(max(times[1], times[0]) - times[0]), nil
}
