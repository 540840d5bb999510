package exec

import "github.com/glint/glint/runtime/internal/cpu/lane"

// prune drops the instructions whose results nothing needs, and counts the uses
// of each register by those that stay.
func (b *builder) prune(code []inst) []inst {
	for i := range code {
		for _, r := range code[i].outputs() {
			b.regs[r].def, b.regs[r].uses = 0, 0
		}
	}
	var work []int32 // live instructions whose inputs are still to be visited
	live := make([]bool, len(code))
	// The definitions of a variable form a list, from its def back through earlierDef.
	earlierDef := make([]int32, len(code))
	keep := func(i int32) {
		if !live[i] {
			live[i] = true
			work = append(work, i)
		}
	}
	for i := range code {
		in := &code[i]
		for _, r := range in.outputs() {
			earlierDef[i] = b.regs[r].def
			b.regs[r].def = int32(i + 1)
		}
		if b.hasEffect(in) {
			keep(int32(i))
		}
	}
	for len(work) > 0 {
		in := &code[work[len(work)-1]]
		work = work[:len(work)-1]
		for _, r := range in.inputs() {
			used := &b.regs[r]
			if used.class == fixed || used.class == constant {
				continue
			}
			if used.uses == 0 {
				for def := used.def; def != 0; def = earlierDef[def-1] {
					keep(def - 1)
				}
			}
			used.uses++
		}
	}
	kept := code[:0]
	for i, in := range code {
		if live[i] {
			kept = append(kept, in)
			for _, r := range in.outputs() {
				b.regs[r].def = int32(len(kept))
			}
		}
	}
	return kept
}

// hasEffect reports whether an instruction must stay though no other uses its result.
func (b *builder) hasEffect(in *inst) bool {
	switch in.kind {
	case invoke:
		return in.native.effect
	case compute:
		// This takes in stores: their destination is none, which counts as fixed.
		return b.regs[in.dst].class == fixed
	default:
		return in.isControl()
	}
}

// fusions says what an outer operation becomes if the given operand is an inner one.
// A fused instruction saves a trip through the registers, and still rounds twice.
var fusions = []struct {
	outer, inner lane.Op
	operand      int
	fused        lane.Op
}{
	{lane.AddF, lane.MulF, 0, lane.MulAddF},
	{lane.AddF, lane.MulF, 1, lane.MulAddF},
	{lane.SubF, lane.MulF, 0, lane.MulSubF},
	{lane.SubF, lane.MulF, 1, lane.SubMulF},
	{lane.AddH, lane.MulH, 0, lane.MulAddH},
	{lane.AddH, lane.MulH, 1, lane.MulAddH},
	{lane.MinF, lane.MaxF, 0, lane.ClampF},
	{lane.MinS, lane.MaxS, 0, lane.ClampS},
	{lane.AddI, lane.MulI, 0, lane.MulAddI},
	{lane.AddI, lane.MulI, 1, lane.MulAddI},
}

// fuse applies the fusions, and merges negations into the conditions that use them.
// It follows prune, and leaves dead code behind.
func (b *builder) fuse(code []inst) {
	// definition returns the instruction that computes r, if it does so with op.
	definition := func(r reg, op lane.Op) *inst {
		if b.regs[r].class == temporary {
			if def := &code[b.regs[r].def-1]; def.kind == compute && def.op == op {
				return def
			}
		}
		return nil
	}
	for i := range code {
		in := &code[i]
		if in.isControl() {
			if not := definition(in.args[0], lane.Xor); not != nil && b.is(not.args[1], lane.True) {
				in.args[0] = not.args[0]
				in.negated = !in.negated
			}
			continue
		}
		for _, f := range fusions {
			if in.op != f.outer {
				continue
			}
			// What comes from outside a loop stays there.
			r := in.args[f.operand]
			if inner := definition(r, f.inner); inner != nil && b.regs[r].uses == 1 && b.regs[r].level == b.regs[in.dst].level {
				in.op = f.fused
				in.args = [3]reg{inner.args[0], inner.args[1], in.args[1-f.operand]}
			}
		}
	}
}
