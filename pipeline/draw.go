package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	goreflect "reflect"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

// A Draw says what to draw.
type Draw struct {
	Buffers []AnyBuffer // one for each of the pipeline's vertex buffers
	Indices AnyBuffer   // of uint16 or uint32; may be nil

	// Count is the number of vertices or indices. Zero stands for all that the
	// buffers have, so it is needed where no buffer says.
	Count int
	// Instances is the number of instances. Zero stands for all that the buffers
	// have, or else for 1.
	Instances int
}

// A drawCall is a Draw that has been checked.
type drawCall struct {
	buffers          []AnyBuffer
	indices          *runtime.Buffer
	indexFormat      gpu.IndexFormat
	count, instances uint32
}

func (r *Render) check(d Draw) (drawCall, error) {
	if len(d.Buffers) != len(r.layouts) {
		return drawCall{}, fmt.Errorf("the draw has %d vertex buffers, but the pipeline takes %d", len(d.Buffers), len(r.layouts))
	}
	const unknown = math.MaxUint64
	have := [...]uint64{gpu.StepVertex: unknown, gpu.StepInstance: unknown}
	for slot, b := range d.Buffers {
		n, err := r.elements(slot, b)
		if err != nil {
			return drawCall{}, err
		}
		step := r.layouts[slot].step
		have[step] = min(have[step], n)
	}
	call := drawCall{buffers: d.Buffers}
	if !isNil(d.Indices) {
		switch t := d.Indices.element(); t.Kind() {
		case goreflect.Uint16:
			call.indexFormat = gpu.IndexUint16
		case goreflect.Uint32:
			call.indexFormat = gpu.IndexUint32
		default:
			return drawCall{}, fmt.Errorf("indices are uint16 or uint32, not %s", t)
		}
		call.indices, have[gpu.StepVertex] = d.Indices.Raw(), uint64(d.Indices.Len())
	}
	if have[gpu.StepInstance] == unknown {
		have[gpu.StepInstance] = 1
	}
	count, instances := cmp.Or(uint64(d.Count), have[gpu.StepVertex]), cmp.Or(uint64(d.Instances), have[gpu.StepInstance])
	switch {
	case d.Count == 0 && count == unknown:
		return drawCall{}, errors.New("the draw needs a Count, because no buffer says how many vertices there are")
	case count > math.MaxUint32 || instances > math.MaxUint32:
		return drawCall{}, fmt.Errorf("the draw's Count (%d) or Instances (%d) is out of range", d.Count, d.Instances)
	}
	call.count, call.instances = uint32(count), uint32(instances)
	return call, nil
}

// elements returns how many vertices or instances a buffer holds.
func (r *Render) elements(slot int, b AnyBuffer) (uint64, error) {
	if b == nil || b.Raw() == nil {
		return 0, fmt.Errorf("vertex buffer %d is nil", slot)
	}
	got, want, stride := b.element(), r.layouts[slot].element, r.desc.Buffers[slot].ArrayStride
	size := uint64(b.Len()) * uint64(got.Size())
	switch {
	case want != nil && got != want:
		return 0, fmt.Errorf("vertex buffer %d holds %s, but the pipeline was made for %s", slot, got, want)
	case size%stride != 0 || got.Kind() == goreflect.Struct && uint64(got.Size()) != stride:
		return 0, fmt.Errorf("vertex buffer %d holds %d of %s, which are no whole vertices of %d bytes: describe it with PerVertex", slot, b.Len(), got, stride)
	case want == nil && got.Kind() == goreflect.Struct:
		return size / stride, r.checkPacked(got)
	default:
		return size / stride, nil
	}
}

// checkPacked reports a struct whose fields are named for the vertex inputs, but
// lie otherwise than the layout that was made from the shader alone reads them.
func (r *Render) checkPacked(t goreflect.Type) error {
	if _, checked := r.packed.Load(t); checked {
		return nil
	}
	if byName, err := vertexBuffers([]VertexLayout{{element: t}}, r.inputs); err == nil {
		for _, a := range byName[0].Attributes {
			if !slices.Contains(r.desc.Buffers[0].Attributes, a) {
				return fmt.Errorf("the fields of %s are not the vertex inputs in their own types and in the order of their locations: set RenderOptions.Buffers to PerVertex[%[1]s]()", t)
			}
		}
	}
	r.packed.Store(t, true)
	return nil
}

// Encode records a draw into a pass, whose attachments match the pipeline. It
// treats bindings as [Compute.Encode] does.
func (r *Render) Encode(pass *runtime.RenderPass, d Draw, b Bindings) error {
	return r.with(d, b, recorded, func(c *call, d drawCall) error {
		if pass == nil {
			return errNoPass
		}
		return r.record(pass, c, d)
	})
}

// with checks a draw and its bindings, and lends them to use.
func (r *Render) with(d Draw, b Bindings, mode timing, use func(*call, drawCall) error) error {
	if r == nil || r.binder == nil {
		return errNoRender
	}
	checked, err := r.check(d)
	if err != nil {
		return named(r.desc.Label, err)
	}
	c, err := r.binder.bind(b, mode)
	if err != nil {
		return named(r.desc.Label, err)
	}
	defer c.release()
	if c.overstated != nil {
		return named(r.desc.Label, c.overstated)
	}
	return named(r.desc.Label, use(c, checked))
}

func (r *Render) record(pass *runtime.RenderPass, c *call, d drawCall) error {
	if err := c.upload(); err != nil {
		return err
	}
	pass.SetPipeline(r.pipeline)
	if err := c.apply(pass); err != nil {
		return err
	}
	for slot, b := range d.buffers {
		pass.SetVertexBuffer(uint32(slot), b.Raw(), 0, runtime.WholeSize)
	}
	if d.indices == nil {
		pass.Draw(d.count, d.instances, 0, 0)
	} else {
		pass.SetIndexBuffer(d.indices, d.indexFormat, 0, runtime.WholeSize)
		pass.DrawIndexed(d.count, d.instances, 0, 0, 0)
	}
	return nil
}
