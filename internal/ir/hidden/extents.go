package hidden

import (
	"encoding/binary"

	"github.com/glint/glint/internal/ir"
)

// The extents are a uniform array of vec4<u32>. It has a row for each of
// Plan.Arrays, with the first element in x and the length in y. If the plan
// needs Grid, these rows follow:
const (
	firstWorkgroup  = iota // the id, in the whole grid, of this dispatch's first workgroup; w is Part.Index
	firstInvocation        // likewise of its first invocation
	workgroups             // the size of the whole grid
	invocations            // likewise in invocations

	gridRows = iota
)

var (
	vec2u = ir.Vector(ir.ScalarU32, 2)
	vec3u = ir.Vector(ir.ScalarU32, 3)
	vec4u = ir.Vector(ir.ScalarU32, 4)
)

// A Range is the run of elements, in the runtime-sized array of a binding, that
// the shader sees as all of that array.
type Range struct{ First, Length uint32 }

// A Part is one dispatch of a grid.
type Part struct {
	Index         uint32    // how many parts come before it
	First         [3]uint32 // the id of its first workgroup
	Workgroups    [3]uint32 // in the whole grid
	WorkgroupSize [3]uint32
}

// AppendExtents appends the contents of the [ir.HiddenExtents] binding for one
// draw or dispatch. There is a range for each of p.Arrays. The part matters only
// to a plan that needs Grid.
func (p *Plan) AppendExtents(dst []byte, part Part, ranges []Range) []byte {
	for _, r := range ranges {
		dst = appendRow(dst, [4]uint32{r.First, r.Length})
	}
	if p.needs&Grid == 0 {
		return dst
	}
	rows := [gridRows][4]uint32{firstWorkgroup: {3: part.Index}}
	for axis, size := range part.WorkgroupSize {
		rows[firstWorkgroup][axis] = part.First[axis]
		rows[workgroups][axis] = part.Workgroups[axis]
		rows[firstInvocation][axis] = part.First[axis] * size
		rows[invocations][axis] = part.Workgroups[axis] * size
	}
	for _, row := range rows {
		dst = appendRow(dst, row)
	}
	return dst
}

func appendRow(dst []byte, row [4]uint32) []byte {
	for _, n := range row {
		dst = binary.LittleEndian.AppendUint32(dst, n)
	}
	return dst
}

// addExtents meets the needs Grid, Lengths and Offsets.
func (p *Plan) addExtents(derivers []*deriver) {
	hasArrays := make([]bool, len(derivers))
	for i, d := range derivers {
		arrays := p.arraysOf(d.stage)
		hasArrays[i] = len(arrays) > 0
		p.Arrays = append(p.Arrays, arrays...)
	}
	p.Arrays = sortedSet(p.Arrays)
	rows := uint32(len(p.Arrays))
	if p.needs&Grid != 0 {
		rows += gridRows
	}
	if rows == 0 {
		return
	}
	binding := p.reserve(ir.HiddenExtents, nil, derivers)
	for i, d := range derivers {
		if !hasArrays[i] && p.needs&Grid == 0 {
			continue
		}
		e := extents{p, d.declare("__extents", binding, ir.SpaceUniform, d.types().Array(vec4u, rows))}
		if hasArrays[i] {
			e.rewriteArrays(d)
		}
		if p.needs&Grid != 0 {
			e.wrapEntryPoint(d)
		}
	}
}

// extents is the variable of that name in one module.
type extents struct {
	*Plan
	variable uint32
}

// row loads the first components of a row, as a vector of type t.
func (e extents) row(b *builder, row int, t *ir.Type) ir.Value {
	rows := b.global(e.variable)
	at := b.emit(ir.OpIndex, b.pointerLike(rows, vec4u), 0, rows, b.u32(uint32(row)))
	return b.emit(ir.OpSwizzle, t, ir.Swizzle([]uint32{0, 1, 2, 3}[:t.Count]...), b.emit(ir.OpLoad, vec4u, 0, at))
}
