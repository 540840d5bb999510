package pass

import (
	"encoding/binary"
	"slices"

	"github.com/glint/glint/internal/ir"
)

// SPIR-V can pass only a whole variable to a function, and none in a buffer.
// So a function is copied for each shape of its pointer arguments. The copy
// takes the indexes on the way from the variable, and rebuilds the pointer.
// The later passes then see every pointer back to its root, and a pointer argument
// is always a whole variable of a function, or a parameter that stands for one.
//
// A parameter of type buffer<N> narrows the buffer to N bytes. With it gone,
// the Aux of bufferLength, bufferView and bufferArrayView holds that size, or 0.

var pointersPass = pass{
	name:    "pointers",
	ops:     []ir.Op{ir.OpCall, ir.OpBufferLength, ir.OpBufferView, ir.OpBufferArrayView},
	rule:    specializeCall,
	prepare: hasPointerParams,
	walk:    specializePointers,
}

// A variant is a function with a shape for each of its pointer parameters.
type variant struct {
	index  uint32 // in Stage.Functions
	shapes []shape
}

// A shape is the way from a variable to a pointer.
type shape struct {
	root  step // an OpGlobal, or an OpParam for a variable in the function address space
	steps []step
	limit uint32 // the size to which parameters have narrowed a buffer, or 0
}

// A step is an instruction that derives a pointer from its first operand.
type step struct {
	op       ir.Op
	aux      uint32
	typ      *ir.Type
	operands []*ir.Type // the others, which become parameters
}

type pointerState struct {
	variants [][]variant         // by the index of the original
	byKey    map[string]uint32   // the index of each variant that has shapes
	limits   map[ir.Value]uint32 // for the buffer pointers of the function being written
}

func hasPointerParams(r *rewriter) bool {
	return slices.ContainsFunc(r.stage.Reach.Functions, func(index uint32) bool {
		return slices.ContainsFunc(r.stage.Functions[index].Params, isPointer)
	})
}

func isPointer(p ir.Param) bool { return p.Type.Kind == ir.KindPointer }

// specializePointers goes from callers to callees, so that by a function's turn
// all of its variants have been asked for.
func specializePointers(r *rewriter) {
	s := r.stage
	r.pointers = pointerState{make([][]variant, len(s.Functions)), map[string]uint32{}, map[ir.Value]uint32{}}
	r.pointers.variants[s.Entry.Function] = []variant{{index: s.Entry.Function}}
	var reached []uint32
	for _, index := range slices.Backward(s.Reach.Functions) {
		f := s.Functions[index]
		for _, v := range slices.Backward(r.pointers.variants[index]) {
			if r.emitted > r.budget || len(r.pointers.byKey) > maxCopies {
				s.Reach.Functions = nil // The run will fail, and no other pass need try.
				return
			}
			reached = append(reached, v.index)
			if v.shapes == nil && r.keepCalls(f) {
				continue
			}
			r.begin(f)
			r.rebuildParams(v.shapes)
			out := r.finish() // which may move s.Functions
			s.Functions[v.index] = out
		}
	}
	slices.Reverse(reached)
	s.Reach.Functions = reached
}

// keepCalls asks for the callees of f as they are, if every call allows that.
func (r *rewriter) keepCalls(f *ir.Function) bool {
	if !f.Ops.Has(ir.OpCall) {
		return true
	}
	for v := range f.Insts {
		if in := &f.Insts[v]; in.Op == ir.OpCall {
			if !allWhole(&f.Body, f.Args(ir.Value(v))) {
				return false
			}
			r.keepFunction(in.Aux)
		}
	}
	return true
}

// allWhole reports whether each pointer among args is a local variable or a parameter.
func allWhole(b *ir.Body, args []ir.Value) bool {
	for _, arg := range args {
		if in := &b.Insts[arg]; in.Type.Kind == ir.KindPointer && in.Op != ir.OpVar && in.Op != ir.OpParam {
			return false
		}
	}
	return true
}

// keepFunction asks for the variant without shapes, which is first in its list.
func (r *rewriter) keepFunction(index uint32) {
	if list := r.pointers.variants[index]; len(list) == 0 || list[0].shapes != nil {
		r.pointers.variants[index] = slices.Insert(list, 0, variant{index: index})
	}
}

