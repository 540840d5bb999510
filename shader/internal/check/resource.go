package check

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/shader/internal/syntax"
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
	users := make([]uint64, len(c.tree.Decls))
	for entries := range slices.Chunk(c.Module.EntryPoints, 64) {
		if c.errs.Full() {
			return
		}
		c.findUsers(users, entries)
		var first int    // of the claims to one place
		var taken uint64 // the entry points that use any of them so far
		for i, claim := range c.claims {
			if claim.compare(c.claims[first]) != 0 {
				first, taken = i, 0
			}
			if both := taken & users[claim.decl]; both != 0 && !c.errs.Full() {
				entry := bits.TrailingZeros64(both)
				rival := first
				for users[c.claims[rival].decl]>>entry&1 == 0 {
					rival++
				}
				c.reportClaims(c.Module.Functions[entries[entry].Function], c.claims[rival], claim)
			}
			taken |= users[claim.decl]
		}
	}
}

// findUsers sets bit i of users[d] if entries[i] statically uses the module-scope
// declaration d.
func (c *Checker) findUsers(users []uint64, entries []ir.EntryPoint) {
	for _, id := range c.order.Sorted {
		users[id] = 0
	}
	for i, entry := range entries {
		users[c.summaries[entry.Function].decl] = 1 << i
	}
	for _, id := range slices.Backward(c.order.Sorted) {
		if users[id] != 0 {
			for _, use := range c.order.Uses(id) {
				users[use.Decl] |= users[id]
			}
		}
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
