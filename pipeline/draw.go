package pipeline

import (
	"errors"
	"fmt"
	"math"
	goreflect "reflect"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir/hidden"
	"github.com/glint/glint/runtime"
)

// A Draw says what to draw. [Draw.Range] and [Draw.InstanceRange] pick a part of it,
// which may be empty.
type Draw struct {
	Buffers []AnyBuffer // one for each of the pipeline's vertex buffers
	Indices AnyBuffer   // of uint16 or uint32; may be nil

	// Count is the number of vertices or indices. Zero stands for all that the
	// buffers have, so it is needed where no buffer says.
	Count int
	// Instances is the number of instances. Zero stands for all that the buffers
	// have, or else for 1.
	Instances int

	// BaseVertex is added to each index.
	BaseVertex int
	// Indirect, if it is not nil, holds the draw's numbers, which a shader may have written:
	// the counts of vertices or indices and of instances, the first vertex or index, the
	// base vertex if there are Indices, and the first instance. Unless the device has
	// [gpu.FeatureIndirectFirstInstance], nothing is drawn if that last is not 0.
	Indirect *Buffer[uint32]

	vertices, instances interval
}

// An interval is the argument of Range or InstanceRange.
type interval struct {
	first, end int
	given      bool
}

// Range returns the draw of the vertices from i up to j or, if it has Indices, of those
// indices. It takes the place of Count, and if i equals j, nothing is drawn.
func (d Draw) Range(i, j int) Draw {
	d.vertices = interval{i, j, true}
	return d
}

// InstanceRange is like [Draw.Range] for the instances, and takes the place of
// Instances. The shader's instance_index starts at i.
func (d Draw) InstanceRange(i, j int) Draw {
	d.instances = interval{i, j, true}
	return d
}

// A drawing is a Draw that has been checked, with its bindings. Its vertex buffers are in the call.
type drawing struct {
	call        *call
	indices     *region // nil if there are none
	indexFormat gpu.IndexFormat
	args        *region // of an indirect draw

	vertices, instances run
	baseVertex          int32
}

// A run is some vertices, indices or instances.
type run struct{ first, count uint32 }

func (w *drawing) empty() bool {
	return w.args == nil && (w.vertices.count == 0 || w.instances.count == 0)
}

// unknownCount is the number of vertices or instances where no buffer bounds it.
const unknownCount = math.MaxInt

// prepare checks a draw and its bindings. The caller releases the drawing's call.
func (r *Render) prepare(d *Draw, b Bindings, mode timing) (drawing, error) {
	w, err := r.check(d)
	if err != nil {
		return drawing{}, err
	}
	err = r.bind(&w, d, b, mode)
	return w, err
}

// check returns a drawing that has no call yet.
func (r *Render) check(d *Draw) (w drawing, err error) {
	if len(d.Buffers) != len(r.layouts) {
		return w, fmt.Errorf("the draw has %d vertex buffers, but the pipeline takes %d", len(d.Buffers), len(r.layouts))
	}
	have := [...]int{gpu.StepVertex: unknownCount, gpu.StepInstance: unknownCount}
	for slot, b := range d.Buffers {
		n, err := r.elements(slot, regionOf(b))
		if err != nil {
			return w, err
		}
		step := r.layouts[slot].step
		have[step] = min(have[step], n)
	}
	if !isNil(d.Indices) {
		if err := w.setIndices(d.Indices.region()); err != nil {
			return w, err
		}
		have[gpu.StepVertex] = w.indices.length
	}
	if d.Indirect != nil {
		err = w.setIndirect(d)
	} else {
		err = w.setCounts(d, have[gpu.StepVertex], have[gpu.StepInstance])
	}
	return w, err
}

func (w *drawing) setIndices(indices *region) error {
	if err := indices.check(); err != nil {
		return fmt.Errorf("the indices: %w", err)
	}
	switch indices.element.Kind() {
	case goreflect.Uint16:
		w.indexFormat = gpu.IndexUint16
	case goreflect.Uint32:
		w.indexFormat = gpu.IndexUint32
	default:
		return fmt.Errorf("indices are uint16 or uint32, not %s", indices.element)
	}
	w.indices = indices
	return nil
}

func (w *drawing) setIndirect(d *Draw) error {
	if d.Count != 0 || d.Instances != 0 || d.BaseVertex != 0 || d.vertices.given || d.instances.given {
		return errors.New("an Indirect draw takes all its numbers from the buffer, so it has no Count, Instances, BaseVertex or ranges")
	}
	w.args = d.Indirect.region()
	if w.indices != nil {
		return checkIndirect(w.args, 5)
	}
	return checkIndirect(w.args, 4)
}