// rebuildParams declares the parameters of a variant, then derives its pointers.
func (r *rewriter) rebuildParams(shapes []shape) {
	clear(r.pointers.limits)
	for i, p := range r.src.Params {
		if shapes == nil || !isPointer(p) {
			r.values[i] = r.param(p)
			continue
		}
		r.values[i] = ir.Value(len(r.out.Params)) // for now, the first of its parameters
		if root := shapes[i].root; root.op == ir.OpParam {
			r.param(ir.Param{Name: p.Name, Type: root.typ, Span: p.Span})
		}
		for _, step := range shapes[i].steps {
			for _, t := range step.operands {
				r.param(ir.Param{Name: p.Name + "_index", Type: t, Span: p.Span})
			}
		}
	}
	for i, shape := range shapes {
		if isPointer(r.src.Params[i]) {
			r.values[i] = r.rebuildPointer(shape, r.values[i])
			r.pointers.limits[r.values[i]] = shape.limit
		}
	}
}

// rebuildPointer follows a shape, taking its operands from the parameters from param on.
func (r *rewriter) rebuildPointer(s shape, param ir.Value) ir.Value {
	p := param
	if s.root.op == ir.OpGlobal {
		p = r.global(s.root.aux)
	} else {
		param++
	}
	for _, step := range s.steps {
		args := []ir.Value{p}
		for range step.operands {
			args = append(args, param)
			param++
		}
		p = r.out.Emit(step.op, step.typ, step.aux, r.span, args...)
	}
	return p
}

// specializeCall sends a call to the variant for its arguments, and gives a builtin
// that takes a buffer the size to which that is narrowed.
func specializeCall(r *rewriter, in inst) ir.Value {
	if in.op != ir.OpCall {
		in.aux = r.pointers.limits[in.args[0]]
		return r.keep(in)
	}
	if allWhole(&r.out.Body, in.args) {
		r.keepFunction(in.aux)
		return r.keep(in)
	}
	callee := r.stage.Functions[in.aux]
	shapes := make([]shape, len(in.args))
	key := binary.AppendUvarint(nil, uint64(in.aux))
	var args []ir.Value
	for i, arg := range in.args {
		if !isPointer(callee.Params[i]) {
			args = append(args, arg)
			continue
		}
		args = r.describe(&shapes[i], arg, args)
		if t := callee.Params[i].Type.Elem; t.Kind == ir.KindBuffer {
			shapes[i].limit = narrowest(r.pointers.limits[arg], r.stage.Count(t))
		}
		key = shapes[i].appendKey(key)
	}
	index, ok := r.pointers.byKey[string(key)]
	if !ok {
		index = uint32(len(r.stage.Functions))
		r.stage.Functions = append(r.stage.Functions, nil)
		r.pointers.byKey[string(key)] = index
		r.pointers.variants[in.aux] = append(r.pointers.variants[in.aux], variant{index, shapes})
	}
	return r.emit(ir.OpCall, in.typ, index, args...)
}

// narrowest returns the smaller of two sizes, where 0 is unbounded.
func narrowest(a, b uint32) uint32 {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}

// describe fills in the shape of the pointer p, and appends the arguments from
// which a callee can rebuild it.
func (r *rewriter) describe(s *shape, p ir.Value, args []ir.Value) []ir.Value {
	in := r.out.Insts[p]
	switch in.Op {
	case ir.OpGlobal:
		s.root = step{op: ir.OpGlobal, aux: in.Aux, typ: in.Type}
		return args
	case ir.OpVar, ir.OpParam:
		s.root = step{op: ir.OpParam, typ: in.Type}
		return append(args, p)
	}
	args = r.describe(s, r.out.Arg(p, 0), args)
	step := step{op: in.Op, aux: in.Aux, typ: in.Type}
	for _, operand := range r.out.Args(p)[1:] {
		step.operands = append(step.operands, r.typeOf(operand))
		args = append(args, operand)
	}
	s.steps = append(s.steps, step)
	return args
}

func (s *shape) appendKey(key []byte) []byte {
	key = binary.AppendUvarint(key, uint64(s.limit))
	key = s.root.appendKey(binary.AppendUvarint(key, uint64(len(s.steps))))
	for _, step := range s.steps {
		key = step.appendKey(key)
	}
	return key
}

func (s step) appendKey(key []byte) []byte {
	key = binary.AppendUvarint(append(key, byte(s.op)), uint64(s.aux))
	key = binary.AppendUvarint(key, uint64(s.typ.ID))
	for _, t := range s.operands {
		key = append(key, byte(t.Scalar))
	}
	return key
}
