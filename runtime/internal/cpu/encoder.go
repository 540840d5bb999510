package cpu

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/exec"
	"github.com/glint/glint/runtime/internal/cpu/raster"
	"github.com/glint/glint/runtime/internal/driver"
)

// An encoder carries out each command as it is given.
type encoder struct {
	features      gpu.Features
	maxWorkgroups uint32
	sanitize      bool
	epoch         time.Time // of timestamps

	// After a shader's fault, the submission's other shaders are skipped, as
	// their input is in doubt. Its copies and clears still take place.
	ctx context.Context
	err error

	pass
	renderer raster.Renderer
}

// pass is the state that ends with a pass.
type pass struct {
	timestamps driver.Timestamps
	pipeline   *pipeline
	groups     [driver.MaxBindGroups][]exec.Binding
	immediates []byte
	resources  exec.Resources // of a dispatch
	renderPass
}

func (e *encoder) skipsShaders() bool {
	e.err = cmp.Or(e.err, context.Cause(e.ctx))
	return e.err != nil
}

func (e *encoder) BeginComputePass(t *driver.Timestamps) { e.beginPass(t) }
func (e *encoder) EndComputePass()                       { e.endPass() }

func (e *encoder) beginPass(t *driver.Timestamps) {
	e.timestamps = *t
	e.stamp(t.Begin)
}

func (e *encoder) endPass() {
	e.stamp(e.timestamps.End)
	next := pass{immediates: e.immediates[:0]}
	next.resources.Bindings = emptied(e.resources.Bindings)
	next.colors = emptied(e.colors)
	for i, bindings := range e.groups {
		next.groups[i] = emptied(bindings)
	}
	e.pass = next
}

// emptied returns a slice's memory for the next pass, with nothing in it kept alive.
func emptied[T any](s []T) []T {
	clear(s[:cap(s)])
	return s[:0]
}

func (e *encoder) stamp(index uint32) {
	if set := e.timestamps.QuerySet; set != nil && index != driver.NoQuery {
		set.(*querySet).results[index] = uint64(max(time.Since(e.epoch), 1)) // 0 means never written
	}
}

func (e *encoder) SetPipeline(p driver.Pipeline) { e.pipeline = p.(*pipeline) }

func (e *encoder) SetBindGroup(index uint32, group driver.BindGroup, offsets []uint32) {
	g := group.(*bindGroup)
	bindings := append(e.groups[index][:0], g.bindings...)
	for i, entry := range g.dynamic {
		b := &bindings[entry]
		b.Bytes = b.Bytes[offsets[i] : int(offsets[i])+len(b.Bytes)]
	}
	e.groups[index] = bindings
}

func (e *encoder) SetImmediates(data []byte) { e.immediates = append(e.immediates[:0], data...) }

// bind gives a stage's variables what the pass has bound.
func (e *encoder) bind(s *stage, to *exec.Resources) {
	if s.Stage == nil {
		return
	}
	n := len(s.Stage.Globals)
	to.Bindings = slices.Grow(to.Bindings[:0], n)[:n]
	for _, l := range s.links {
		if l.group == immediates {
			to.Bindings[l.global] = exec.Binding{Bytes: e.immediates}
		} else {
			to.Bindings[l.global] = e.groups[l.group][l.entry]
		}
	}
}

func (e *encoder) Dispatch(x, y, z uint32) {
	if e.skipsShaders() {
		return
	}
	e.bind(&e.pipeline.compute, &e.resources)
	e.err = e.pipeline.compute.Program.Dispatch(e.ctx, &e.resources, [3]uint32{x, y, z})
}

func (e *encoder) DispatchIndirect(b driver.Buffer, offset uint64) {
	arg := arguments(b, offset)
	if x, y, z := arg(0), arg(1), arg(2); min(x, y, z) > 0 && max(x, y, z) <= e.maxWorkgroups {
		e.Dispatch(x, y, z)
	}
}

// arguments returns a reader of an indirect command's words.
func arguments(b driver.Buffer, offset uint64) func(i int) uint32 {
	data := bytesOf(b)[offset:]
	return func(i int) uint32 { return binary.LittleEndian.Uint32(data[4*i:]) }
}