// setCounts picks from the vertices or indices, and the instances, that the buffers have.
func (w *drawing) setCounts(d *Draw, haveVertices, haveInstances int) (err error) {
	if d.BaseVertex != 0 && w.indices == nil {
		return errors.New("the draw has a BaseVertex, but no Indices to add it to: use Range")
	}
	if d.BaseVertex < math.MinInt32 || d.BaseVertex > math.MaxInt32 {
		return fmt.Errorf("the draw's BaseVertex, %d, is out of range", d.BaseVertex)
	}
	w.baseVertex = int32(d.BaseVertex)

	vertices := d.vertices.or(d.Count, haveVertices)
	if !d.vertices.given && d.Count == 0 && haveVertices == unknownCount {
		return errors.New("the draw needs a Count, because no buffer says how many vertices there are")
	}
	what := "vertices"
	if w.indices != nil {
		what = "indices"
	}
	w.vertices, err = vertices.within(haveVertices, what)
	if err != nil {
		return err
	}
	allInstances := haveInstances
	if allInstances == unknownCount {
		allInstances = 1
	}
	w.instances, err = d.instances.or(d.Instances, allInstances).within(haveInstances, "instances")
	return err
}

// or returns the interval if it was given, or else the first count elements, where 0 stands for all.
func (v interval) or(count, all int) interval {
	switch {
	case v.given:
		return v
	case count != 0:
		return interval{end: count}
	default:
		return interval{end: all}
	}
}

func (v interval) within(have int, what string) (run, error) {
	if v.first < 0 || v.end < v.first || uint64(v.end) > math.MaxUint32 {
		return run{}, fmt.Errorf("the draw's %s [%d:%d] are out of range", what, v.first, v.end)
	}
	if v.end > have {
		return run{}, fmt.Errorf("the draw's %s [%d:%d] are out of range: its buffers have %d", what, v.first, v.end, have)
	}
	return run{uint32(v.first), uint32(v.end - v.first)}, nil
}

// bind gives a drawing its call, unless it fails.
func (r *Render) bind(w *drawing, d *Draw, b Bindings, mode timing) error {
	c, err := r.binder.bind(b, mode, 0)
	if err != nil {
		return err
	}
	if w.args != nil {
		if err := c.checkArguments(w.args); err != nil {
			c.release()
			return err
		}
	}
	for _, b := range d.Buffers {
		c.vertices = append(c.vertices, b.region())
	}
	w.call = c
	return nil
}

// Encode records a draw into a pass of package runtime, whose attachments match the
// pipeline, as [Pass.Draw] does. It treats bindings as [Compute.Encode] does.
func (r *Render) Encode(pass *runtime.RenderPass, d Draw, b Bindings) error {
	if r == nil || r.binder == nil {
		return errNoRender
	}
	w, err := r.prepare(&d, b, recorded)
	if err != nil {
		return named(r.desc.Label, err)
	}
	defer w.call.release()
	if pass == nil {
		return named(r.desc.Label, errNoPass)
	}
	return named(r.desc.Label, w.record(pass))
}

// A drawingPass is a render pass or the encoder of a bundle.
type drawingPass interface {
	bindingPass
	SetPipeline(*runtime.RenderPipeline)
	SetVertexBuffer(slot uint32, b *runtime.Buffer, offset, size uint64)
	SetIndexBuffer(b *runtime.Buffer, format gpu.IndexFormat, offset, size uint64)
	Draw(vertexCount, instanceCount, firstVertex, firstInstance uint32)
	DrawIndexed(indexCount, instanceCount, firstIndex uint32, baseVertex int32, firstInstance uint32)
	DrawIndirect(b *runtime.Buffer, offset uint64)
	DrawIndexedIndirect(b *runtime.Buffer, offset uint64)
}

func (w *drawing) record(pass drawingPass) error {
	c := w.call
	if err := c.upload(pass); err != nil {
		return recordingError(err)
	}
	pass.SetPipeline(c.form.render)
	if err := c.apply(pass, hidden.Part{}); err != nil {
		return recordingError(err)
	}
	for slot, b := range c.vertices {
		pass.SetVertexBuffer(uint32(slot), b.raw, b.offset, b.size())
	}
	if w.indices != nil {
		pass.SetIndexBuffer(w.indices.raw, w.indexFormat, w.indices.offset, w.indices.size())
	}
	switch {
	case w.args != nil && w.indices != nil:
		pass.DrawIndexedIndirect(w.args.raw, w.args.offset)
	case w.args != nil:
		pass.DrawIndirect(w.args.raw, w.args.offset)
	case w.indices != nil:
		pass.DrawIndexed(w.vertices.count, w.instances.count, w.vertices.first, w.baseVertex, w.instances.first)
	default:
		pass.Draw(w.vertices.count, w.instances.count, w.vertices.first, w.instances.first)
	}
	return nil
}
