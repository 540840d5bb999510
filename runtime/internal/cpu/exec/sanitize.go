package exec

import (
	"fmt"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// A bound is a condition for a pointer to be valid: that index is below count. For
// the view of a buffer it is that the bool view holds, and the others are its offset
// and the buffer's size.
type bound struct {
	index, count, view reg
	signed             bool // whether index is an i32
}

// checkBounds has the sanitizer check, and forget, the indexes on the way to p.
// To make a pointer out of bounds is no fault; to use it is.
func (c *compiler) checkBounds(p *pointer, verb string) {
	bounds := p.bounds
	p.bounds = nil // Each index is checked once, at the pointer's first use.
	if !c.program.sanitize {
		return
	}
	name := p.name
	span := c.span
	for _, b := range bounds {
		valid := b.view
		problem := "the view at offset %d does not fit in its %d bytes"
		if valid == none {
			valid = c.op(lane.LtU, b.index, b.count)
			problem = "index %d with length %d"
		}
		c.effect(func(r *Runner, in, _ []lane.Operand) {
			u := &r.unit
			for i := range u.Active() {
				if u.At(in[0], i) == 0 && !r.Helper[i] {
					index := int64(u.At(in[1], i))
					if b.signed {
						index = int64(int32(index))
					}
					r.outOfBounds(span, verb, name, i, fmt.Sprintf(problem, index, u.At(in[2], i)))
					return
				}
			}
		}, valid, b.index, b.count)
	}
}

func (r *Runner) outOfBounds(span ir.Span, verb, name string, lane int, problem string) {
	r.fail(fmt.Errorf("%s: out-of-bounds %s '%s' by %s: %s", r.program.position(span), verb, name, r.invocation(r.group, lane), problem))
}

// valueName returns the name of the let, parameter or variable that a value is taken
// from, or else the start of its text.
func (c *compiler) valueName(f *frame, v ir.Value) string {
	for {
		switch in := &f.Insts[v]; in.Op {
		case ir.OpLet, ir.OpVar:
			return f.Names[in.Aux]
		case ir.OpParam:
			return f.Params[in.Aux].Name
		case ir.OpIndex, ir.OpMember, ir.OpLoad:
			v = f.Arg(v, 0)
		default:
			text, _, _ := strings.Cut(fmt.Sprintf("%.40s", c.stage.Module.Source.Slice(in.Span)), "\n")
			return text
		}
	}
}

// invocation describes the invocation in a lane.
func (r *Runner) invocation(group [3]uint32, i int) string {
	stage := r.program.stage
	switch stage.Entry.Stage {
	case gpu.StageCompute:
		local := coordinates(uint64(i), stage.Workgroup)
		var global [3]uint32
		for axis := range global {
			global[axis] = group[axis]*stage.Workgroup[axis] + local[axis]
		}
		return fmt.Sprintf("invocation %s (local %s of workgroup %s)", tuple(global[:]), tuple(local[:]), tuple(group[:]))
	case gpu.StageVertex:
		vertex := fmt.Sprint("vertex ", r.BuiltinInput(ir.BuiltinVertexIndex, 0)[i])
		if instance := r.BuiltinInput(ir.BuiltinInstanceIndex, 0)[i]; instance != 0 {
			return fmt.Sprint(vertex, " of instance ", instance)
		}
		return vertex
	default:
		x, y := r.BuiltinInput(ir.BuiltinPosition, 0), r.BuiltinInput(ir.BuiltinPosition, 1)
		return "the fragment at " + tuple([]float64{widen(x[i]), widen(y[i])})
	}
}

// coordinates returns the place of the nth cell of a grid.
func coordinates(n uint64, size [3]uint32) [3]uint32 {
	row := n / uint64(size[0])
	return [3]uint32{uint32(n % uint64(size[0])), uint32(row % uint64(size[1])), uint32(row / uint64(size[1]))}
}

func tuple[T int32 | uint32 | float64](numbers []T) string {
	return "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ") + ")"
}

// describePlace returns the WGSL expression for the scalar at a byte offset in g.
func describePlace(g *ir.Global, offset uint64) string {
	place := g.Name
	for t := g.Type; ; {
		var i uint32
		switch t.Kind {
		case ir.KindStruct:
			for i+1 < t.Count && t.OffsetAt(i+1) <= offset {
				i++
			}
			place += "." + t.Members[i].Name
		case ir.KindVector:
			return place + "." + "xyzw"[offset/t.Stride:][:1]
		case ir.KindArray, ir.KindMatrix:
			i = uint32(offset / t.Stride)
			place += fmt.Sprintf("[%d]", i)
		case ir.KindBuffer:
			return fmt.Sprintf("%s at byte %d", place, offset)
		default:
			return place
		}
		offset -= t.OffsetAt(i)
		t = t.At(i)
	}
}
