// Package pass supplies what each of glint's targets lacks, so that the writers
// only spell.
//
// It takes an [ir.Stage] and gives one that computes the same, but relies on
// less. For SPIR-V that is none of WGSL's guarantees: no index is out of range,
// no divisor is zero, no loop is endless, and so on. Each pass is one file, and
// targets.go lists the passes of each target in order.
//
// A pass is a rule that takes one instruction and emits its replacement, which
// the later passes see in turn. So most passes share a single walk, and a
// function that holds none of their operations is not copied at all.
package pass

import (
	"fmt"
	"sync"

	"github.com/glint/glint/internal/ir"
)

// A pass rewrites some operations.
//
// Passes and their lists are declared with no call in them. So they are plain data, which
// no init function names, and the linker keeps only those of the targets that a program uses.
type pass struct {
	name string
	// It rewrites the operations in ops, and those that satisfy where if that is set.
	ops   []ir.Op
	where func(ir.Op) bool
	// scalars, if it is not empty, narrows them to those whose result is made of one of these.
	scalars ir.ScalarSet
	rule    func(*rewriter, inst) ir.Value
	// prepare, if set, reports whether the stage needs the pass, and if so changes
	// the stage's globals to suit.
	prepare func(*rewriter) bool
	// walk, if set, rewrites the stage with no other pass active. That is for a pass
	// that changes the signatures of functions, or must see only finished code.
	walk func(*rewriter)
	// prologue, if set, emits code at the start of the entry point.
	prologue func(*rewriter)
}

// A passSet has a bit for each index of a list's passes.
type passSet uint64

// after returns the passes of the set that come after pass i.
func (s passSet) after(i int) passSet { return s &^ (2<<i - 1) }

// A list is the passes of one target, with tables that find those for an instruction.
type list struct {
	passes []*pass

	indexed  sync.Once  // The tables are made on first use.
	passOps  []ir.OpSet // parallel to passes
	byOp     [ir.NumOps]passSet
	byScalar [ir.NumScalars]passSet
}

// index fills in the tables.
func (l *list) index() {
	for i, p := range l.passes {
		ops := ir.Ops(p.ops...)
		if p.where != nil {
			ops.Merge(ir.OpsWhere(p.where))
		}
		l.passOps = append(l.passOps, ops)
		for op := range ir.NumOps {
			if ops.Has(op) {
				l.byOp[op] |= 1 << i
			}
		}
		for s := range ir.NumScalars {
			if p.scalars == 0 || p.scalars.Has(s) {
				l.byScalar[s] |= 1 << i
			}
		}
	}
}

// A short program can ask the passes for exponentially much, through nested
// structures or pointer parameters. So they may emit only in proportion to it.
const (
	baseBudget = 1 << 19 // instructions
	growth     = 64      // more of them for each that the stage has
	maxCopies  = 1 << 14 // of functions, for the shapes of their pointer arguments
)

var errTooManyCopies = fmt.Errorf("the shader passes pointers to its functions in more than %d different ways", maxCopies)

// A Runner applies passes, and keeps its memory from one stage to the next.
// The zero value is ready to use.
type Runner struct{ r rewriter }

// rewrite applies the passes of a list. Past the budget, some of them stop short.
func (r *rewriter) rewrite(s *ir.Stage, l *list, o Options) {
	l.indexed.Do(l.index)
	r.start(s, l, o)
	for i, pass := range l.passes {
		if pass.prepare != nil && !pass.prepare(r) {
			continue
		}
		if pass.walk == nil {
			r.active |= 1 << i
			continue
		}
		r.walk() // for the passes before this one
		r.active = 1 << i
		pass.walk(r)
		r.active = 0
	}
	r.walk()
}

// run applies the passes of a list. The result is valid until the next call.
func (p *Runner) run(s *ir.Stage, l *list, o Options) (*ir.Stage, error) {
	r := &p.r
	r.rewrite(s, l, o)
	switch {
	case r.emitted > r.budget:
		return nil, fmt.Errorf("the shader expands to more than %d instructions", r.budget)
	case len(r.stage.Functions) > len(s.Functions)+maxCopies:
		return nil, errTooManyCopies
	}
	if s.Consumer.Inlines {
		if err := checkLimits(r.stage); err != nil {
			return nil, err
		}
	}
	return r.stage, nil
}
