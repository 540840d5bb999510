package exec

import (
	"encoding/binary"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// A tileAccess is a load or store of a subgroup matrix.
type tileAccess struct {
	ir.TileLayout
	tile      ir.Tile
	majorness ir.Majorness
	array     pointer
	operands  []reg // by the constants below

	span                   ir.Span
	action                 action
	teamSize, subgroupSize int
}

// The inputs of the native of a tileAccess. Those of a store go on with the matrix.
const (
	tileMemory = iota
	tileAddress
	tileLength
	tileOffset
	tileStride
	numTileOperands
)

var tileVerbs = [...]string{reading: "read of", writing: "write to"}

func (c *compiler) newTileAccess(f *frame, v ir.Value, args []value) *tileAccess {
	a := &tileAccess{
		majorness: ir.Majorness(f.Insts[v].Aux), array: *args[0].ptr, span: c.span,
		teamSize: c.teamSize(), subgroupSize: int(c.subgroupSize()),
	}
	a.tile, a.TileLayout = f.TileAccess(v)
	if f.Insts[v].Op == ir.OpTileStore {
		a.action = writing
	}
	c.checkBounds(&a.array, tileVerbs[a.action])
	a.operands = []reg{
		tileMemory: a.array.memory, tileAddress: a.array.address, tileLength: c.length(a.array),
		tileOffset: args[1].regs[0], tileStride: args[len(args)-1].regs[0],
	}
	return a
}

func (c *compiler) loadTile(a *tileAccess) []reg {
	width := a.tile.Width()
	// For the sanitizer even a load has an effect.
	raw := c.invoke(native{in: a.operands, effect: c.program.sanitize, run: func(r *Runner, in, out []lane.Operand) {
		matrix := r.tileWords(int(a.tile.Rows * a.tile.Columns))
		r.eachTeam(a.teamSize, func(t team) {
			clear(matrix)
			a.eachComponent(r, t, in, func(i uint32, memory []byte) {
				var word [4]byte
				copy(word[:], memory[:width])
				matrix[i] = binary.LittleEndian.Uint32(word[:])
			})
			t.scatter(out, matrix)
		})
	}}, int(c.tileSlots(a.tile)))
	return generate(uint32(len(raw)), func(i uint32) reg {
		if a.tile.Component == gpu.MatrixF16 {
			return c.op(lane.WidenF16, raw[i])
		}
		return c.wrapComponent(a.tile, raw[i])
	})
}

func (c *compiler) storeTile(a *tileAccess, regs []reg) {
	width := a.tile.Width()
	operands := a.operands
	for _, x := range regs {
		if a.tile.Component == gpu.MatrixF16 {
			x = c.op(lane.NarrowF16, x)
		}
		operands = append(operands, x)
	}
	c.effect(func(r *Runner, in, _ []lane.Operand) {
		matrix := r.tileWords(int(a.tile.Rows * a.tile.Columns))
		r.eachTeam(a.teamSize, func(t team) {
			t.gather(matrix, in[numTileOperands:])
			a.eachComponent(r, t, in, func(i uint32, memory []byte) {
				var word [4]byte
				binary.LittleEndian.PutUint32(word[:], matrix[i])
				copy(memory[:width], word[:])
			})
		})
	}, operands...)
}

// eachComponent calls f with the number of each component, row by row, and the memory
// that starts with it. If the access does not fit, there are none.
func (a *tileAccess) eachComponent(r *Runner, t team, in []lane.Operand, f func(i uint32, memory []byte)) {
	operand := func(i int) uint32 { return t.unit.At(in[i], t.leader) }
	offset, stride, length := operand(tileOffset), operand(tileStride), operand(tileLength)
	end := a.End(offset, stride)
	if stride < a.Elements || end > uint64(length) {
		if r.program.sanitize {
			r.outOfBounds(a.span, tileVerbs[a.action], a.array.name, t.leader, fmt.Sprintf(
				"a subgroup matrix of %d lines of %d elements, at offset %d with stride %d, in length %d",
				a.Lines, a.Elements, offset, stride, length))
		}
		return
	}
	global := operand(tileMemory)
	memory := t.unit.Memory[global]
	base := uint64(operand(tileAddress)) + uint64(a.array.offset)
	elementSize := a.array.typ.Stride
	if base+end*elementSize > uint64(len(memory)) {
		return // An index or a view on the way to the array was out of bounds.
	}
	toNextLine, toNextComponent := a.tile.Columns, uint32(1)
	if a.majorness == ir.ColumnMajor {
		toNextLine, toNextComponent = 1, a.tile.Columns
	}
	width := a.tile.Width()
	for line := range a.Lines {
		start := uint32(base + uint64(offset+line*stride)*elementSize)
		if r.program.sanitize && !a.array.readOnly && !a.watch(r, t, global, start) {
			return
		}
		for i := range a.Components {
			f(line*toNextLine+i*toNextComponent, memory[start+i*width:])
		}
	}
}

// watch tells the race detector of the line at a byte offset, and reports whether the
// run goes on. No shader can know which invocation moves which component, so the first
// of the subgroup answers for all.
func (a *tileAccess) watch(r *Runner, t team, global, start uint32) bool {
	now := access{source: a.span.Start, lane: uint16(t.first &^ (a.subgroupSize - 1)), action: a.action}
	end := start + a.Components*a.tile.Width()
	elementSize := uint32(a.array.typ.Stride)
	for at := start; at < end; at += elementSize {
		if !r.races.record(global, at, min(elementSize, end-at), now) {
			return false
		}
	}
	return true
}
