package hidden

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// Measured returns the bindings whose length the stage may take, by arrayLength or to
// see that a subgroup matrix fits, in ascending order.
func Measured(s *ir.Stage) []Place {
	if !s.Reach.Ops.Has(ir.OpArrayLength) && !s.Reach.Ops.Meets(ir.TileOps) {
		return nil
	}
	var places []Place
	for _, index := range s.Reach.Functions {
		f := s.Module.Functions[index] // with its prints, which the stage lacks
		for v := range ir.Value(len(f.Insts)) {
			// A callee is taken to measure whatever it is passed.
			if op := f.Insts[v].Op; op != ir.OpArrayLength && op != ir.OpCall && !op.IsTileAccess() {
				continue
			}
			for _, arg := range f.Args(v) {
				if !pointsToArray(f.Type(arg)) {
					continue
				}
				if root := &f.Insts[f.Root(arg)]; root.Op == ir.OpGlobal && pointsToArray(root.Type) {
					places = append(places, placeOf(&s.Globals[root.Aux]))
				}
			}
		}
	}
	return sortedSet(places)
}

// arraysOf returns the bindings whose ranges a stage must be told.
func (p *Plan) arraysOf(s *ir.Stage) (places []Place) {
	switch {
	case p.needs&Offsets != 0:
		for _, index := range s.Reach.Globals {
			if g := &s.Globals[index]; endsInArray(g.Type) {
				places = append(places, placeOf(g))
			}
		}
	case p.needs&Lengths != 0:
		places = Measured(s)
	}
	return places
}

// endsInArray reports whether t is a runtime-sized array, or a structure that ends in one.
func endsInArray(t *ir.Type) bool { return t.Is(ir.RuntimeSized) && t.Kind != ir.KindBuffer }

func pointsToArray(t *ir.Type) bool { return t.Kind == ir.KindPointer && endsInArray(t.Elem) }

// An arrayRewriter copies one function. In the copy, a Range is a vec2<u32>.
type arrayRewriter struct {
	copier
	extents extents
	passed  []ir.Value // for each parameter that points to an array, the one that brings its range
}

// rewriteArrays has each function take the ranges of arrays from the extents. For
// each parameter that points to such an array, it takes the range as one more.
func (e extents) rewriteArrays(d *deriver) {
	for _, index := range d.stage.Reach.Functions {
		r := arrayRewriter{copier: d.copy(index), extents: e}
		r.passed = make([]ir.Value, len(r.in.Params))
		for i, p := range r.in.Params {
			if pointsToArray(p.Type) {
				r.passed[i] = r.param(ir.Param{Name: p.Name + "_range", Type: vec2u, Span: p.Span})
			}
		}
		r.finish(r.rewrite)
	}
}

func (r *arrayRewriter) rewrite(v ir.Value, args []ir.Value) ir.Value {
	switch r.in.Insts[v].Op {
	case ir.OpArrayLength:
		return r.emit(ir.OpMember, ir.U32, 1, r.rangeOf(r.in.Arg(v, 0)))
	case ir.OpCall:
		for _, arg := range r.in.Args(v) {
			if pointsToArray(r.in.Type(arg)) {
				args = append(args, r.rangeOf(arg))
			}
		}
	case ir.OpTileLoad, ir.OpTileStore:
		if array := r.in.Arg(v, 0); pointsToArray(r.in.Type(array)) && !r.isView(array) {
			args[1] = r.shiftTile(v, args)
		}
	case ir.OpIndex:
		if array := r.in.Arg(v, 0); r.extents.needs&Offsets != 0 && pointsToArray(r.in.Type(array)) && !r.isView(array) {
			args[1] = r.shift(args[0], args[1], r.rangeOf(array))
		}
	}
	return r.keep(v, args)
}

// shift turns an index into a range of an array into an index into the array.
// One that is outside the range goes past the array's end, so that each driver
// does with it what it always does, and no store reaches a neighbor.
func (r *arrayRewriter) shift(array, index, bounds ir.Value) ir.Value {
	index = r.unsigned(index)
	inRange := r.emit(ir.OpLt, ir.Bool, 0, index, r.emit(ir.OpMember, ir.U32, 1, bounds))
	return r.shiftIf(inRange, array, index, bounds)
}

func (r *arrayRewriter) unsigned(index ir.Value) ir.Value {
	if r.out.Type(index) == ir.U32 {
		return index
	}
	return r.emit(ir.OpConvert, ir.U32, 0, index)
}

func (r *arrayRewriter) shiftIf(inRange, array, index, bounds ir.Value) ir.Value {
	inside := r.emit(ir.OpAdd, ir.U32, 0, index, r.emit(ir.OpMember, ir.U32, 0, bounds))
	outside := r.emit(ir.OpMax, ir.U32, 0, index, r.emit(ir.OpArrayLength, ir.U32, 0, array))
	return r.emit(ir.OpSelect, ir.U32, 0, outside, inside, inRange)
}

// isView reports whether p, a pointer of the original, points into a variable of type buffer.
func (r *arrayRewriter) isView(p ir.Value) bool { return !pointsToArray(r.in.Type(r.in.Root(p))) }

// rangeOf emits the range of the array that p, a pointer of the original, points to or ends in.
func (r *arrayRewriter) rangeOf(p ir.Value) ir.Value {
	if r.isView(p) {
		return r.wholeRange(r.moved[p]) // the shader has chosen its extent itself
	}
	root := &r.in.Insts[r.in.Root(p)]
	if root.Op == ir.OpParam {
		return r.passed[root.Aux]
	}
	row, _ := slices.BinarySearchFunc(r.extents.Arrays, placeOf(&r.module.Globals[root.Aux]), Place.compare)
	return r.extents.row(&r.builder, row, vec2u)
}

// wholeRange emits the range of all of the array that p, a pointer of the copy, points to or ends in.
func (r *arrayRewriter) wholeRange(p ir.Value) ir.Value {
	if t := r.out.Type(p).Elem; t.Kind == ir.KindStruct {
		last := t.Count - 1
		p = r.emit(ir.OpMember, r.pointerLike(p, t.At(last)), last, p)
	}
	return r.emit(ir.OpConstruct, vec2u, 0, r.u32(0), r.emit(ir.OpArrayLength, ir.U32, 0, p))
}
