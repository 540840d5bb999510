package exec

import (
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// A compiler translates the IR of one stage to instructions over scalars.
type compiler struct {
	builder
	program *Program
	stage   *ir.Stage
	span    ir.Span // of the instruction at hand

	outlined map[uint32]bool // the functions that are called, not inlined
	callees  map[uint32]*callee
	globals  []value
	shapes   map[*ir.Type]shape
	pooled   map[constantKey]pointer

	blames map[reg]reg // for the NaN trap

	// The variables that registers cannot hold: these, and perhaps all composites.
	inMemory           map[origin]bool
	compositesInMemory bool

	// The memory for each lane's own arrays is used as a stack, in slots.
	usedSlots, peakSlots uint32
	lastUse              map[*ir.Function][]ir.Value

	firstGroup, groups [3]reg // see gridInputs
	index              reg    // see localIndex
	laneAddress        reg    // of slot 0 in that memory
}

func newCompiler(p *Program, outlined map[uint32]bool, inMemory map[origin]bool) *compiler {
	c := &compiler{
		builder: newBuilder(p.lanes), program: p, stage: p.stage,
		outlined: outlined, callees: map[uint32]*callee{}, inMemory: inMemory, lastUse: map[*ir.Function][]ir.Value{},
		globals: make([]value, len(p.stage.Globals)), shapes: map[*ir.Type]shape{}, pooled: map[constantKey]pointer{},
	}
	c.readsInactive = samplesInPartOfQuad(p.stage)
	p.ports = map[port]lane.Operand{}
	for axis := range 3 {
		c.firstGroup[axis] = c.fixed(false)
		c.groups[axis] = c.fixed(false)
		p.grid.first[axis] = c.operand(c.firstGroup[axis])
		p.grid.groups[axis] = c.operand(c.groups[axis])
	}
	c.laneAddress = c.table(func(i uint32) uint32 { return 4 * i })
	return c
}

// A frame is one translation of a function's body.
type frame struct {
	*ir.Function
	values []value

	breakTo, continueTo, returnTo target
	result                        pointer // where returns leave their value, unless it is direct
	direct                        bool    // whether the only return is the last instruction
	returned                      value   // by that one
}

func (f *frame) arg(v ir.Value, i int) value { return f.values[f.Arg(v, i)] }

func (f *frame) args(v ir.Value) []value {
	args := make([]value, len(f.Args(v)))
	for i, a := range f.Args(v) {
		args[i] = f.values[a]
	}
	return args
}

// block translates from v to the marker that ends its block, and returns the marker.
func (c *compiler) block(f *frame, v ir.Value) ir.Value {
	var held []lease
	for ; int(v) < len(f.Insts); v++ {
		first := v
		c.cover(f, v)
		used := c.usedSlots
		switch op := f.Insts[v].Op; {
		case op == ir.OpElse, op == ir.OpContinuing, op == ir.OpCase, op == ir.OpEnd:
			return v
		case c.err != nil:
			return skipBlock(f, v)
		case op == ir.OpIf, op == ir.OpLoop, op == ir.OpSwitch:
			v = c.compound(f, v)
		default:
			c.span = f.Insts[v].Span
			if !c.statement(f, v) {
				f.values[v] = c.expression(f, v)
			}
			if c.program.trap {
				c.trap(f, v)
			}
		}
		held = c.settle(f, held, used, first, v)
	}
	return v
}

// skipBlock returns the marker that ends a block, and translates nothing.
func skipBlock(f *frame, v ir.Value) ir.Value {
	for depth := 0; int(v) < len(f.Insts); v++ {
		switch op := f.Insts[v].Op; op {
		case ir.OpIf, ir.OpLoop, ir.OpSwitch:
			depth++
		case ir.OpElse, ir.OpContinuing, ir.OpCase, ir.OpEnd:
			if depth == 0 {
				return v
			}
			if op == ir.OpEnd {
				depth--
			}
		}
	}
	return v
}

// compound translates an if, loop or switch, and returns its End.
func (c *compiler) compound(f *frame, v ir.Value) ir.Value {
	breakTo, continueTo := f.breakTo, f.continueTo
	used := c.usedSlots
	switch f.Insts[v].Op {
	case ir.OpIf:
		c.beginIf(f.arg(v, 0).regs[0])
		v = c.block(f, v+1)
		if f.Insts[v].Op == ir.OpElse {
			c.beginElse()
			v = c.block(f, v+1)
		}
		c.end()
	case ir.OpLoop:
		v = c.loop(f, v)
	case ir.OpSwitch:
		f.breakTo = c.beginBlock()
		v = c.cases(f, f.arg(v, 0).regs[0], v+1)
		c.end()
	}
	f.breakTo, f.continueTo = breakTo, continueTo
	c.usedSlots = used
	return v
}

// cases tries each clause in turn. The default takes the lanes that are left.
func (c *compiler) cases(f *frame, selector reg, v ir.Value) ir.Value {
	var fallback ir.Value
	for f.Insts[v].Op == ir.OpCase {
		clause := f.Cases[f.Insts[v].Aux]
		if clause.Default {
			fallback = v
			v = skipBlock(f, v+1)
			continue
		}
		cond := c.op(lane.EqI, selector, c.word(clause.Values[0]))
		for _, word := range clause.Values[1:] {
			cond = c.op(lane.Or, cond, c.op(lane.EqI, selector, c.word(word)))
		}
		c.beginIf(cond)
		v = c.block(f, v+1)
		c.exit(f.breakTo, none)
		c.end()
	}
	c.block(f, fallback+1)
	return v
}

// statement translates v if it is an instruction without a result.
func (c *compiler) statement(f *frame, v ir.Value) bool {
	switch op := f.Insts[v].Op; op {
	case ir.OpParam:
		// The caller has given it its value.
	case ir.OpUnreachable:
		// No lane gets here.
	case ir.OpStore:
		p := *f.arg(v, 0).ptr
		c.checkBounds(&p, "write to")
		c.unlessHelper(p, func() { c.store(p, f.arg(v, 1)) })
		// WGSL lets a write to one component of a vector access all of them.
		if p.vector != nil {
			c.eachScalar(*p.vector, func(p pointer) { c.watch(p, writingBeside) })
		}
	case ir.OpBreak:
		c.exit(f.breakTo, none)
	case ir.OpBreakIf:
		c.exit(f.breakTo, f.arg(v, 0).regs[0])
	case ir.OpContinue:
		c.exit(f.continueTo, none)
	case ir.OpReturn:
		c.leave(f, v)
	case ir.OpDiscard:
		c.discard()
	case ir.OpStorageBarrier:
		c.barrier(ir.SpaceStorage)
	case ir.OpWorkgroupBarrier:
		c.barrier(ir.SpaceWorkgroup)
	case ir.OpTextureBarrier:
		c.barrier(ir.SpaceHandle)
	default:
		return false
	}
	return true
}

// expression translates an instruction that has a result.
func (c *compiler) expression(f *frame, v ir.Value) value {
	in := &f.Insts[v]
	args := f.args(v)
	switch op := in.Op; {
	case op == ir.OpConst, op == ir.OpOverride:
		return c.constant(c.stage.Const(&f.Body, v))
	case op == ir.OpGlobal:
		return c.globals[in.Aux]
	case op == ir.OpLet:
		return args[0]
	case op == ir.OpVar:
		p := c.declareVariable(origin{f.Function, uint32(v)}, f.Names[in.Aux], in.Type.Elem, args)
		return value{ptr: &p}
	case op == ir.OpLoad:
		return c.checkedLoad(*args[0].ptr)
	case op == ir.OpWorkgroupUniformLoad:
		c.barrier(ir.SpaceWorkgroup)
		loaded := c.checkedLoad(*args[0].ptr)
		c.barrier(ir.SpaceWorkgroup)
		return loaded
	case op == ir.OpIndex, op == ir.OpMember:
		return c.access(f, v, args)
	case op == ir.OpConstruct:
		return c.construct(in.Type, args)
	case op == ir.OpCall:
		return c.callFunction(in.Aux, args)
	case op.IsBufferBuiltin():
		return c.bufferBuiltin(op, in.Type, *args[0].ptr, args[1:])
	case op.IsAtomic():
		return value{regs: c.atomic(op, *args[0].ptr, args[1:])}
	case op.IsTile():
		return value{regs: c.tile(f, v, args)}
	case op.IsTexture():
		return value{regs: c.texture(f, v)}
	}

	// What is left takes and gives scalars, vectors and matrices.
	call := application{op: in.Op, result: in.Type, args: make([][]reg, len(args)), types: make([]*ir.Type, len(args))}
	for i, a := range f.Args(v) {
		call.args[i] = args[i].regs
		call.types[i] = f.Type(a)
	}
	if in.Op == ir.OpSwizzle {
		var regs []reg
		for i := range in.Type.Count {
			regs = append(regs, c.slice(args[0].regs, call.types[0], in.SwizzleAt(i))...)
		}
		return value{regs: regs}
	}
	return value{regs: c.apply(call)}
}

// generate returns the registers that f gives for 0 to n-1.
func generate(n uint32, f func(i uint32) reg) []reg {
	regs := make([]reg, n)
	for i := range regs {
		regs[i] = f(uint32(i))
	}
	return regs
}
