package hidden

import (
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// An invocation keeps what it knows of itself in a private array. That has the first
// words of its records at their own indexes, and then these:
const (
	selfNumber = recordWords + iota // its place in the order of its phase's invocations
	selfFailed                      // 1 once an assert has failed

	selfWords
)

// The members of a log's structure.
const (
	logHeader = iota
	logWords
)

// A prober copies one function, and writes out its prints and asserts.
type prober struct {
	copier
	probes          *Probes
	log, turn, self uint32 // variables
}

func (p *Probes) probe(d *deriver, group uint32) {
	types := d.types()
	logType := types.Struct("__Log", []ir.Member{
		logHeader: {Name: "header", Type: types.Array(ir.Atomic(ir.ScalarU32), headerWords)},
		logWords:  {Name: "words", Type: types.Array(ir.U32, 0)},
	})
	r := prober{probes: p}
	r.log = d.declare("__log", Binding{Place: Place{group, LogBinding}, Role: ir.HiddenLog}, ir.SpaceStorage, logType)
	r.turn = d.declare("__turn", Binding{Place: Place{group, TurnBinding}, Role: ir.HiddenTurn}, ir.SpaceUniform, ir.U32)
	r.self = d.declare("__invocation", Binding{}, ir.SpacePrivate, types.Array(ir.U32, selfWords))
	d.module.Globals[r.log].Access = ir.ReadWrite
	d.module.Globals[r.self].Access = ir.ReadWrite

	for _, index := range d.stage.Reach.Functions {
		isEntry := index == d.entry().Function
		if !isEntry && !d.module.Functions[index].Ops.Meets(ir.DebugOps) {
			continue
		}
		r.copier = d.copy(index)
		if isEntry {
			r.identify()
		}
		r.finish(r.rewrite)
	}
}

func (r *prober) rewrite(v ir.Value, args []ir.Value) ir.Value {
	in := &r.in.Insts[v]
	if !ir.DebugOps.Has(in.Op) {
		return r.keep(v, args)
	}
	texts := r.in.Names[in.Aux:][:len(args)]
	s := site{source: r.module.Source, span: in.Span, stage: r.entry().Stage}
	if in.Op == ir.OpPrint {
		r.record(prints, s, texts, args)
		return ir.NoValue
	}
	s.condition = texts[0]
	r.when(r.emit(ir.OpNot, ir.Bool, 0, args[0]), func() {
		r.ifFirstFailure(func() { r.record(failures, s, texts[1:], args[1:]) })
	})
	return ir.NoValue
}

// ifFirstFailure emits a block that is skipped if an earlier failure is known.
func (r *prober) ifFirstFailure(then func()) {
	ifLeast := func(word, n ir.Value, then func()) {
		complement := r.emit(ir.OpComplement, ir.U32, 0, n)
		r.when(r.compare(ir.OpGe, complement, r.op(ir.OpAtomicMax, r.header(word), complement)), then)
	}
	r.when(r.compare(ir.OpEq, r.own(selfFailed), r.u32(0)), func() {
		r.setOwn(selfFailed, r.u32(1))
		phase := r.own(recordPhase)
		ifLeast(r.u32(firstPhase), phase, func() {
			slot := r.op(ir.OpAdd, r.u32(firstInvocations), r.op(ir.OpAnd, phase, r.u32(phaseSlots-1)))
			ifLeast(slot, r.own(selfNumber), then)
		})
	})
}

// record adds a site, and emits the code that appends its record to a region.
func (r *prober) record(to region, s site, texts []string, args []ir.Value) {
	var values []ir.Value
	for i, arg := range args {
		s.arguments = append(s.arguments, argument{texts[i], r.out.Type(arg)})
		budget := maxShown
		values = r.appendWords(values, arg, &budget)
	}
	s.words = recordWords + uint32(len(values))
	r.probes.sites = append(r.probes.sites, s)

	// The count stops once the region is full, or it could wrap around.
	end := r.header(r.u32(to.end))
	hasRoom := r.compare(ir.OpLt, r.op(ir.OpAtomicLoad, end), r.u32(to.size))
	at := r.op(ir.OpAtomicAdd, end, r.op(ir.OpSelect, r.u32(0), r.u32(s.words), hasRoom))
	put := func(offset int, word ir.Value) {
		index := r.op(ir.OpAdd, at, r.u32(to.start+uint32(offset)))
		r.emit(ir.OpStore, nil, 0, r.element(r.member(logWords), index), word)
	}

	r.emit(ir.OpIf, nil, 0, r.compare(ir.OpLe, r.op(ir.OpAdd, at, r.u32(s.words)), r.u32(to.size)))
	if to == prints {
		r.when(r.compare(ir.OpEq, r.own(recordTicket), r.u32(0)), func() {
			r.setOwn(recordTicket, r.op(ir.OpAdd, at, r.u32(1)))
		})
	}
	put(recordSite, r.u32(uint32(len(r.probes.sites))))
	for i := recordSite + 1; i < recordWords; i++ {
		put(i, r.own(uint32(i)))
	}
	for i, word := range values {
		put(recordWords+i, word)
	}
	r.emit(ir.OpElse, nil, 0)
	r.when(r.compare(ir.OpLt, at, r.u32(to.size)), func() { put(recordSite, r.u32(0)) })
	if to == prints {
		low := r.op(ir.OpAtomicAdd, r.header(r.u32(lostLow)), r.u32(1))
		r.when(r.compare(ir.OpEq, low, r.u32(^uint32(0))), func() {
			r.op(ir.OpAtomicAdd, r.header(r.u32(lostHigh)), r.u32(1))
		})
	}
	r.emit(ir.OpEnd, nil, 0)
}

// appendWords takes a value apart, as far as a budget of scalars goes. A valueReader
// puts it together again, and must stop at the same place.
func (r *prober) appendWords(words []ir.Value, v ir.Value, budget *int) []ir.Value {
	t := r.out.Type(v)
	if t.Kind == ir.KindScalar {
		*budget--
		return append(words, r.scalarWords(v)...)
	}
	for i := uint32(0); i < t.Count && (*budget > 0 || !t.IsAggregate()); i++ {
		if t.Kind == ir.KindStruct || t.Kind == ir.KindVector {
			words = r.appendWords(words, r.emit(ir.OpMember, t.At(i), i, v), budget)
		} else {
			words = r.appendWords(words, r.emit(ir.OpIndex, t.Elem, 0, v, r.u32(i)), budget)
		}
	}
	return words
}

// scalarWords returns the bits of a scalar, the low ones first. An f16 goes as an f32.
func (r *prober) scalarWords(v ir.Value) []ir.Value {
	switch t := r.out.Type(v); {
	case t == ir.U32:
		return []ir.Value{v}
	case t == ir.Bool:
		return []ir.Value{r.op(ir.OpConvert, v)}
	case t == ir.F16:
		return []ir.Value{r.op(ir.OpBitcast, r.emit(ir.OpConvert, ir.F32, 0, v))}
	case t.InWord():
		return []ir.Value{r.op(ir.OpBitcast, v)}
	default:
		halves := r.emit(ir.OpBitcast, vec2u, 0, v)
		return []ir.Value{r.emit(ir.OpMember, ir.U32, 0, halves), r.emit(ir.OpMember, ir.U32, 1, halves)}
	}
}

// identify starts the entry point with code that finds out which invocation it is.
func (r *prober) identify() {
	r.span = r.in.Span
	var id, grid ir.Value
	var inFragment uint32
	switch r.entry().Stage {
	case gpu.StageCompute:
		in := r.inputs(vec3u, ir.BuiltinGlobalInvocationID, ir.BuiltinNumWorkgroups)
		size := r.stage.Workgroup
		id = in[0]
		grid = r.emit(ir.OpMul, vec3u, 0, in[1], r.vec3(size[0], size[1], size[2]))
	case gpu.StageVertex:
		in := r.inputs(ir.U32, ir.BuiltinVertexIndex, ir.BuiltinInstanceIndex)
		id = r.emit(ir.OpConstruct, vec3u, 0, in[0], in[1], r.u32(0))
		// A shader cannot know the size of its draw. In a larger one than this, the
		// failure that is reported may not be the first.
		grid = r.vec3(1<<20, 1<<12, 1)
	default:
		position := r.inputs(ir.Vector(ir.ScalarF32, 4), ir.BuiltinPosition)[0]
		pixel := r.emit(ir.OpSwizzle, ir.Vector(ir.ScalarF32, 2), ir.Swizzle(0, 1), position)
		id = r.emit(ir.OpConstruct, vec3u, 0, r.emit(ir.OpConvert, vec2u, 0, pixel), r.u32(0))
		grid = r.vec3(1<<16, 1<<16, 1)
		inFragment = 1
	}
	turn := r.emit(ir.OpLoad, ir.U32, 0, r.global(r.turn))

	// The parts of a grid take consecutive turns, and all write as the first of them.
	if r.entry().InParts {
		variable := slices.IndexFunc(r.module.Globals, func(g ir.Global) bool { return g.Hidden == ir.HiddenExtents })
		e := extents{variable: uint32(variable)}
		first := int(r.module.Globals[variable].Type.Count) - gridRows
		id = r.emit(ir.OpAdd, vec3u, 0, id, e.row(&r.builder, first+firstInvocation, vec3u))
		grid = e.row(&r.builder, first+invocations, vec3u)
		turn = r.op(ir.OpSub, turn, r.emit(ir.OpMember, ir.U32, 3, e.row(&r.builder, first+firstWorkgroup, vec4u)))
	}
	r.setOwn(recordPhase, r.op(ir.OpAdd, r.op(ir.OpMul, turn, r.u32(2)), r.u32(inFragment)))
	for axis := range uint32(3) {
		r.setOwn(recordX+axis, r.emit(ir.OpMember, ir.U32, axis, id))
	}
	r.setOwn(selfNumber, r.out.EmitLinearIndex(id, grid, r.span))
}

// inputs returns built-in values of one type, and gives the entry point a parameter
// for each that it lacks.
func (r *prober) inputs(t *ir.Type, builtins ...ir.Builtin) []ir.Value {
	find := func(b ir.Builtin) (ir.Port, bool) {
		ports := r.out.Inputs()
		if i := slices.IndexFunc(ports, func(p ir.Port) bool { return p.Builtin == b }); i >= 0 {
			return ports[i], true
		}
		return ir.Port{}, false
	}
	for _, b := range builtins {
		if _, ok := find(b); !ok {
			r.param(ir.Param{Name: b.String(), Type: t, IO: ir.IO{Builtin: b}, Span: r.span})
		}
	}
	values := make([]ir.Value, len(builtins))
	for i, b := range builtins {
		port, _ := find(b)
		values[i] = ir.Value(port.Param)
		if port.Member >= 0 {
			values[i] = r.emit(ir.OpMember, t, uint32(port.Member), values[i])
		}
	}
	return values
}

// member emits a pointer to a member of the log.
func (r *prober) member(i uint32) ir.Value {
	log := r.global(r.log)
	return r.emit(ir.OpMember, r.pointerLike(log, r.out.Type(log).Elem.At(i)), i, log)
}

// header emits a pointer to an atomic of the log.
func (r *prober) header(index ir.Value) ir.Value { return r.element(r.member(logHeader), index) }

func (r *prober) own(index uint32) ir.Value {
	return r.op(ir.OpLoad, r.element(r.global(r.self), r.u32(index)))
}

func (r *prober) setOwn(index uint32, v ir.Value) {
	r.emit(ir.OpStore, nil, 0, r.element(r.global(r.self), r.u32(index)), v)
}

// element emits a pointer to an element of the array under a pointer.
func (r *prober) element(array, index ir.Value) ir.Value {
	return r.emit(ir.OpIndex, r.pointerLike(array, r.out.Type(array).Elem.Elem), 0, array, index)
}

// op emits an operation whose result is a u32.
func (r *prober) op(op ir.Op, args ...ir.Value) ir.Value { return r.emit(op, ir.U32, 0, args...) }

func (r *prober) compare(op ir.Op, x, y ir.Value) ir.Value { return r.emit(op, ir.Bool, 0, x, y) }

func (r *prober) vec3(x, y, z uint32) ir.Value {
	return r.emit(ir.OpConstruct, vec3u, 0, r.u32(x), r.u32(y), r.u32(z))
}

func (r *prober) when(condition ir.Value, then func()) {
	r.emit(ir.OpIf, nil, 0, condition)
	then()
	r.emit(ir.OpEnd, nil, 0)
}
