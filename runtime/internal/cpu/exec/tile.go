package exec

import (
	"math"
	"math/bits"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// A subgroup matrix is dealt out, row by row, to a team of lanes: component i is in
// register i/size of lane i%size. A byte is held as the u32 or i32 of the same value.
//
// A team is a subgroup. But if a workgroup is not made of whole subgroups, teams are
// smaller so that each is whole, and those of one subgroup all do the same. So no
// team spans two workgroups of a batch.

func (c *compiler) teamSize() int {
	return min(int(c.subgroupSize()), 1<<bits.TrailingZeros(uint(invocations(c.stage))))
}

// tileSlots returns the number of registers that hold a subgroup matrix.
func (c *compiler) tileSlots(t ir.Tile) uint32 {
	size := uint64(c.teamSize())
	return uint32(ir.RoundUp(uint64(t.Rows)*uint64(t.Columns), size) / size)
}

// eachTileSlot is eachScalar for a subgroup matrix.
func (c *compiler) eachTileSlot(p pointer, f func(pointer)) {
	slots := c.tileSlots(p.typ.Tile)
	p.typ = ir.U32
	for range slots {
		f(p)
		switch p.layout {
		case inRegisters:
			p.vars = p.vars[1:]
		case interleaved:
			p.offset += 4 * uint32(c.lanes)
		default:
			p.offset += 4
		}
	}
}

// A team is the lanes that hold one matrix, as a native sees them.
type team struct {
	unit        *lane.Unit
	first, size int
	leader      int // its first active lane, whose arguments stand for all
}

// eachTeam calls f for the teams that have an active lane, until the run fails.
func (r *Runner) eachTeam(size int, f func(team)) {
	next := 0
	for i := range r.unit.Active() {
		if i >= next && r.err == nil {
			first := i &^ (size - 1)
			next = first + size
			f(team{&r.unit, first, size, i})
		}
	}
}

// gather reads a matrix from its registers.
func (t team) gather(matrix []uint32, regs []lane.Operand) {
	for slot, reg := range regs {
		share := matrix[slot*t.size:]
		for i := range min(t.size, len(share)) {
			share[i] = t.unit.At(reg, t.first+i)
		}
	}
}

// scatter writes a matrix to its registers.
func (t team) scatter(regs []lane.Operand, matrix []uint32) {
	for slot, reg := range regs {
		copy(t.unit.Row(reg)[t.first:][:t.size], matrix[slot*t.size:])
	}
}

// tile translates an operation on subgroup matrices.
func (c *compiler) tile(f *frame, v ir.Value, args []value) []reg {
	in := &f.Insts[v]
	switch in.Op {
	case ir.OpTileLoad:
		return c.loadTile(c.newTileAccess(f, v, args))
	case ir.OpTileStore:
		c.storeTile(c.newTileAccess(f, v, args), args[2].regs)
		return nil
	case ir.OpTileMultiply:
		args = append(args, c.constant(ir.Const{Type: in.Type}))
		fallthrough
	case ir.OpTileMultiplyAccumulate:
		return c.multiplyTiles(in.Type.Tile, f.Type(f.Arg(v, 0)).Tile.Columns, args[0].regs, args[1].regs, args[2].regs)
	}
	t := in.Type.Tile
	scalar := c.clampComponent(t, args[len(args)-1].regs[0])
	return generate(c.tileSlots(t), func(i uint32) reg {
		if in.Op == ir.OpTileFill {
			return scalar
		}
		return c.wrapComponent(t, c.op(vectorOps[tileOperators[in.Op]].of(t.Scalar()), args[0].regs[i], scalar))
	})
}

var tileOperators = [ir.NumOps]ir.Op{ir.OpTileScalarAdd: ir.OpAdd, ir.OpTileScalarSubtract: ir.OpSub, ir.OpTileScalarMultiply: ir.OpMul}

// clampComponent brings a scalar that the shader gives into the range of a component.
func (c *compiler) clampComponent(t ir.Tile, x reg) reg {
	low, high := t.ByteRange()
	switch t.Component {
	case gpu.MatrixU8:
		return c.op(lane.MinU, x, c.word(uint32(high)))
	case gpu.MatrixI8:
		return c.op(lane.ClampS, x, c.word(uint32(low)), c.word(uint32(high)))
	default:
		return x
	}
}

// wrapComponent makes a component of a result that was computed in 32 bits.
func (c *compiler) wrapComponent(t ir.Tile, x reg) reg {
	switch t.Component {
	case gpu.MatrixF16:
		return c.op(lane.RoundF16, x)
	case gpu.MatrixU8:
		return c.op(lane.And, x, c.word(0xff))
	case gpu.MatrixI8:
		return c.op(lane.ShrS, c.op(lane.Shl, x, c.word(24)), c.word(24))
	default:
		return x
	}
}

// multiplyTiles returns left × right + sum, where left has so many columns. Floats are
// summed in order as f32, and rounded to an f16 only at the end.
func (c *compiler) multiplyTiles(result ir.Tile, inner uint32, left, right, sum []reg) []reg {
	m, n, k := int(result.Rows), int(result.Columns), int(inner)
	size := c.teamSize()
	addRow := addScaledIntegers
	if result.Scalar().IsFloat() {
		addRow = addScaledFloats
	}
	operands := slices.Concat(left, right, sum)
	product := c.invoke(native{in: operands, run: func(r *Runner, in, out []lane.Operand) {
		words := r.tileWords(m*k + k*n + m*n)
		a, b, total := words[:m*k], words[m*k:][:k*n], words[m*k+k*n:]
		r.eachTeam(size, func(t team) {
			t.gather(a, in[:len(left)])
			t.gather(b, in[len(left):][:len(right)])
			t.gather(total, in[len(left)+len(right):])
			for row := range m {
				for i := range k {
					addRow(total[row*n:][:n], b[i*n:][:n], a[row*k+i])
				}
			}
			t.scatter(out, total)
		})
	}}, len(sum))
	return generate(uint32(len(product)), func(i uint32) reg { return c.wrapComponent(result, product[i]) })
}

func addScaledIntegers(total, row []uint32, scale uint32) {
	for i, x := range row {
		total[i] += scale * x
	}
}

func addScaledFloats(total, row []uint32, scale uint32) {
	for i, x := range row {
		product := float32(math.Float32frombits(scale) * math.Float32frombits(x)) // The conversion keeps Go from fusing.
		total[i] = math.Float32bits(math.Float32frombits(total[i]) + product)
	}
}

// tileWords returns scratch memory, whose content is stale.
func (r *Runner) tileWords(n int) []uint32 {
	if len(r.tiles) < n {
		r.tiles = make([]uint32, n)
	}
	return r.tiles[:n]
}
