package check

import (
	"cmp"
	"slices"

	"github.com/glint/glint/internal/few"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// This file is "Alias Analysis": within a call, no memory may be written under one name and
// used under another. Two arguments are compared at the call. An argument that
// points into a module-scope variable is an exposure, and is compared at the end
// with what the callee does to that variable itself.

// An access is a function's direct use of a module-scope variable's memory, or,
// if how is 0, its call of another function.
type access struct {
	index uint32 // in Module.Globals or Module.Functions
	how   ir.Access
}

// An exposure is an argument that points into a module-scope variable.
type exposure struct {
	arg    syntax.ExprID
	global uint32
	callee uint32
	how    ir.Access // what the callee does through the parameter
}

// root returns the root identifier of a valid reference, pointer or swizzle.
func (c *Checker) root(id syntax.ExprID) syntax.DeclID {
	for {
		switch node := &c.tree.Exprs[id]; node.Kind {
		case syntax.IdentExpr:
			return cmp.Or(c.Decls[node.Decl()].Root, node.Decl())
		case syntax.CallExpr: // a view of a buffer
			id = c.tree.List(node.Args())[0]
		default:
			id = node.X
		}
	}
}

// recordAccess notes a use of memory that has the given address space and access mode.
func (c *Checker) recordAccess(id syntax.ExprID, space ir.Space, mode, how ir.Access) {
	// Only writable memory can conflict, and a function's own variables matter only
	// to its callers, through its pointer parameters.
	if mode == ir.ReadWrite && (space != ir.SpaceFunction || c.fn.hasPointers) {
		c.Decls[c.root(id)].accessed |= how
	}
}

// pointerArguments checks the pointers in a valid call of a user's function.
func (c *Checker) pointerArguments(k *call, callee syntax.DeclID) {
	params := c.tree.Decls[callee].Fields.First
	type use struct {
		arg  syntax.ExprID
		root syntax.DeclID
		how  ir.Access
	}
	uses := make([]use, 0, 8)
	for i, arg := range k.args {
		param := params + syntax.DeclID(i)
		if c.Decls[param].views.end != 0 {
			c.bufferArgument(arg, param)
		}
		how := c.Decls[param].accessed
		if how == 0 {
			continue
		}
		root := c.root(arg)
		conflict := slices.IndexFunc(uses, func(u use) bool { return u.root == root && (u.how|how)&ir.Write != 0 })
		if conflict >= 0 {
			c.errs.Errorf(c.span(arg), "two arguments point into '%s', and '%s' writes through one of them", c.declName(root), c.declName(callee)).
				Notef(c.span(uses[conflict].arg), "the other argument is here").
				Helpf("pass one by value, or copy it to a variable of its own")
			return
		}
		uses = append(uses, use{arg, root, how})
		c.Decls[root].accessed |= how
		if !c.tree.Decls[root].Local {
			c.exposures = append(c.exposures, exposure{arg, c.Decls[root].Index, c.Decls[callee].Index, how})
		}
	}
}

// checkExposures follows 64 exposed variables at a time through all calls, as
// bits. A set of variables for each function would be quadratic in a chain of calls.
func (c *Checker) checkExposures() {
	if len(c.exposures) == 0 {
		return
	}
	few.Sort(c.exposures, func(a, b exposure) int { return cmp.Compare(a.global/64, b.global/64) })
	walk := c.newCallWalk()
	reach := make([]accessBits, len(c.summaries))
	for rest := c.exposures; len(rest) > 0; {
		group := rest[0].global / 64
		n := 0
		walk.reset()
		for ; n < len(rest) && rest[n].global/64 == group; n++ {
			walk.add(rest[n].callee)
		}
		c.followAccesses(reach, walk.reached, group)
		for _, x := range take(&rest, n) {
			c.checkExposure(x, reach[x.callee])
		}
	}
}

// checkExposure compares an exposure with what its callee does by name.
func (c *Checker) checkExposure(x exposure, used accessBits) {
	bit := uint64(1) << (x.global % 64)
	byName := "reads"
	through := "reads"
	if x.how&ir.Write != 0 {
		through = "writes"
	}
	if used.written&bit != 0 {
		byName = "writes"
	} else if x.how&ir.Write == 0 || used.read&bit == 0 {
		return // both only read it, or the callee never names it
	}
	g := &c.Module.Globals[x.global]
	f := c.Module.Functions[x.callee]
	c.errs.Errorf(c.span(x.arg), "'%s' %s '%s' through this pointer, and also %s it by name", f.Name, through, g.Name, byName).
		Notef(f.Span, "'%s', or a function that it calls, %s '%s'", f.Name, byName, g.Name).
		Helpf("let it use only one of the two")
}

// accessBits holds what a function does to 64 module-scope variables.
type accessBits struct{ read, written uint64 }

// followAccesses fills reach for some functions, which come callees first, and
// the variables from 64*group on.
func (c *Checker) followAccesses(reach []accessBits, functions []uint32, group uint32) {
	for _, f := range functions {
		var bits accessBits
		for _, a := range c.accessesOf(f) {
			if a.how == 0 {
				bits.read |= reach[a.index].read
				bits.written |= reach[a.index].written
			} else if a.index/64 == group {
				bit := uint64(1) << (a.index % 64)
				if a.how&ir.Read != 0 {
					bits.read |= bit
				}
				if a.how&ir.Write != 0 {
					bits.written |= bit
				}
			}
		}
		reach[f] = bits
	}
}
