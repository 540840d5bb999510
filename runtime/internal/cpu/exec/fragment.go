package exec

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/exec/lane"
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
			if quad := r.Helper[i&^3:]; alone || quad[0] && quad[1] && quad[2] && quad[3] {
				useless.Add(i)
			}
		}
		r.unit.Retire(&useless)
	})
}

// unlessHelper keeps helper invocations from a write to p, if others can see it.
func (c *compiler) unlessHelper(p pointer, write func()) {
	if c.stage.Entry.Stage == gpu.StageFragment && p.space == ir.SpaceStorage {
		c.beginIf(c.invoke(native{run: func(r *Runner, _, out []lane.Operand) {
			real := r.unit.Row(out[0])
			for i := range r.unit.Active() {
				real[i] = lane.Bool(!r.Helper[i])
			}
		}}, 1)[0])
		defer c.end()
	}
	write()
}

// derivative takes differences within a quad. Unless told to be coarse, it is fine.
func (c *compiler) derivative(op ir.Op, x []reg) []reg {
	coarse := op == ir.OpDpdxCoarse || op == ir.OpDpdyCoarse || op == ir.OpFwidthCoarse
	along := func(axis uint32) []reg {
		cleared := axis
		if coarse {
			cleared = 3
		}
		from := c.op(lane.And, c.subgroupLane(), c.word(^cleared))
		return c.zip(lane.SubF, c.shuffle(x, c.op(lane.Or, from, c.word(axis))), c.shuffle(x, from))
	}
	switch op {
	case ir.OpDpdx, ir.OpDpdxCoarse, ir.OpDpdxFine:
		return along(1)
	case ir.OpDpdy, ir.OpDpdyCoarse, ir.OpDpdyFine:
		return along(2)
	default:
		return each(uint32(len(x)), func(dx, dy, _ reg) reg {
			return c.op(lane.AddF, c.abs(dx, ir.ScalarF32), c.abs(dy, ir.ScalarF32))
		}, along(1), along(2))
	}
}
