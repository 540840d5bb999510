package pass

import "github.com/glint/glint/internal/ir"

// This file holds the shorthands with which rules emit code.

func (r *rewriter) typeOf(v ir.Value) *ir.Type { return r.out.Insts[v].Type }

// constOf returns the value of v if it is known, and else the zero Const.
func (r *rewriter) constOf(v ir.Value) ir.Const {
	return r.stage.Const(&r.out.Body, r.out.Named(v))
}

// allOf reports whether v is a known integer, or vector of them, whose every
// component satisfies ok.
func (r *rewriter) allOf(v ir.Value, ok func(int64) bool) bool {
	c := r.constOf(v)
	if !c.Valid() {
		return false
	}
	for i := range c.Type.Count {
		if !ok(c.At(i).Int()) {
			return false
		}
	}
	return true
}

func (r *rewriter) constant(c ir.Const) ir.Value { return r.out.EmitConst(c, r.span) }

func (r *rewriter) u32(n uint32) ir.Value { return r.out.Emit(ir.OpConst, ir.U32, n, r.span) }

// number returns n in every component of a numeric scalar or vector.
func (r *rewriter) number(t *ir.Type, n float64) ir.Value {
	if t.Scalar.IsFloat() {
		return r.constant(ir.Splat(t, ir.FloatConst(t.Scalar.Type(), n)))
	}
	return r.constant(ir.Splat(t, ir.IntConst(t.Scalar.Type(), int64(n))))
}

// op emits an operation whose result has the type of its first operand.
func (r *rewriter) op(op ir.Op, args ...ir.Value) ir.Value {
	return r.emit(op, r.typeOf(args[0]), 0, args...)
}

func (r *rewriter) compare(op ir.Op, a, b ir.Value) ir.Value {
	return r.emit(op, r.typeOf(a).WithScalar(ir.ScalarBool), 0, a, b)
}

func (r *rewriter) clamp(v ir.Value, low, high float64) ir.Value {
	t := r.typeOf(v)
	return r.op(ir.OpClamp, v, r.number(t, low), r.number(t, high))
}

// both returns the conjunction of two conditions, of which the first may be absent.
func (r *rewriter) both(a, b ir.Value) ir.Value {
	if a == ir.NoValue {
		return b
	}
	return r.op(ir.OpAnd, a, b)
}

// convert converts a scalar or vector to s. Between integers it keeps the bits.
func (r *rewriter) convert(v ir.Value, s ir.Scalar) ir.Value {
	if t := r.typeOf(v); t.Scalar != s {
		return r.emit(ir.OpConvert, t.WithScalar(s), 0, v)
	}
	return v
}

// unsigned is convert to the u32 or u64 of an integer's width. It emits no conversion of
// a 32-bit constant, or to undo another.
func (r *rewriter) unsigned(v ir.Value) ir.Value {
	switch in := &r.out.Insts[v]; {
	case in.Op == ir.OpConst && in.Type == ir.I32:
		return r.u32(in.Aux)
	case in.Op == ir.OpConvert && in.Type.Scalar == ir.ScalarI32 && r.typeOf(r.out.Arg(v, 0)).Scalar == ir.ScalarU32:
		return r.out.Arg(v, 0)
	default:
		return r.convert(v, in.Type.Scalar.Unsigned())
	}
}

// bitcast returns the bits of v as a t of the same size.
func (r *rewriter) bitcast(v ir.Value, t *ir.Type) ir.Value {
	if r.typeOf(v) == t {
		return v
	}
	return r.emit(ir.OpBitcast, t, 0, v)
}

// swizzle returns some components of a vector: a scalar if there is one.
func (r *rewriter) swizzle(v ir.Value, components ...uint32) ir.Value {
	if len(components) == 1 {
		return r.access(v, partAt(components[0]))
	}
	t := ir.Vector(r.typeOf(v).Scalar, uint32(len(components)))
	return r.emit(ir.OpSwizzle, t, ir.Swizzle(components...), v)
}

// addGlobal declares a writable variable that starts as zero, and returns its index.
func (r *rewriter) addGlobal(name string, space ir.Space, t *ir.Type) uint32 {
	s := r.stage
	index := uint32(len(s.Globals))
	s.Globals = append(s.Globals, ir.Global{Name: name, Type: t, Space: space, Access: ir.ReadWrite, Init: ir.NoValue})
	s.Reach.Globals = append(s.Reach.Globals, index)
	return index
}

// widen returns v if it has type t, and else repeats it to fill t.
func (r *rewriter) widen(v ir.Value, t *ir.Type) ir.Value {
	if r.typeOf(v) == t {
		return v
	}
	return r.emit(ir.OpSplat, t, 0, v)
}

func (r *rewriter) global(index uint32) ir.Value {
	g := &r.stage.Globals[index]
	return r.emit(ir.OpGlobal, r.stage.Types.Pointer(g.Space, g.Type, g.Access), index)
}

// variable declares a temporary, which starts as zero unless a value is given.
func (r *rewriter) variable(t *ir.Type, initial ...ir.Value) ir.Value {
	return r.emit(ir.OpVar, r.stage.Types.Pointer(ir.SpaceFunction, t, ir.ReadWrite), r.out.AddName(""), initial...)
}

func (r *rewriter) load(p ir.Value) ir.Value { return r.emit(ir.OpLoad, r.typeOf(p).Elem, 0, p) }

