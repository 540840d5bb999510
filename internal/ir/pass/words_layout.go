package pass

import "github.com/glint/glint/internal/ir"

// This file decides which variables the words pass takes, and their new types.

func retypeAsWords(r *rewriter) bool {
	if r.words.original == nil {
		r.words.original, r.words.extended = map[uint32]*ir.Type{}, map[*ir.Type]bool{}
	}
	clear(r.words.original)
	clear(r.words.extended)
	var halves map[uint32]bool
	for _, index := range r.stage.Reach.Globals {
		g := &r.stage.Globals[index]
		if r.needsWords(g) {
			r.words.original[index] = g.Type
			if halves == nil {
				halves = r.storedHalves()
			}
			g.Type = r.wordArray(g, halves[index])
		}
	}
	return len(r.words.original) > 0
}

func (r *rewriter) needsWords(g *ir.Global) bool {
	switch {
	case g.Type.Kind == ir.KindBuffer:
		return true
	case g.Space == ir.SpaceImmediate:
		return g.Type.Is(ir.HasF16)
	case g.Space == ir.SpaceUniform:
		return !r.opts.StandardLayout && !r.hasExtendedAlignment(g.Type)
	default:
		return false
	}
}

// hasExtendedAlignment reports whether each array, matrix and structure within t
// starts on a multiple of 16 bytes, and has its last 16 to itself.
func (r *rewriter) hasExtendedAlignment(t *ir.Type) bool {
	switch t.Kind {
	case ir.KindArray, ir.KindMatrix:
		return t.Stride%16 == 0 && r.hasExtendedAlignment(t.Elem)
	case ir.KindStruct:
		ok, known := r.words.extended[t]
		if !known {
			ok = r.membersHaveExtendedAlignment(t)
			r.words.extended[t] = ok
		}
		return ok
	default:
		return true
	}
}

func (r *rewriter) membersHaveExtendedAlignment(t *ir.Type) bool {
	var free uint64
	for i := range t.Members {
		m := &t.Members[i]
		if m.Offset < free {
			return false
		}
		if !m.Type.IsScalarOrVector() {
			if m.Offset%16 != 0 || !r.hasExtendedAlignment(m.Type) {
				return false
			}
			free = ir.RoundUp(m.Offset+m.Type.Size, 16)
		}
	}
	return true
}

func (r *rewriter) wordArray(g *ir.Global, storesHalves bool) *ir.Type {
	word := ir.U32
	switch {
	case g.Space == ir.SpaceUniform:
		word = ir.Vector(ir.ScalarU32, 4)
	case storesHalves:
		// Another invocation may be writing the other half of the word.
		word = ir.Atomic(ir.ScalarU32)
	}
	if g.Type.Is(ir.RuntimeSized) {
		return r.stage.Types.Array(word, 0)
	}
	return r.stage.Types.Array(word, uint32(ir.RoundUp(r.stage.Size(g.Type), word.Size)/word.Size))
}

// storedHalves returns the globals to which the stage writes an f16.
func (r *rewriter) storedHalves() map[uint32]bool {
	globals := map[uint32]bool{}
	for _, index := range r.stage.Reach.Functions {
		f := r.stage.Functions[index]
		for v := range ir.Value(len(f.Insts)) {
			if f.Insts[v].Op == ir.OpStore && f.Type(f.Arg(v, 1)).Is(ir.HasF16) {
				if root := f.Insts[f.Root(f.Arg(v, 0))]; root.Op == ir.OpGlobal {
					globals[root.Aux] = true
				}
			}
		}
	}
	return globals
}
