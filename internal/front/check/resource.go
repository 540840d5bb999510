package check

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A claim is a variable's place in a pipeline layout.
type claim struct {
	decl           syntax.DeclID
	immediate      bool // a layout has one place for immediate data
	group, binding uint32
}

// compare orders claims by place, with immediate data last.
func (a claim) compare(b claim) int {
	switch {
	case a.immediate == b.immediate:
		return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(a.binding, b.binding))
	case a.immediate:
		return 1
	default:
		return -1
	}
}

// checkClaims checks that no entry point uses two variables that claim the same
// place. Only a module that declares such a pair pays for following calls, which
// is done for 64 entry points at a time, as bits.
func (c *Checker) checkClaims() {
	slices.SortFunc(c.claims, func(a, b claim) int { return cmp.Or(a.compare(b), cmp.Compare(a.decl, b.decl)) })
	contested := false
	for i := 1; i < len(c.claims); i++ {
		contested = contested || c.claims[i].compare(c.claims[i-1]) == 0
	}
	if !contested {
		return
	}
	rank := make([]int32, len(c.tree.Decls)) // 1 + an index into c.claims
	for i, claim := range c.claims {
		rank[claim.decl] = int32(i + 1)
	}
	walk := c.newCallWalk()
	users := make([]uint64, len(c.tree.Decls))
	for entries := range slices.Chunk(c.Module.EntryPoints, 64) {
		used := c.findUsers(&walk, users, entries)
		var claims []int32
		for _, id := range used {
			if rank[id] != 0 {
				claims = append(claims, rank[id]-1)
			}
		}
		slices.Sort(claims)
		c.findRivals(claims, users, entries)
		for _, id := range used {
			users[id] = 0
		}
	}
}

// findUsers sets bit i of users[d] if entries[i] statically uses the module-scope
// declaration d, and returns each d that it has set a bit of.
func (c *Checker) findUsers(walk *callWalk, users []uint64, entries []ir.EntryPoint) (used []syntax.DeclID) {
	walk.reset()
	for i, entry := range entries {
		walk.add(entry.Function)
		id := c.summaries[entry.Function].decl
		users[id] = 1 << i
		used = append(used, id)
	}
	for _, f := range slices.Backward(walk.reached) {
		id := c.summaries[f].decl
		for _, use := range c.order.Uses(id) {
			if users[use.Decl] == 0 {
				used = append(used, use.Decl)
			}
			users[use.Decl] |= users[id]
		}
	}
	return used
}

// findRivals reports the claims to one place that have a user in common. They
// are given as ascending indexes into c.claims.
func (c *Checker) findRivals(claims []int32, users []uint64, entries []ir.EntryPoint) {
	var first int    // of the claims to one place
	var taken uint64 // the entry points that use any of them so far
	for i, index := range claims {
		claim := c.claims[index]
		if claim.compare(c.claims[claims[first]]) != 0 {
			first = i
			taken = 0
		}
		if both := taken & users[claim.decl]; both != 0 && !c.errs.Full() {
			entry := bits.TrailingZeros64(both)
			rival := first
			for users[c.claims[claims[rival]].decl]>>entry&1 == 0 {
				rival++
			}
			c.reportClaims(c.Module.Functions[entries[entry].Function], c.claims[claims[rival]], claim)
		}
		taken |= users[claim.decl]
	}
}

func (c *Checker) reportClaims(entry *ir.Function, first, again claim) {
	problem := fmt.Sprintf("they share @group(%d) @binding(%d)", again.group, again.binding)
	if again.immediate {
		problem = "an entry point can use only one 'immediate' variable"
	}
	d := c.errs.Errorf(c.tree.Decls[again.decl].NameSpan, "'%s' uses both '%s' and '%s', but %s",
		entry.Name, c.declName(first.decl), c.declName(again.decl), problem)
	c.noteDecl(d, first.decl).Notef(entry.Span, "entry point '%s' is declared here", entry.Name)
}
