package pass

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// A driver takes the load of a large value at its word: each invocation copies it
// all, to index the copy. But if its memory cannot change while it is in use, the
// value can stay there, and each part be loaded when it is needed. That holds
// through lets, variables that are never written, and parameters to which every
// call passes such a value. Those become pointers. stable.go finds these values.
var inPlacePass = pass{
	name:    "inplace",
	ops:     []ir.Op{ir.OpLoad, ir.OpLet, ir.OpVar, ir.OpIndex, ir.OpMember, ir.OpCall},
	rule:    readInPlace,
	prepare: loadsLargeValue,
	walk:    keepValuesInPlace,
}

type inPlaceState struct {
	homes map[uint32][]memory // what findHomes gives

	// These are of the function being rewritten, by value of the source.
	home   []memory
	whole  []bool     // whether some use needs all of a value that stays in place
	places []ir.Value // the pointer to each such value
}

// maxInRegisters is the size, in bytes, of the largest array that a driver may be
// expected to keep in registers.
const maxInRegisters = 256

func isLarge(t *ir.Type) bool { return t.Is(ir.HasArray) && t.Size > maxInRegisters }

func loadsLargeValue(r *rewriter) bool {
	return r.stage.Types.Largest() > maxInRegisters && r.anyInst(ir.OpLoad, func(f *ir.Function, v ir.Value) bool { return isLarge(f.Type(v)) })
}

func keepValuesInPlace(r *rewriter) {
	s, state := r.stage, &r.inPlace
	state.homes = findHomes(s)
	for _, index := range s.Reach.Functions {
		f := s.Functions[index]
		state.home = state.homes[index]
		if !slices.ContainsFunc(state.home, memory.exists) {
			continue
		}
		state.findWhole(f)
		state.places = resize(state.places, len(f.Insts))
		r.begin(f)
		for i, p := range f.Params {
			if home := state.home[i]; home.exists() {
				p.Type = s.Types.Pointer(home.space, p.Type, home.access)
			}
			r.values[i] = r.param(p)
		}
		for v := range ir.Value(len(f.Params)) {
			if state.home[v].exists() {
				r.values[v] = r.leaveInPlace(v, r.values[v])
			}
		}
		s.Functions[index] = r.finish()
	}
}

// findWhole marks the values of f that have a use for which a pointer will not do.
func (state *inPlaceState) findWhole(f *ir.Function) {
	state.whole = resize(state.whole, len(f.Insts))
	clear(state.whole)
	for v := range ir.Value(len(f.Insts)) {
		in := &f.Insts[v]
		for i, arg := range f.Args(v) {
			takesPointer := in.Op == ir.OpIndex || in.Op == ir.OpMember || state.home[v].exists() ||
				in.Op == ir.OpCall && state.homes[in.Aux][i].exists()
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
			if state.homes[in.aux][i].exists() {
				in.args[i] = state.places[arg]
			}
		}
		return r.keep(in)
	}

	// p becomes a pointer to the result, or the result itself if that is a pointer.
	stays := state.home[r.at].exists()
	var p ir.Value
	switch {
	case in.op == ir.OpLoad && stays:
		p = in.args[0]
	case in.op == ir.OpIndex && state.home[args[0]].exists():
		p = r.access(state.places[args[0]], part{index: in.args[1]})
	case in.op == ir.OpMember && state.home[args[0]].exists():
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
