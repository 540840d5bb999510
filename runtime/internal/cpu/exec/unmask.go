package exec

import (
	"slices"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// To part lanes costs about as much as three vector instructions, and a masked write as
// much as two. This file rewrites the commonest shapes of code that pay for them. Each
// rewrite keeps the values of active lanes, but may change what the others hold.

const (
	maxFlattened = 4 // computations in a branch that becomes a selection
	maxLoopExits = 4 // in a loop that gets its own variables, since each exit copies them all
)

// unmask rewrites code that has been pruned, and returns it analyzed.
func (b *builder) unmask(code []inst) []inst {
	if b.splitExits(code) {
		code = b.prune(code)
	}
	// The other rewrites follow the divergence analysis, so that uniform code stays as it is.
	b.analyze(code)
	if localized := b.localizeVariables(code); localized != nil {
		code = b.prune(localized)
		b.analyze(code)
	}
	if b.flattenBranches(code) {
		b.analyze(code)
	}
	return code
}

// splitExits gives each operand of a short circuit an exit of its own, which needs no
// variable and no branch. It follows prune, and reports whether it has left dead code behind.
//
//	v = a; if a { …; v = b }; if !v { break }    becomes    if !a { break }; …; if !b { break }
func (b *builder) splitExits(code []inst) (changed bool) {
	matchMarkers(code)
	openings := map[int]int{} // of each branch that has no else, by its end
	for i := range code {
		if in := &code[i]; in.kind == beginIf && code[in.until].kind == end {
			openings[int(in.until)] = i
		}
	}
	usedOnce := func(r reg) bool { return b.regs[r].uses == 1 }
	// Going backward finds the exit that the first operand gets, which may be split in turn.
	for i := len(code) - 1; i >= 2; i-- {
		opening, afterBranch := openings[i-2]
		if code[i].kind != exit || !afterBranch || opening < 2 {
			continue
		}
		// The shape is three instructions up to the branch's start, and four from its last one.
		declaring, first, branch := &code[opening-2], &code[opening-1], &code[opening]
		second, closing, reading, leaving := &code[i-3], &code[i-2], &code[i-1], &code[i]
		v := declaring.dst
		isShortCircuit := declaring.kind == declare && first.kind == write && first.dst == v &&
			first.args[0] == branch.args[0] && second.kind == write && second.dst == v
		exitsOnIt := reading.kind == read && reading.args[0] == v && leaving.args[0] == reading.dst
		// The lanes that skip the branch must be ones that leave, as they are not in "if a && b { break }".
		skippersLeave := branch.negated != leaving.negated
		if !isShortCircuit || !exitsOnIt || !skippersLeave || !usedOnce(v) || !usedOnce(reading.dst) {
			continue
		}
		early := *leaving
		early.args[0] = branch.args[0]
		b.regs[early.args[0]].uses-- // One exit stands for the write and the branch.
		*declaring = early
		leaving.args[0] = second.args[0]
		for _, dead := range []*inst{first, branch, second, closing, reading} {
			*dead = inst{}
		}
		changed = true
	}
	return changed
}

// localizeVariables gives each innermost loop its own copy of the variables that it writes
// with a mask, and has lanes copy those back as they leave. Nothing needs a copy after the
// loop, so its writes need no mask, and a counter stays uniform. It returns nil if no loop
// has such a variable.
//
//	loop { if c { break }; v += 1 }    becomes    w = v; loop { if c { v = w; break }; w += 1 }
func (b *builder) localizeVariables(code []inst) []inst {
	var rewritten []inst
	done := 0 // how much of code is in rewritten
	for i := range code {
		if code[i].kind != beginLoop {
			continue
		}
		loop := code[i : code[i].until+1]
		variables := b.maskedVariables(loop)
		if len(variables) == 0 {
			continue
		}
		rewritten = append(rewritten, code[done:i]...)
		rewritten = b.appendLocalized(rewritten, loop, variables)
		done = i + len(loop)
	}
	if rewritten == nil {
		return nil
	}
	return append(rewritten, code[done:]...)
}

// maskedVariables returns the outer variables that a loop writes with a mask on every pass.
// It returns none if the loop has another inside it, or too many exits.
func (b *builder) maskedVariables(loop []inst) (variables []reg) {
	inner := map[label]bool{} // the constructs inside the loop
	found := map[reg]bool{}
	nesting, exits := 0, 0
	for i := 1; i < len(loop)-1; i++ {
		switch in := &loop[i]; in.kind {
		case beginLoop:
			return nil
		case beginIf, beginBlock:
			inner[in.label] = true
			nesting++
		case end:
			nesting--
		case exit:
			if !inner[in.label] {
				exits++
			}
		case write:
			isOuter := b.regs[in.dst].level <= loop[0].loops
			if in.masked && nesting == 0 && isOuter && !found[in.dst] {
				found[in.dst] = true
				variables = append(variables, in.dst)
			}
		}
	}
	if exits > maxLoopExits {
		return nil
	}
	return variables
}

// appendLocalized appends a loop that works on its own copies of some variables.
func (b *builder) appendLocalized(code, loop []inst, variables []reg) []inst {
	outside := loop[0].loops
	known := latestWrites(code)
	copies := map[reg]reg{}
	for _, v := range variables {
		// The variable itself varies, but the value that it starts with may well be uniform.
		initial, ok := known[v]
		if !ok {
			initial = b.temporaryAt(outside)
			code = append(code, copying(read, initial, v))
		}
		copies[v] = b.newReg(register{class: variable, level: outside})
		code = append(code, inst{kind: declare, dst: copies[v]}, copying(write, copies[v], initial))
	}

	inner := map[label]bool{}
	for _, in := range loop {
		switch {
		case in.kind == beginIf, in.kind == beginBlock:
			inner[in.label] = true
		case in.kind == read && copies[in.args[0]] != none:
			in.args[0] = copies[in.args[0]]
		case in.kind == write && copies[in.dst] != none:
			in.dst = copies[in.dst]
		}
		if in.kind != exit || inner[in.label] {
			code = append(code, in)
			continue
		}
		conditional := in.args[0] != none
		if conditional {
			code = append(code, inst{kind: beginIf, operation: in.operation, negated: in.negated, label: b.newLabel(ir.Span{})})
		}
		for _, v := range variables {
			value := b.temporaryAt(outside + 1)
			code = append(code, copying(read, value, copies[v]), copying(write, v, value))
		}
		code = append(code, inst{kind: exit, label: in.label})
		if conditional {
			code = append(code, inst{kind: end})
		}
	}
	return code
}

// latestWrites returns what the straight code at the end of code has left in variables.
func latestWrites(code []inst) map[reg]reg {
	values := map[reg]reg{}
	for _, in := range slices.Backward(code) {
		if in.isControl() {
			break
		}
		if in.kind == write && values[in.dst] == none {
			values[in.dst] = in.args[0]
		}
	}
	return values
}

// flattenBranches turns each small divergent branch that only sets a variable, as that of
// "a && b" does, into a selection. It reports whether there was one.
//
//	if c { t = …; v = t }    becomes    t = …; v = select(v, t, c)
func (b *builder) flattenBranches(code []inst) (changed bool) {
	for i := range code {
		opening := &code[i]
		if opening.kind != beginIf || !b.regs[opening.args[0]].varying || code[opening.until].kind != end {
			continue
		}
		inside := code[i+1 : opening.until]
		if !b.onlySetsVariable(inside) {
			continue
		}
		// The three new instructions take the places of the markers and the write.
		setting, closing := &inside[len(inside)-1], &code[opening.until]
		v := setting.dst
		old, chosen := b.temporaryAt(opening.loops), b.temporaryAt(opening.loops)
		selection := operation{op: lane.Select, args: [3]reg{old, setting.args[0], opening.args[0]}}
		if opening.negated {
			selection.args[0], selection.args[1] = selection.args[1], selection.args[0]
		}
		*opening = copying(read, old, v)
		*setting = inst{kind: compute, operation: selection, dst: chosen}
		*closing = copying(write, v, chosen)
		changed = true
	}
	return changed
}

// onlySetsVariable reports whether code is a write, after a few instructions that are
// quick and harmless in any lane.
func (b *builder) onlySetsVariable(code []inst) bool {
	if len(code) == 0 || code[len(code)-1].kind != write {
		return false
	}
	computations := 0
	for i := range code[:len(code)-1] {
		in := &code[i]
		switch {
		case in.kind == read:
			// It is free, once it is coalesced.
		case in.kind == compute && in.fn == nil && in.op.IsQuick() && b.regs[in.dst].class == temporary:
			computations++
		default:
			return false
		}
	}
	return computations <= maxFlattened
}

// temporaryAt returns a new temporary that is defined inside so many loops.
func (b *builder) temporaryAt(loops int32) reg {
	return b.newReg(register{class: temporary, level: loops})
}
