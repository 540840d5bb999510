package exec

import (
	"fmt"
	"slices"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// The NaN trap gives each scalar a second word, its blame, which says which operation
// spoilt it. This file makes the blame travel with the scalar, and blame.go decides it.
//
// A blame belongs to a register, so whatever only rearranges registers carries it for
// free. Every variable is kept in the lanes' arrays, whose blames lie at the same
// addresses of a second memory. The run fails when a blame reaches any other memory, a
// texture or an output.

func (p *Program) blameMemory() uint32 { return p.constantMemory() + 1 }

// blameOf returns the register that holds the blame of r.
func (c *compiler) blameOf(r reg) reg {
	if blame, ok := c.blames[r]; ok {
		return blame
	}
	return c.word(innocent)
}

func (c *compiler) blamesOf(regs []reg) []reg {
	return generate(uint32(len(regs)), func(i uint32) reg { return c.blameOf(regs[i]) })
}

func (c *compiler) mayBeBlamed(r reg) bool { return !c.is(c.blameOf(r), innocent) }

// trap follows the translation of each instruction.
func (c *compiler) trap(f *frame, v ir.Value) {
	op := f.Insts[v].Op
	switch {
	case c.err != nil:
		// The instruction may have no value.
	case op == ir.OpTextureStore:
		c.checkBlames(f.values[f.TextureArgs(v).Texel].regs, "written to a texture")
	case op.IsAtomic():
		for _, operand := range f.args(v)[1:] {
			c.checkBlames(operand.regs, fmt.Sprintf("stored in '%s'", f.arg(v, 0).ptr.name))
		}
	case op == ir.OpSelect:
		c.trapSelect(f.values[v].regs, f.args(v))
	case op.IsSubgroup() && len(f.Args(v)) > 0 && op != ir.OpSubgroupBallot && vectorOps[op] == (byScalar{}):
		c.trapShuffle(f, v)
	case computes(f, v):
		c.trapOperation(f, v)
	}
}

// movingOps give the very registers that they are given.
var movingOps = ir.Ops(ir.OpBitcast, ir.OpTranspose)

// computes reports whether v makes new numbers from numbers in registers. A bool takes no
// blame, since to compare a spoilt value is how a shader guards against it.
func computes(f *frame, v ir.Value) bool {
	op := f.Insts[v].Op
	isFunction := op.IsUnary() || op.IsBinary() || op.IsBuiltin() || op == ir.OpConvert
	if !isFunction || op.IsTexture() || op.IsTile() || movingOps.Has(op) || len(f.values[v].regs) == 0 || f.Type(v).Scalar == ir.ScalarBool {
		return false
	}
	return !slices.ContainsFunc(f.Args(v), func(arg ir.Value) bool {
		kind := f.Type(arg).Kind
		return kind != ir.KindScalar && kind != ir.KindVector && kind != ir.KindMatrix
	})
}

// trapSelect gives the result of a select the blame of the side that it takes.
func (c *compiler) trapSelect(result []reg, args []value) {
	conditions := args[2].regs
	for i, r := range result {
		ifFalse, ifTrue := args[0].regs[i], args[1].regs[i]
		if c.mayBeBlamed(ifFalse) || c.mayBeBlamed(ifTrue) {
			c.blames[r] = c.op(lane.Select, c.blameOf(ifFalse), c.blameOf(ifTrue), conditions[i*len(conditions)/len(result)])
		}
	}
}

// trapShuffle moves blames between invocations, as v has moved their values.
func (c *compiler) trapShuffle(f *frame, v ir.Value) {
	a := application{op: f.Insts[v].Op}
	for _, arg := range f.args(v) {
		a.args = append(a.args, arg.regs)
	}
	for i, blame := range c.shuffle(c.blamesOf(a.args[0]), c.sourceLane(a, c.subgroupLane())) {
		c.blames[f.values[v].regs[i]] = blame
	}
}

// mixingOps are the operations on vectors in which a component of the result depends on
// other components of the operands, though it has as many.
var mixingOps = ir.Ops(ir.OpNormalize, ir.OpCross, ir.OpReflect, ir.OpRefract, ir.OpFaceForward)

// trapOperation has the result of v judged. It then stands in registers of its own, because
// the builder shares equal computations, which may be on different lines.
func (c *compiler) trapOperation(f *frame, v ir.Value) {
	op := f.Insts[v].Op
	s := &suspect{op: op, span: f.Insts[v].Span, neighbors: 1, componentwise: !mixingOps.Has(op)}
	var in []reg
	add := func(v ir.Value) numbers {
		regs := f.values[v].regs
		n := numbersOf(f.Type(v), len(in), len(regs))
		in = append(in, regs...)
		return n
	}
	s.result = add(v)
	depth := 0
	for _, arg := range f.Args(v) {
		operand := add(arg)
		s.operands = append(s.operands, operand)
		s.componentwise = s.componentwise && (operand.count == 1 || operand.count == s.result.count)
		depth += int(f.Type(arg).Depth)
	}
	isMatrixProduct := op == ir.OpMul && depth > 2
	s.componentwise = s.componentwise && !isMatrixProduct
	if op.IsDerivative() {
		s.neighbors = 4
	} else if op.IsSubgroup() {
		s.neighbors = int(c.subgroupSize())
	}

	words := len(f.values[v].regs)
	if !s.result.float && op != ir.OpPack2x16float && !slices.ContainsFunc(in[words:], c.mayBeBlamed) {
		return
	}
	blames := c.invoke(native{in: slices.Concat(in, c.blamesOf(in), []reg{c.suspicion(s, in)}), run: s.judge}, s.result.count)
	f.values[v] = value{regs: generate(uint32(words), func(i uint32) reg {
		r := c.here(operation{op: lane.Move, args: [3]reg{in[i]}})
		c.blames[r] = blames[int(i)/s.result.words]
		return r
	})}
}

// suspicion returns a word that is 0 in the lanes where the result is sure to be innocent.
// Vector instructions so spare nearly all lanes the judge, who takes one scalar at a time.
func (c *compiler) suspicion(s *suspect, in []reg) reg {
	if s.result.words > 1 || s.operands[0].words > 1 || s.op == ir.OpQuantizeToF16 || s.op == ir.OpPack2x16float {
		return c.word(lane.True)
	}
	signs := slices.DeleteFunc(c.blamesOf(in[s.result.count:]), func(blame reg) bool { return c.is(blame, innocent) })
	if !s.result.float {
		return c.fold(lane.Or, append(signs, c.word(0)))
	}
	for k, r := range in[:s.result.count] {
		const exponent = 0xff << 23
		signs = append(signs, c.op(lane.EqI, c.op(lane.And, r, c.word(exponent)), c.word(exponent)))

		// These take in the cases of whyOpen.
		operand := func(i int) reg { return in[s.operands[i].first+k] }
		switch s.op {
		case ir.OpPow:
			signs = append(signs, c.op(lane.LeF, operand(0), c.float(0)))
		case ir.OpAtan2:
			signs = append(signs, c.op(lane.EqF, operand(0), c.float(0)))
		case ir.OpClamp:
			signs = append(signs, c.op(lane.LtF, operand(2), operand(1)))
		case ir.OpSmoothstep:
			signs = append(signs, c.op(lane.EqF, operand(0), operand(1)))
		}
	}
	return c.fold(lane.Or, signs)
}

// loadBlame follows the load of r from p.
func (c *compiler) loadBlame(p pointer, r reg) reg {
	if c.program.trap && p.layout == interleaved {
		c.blames[r] = c.here(operation{op: lane.Load, args: [3]reg{p.address, none, c.word(c.program.blameMemory())}, imm: p.offset})
	}
	return r
}

// storeBlame goes with the store of r to p.
func (c *compiler) storeBlame(p pointer, r reg) {
	switch {
	case !c.program.trap:
		// Nothing has a blame.
	case p.layout == interleaved:
		store := operation{op: lane.Store, args: [3]reg{p.address, c.blameOf(r), c.word(c.program.blameMemory())}, imm: p.offset}
		c.emit(inst{kind: compute, operation: store})
	case !c.isHidden(p): // To print a NaN is no fault.
		c.checkBlames([]reg{r}, fmt.Sprintf("stored in '%s'", p.name))
	}
}

// isHidden reports whether p points into a module-scope variable that glint has added.
func (c *compiler) isHidden(p pointer) bool {
	global, known := c.literal(p.memory)
	return known && p.layout == host && c.stage.Globals[global].Hidden != ir.NotHidden
}

// passBlame goes with the copy of src to dst, a parameter or result of a callee.
func (c *compiler) passBlame(dst, src reg) {
	if c.program.trap {
		c.assign(c.blames[dst], c.blameOf(src))
	}
}

// parameterRegister returns a register for a callee's parameter or result.
func (c *compiler) parameterRegister(uint32) reg {
	r := c.fixed(true)
	if c.program.trap {
		c.blames[r] = c.fixed(true)
	}
	return r
}

// copyResult returns a copy of such a register.
func (c *compiler) copyResult(r reg) reg {
	copied := c.here(operation{op: lane.Move, args: [3]reg{r}})
	if c.program.trap {
		c.blames[copied] = c.here(operation{op: lane.Move, args: [3]reg{c.blames[r]}})
	}
	return copied
}

// checkBlames fails the run if one of regs, which others are about to see, has a blame.
func (c *compiler) checkBlames(regs []reg, fate string) {
	if !c.program.trap || !slices.ContainsFunc(regs, c.mayBeBlamed) {
		return
	}
	span := c.span
	c.effect(func(r *Runner, in, _ []lane.Operand) {
		for i := range r.unit.Active() {
			for _, operand := range in {
				if blame := r.unit.At(operand, i); blame != innocent && !r.Helper[i] {
					r.fail(fmt.Errorf("%s\n%s: note: what comes of it is %s", r.describeBlame(blame), r.program.position(span), fate))
					return
				}
			}
		}
	}, c.blamesOf(regs)...)
}
