package exec

import (
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// subgroup translates a subgroup or quad builtin. A subgroup is a run of lanes.
func (c *compiler) subgroup(a application) []reg {
	id := c.subgroupLane()
	switch a.op {
	case ir.OpSubgroupElect:
		return []reg{c.op(lane.EqI, id, c.reduce(lane.MinU, id))}
	case ir.OpSubgroupBallot:
		return generate(4, func(i uint32) reg {
			// The shift gives 0 for an invocation whose bit is in another word.
			bit := c.op(lane.Shl, c.word(1), c.op(lane.SubI, id, c.word(32*i)))
			return c.reduce(lane.Or, c.op(lane.And, bit, a.args[0][0]))
		})
	}
	x := a.args[0]
	s := a.types[0].Scalar
	if vectorOps[a.op] == (byScalar{}) { // It moves values, and combines none.
		return c.shuffle(x, c.sourceLane(a, id))
	}
	op := vectorOps[a.op].of(s)
	return each(uint32(len(x)), func(x, _, _ reg) reg {
		switch a.op {
		case ir.OpSubgroupExclusiveAdd:
			return c.scan(op, x, c.word(0)).exclusive
		case ir.OpSubgroupExclusiveMul:
			return c.scan(op, x, c.one(s)).exclusive
		case ir.OpSubgroupInclusiveAdd, ir.OpSubgroupInclusiveMul:
			return c.scan(op, x, none).inclusive
		default:
			return c.reduce(op, x)
		}
	}, x)
}

// sourceLane returns the id of the invocation that each one reads from.
func (c *compiler) sourceLane(a application, id reg) reg {
	switch a.op {
	case ir.OpSubgroupBroadcastFirst:
		return c.reduce(lane.MinU, id)
	case ir.OpSubgroupShuffleDown:
		return c.op(lane.AddI, id, a.args[1][0])
	case ir.OpSubgroupShuffleUp:
		return c.op(lane.SubI, id, a.args[1][0])
	case ir.OpSubgroupShuffleXor:
		return c.op(lane.Xor, id, a.args[1][0])
	case ir.OpQuadBroadcast:
		return c.op(lane.Or, c.op(lane.And, id, c.word(^uint32(3))), a.args[1][0])
	case ir.OpQuadSwapX:
		return c.op(lane.Xor, id, c.word(1))
	case ir.OpQuadSwapY:
		return c.op(lane.Xor, id, c.word(2))
	case ir.OpQuadSwapDiagonal:
		return c.op(lane.Xor, id, c.word(3))
	default: // subgroupBroadcast and subgroupShuffle name it
		return a.args[1][0]
	}
}

// shuffle returns the values of the invocation with the given id in the same
// subgroup, or zeros if that one is not active.
func (c *compiler) shuffle(values []reg, id reg) []reg {
	size := c.subgroupSize()
	return c.invoke(native{in: append([]reg{id}, values...), run: func(r *Runner, in, out []lane.Operand) {
		u := &r.unit
		for k := range out {
			dst, src := u.Row(out[k]), in[k+1]
			for i := range u.Active() {
				id := u.At(in[0], i)
				if from := i&^int(size-1) + int(id); id < size && u.IsActive(from) {
					dst[i] = u.At(src, from)
				} else {
					dst[i] = 0
				}
			}
		}
	}}, len(values))
}

func (c *compiler) reduce(op lane.Op, x reg) reg { return c.scan(op, x, none).total }

// A scan is a value combined over the active invocations of a subgroup: those before
// this one, those up to it, and all.
type scan struct{ exclusive, inclusive, total reg }

// scan combines x with op. The first invocation has empty before it.
func (c *compiler) scan(op lane.Op, x, empty reg) scan {
	size := int(c.subgroupSize())
	results := c.invoke(native{in: []reg{x, empty}, run: func(r *Runner, in, out []lane.Operand) {
		u := &r.unit
		exclusive, inclusive, total := u.Row(out[0]), u.Row(out[1]), u.Row(out[2])
		previous := -1 // the active lane before this one
		for i := range u.Active() {
			first := i &^ (size - 1) // of this subgroup
			if previous < first {
				exclusive[i] = u.At(in[1], 0)
				inclusive[i] = u.At(in[0], i)
			} else {
				exclusive[i] = inclusive[previous]
				inclusive[i] = op.Eval(inclusive[previous], u.At(in[0], i), 0)
			}
			total[first] = inclusive[i]
			previous = i
		}
		for i := range u.Active() {
			total[i] = total[i&^(size-1)]
		}
	}}, 3)
	return scan{exclusive: results[0], inclusive: results[1], total: results[2]}
}
