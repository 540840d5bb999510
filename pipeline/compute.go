package pipeline

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/glint/glint/gpu"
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
	kernel
	label     string
	workgroup box
	limit     uint32 // on the workgroups in each dimension of a dispatch

	// extended runs what plain WebGPU cannot: see package extent.
	extended func() (*kernel, error)
}

// A kernel is a compute pipeline and the means to bind it.
type kernel struct {
	pipeline *runtime.ComputePipeline
	binder   *binder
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
	k, err := newKernel(d, s, label)
	if err != nil {
		return nil, err
	}
	return &Compute{
		kernel: *k, label: label, workgroup: s.Workgroup, limit: d.Limits().MaxComputeWorkgroupsPerDimension,
		extended: sync.OnceValues(func() (*kernel, error) { return newExtendedKernel(d, s, label) }),
	}, nil
}

func newKernel(d *runtime.Device, s *stage, label string) (*kernel, error) {
	p, err := d.CreateComputePipeline(runtime.ComputePipelineDescriptor{Label: label, Compute: s.source})
	if err != nil {
		return nil, err
	}
	return &kernel{p, newBinder(d, p.BindGroupLayout, s)}, nil
}

// Workgroup returns the size of a workgroup, with overrides applied.
func (c *Compute) Workgroup() [3]int {
	if c == nil {
		return [3]int{}
	}
	return [3]int{int(c.workgroup[0]), int(c.workgroup[1]), int(c.workgroup[2])}
}

// Encode records a run into a pass, so that many steps take one submission. See
// [Submit].
//
// Go values are copied at once, and nothing is copied back: bind a [Buffer] or a
// texture wherever the shader writes. When the same resources and values come
// again, Encode makes no new bind group and allocates nothing.
func (c *Compute) Encode(pass *runtime.ComputePass, g Grid, b Bindings) error {
	if c == nil || c.binder == nil {
		return errNoCompute
	}
	if pass == nil {
		return named(c.label, errNoPass)
	}
	w, err := c.prepare(g, b, recorded)
	if err == nil {
		if !w.groups.empty() {
			err = w.record(pass)
		}
		w.call.release()
	}
	return named(c.label, err)
}

// A dispatch is a run that has been checked.
type dispatch struct {
	compute *Compute
	kernel  *kernel
	call    *call
	groups  box
}

func (c *Compute) prepare(g Grid, b Bindings, mode timing) (dispatch, error) {
	groups, parts, err := g.workgroups(c.workgroup, c.limit)
	if err != nil {
		return dispatch{}, err
	}
	w := dispatch{compute: c, kernel: &c.kernel, groups: groups}
	if w.call, err = c.binder.bind(b, mode); err != nil || parts <= 1 && w.call.overstated == nil {
		return w, err
	}
	w.call.release()
	if w.kernel, err = c.extended(); err == nil {
		w.call, err = w.kernel.binder.bind(b, mode)
	}
	return w, err
}

func (w *dispatch) record(pass *runtime.ComputePass) error {
	if err := w.call.upload(); err != nil {
		return err
	}
	pass.SetPipeline(w.kernel.pipeline)
	if w.kernel != &w.compute.kernel {
		return w.recordParts(pass)
	}
	if err := w.call.apply(pass); err != nil {
		return err
	}
	pass.DispatchWorkgroups(w.groups[0], w.groups[1], w.groups[2])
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
// record fails. It does not wait: reading a [Buffer] does.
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
