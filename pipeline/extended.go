package pipeline

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/extent"
	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// newExtendedKernel makes the form of a kernel that is told its extents.
func newExtendedKernel(d *runtime.Device, plain *stage, label string) (*kernel, error) {
	m := (*shader.Module)(ir.NewHandle(extent.Rewrite(plain.ir), nil))
	s, err := newStage(m, gpu.StageCompute, plain.Name, plain.source.Overrides)
	if err != nil {
		return nil, err
	}
	return newKernel(d, s, label)
}

// recordParts records a grid as dispatches that are each within the device's limit.
func (w *dispatch) recordParts(pass *runtime.ComputePass) error {
	type row = [4]uint32
	asRow := func(b box) row { return row{b[0], b[1], b[2]} }
	c, call := w.compute, w.call

	rows := make([]row, extent.Lengths+len(c.binder.measured))
	rows[extent.Workgroups], rows[extent.Invocations] = asRow(w.groups), asRow(w.groups.times(c.workgroup))
	for i, name := range c.binder.measured {
		rows[extent.Lengths+i] = row{call.values[call.byName[name]].length}
	}
	size := uint64(len(memory.Bytes(rows)))
	stride := ir.RoundUp(size, uint64(call.limits.MinUniformBufferOffsetAlignment))

	var contents []byte
	for corner := range w.groups.cut(c.limit) {
		rows[extent.FirstWorkgroup], rows[extent.FirstInvocation] = asRow(corner), asRow(corner.times(c.workgroup))
		contents = append(append(contents, memory.Bytes(rows)...), make([]byte, stride-size)...)
	}
	extents, err := call.constant(extent.Variable, contents)
	if err != nil {
		return err
	}

	part := resource{buffer: extents, size: size}
	for _, groups := range w.groups.cut(c.limit) {
		call.resources[call.byName[extent.Variable]] = part
		if err := call.apply(pass); err != nil {
			return err
		}
		pass.DispatchWorkgroups(groups[0], groups[1], groups[2])
		part.offset += stride
	}
	return nil
}
