package pass

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// This file finds the large values that the inplace pass may leave in memory.

// A memory is the kind of variable that a value stays in. The zero value is none.
type memory struct {
	space  ir.Space
	access ir.Access
}

func (m memory) exists() bool { return m.space != 0 }

// A spaceSet has a bit for each address space.
type spaceSet uint16

func spaceOf(s ir.Space) spaceSet { return 1 << s }

// A homeFinder goes through the functions of one stage.
type homeFinder struct {
	changes map[uint32]spaceSet // by function: where a call of it may change memory
	passed  map[uint32][]memory // by function and parameter: what all calls so far agree on
}

// findHomes returns, by function and then by value, the memory in which each large
// value can stay. For a pointer into a variable that is never written, it gives the
// memory in which that variable's initial value can.
func findHomes(s *ir.Stage) map[uint32][]memory {
	h := homeFinder{changes: map[uint32]spaceSet{}, passed: map[uint32][]memory{}}
	for _, index := range s.Reach.Functions {
		f := s.Functions[index]
		var changes spaceSet
		for v := range ir.Value(len(f.Insts)) {
			changes |= h.changedBy(f, v)
		}
		// Its own variables are nothing to a caller, which sees for itself what it passes.
		h.changes[index] = changes &^ spaceOf(ir.SpaceFunction)
	}
	homes := map[uint32][]memory{}
	for _, index := range slices.Backward(s.Reach.Functions) {
		homes[index] = h.function(s.Functions[index], h.passed[index])
	}
	return homes
}

// changedBy returns the address spaces in which memory may differ after v from before it.
func (h *homeFinder) changedBy(f *ir.Function, v ir.Value) (changes spaceSet) {
	switch in := &f.Insts[v]; {
	case in.Op.IsBarrier(): // after which other invocations may write
		return spaceOf(ir.SpaceWorkgroup) | spaceOf(ir.SpaceStorage)
	case in.Op.Writes():
		return spaceOf(f.Type(f.Arg(v, 0)).Space)
	case in.Op == ir.OpCall:
		for _, arg := range f.Args(v) {
			if f.Type(arg).Space == ir.SpaceFunction {
				changes = spaceOf(ir.SpaceFunction)
			}
		}
		return changes | h.changes[in.Aux]
	default:
		return 0
	}
}

// passesOn reports whether v, if its first operand stays in memory, does so too.
func passesOn(f *ir.Function, v ir.Value, written []bool) bool {
	switch in := &f.Insts[v]; in.Op {
	case ir.OpLet, ir.OpVar:
		return len(f.Args(v)) > 0 && !written[v]
	case ir.OpLoad, ir.OpIndex, ir.OpMember:
		return in.Type.Kind == ir.KindPointer || isLarge(in.Type)
	default:
		return false
	}
}

// stableLoads reports, for each large load of f, whether its memory stays as it is
// up to the last use of that value, or of any that it is passed on to.
func (h *homeFinder) stableLoads(f *ir.Function, written []bool) []bool {
	stable := make([]bool, len(f.Insts))
	lastUse := make([]ir.Value, len(f.Insts))
	var nextChange [ir.NumSpaces]ir.Value // after v, in each space; 0 if there is none
	for v := ir.Value(len(f.Insts) - 1); v >= 0; v-- {
		in := &f.Insts[v]
		for i, arg := range f.Args(v) {
			lastUse[arg] = max(lastUse[arg], v)
			if i == 0 && passesOn(f, v, written) {
				lastUse[arg] = max(lastUse[arg], lastUse[v])
			}
		}
		if in.Op == ir.OpLoad && isLarge(in.Type) {
			from := f.Type(f.Arg(v, 0))
			next := nextChange[from.Space]
			stable[v] = from.Access == ir.Read || next == 0 || next > lastUse[v]
		}
		changes := h.changedBy(f, v)
		for space := range ir.NumSpaces {
			// A use within a loop also comes after all that follows it there.
			if changes&spaceOf(space) != 0 || in.Op == ir.OpLoop && nextChange[space] != 0 {
				nextChange[space] = v
			}
		}
	}
	return stable
}

// function returns the homes of the values of f, given those of its parameters.
func (h *homeFinder) function(f *ir.Function, params []memory) []memory {
	homes := make([]memory, len(f.Insts))
	copy(homes, params)
	written := f.Written()
	stable := h.stableLoads(f, written)
	for v := range ir.Value(len(f.Insts)) {
		args := f.Args(v)
		switch {
		case passesOn(f, v, written) && homes[args[0]].exists():
			homes[v] = homes[args[0]]
		case stable[v]:
			homes[v] = memory{f.Type(args[0]).Space, f.Type(args[0]).Access}
		case f.Insts[v].Op == ir.OpCall:
			h.pass(f.Insts[v].Aux, args, homes)
		}
	}
	return homes
}

// pass notes the homes of the arguments of one call.
func (h *homeFinder) pass(callee uint32, args []ir.Value, homes []memory) {
	agreed, called := h.passed[callee]
	if !called {
		agreed = make([]memory, len(args))
		h.passed[callee] = agreed
	}
	for i, arg := range args {
		switch {
		case !called:
			agreed[i] = homes[arg]
		case agreed[i] != homes[arg]:
			agreed[i] = memory{}
		}
	}
}
