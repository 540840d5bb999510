package exec

import (
	"slices"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// Inlining can multiply a program's size at each level of calls. So past
// inlineBudget instructions, only a function that is called from one place, or that
// is no larger than smallFunction, is inlined.
const (
	inlineBudget   = 50_000
	smallFunction  = 40
	maxInlineDepth = 32
)

// chooseOutlined returns the functions that are not to be inlined.
func chooseOutlined(stage *ir.Stage) map[uint32]bool {
	g := callGraph{stage: stage, callees: map[uint32][]uint32{}, sites: map[uint32]int{}}
	for _, i := range stage.Reach.Functions {
		for _, in := range stage.Functions[i].Insts {
			if in.Op == ir.OpCall {
				g.callees[i] = append(g.callees[i], in.Aux)
				g.sites[in.Aux]++
			}
		}
	}
	outlined, size := g.plan(false)
	if size >= inlineBudget {
		outlined, _ = g.plan(true)
	}
	return outlined
}

// A callGraph holds the calls among the functions that a stage reaches.
type callGraph struct {
	stage   *ir.Stage
	callees map[uint32][]uint32 // one for each call
	sites   map[uint32]int      // the number of calls to each function
}

// plan chooses functions to outline, and returns the program's size if the rest are
// inlined. Unless it is thrifty, it chooses only those whose calls nest too deeply.
func (g *callGraph) plan(thrifty bool) (outlined map[uint32]bool, total int) {
	outlined = map[uint32]bool{}
	size, depth := map[uint32]int{}, map[uint32]int{}
	for _, i := range g.stage.Reach.Functions { // callees come first
		size[i] = len(g.stage.Functions[i].Insts)
		for _, callee := range g.callees[i] {
			if !outlined[callee] {
				size[i] = min(size[i]+size[callee], inlineBudget)
				depth[i] = max(depth[i], depth[callee]+1)
			}
		}
		tooDeep := g.sites[i] > 0 && depth[i] >= maxInlineDepth
		tooCostly := thrifty && g.sites[i] > 1 && size[i] > smallFunction
		if tooDeep || tooCostly {
			outlined[i] = true
		}
		if outlined[i] || i == g.stage.Entry.Function {
			total += size[i]
		}
	}
	return outlined, total
}

// inline translates the body of fn here, and returns its result.
func (c *compiler) inline(fn *ir.Function, args []value) value {
	f := &frame{Function: fn, values: make([]value, len(fn.Insts))}
	copy(f.values, args)
	firstReturn := slices.IndexFunc(fn.Insts, func(in ir.Inst) bool { return in.Op == ir.OpReturn })
	f.direct = firstReturn == len(fn.Insts)-1
	switch {
	case fn.Result == nil:
		// There is nothing to hold.
	case c.isLarge(fn.Result):
		f.result = c.allocateArray(fn.Result)
	case !f.direct:
		f.result = c.allocateRegisters(fn.Result)
	}

	used := c.usedSlots
	f.returnTo = c.beginBlock()
	c.block(f, 0)
	c.end()
	c.usedSlots = used

	switch {
	case f.result.typ == nil:
		return f.returned
	case c.isLarge(fn.Result):
		return value{ptr: &f.result}
	default:
		return c.load(f.result)
	}
}

// leave translates a return.
func (c *compiler) leave(f *frame, v ir.Value) {
	switch {
	case f.result.typ != nil:
		c.store(f.result, f.arg(v, 0))
	case f.Result != nil:
		f.returned = f.arg(v, 0)
	}
	if int(v) < len(f.Insts)-1 {
		c.exit(f.returnTo, none)
	}
}

// A callee is a function that is not inlined. Nothing is recursive, so it has its
// own registers and memory for good, and its callers copy to and from them.
type callee struct {
	params []value
	result value
	steps  []step
}

// outlineFunctions compiles the functions that are not inlined, callees first.
func (c *compiler) outlineFunctions() {
	for _, i := range c.stage.Reach.Functions {
		if !c.outlined[i] || c.err != nil {
			continue
		}
		fn := c.stage.Functions[i]
		to := new(callee)
		to.steps = c.link(c.function(func() {
			for _, param := range fn.Params {
				to.params = append(to.params, c.newParameter(param.Name, param.Type))
			}
			result := c.inline(fn, to.params)
			if fn.Result != nil && c.err == nil {
				to.result = c.newParameter("", fn.Result)
				c.pass(to.result, result, fn.Result)
			}
		}))
		c.callees[i] = to
		c.usedSlots = c.peakSlots // No other function may share its memory.
	}
}

// newParameter returns the fixed place of a callee's parameter or result.
func (c *compiler) newParameter(name string, t *ir.Type) value {
	switch {
	case t.IsHandle():
		return value{regs: []reg{c.fixed(false)}}
	case t.Kind == ir.KindPointer:
		p := pointer{
			typ: t.Elem, name: name, space: t.Space, layout: host, readOnly: t.Access == ir.Read,
			memory: c.fixed(false), address: c.fixed(true), size: c.fixed(true),
		}
		if t.Space == ir.SpaceFunction || t.Space == ir.SpacePrivate {
			p.layout = interleaved
		}
		return value{ptr: &p}
	case c.isLarge(t):
		p := c.allocateArray(t)
		return value{ptr: &p}
	default:
		return value{regs: generate(c.slots(t), c.parameterRegister)}
	}
}

// pass copies a value of type t to a parameter or result.
func (c *compiler) pass(dst, src value, t *ir.Type) {
	switch {
	case t.Kind == ir.KindPointer:
		p := c.addressable(*src.ptr)
		c.checkBounds(&p, "pointer into")
		c.assign(dst.ptr.memory, p.memory)
		c.assign(dst.ptr.address, c.op(lane.AddI, p.address, c.word(p.offset)))
		if p.size != none {
			c.assign(dst.ptr.size, c.bytesLeft(p))
		}
	case dst.ptr != nil:
		c.store(*dst.ptr, src)
	default:
		for i, r := range src.regs {
			c.assign(dst.regs[i], r)
			c.passBlame(dst.regs[i], r)
		}
	}
}

// callFunction translates a call of the stage's function with the given index.
func (c *compiler) callFunction(index uint32, args []value) value {
	fn := c.stage.Functions[index]
	for i, param := range fn.Params {
		// A parameter's type can shorten a buffer, and never lengthens one.
		if t := param.Type.Elem; param.Type.Kind == ir.KindPointer && t.Kind == ir.KindBuffer && !t.Is(ir.RuntimeSized) {
			p := *args[i].ptr
			p.size = c.op(lane.MinU, p.size, c.word(c.stage.Count(t)))
			args[i] = value{ptr: &p}
		}
	}
	to := c.callees[index]
	if to == nil {
		return c.inline(fn, args)
	}
	for i, param := range fn.Params {
		c.pass(to.params[i], args[i], param.Type)
	}
	c.effect(func(r *Runner, _, _ []lane.Operand) {
		r.poll()
		r.run(to.steps)
	})
	// The result is copied, since the next call overwrites it.
	if to.result.ptr != nil {
		return c.load(*to.result.ptr)
	}
	return value{regs: generate(uint32(len(to.result.regs)), func(i uint32) reg {
		return c.copyResult(to.result.regs[i])
	})}
}