func (r *rewriter) store(p, v ir.Value) { r.statement(ir.OpStore, p, v) }

func (r *rewriter) statement(op ir.Op, args ...ir.Value) { r.emit(op, nil, 0, args...) }

// when emits body under a condition, which may be absent.
func (r *rewriter) when(condition ir.Value, body func()) {
	if condition == ir.NoValue {
		body()
		return
	}
	r.statement(ir.OpIf, condition)
	body()
	r.statement(ir.OpEnd)
}

// keepWhen runs an instruction only under a condition, which may be absent.
// Otherwise its result is zero.
func (r *rewriter) keepWhen(condition ir.Value, in inst) ir.Value {
	switch {
	case condition == ir.NoValue:
		return r.keep(in)
	case in.typ == nil:
		r.when(condition, func() { r.keep(in) })
		return ir.NoValue
	}
	result := r.variable(in.typ)
	r.when(condition, func() { r.store(result, r.keep(in)) })
	return r.load(result)
}

// count emits for (i = first; i < limit; i += step) body(i), over u32.
func (r *rewriter) count(first ir.Value, limit, step uint32, body func(i ir.Value)) {
	counter := r.variable(ir.U32, first)
	r.statement(ir.OpLoop)
	r.when(r.compare(ir.OpGe, r.load(counter), r.u32(limit)), func() { r.statement(ir.OpBreak) })
	body(r.load(counter))
	r.statement(ir.OpContinuing)
	r.store(counter, r.op(ir.OpAdd, r.load(counter), r.u32(step)))
	r.statement(ir.OpEnd)
}

// A part names a member, element, column or component of a composite: by a
// u32 value, or if that is absent, by its position.
type part struct {
	index    ir.Value
	position uint32
}

func partAt(position uint32) part { return part{ir.NoValue, position} }

// access returns a part of a value, or a pointer to a part of what v points to.
func (r *rewriter) access(v ir.Value, p part) ir.Value {
	if c := r.constOf(v); c.Valid() && (p.index == ir.NoValue || len(c.Elems) <= 1) {
		return r.constant(c.At(p.position))
	}
	whole := r.typeOf(v).StoreType()
	t := whole.At(p.position)
	if pointer := r.typeOf(v); pointer.Kind == ir.KindPointer {
		t = r.stage.Types.Pointer(pointer.Space, t, pointer.Access)
	}
	switch {
	case p.index != ir.NoValue:
		return r.emit(ir.OpIndex, t, 0, v, p.index)
	case whole.Kind == ir.KindStruct || whole.Kind == ir.KindVector:
		return r.emit(ir.OpMember, t, p.position, v)
	default:
		return r.emit(ir.OpIndex, t, 0, v, r.u32(p.position))
	}
}

// loopsOver reports whether t has too many parts to spell each out.
func loopsOver(t *ir.Type) bool { return t.Kind == ir.KindArray && t.Count > 4 }

// eachPart emits body for each part of a composite of fixed size.
func (r *rewriter) eachPart(t *ir.Type, body func(part)) {
	if loopsOver(t) {
		r.count(r.u32(0), t.Count, 1, func(i ir.Value) { body(part{index: i}) })
		return
	}
	for i := uint32(0); i < t.Count && !r.tooLarge(); i++ {
		body(partAt(i))
	}
}

// assemble builds a composite from the parts that get emits.
func (r *rewriter) assemble(t *ir.Type, get func(part) ir.Value) ir.Value {
	if loopsOver(t) {
		result := r.variable(t)
		r.eachPart(t, func(p part) { r.store(r.access(result, p), get(p)) })
		return r.load(result)
	}
	parts := make([]ir.Value, 0, 16)
	r.eachPart(t, func(p part) { parts = append(parts, get(p)) })
	return r.emit(ir.OpConstruct, t, 0, parts...)
}

// loadAny is load for a pointer that may be to an atomic.
func (r *rewriter) loadAny(p ir.Value) ir.Value {
	if t := r.typeOf(p).Elem; t.Kind == ir.KindAtomic {
		return r.emit(ir.OpAtomicLoad, t.Elem, 0, p)
	}
	return r.load(p)
}

// storeAny is store for a pointer that may be to an atomic.
func (r *rewriter) storeAny(p, v ir.Value) {
	if r.typeOf(p).Elem.Kind == ir.KindAtomic {
		r.statement(ir.OpAtomicStore, p, v)
	} else {
		r.store(p, v)
	}
}

// betweenBarriers makes a load of workgroup memory a workgroupUniformLoad.
func (r *rewriter) betweenBarriers(load func() ir.Value) ir.Value {
	r.statement(ir.OpWorkgroupBarrier)
	v := load()
	r.statement(ir.OpWorkgroupBarrier)
	return v
}

var vec2h = ir.Vector(ir.ScalarF16, 2)

// halfBits returns the bits of an f16, in the low half of a u32.
func (r *rewriter) halfBits(v ir.Value) ir.Value {
	return r.bitcast(r.emit(ir.OpConstruct, vec2h, 0, v, r.number(ir.F16, 0)), ir.U32)
}

// halfFromBits returns the f16 in the low half of a u32.
func (r *rewriter) halfFromBits(bits ir.Value) ir.Value {
	return r.access(r.bitcast(bits, vec2h), partAt(0))
}
