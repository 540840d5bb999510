package exec

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// neighborOps are the operations through which a helper invocation helps.
var neighborOps = ir.OpsWhere(func(op ir.Op) bool { return op.TakesDerivatives() || op.IsSubgroup() })

// discard makes helpers of the active lanes, and ends those that can help nobody.
// So a loop whose only way out is a discard ends, as it does on a GPU.
func (c *compiler) discard() {
	alone := !c.stage.Reach.Ops.Meets(neighborOps)
	c.effect(func(r *Runner, _, _ []lane.Operand) {
		for i := range r.unit.Active() {
			r.Helper[i] = true
		}
		var useless lane.Mask
		for i := range r.unit.Active() {
			quad := r.Helper[i&^3:]
			allHelpers := quad[0] && quad[1] && quad[2] && quad[3]
			if alone || allHelpers {
				useless.Add(i)
			}
		}
		r.unit.Retire(&useless)
	})
}

// unlessHelper keeps helper invocations from a write to p, if others can see it.
func (c *compiler) unlessHelper(p pointer, write func()) {
	if c.stage.Entry.Stage != gpu.StageFragment || p.space != ir.SpaceStorage {
		write()
		return
	}
	isReal := c.invoke(native{run: func(r *Runner, _, out []lane.Operand) {
		row := r.unit.Row(out[0])
		for i := range r.unit.Active() {
			row[i] = lane.Bool(!r.Helper[i])
		}
	}}, 1)[0]
	c.beginIf(isReal)
	write()
	c.end()
}

// derivative takes differences within a quad. Unless told to be coarse, it is fine.
func (c *compiler) derivative(op ir.Op, x []reg) []reg {
	coarse := op == ir.OpDpdxCoarse || op == ir.OpDpdyCoarse || op == ir.OpFwidthCoarse
	// In a lane's number, bit 0 is its column in the quad and bit 1 its row. A fine
	// derivative stays in the lane's own row or column, and a coarse one takes the first.
	const horizontal, vertical = 1, 2
	along := func(axis uint32) []reg {
		cleared := axis
		if coarse {
			cleared = horizontal | vertical
		}
		from := c.op(lane.And, c.subgroupLane(), c.word(^cleared))
		return c.zip(lane.SubF, c.shuffle(x, c.op(lane.Or, from, c.word(axis))), c.shuffle(x, from))
	}
	switch op {
	case ir.OpDpdx, ir.OpDpdxCoarse, ir.OpDpdxFine:
		return along(horizontal)
	case ir.OpDpdy, ir.OpDpdyCoarse, ir.OpDpdyFine:
		return along(vertical)
	default: // fwidth
		return each(uint32(len(x)), func(dx, dy, _ reg) reg {
			return c.op(lane.AddF, c.abs(dx, ir.ScalarF32), c.abs(dy, ir.ScalarF32))
		}, along(horizontal), along(vertical))
	}
}
