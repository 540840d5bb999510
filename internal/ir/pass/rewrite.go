package pass

import (
	"math/bits"
	"slices"

	"github.com/glint/glint/internal/ir"
)

// An inst is an instruction on its way through the passes. Its operands are
// values of the function being written.
type inst struct {
	op   ir.Op
	aux  uint32
	typ  *ir.Type
	args []ir.Value
}

// A rewriter copies functions through the active passes.
type rewriter struct {
	stage *ir.Stage
	opts  Options
	*list
	// active holds the passes that see what is emitted now: those of this walk that
	// come after the one whose rule is running.
	active passSet

	src, out *ir.Function
	at       ir.Value   // the instruction of src being rewritten
	span     ir.Span    // its span, which all that replaces it takes
	values   []ir.Value // for each value of src, the one of out
	operands []ir.Value // a stack that holds the args of each inst in flight

	functions []*ir.Function // every function ever written, for reuse
	used      int            // how many of those the stage holds
	emitted   int            // instructions in finished functions
	budget    int            // the most that emitted may reach

	// The rest belongs to single passes.
	ranges    ranges
	inPlace   inPlaceState
	uses      useCounts
	pointers  pointerState
	portable  portableState
	outputs   []ir.Port // those that the entry point gives, of the ones that it declared
	words     wordState
	guards    []guard  // of the loops that are open, innermost last
	unset     []uint32 // the workgroup variables to zero, ascending
	discarded uint32   // the global that records a discard
}

// start readies r for a stage, with no pass active.
func (r *rewriter) start(s *ir.Stage, l *list, o Options) {
	r.stage = s.Fork()
	r.list = l
	r.opts = o
	r.active = 0
	r.used = 0
	r.emitted = 0
	r.budget = baseBudget
	for _, index := range s.Reach.Functions {
		r.budget += growth * len(s.Functions[index].Insts)
	}
}

// anyInst reports whether some instruction with the operation op satisfies is.
func (r *rewriter) anyInst(op ir.Op, is func(f *ir.Function, v ir.Value) bool) bool {
	for _, index := range r.stage.Reach.Functions {
		f := r.stage.Functions[index]
		if !f.Ops.Has(op) {
			continue
		}
		for v := range ir.Value(len(f.Insts)) {
			if f.Insts[v].Op == op && is(f, v) {
				return true
			}
		}
	}
	return false
}

// walk rewrites each function that holds an operation of an active pass.
func (r *rewriter) walk() {
	if r.active == 0 {
		return
	}
	var ops ir.OpSet
	hasPrologue := false
	for i := range r.passes {
		if r.active&(1<<i) != 0 {
			ops.Merge(r.passOps[i])
			hasPrologue = hasPrologue || r.passes[i].prologue != nil
		}
	}
	for _, index := range r.stage.Reach.Functions {
		f := r.stage.Functions[index]
		prologue := hasPrologue && index == r.stage.Entry.Function
		if needed := prologue || f.Ops.Meets(ops) && r.concerns(f); !needed {
			continue
		}
		r.begin(f)
		for i, p := range f.Params {
			r.values[i] = r.param(p)
		}
		if prologue {
			r.prologues()
		}
		r.stage.Functions[index] = r.finish()
	}
}

// concerns reports whether an active pass rewrites some instruction of f.
func (r *rewriter) concerns(f *ir.Function) bool {
	for i := range f.Insts {
		if r.pending(f.Insts[i].Op, f.Insts[i].Type) != 0 {
			return true
		}
	}
	return false
}

func (r *rewriter) prologues() {
	active := r.active
	for i := range r.passes {
		if prologue := r.passes[i].prologue; prologue != nil && active&(1<<i) != 0 {
			r.active = active.after(i)
			prologue(r)
		}
	}
	r.active = active
}

// begin starts a copy of f that has no parameters yet.
func (r *rewriter) begin(f *ir.Function) {
	if r.used == len(r.functions) {
		r.functions = append(r.functions, new(ir.Function))
	}
	out := r.functions[r.used]
	r.used++
	out.Reset()
	spare := *out // whose memory the copy takes over
	*out = *f
	out.Body = spare.Body
	out.Params = spare.Params[:0]
	out.Insts = slices.Grow(out.Insts, len(f.Insts))
	out.Consts = append(out.Consts, f.Consts...)
	out.Names = append(out.Names, f.Names...)
	out.Cases = append(out.Cases, f.Cases...)

	r.src, r.out = f, out
	r.span = f.Span
	r.values = resize(r.values, len(f.Insts))
	r.ranges.reset(r.stage, f)
}

// param adds a parameter. It must come before any other instruction.
func (r *rewriter) param(p ir.Param) ir.Value {
	r.out.Params = append(r.out.Params, p)
	return r.out.Emit(ir.OpParam, p.Type, uint32(len(r.out.Params)-1), p.Span)
}

// finish rewrites all that follows the parameters.
func (r *rewriter) finish() *ir.Function {
	src, out, values := r.src, r.out, r.values
	for v := ir.Value(len(src.Params)); int(v) < len(src.Insts); v++ {
		in := &src.Insts[v]
		pending := r.pending(in.Op, in.Type)
		if pending == 0 {
			values[v] = out.EmitCopy(&src.Body, v, values)
			continue
		}
		r.operands = r.operands[:0]
		for _, arg := range src.Args(v) {
			r.operands = append(r.operands, values[arg])
		}
		r.at = v
		r.span = in.Span
		values[v] = r.apply(pending, inst{in.Op, in.Aux, in.Type, r.operands})
	}
	r.operands = r.operands[:0]
	r.emitted += len(out.Insts)
	r.stage.Reach.Ops.Merge(out.Ops)
	return out
}

// pending returns the active passes that rewrite an operation whose result has type t.
func (r *rewriter) pending(op ir.Op, t *ir.Type) passSet {
	set := r.byOp[op] & r.active
	if set != 0 && t != nil {
		set &= r.byScalar[t.Scalar]
	}
	return set
}

// apply hands an instruction to the first of the pending passes.
func (r *rewriter) apply(pending passSet, in inst) ir.Value {
	i := bits.TrailingZeros64(uint64(pending))
	active := r.active
	r.active = active.after(i)
	v := r.passes[i].rule(r, in)
	r.active = active
	return v
}

// keep passes an instruction on to the later passes.
func (r *rewriter) keep(in inst) ir.Value {
	if pending := r.pending(in.op, in.typ); pending != 0 {
		return r.apply(pending, in)
	}
	return r.out.Emit(in.op, in.typ, in.aux, r.span, in.args...)
}

// emit makes a new instruction, which the later passes see.
func (r *rewriter) emit(op ir.Op, t *ir.Type, aux uint32, args ...ir.Value) ir.Value {
	// A rule is called through a pointer, so args would move to the heap.
	base := len(r.operands)
	r.operands = append(r.operands, args...)
	v := r.keep(inst{op, aux, t, r.operands[base:]})
	r.operands = r.operands[:base]
	return v
}

// tooLarge reports whether the stage has passed its budget. The run will fail then,
// so a pass may stop short.
func (r *rewriter) tooLarge() bool { return r.emitted+len(r.out.Insts) > r.budget }

// resize returns a slice of n elements, whose content is stale.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
