package uniformity

import (
	"cmp"
	"slices"
	"sort"

	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// variables tracks the values of function-scope variables along paths of control
// flow.
//
// Copying all of them at each branch would cost variables times branches.
// Instead there is one current value for each, and a journal of changes; going
// back to an earlier point, or joining paths, costs only what changed between.
type variables struct {
	journal []binding // each change, with the value from before it
	joins   []join    // those that are open, innermost last
	carried []binding // for each open loop, the values at the start of an iteration
	stamp   uint32    // marks the variables that the current scan has met
}

// A binding pairs a variable with a value.
type binding struct {
	variable syntax.DeclID
	value    node
}

// A point is a moment of the walk, as the length of the journal then.
type point int

func (a *Analyzer) now() point { return point(len(a.journal)) }

func (a *Analyzer) assign(v syntax.DeclID, value node) {
	if d := &a.decls[v]; d.contents != value {
		a.journal = append(a.journal, binding{v, d.contents})
		d.contents = value
	}
}

// firstMeeting reports whether the current scan has not met v before.
func (a *Analyzer) firstMeeting(v syntax.DeclID) bool {
	first := a.decls[v].stamp != a.stamp
	a.decls[v].stamp = a.stamp
	return first
}

// rewind gives every variable the value that it had at p.
func (a *Analyzer) rewind(p point) {
	a.stamp++
	for _, change := range a.journal[p:] {
		if a.firstMeeting(change.variable) {
			a.assign(change.variable, change.value)
		}
	}
}

// compact shortens the journal from the start of a statement that has ended, to
// one change of each variable between the points that joins still hold. Without
// it, each enclosing statement would go over the changes of all within it again.
func (a *Analyzer) compact(from point) {
	if int(a.now()-from) < worthCompacting {
		return
	}
	var held []*point
	for i := range a.joins {
		if j := &a.joins[i]; j.reached && j.last > from {
			held = append(held, &j.last)
		}
	}
	slices.SortFunc(held, func(x, y *point) int { return cmp.Compare(*x, *y) })
	end := a.now()
	kept := a.journal[:from]
	for _, p := range append(held, &end) {
		a.stamp++
		for _, change := range a.journal[from:*p] {
			if a.firstMeeting(change.variable) {
				kept = append(kept, change)
			}
		}
		from = *p
		*p = point(len(kept)) // where that point now lies
	}
	a.journal = kept
}

// worthCompacting is the number of changes below which compact costs more than it saves.
const worthCompacting = 64

// A join is a place where paths meet. A variable's value there is its value on
// the last path to arrive, together with those in earlier.
type join struct {
	reached bool
	last    point
	earlier []binding
}

// openJoin returns the index of a new join.
func (a *Analyzer) openJoin() int {
	n := len(a.joins)
	if n == cap(a.joins) {
		a.joins = append(a.joins, join{})
	}
	a.joins = a.joins[:n+1]
	a.joins[n] = join{earlier: a.joins[n].earlier[:0]}
	return n
}

// arrive leads the current path to a join.
func (a *Analyzer) arrive(index int) {
	j := &a.joins[index]
	if j.reached {
		a.stamp++
		for _, change := range a.journal[j.last:] {
			if a.firstMeeting(change.variable) && change.value != a.decls[change.variable].contents {
				j.earlier = append(j.earlier, change)
			}
		}
	}
	j.reached = true
	j.last = a.now()
}

// closeJoin goes on from the innermost join, and reports whether any path
// reached it.
func (a *Analyzer) closeJoin() bool {
	j := a.joins[len(a.joins)-1]
	a.joins = a.joins[:len(a.joins)-1]
	if j.reached {
		a.rewind(j.last)
		for _, b := range j.earlier {
			a.assign(b.variable, a.merge(a.decls[b.variable].contents, b.value))
		}
	}
	return j.reached
}

// enterLoop gives a new node to each outer variable that the loop under span
// mentions, for its value at the start of an iteration. It returns the argument
// for leaveLoop.
func (a *Analyzer) enterLoop(span ir.Span, body uint32) (first int) {
	first = len(a.carried)
	a.stamp++
	// The expressions of one statement are all before those of the next.
	exprs := a.tree.Exprs
	i := sort.Search(len(exprs), func(i int) bool { return exprs[i].Span.Start >= span.Start })
	for ; i < len(exprs) && exprs[i].Span.Start < span.End; i++ {
		if exprs[i].Kind != syntax.IdentExpr {
			continue
		}
		// A pointer that is declared in the loop has no root yet, or one from the
		// analysis at another scope; either way its initializer mentions the root.
		v := a.decls[exprs[i].Decl()].root
		if v != 0 && a.tree.Decls[v].Span.Start < body && a.firstMeeting(v) {
			value := a.add(nodeData{}, a.decls[v].contents)
			a.assign(v, value)
			a.carried = append(a.carried, binding{v, value})
		}
	}
	return first
}

// leaveLoop ends what enterLoop began. If the loop repeats, the current values
// are those that start the next iteration.
func (a *Analyzer) leaveLoop(first int, repeats bool) {
	if repeats {
		for _, b := range a.carried[first:] {
			a.connect(b.value, a.decls[b.variable].contents)
		}
	}
	a.carried = a.carried[:first]
}
