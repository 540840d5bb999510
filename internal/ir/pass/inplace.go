package pass

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// A driver takes the load of a large value at its word: each invocation copies it
// all, to index the copy. But a uniform or a read-only buffer cannot change. So a
// large value from one stays where it is, and each part is loaded when it is
// used. That holds through lets, variables that are never written, and parameters
// to which every call passes such a value. Those become pointers.
var inPlacePass = &pass{
	name:    "inplace",
	ops:     ir.Ops(ir.OpLoad, ir.OpLet, ir.OpVar, ir.OpIndex, ir.OpMember, ir.OpCall),
	rule:    readInPlace,
	prepare: loadsLargeValue,
	walk:    keepValuesInPlace,
}

type inPlaceState struct {
	// spaces holds, by function and then by value, the address space in which a
	// large value stays, or in which the contents of a variable do. The rest have 0.
	spaces map[uint32][]ir.Space

	// These are of the function being rewritten, by value of the source.
	space  []ir.Space
	whole  []bool     // whether some use needs all of a value that stays in place
	places []ir.Value // the pointer to each such value
}

// maxInRegisters is the size, in bytes, of the largest array that a driver may be
// expected to keep in registers.
const maxInRegisters = 256

func isLarge(t *ir.Type) bool { return t.Is(ir.HasArray) && t.Size > maxInRegisters }

func loadsLargeValue(r *rewriter) bool {
	return r.stage.Types.Largest() > maxInRegisters && r.anyInst(ir.OpLoad, func(f *ir.Function, v ir.Value) bool {
		return isLarge(f.Type(v)) && f.Type(f.Arg(v, 0)).Access == ir.Read
	})
}

func keepValuesInPlace(r *rewriter) {
	s, state := r.stage, &r.inPlace
	state.spaces = map[uint32][]ir.Space{}
	passed := map[uint32][]ir.Space{} // by function and parameter: what all calls so far agree on
	for _, index := range slices.Backward(s.Reach.Functions) {
		state.spaces[index] = findSpaces(s.Functions[index], passed[index], passed)
	}
	for _, index := range s.Reach.Functions {
		f := s.Functions[index]
		state.space = state.spaces[index]
		if !slices.ContainsFunc(state.space, func(space ir.Space) bool { return space != 0 }) {
			continue
		}
		state.findWhole(f)
		state.places = resize(state.places, len(f.Insts))
		r.begin(f)
		for i, p := range f.Params {
			if space := state.space[i]; space != 0 {
				p.Type = s.Types.Pointer(space, p.Type, ir.Read)
			}
			r.values[i] = r.param(p)
		}
		for v := range ir.Value(len(f.Params)) {
			if state.space[v] != 0 {
				r.values[v] = r.leaveInPlace(v, r.values[v])
			}
		}
		s.Functions[index] = r.finish()
	}
}

// findSpaces returns the spaces of the values of f, given those of its parameters.
// It notes in passed what f passes to its callees.
func findSpaces(f *ir.Function, params []ir.Space, passed map[uint32][]ir.Space) []ir.Space {
	spaces := make([]ir.Space, len(f.Insts))
	copy(spaces, params)
	written := f.Written()
	for v := range ir.Value(len(f.Insts)) {
		in, args := &f.Insts[v], f.Args(v)
		switch in.Op {
		case ir.OpLet, ir.OpVar:
			if len(args) > 0 && !written[v] {
				spaces[v] = spaces[args[0]]
			}
		case ir.OpLoad, ir.OpIndex, ir.OpMember:
			if in.Type.Kind != ir.KindPointer && !isLarge(in.Type) {
				continue
			}
			spaces[v] = spaces[args[0]]
			if from := f.Type(args[0]); in.Op == ir.OpLoad && from.Access == ir.Read {
				spaces[v] = from.Space
			}
		case ir.OpCall:
			agreed, called := passed[in.Aux]
			if !called {
				agreed = make([]ir.Space, len(args))
				passed[in.Aux] = agreed
			}
			for i, arg := range args {
				if !called {
					agreed[i] = spaces[arg]
				} else if agreed[i] != spaces[arg] {
					agreed[i] = 0
				}
			}
		}
	}
	return spaces
}

// findWhole marks the values of f that have a use for which a pointer will not do.
func (state *inPlaceState) findWhole(f *ir.Function) {
	state.whole = resize(state.whole, len(f.Insts))
	clear(state.whole)
	for v := range ir.Value(len(f.Insts)) {
		in := &f.Insts[v]
		for i, arg := range f.Args(v) {
			takesPointer := in.Op == ir.OpIndex || in.Op == ir.OpMember || state.space[v] != 0 ||
				in.Op == ir.OpCall && state.spaces[in.Aux][i] != 0
			state.whole[arg] = state.whole[arg] || !takesPointer
		}
	}
}

// leaveInPlace notes that the value v of the source is at p, and loads it only if it must.
func (r *rewriter) leaveInPlace(v, p ir.Value) ir.Value {
	r.inPlace.places[v] = p
	if r.inPlace.whole[v] {
		return r.load(p)
	}
	return ir.NoValue
}

func readInPlace(r *rewriter, in inst) ir.Value {
	state := &r.inPlace
	args := r.src.Args(r.at)
	if in.op == ir.OpCall {
		for i, arg := range args {
			if state.spaces[in.aux][i] != 0 {
				in.args[i] = state.places[arg]
			}
		}
		return r.keep(in)
	}

	// p becomes a pointer to the result, or the result itself if that is a pointer.
	stays := state.space[r.at] != 0
	var p ir.Value
	switch {
	case in.op == ir.OpLoad && stays:
		p = in.args[0]
	case in.op == ir.OpIndex && state.space[args[0]] != 0:
		p = r.access(state.places[args[0]], part{index: in.args[1]})
	case in.op == ir.OpMember && state.space[args[0]] != 0:
		p = r.access(state.places[args[0]], partAt(in.aux))
	case stays: // a let or a variable
		p = state.places[args[0]]
	default:
		return r.keep(in)
	}
	switch {
	case in.typ.Kind == ir.KindPointer:
		state.places[r.at] = p
		return p
	case stays:
		return r.leaveInPlace(r.at, p)
	default:
		return r.load(p)
	}
}
