package spirv

import "github.com/glint/glint/internal/ir"

// A construct is an if, loop or switch that is still open.
type construct struct {
	op                  ir.Op // OpIf, OpLoop or OpSwitch
	merge               id
	header              id  // of a loop
	nextCase            id  // of a switch, whose cases have consecutive labels
	falseTarget         int // of an if: where in the code an Else must put its label
	breakTo, continueTo id
}

func (w *writer) label(block id) {
	w.code.add(opLabel, block)
	w.open = true
	w.line = ir.Span{} // An OpLine holds only within its block.
}

func (w *writer) terminate(op opcode, operands ...uint32) {
	w.code.add(op, operands...)
	w.open = false
}

// branch ends the current block, unless a terminator has.
func (w *writer) branch(to id) {
	if w.open {
		w.terminate(opBranch, to)
	}
}

// enter opens a construct, which is valid until the next one is opened.
func (w *writer) enter(op ir.Op) *construct {
	c := construct{op: op, merge: w.newID()}
	if len(w.constructs) > 0 {
		outer := w.innermost()
		c.breakTo, c.continueTo = outer.breakTo, outer.continueTo
	}
	if op != ir.OpIf {
		c.breakTo = c.merge
	}
	w.constructs = append(w.constructs, c)
	w.limit("levels of nested statements", len(w.constructs), maxNesting)
	return w.innermost()
}

func (w *writer) innermost() *construct { return &w.constructs[len(w.constructs)-1] }

func (w *writer) control(v ir.Value, op ir.Op, args []ir.Value) {
	switch op {
	case ir.OpIf:
		c := w.enter(op)
		then := w.newID()
		w.code.add(opSelectionMerge, c.merge, 0)
		w.terminate(opBranchConditional, w.values[args[0]], then, c.merge)
		c.falseTarget = len(w.code) - 1
		w.label(then)
	case ir.OpElse:
		c := w.innermost()
		otherwise := w.newID()
		w.code[c.falseTarget] = otherwise
		w.branch(c.merge)
		w.label(otherwise)
	case ir.OpLoop:
		w.beginLoop()
	case ir.OpContinuing:
		w.branch(w.innermost().continueTo)
		w.label(w.innermost().continueTo)
	case ir.OpBreakIf:
		w.terminate(opBranchConditional, w.values[args[0]], w.innermost().merge, w.innermost().header)
	case ir.OpSwitch:
		w.beginSwitch(v, w.values[args[0]])
	case ir.OpCase:
		c := w.innermost()
		w.branch(c.merge)
		w.label(c.nextCase)
		c.nextCase++
	case ir.OpEnd:
		w.end()
	case ir.OpBreak:
		w.branch(w.innermost().breakTo)
	case ir.OpContinue:
		w.branch(w.innermost().continueTo)
	case ir.OpReturn:
		w.leave(args)
	case ir.OpUnreachable:
		// A loop guard can lead here. OpUnreachable would tell the driver that it
		// cannot, so control goes on instead.
		if len(w.constructs) == 0 {
			w.leave(nil)
		}
	default:
		w.discard()
	}
}

func (w *writer) beginLoop() {
	c := w.enter(ir.OpLoop)
	body := w.newID()
	c.header, c.continueTo = w.newID(), w.newID()
	w.branch(c.header)
	w.label(c.header)
	w.code.add(opLoopMerge, c.merge, c.continueTo, 0)
	w.branch(body)
	w.label(body)
}

func (w *writer) beginSwitch(v ir.Value, selector id) {
	c := w.enter(ir.OpSwitch)
	base := len(w.stack)
	c.nextCase = w.bound
	w.push(selector)
	w.push(0) // the default's label
	// OpSwitch names the labels of all its cases, so look ahead for them.
	for depth := 1; depth > 0; {
		v++
		switch w.f.Insts[v].Op {
		case ir.OpIf, ir.OpLoop, ir.OpSwitch:
			depth++
		case ir.OpEnd:
			depth--
		case ir.OpCase:
			if depth > 1 {
				continue
			}
			clause := w.f.Cases[w.f.Insts[v].Aux]
			label := w.newID()
			if clause.Default {
				w.stack[base+1] = label
			}
			for _, value := range clause.Values {
				w.stack = append(w.stack, value, label)
			}
		}
	}
	operands := w.pop(base)
	w.limit("case selectors in one switch", len(operands)/2-1, maxCases)
	w.code.add(opSelectionMerge, c.merge, 0)
	w.terminate(opSwitch, operands...)
}

func (w *writer) end() {
	c := w.innermost()
	if c.op == ir.OpLoop {
		w.branch(c.header)
	} else {
		w.branch(c.merge)
	}
	w.label(c.merge)
	w.constructs = w.constructs[:len(w.constructs)-1]
}

// leave returns from the function, with zero if it has a result and none is given.
func (w *writer) leave(result []ir.Value) {
	switch {
	case w.f == w.stage.Function():
		if len(result) > 0 {
			w.writeOutputs(w.values[result[0]])
		}
		w.terminate(opReturn)
	case len(result) > 0:
		w.terminate(opReturnValue, w.values[result[0]])
	case w.f.Result != nil:
		w.terminate(opReturnValue, w.zero(w.f.Result))
	default:
		w.terminate(opReturn)
	}
}

func (w *writer) discard() {
	if w.opts.Demote {
		w.require(capabilityDemoteToHelperInvocation)
		w.code.add(opDemoteToHelperInvocation)
		return
	}
	// The discard pass has left only those that are alone in an if, before a return.
	w.terminate(opKill)
}
