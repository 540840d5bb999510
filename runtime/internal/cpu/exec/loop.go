package exec

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// A short loop with a constant counter is unrolled. That saves more than its control:
// what it computes from the counter becomes constant, so arrays stay in registers, and
// loads move out of the loops around it. These bound what that may cost.
const (
	maxUnrolledPasses = 32
	maxUnrolledBody   = 200    // in instructions of the IR
	maxUnrolledCode   = 4000   // in instructions that one loop has emitted
	unrollBudget      = 50_000 // likewise, for the whole program
)

// loop translates the loop at v, and returns its End.
func (c *compiler) loop(f *frame, v ir.Value) ir.Value {
	counted, ok := findCountedLoop(f, v)
	// Checks and counters must see each instruction once, and the test of an unrolled loop bypasses them.
	if !ok || c.program.Observed() {
		return c.repeat(f, v)
	}
	// Each block ends what is known of the values in it, so there is one only if it is needed.
	breaks := counted.has(f, ir.OpBreak) || counted.has(f, ir.OpBreakIf)
	if breaks {
		f.breakTo = c.beginBlock()
	}
	// To peel a pass off is always right. If the test stops being constant, as when the
	// body changes the counter, a real loop runs the passes that are left.
	start := c.emitted
	for passes := 0; ; passes++ {
		done, known := c.testCounter(f, counted)
		if known && done {
			break
		}
		if !known || passes == maxUnrolledPasses || c.emitted-start > maxUnrolledCode || c.emitted > unrollBudget {
			c.repeat(f, v)
			break
		}
		c.loopPass(f, counted.body, counted.has(f, ir.OpContinue))
	}
	if breaks {
		c.end()
	}
	return counted.end
}

// repeat translates the loop at v as a loop.
func (c *compiler) repeat(f *frame, v ir.Value) ir.Value {
	f.breakTo = c.beginLoop(f.Insts[v].Span)
	end := c.loopPass(f, v+1, true)
	c.end()
	return end
}

// loopPass translates a loop's body from v on, and its continuing statement. If it may
// continue, the body is a block, so that its end leads to that statement.
func (c *compiler) loopPass(f *frame, v ir.Value, continues bool) ir.Value {
	used := c.usedSlots
	if continues {
		f.continueTo = c.beginBlock()
	}
	v = c.block(f, v)
	if continues {
		c.end()
	}
	v = c.block(f, v+1)
	c.usedSlots = used
	return v
}

// A countedLoop is a small one that starts as a for statement does:
//
//	loop
//	  loads and constants     from test on
//	  a comparison of integers
//	  if !comparison { break }
//	  ...                     from body on
type countedLoop struct{ test, comparison, body, end ir.Value }

func findCountedLoop(f *frame, v ir.Value) (l countedLoop, ok bool) {
	l.test = v + 1
	l.comparison = l.test
	for slices.Contains([]ir.Op{ir.OpLoad, ir.OpConst, ir.OpOverride}, f.Insts[l.comparison].Op) {
		l.comparison++
	}
	if !f.Insts[l.comparison].Op.IsComparison() {
		return l, false
	}
	if t := f.Type(f.Arg(l.comparison, 0)); t != ir.I32 && t != ir.U32 {
		return l, false
	}
	l.body = l.comparison + 1
	for _, op := range []ir.Op{ir.OpNot, ir.OpIf, ir.OpBreak, ir.OpEnd} {
		if f.Insts[l.body].Op != op {
			return l, false
		}
		if args := f.Args(l.body); len(args) > 0 && args[0] != l.body-1 {
			return l, false // It tests something else.
		}
		l.body++
	}
	l.end = skipBlock(f, skipBlock(f, l.body)+1)
	return l, l.end-l.body <= maxUnrolledBody
}

// has reports whether op is in the loop's body, perhaps for a loop inside it.
func (l countedLoop) has(f *frame, op ir.Op) bool {
	return slices.ContainsFunc(f.Insts[l.body:l.end], func(in ir.Inst) bool { return in.Op == op })
}

// testCounter translates the loop's test. It is known if both of its sides are
// constants, and so close that the loop is likely to end soon.
func (c *compiler) testCounter(f *frame, l countedLoop) (done, known bool) {
	for v := l.test; v <= l.comparison; v++ {
		f.values[v] = c.expression(f, v)
	}
	left, leftKnown := c.literal(f.arg(l.comparison, 0).regs[0])
	right, rightKnown := c.literal(f.arg(l.comparison, 1).regs[0])
	distance := min(left-right, right-left)
	return c.is(f.values[l.comparison].regs[0], 0), leftKnown && rightKnown && distance <= maxUnrolledPasses
}
