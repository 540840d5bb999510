// Package order sorts the module-scope declarations of a tree whose names are
// bound, so that each follows those that it names. It reports cycles.
package order

import (
	"slices"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
)

// An Order holds the dependencies among the module-scope declarations of one
// tree, and keeps its memory for the next. The zero value is ready to use.
type Order struct {
	// Sorted has every module-scope declaration and assertion, each after those
	// that it names (unless they form a cycle), and otherwise in source order.
	Sorted []syntax.DeclID

	tree  *syntax.Tree
	errs  *diag.List
	nodes []node // by DeclID, for module-scope declarations
	uses  []Use
	path  []step
}

// A Use is a declaration's first mention of a module-scope declaration.
type Use struct {
	Decl syntax.DeclID
	Expr syntax.ExprID
}

type node struct {
	uses     syntax.Range[uint32] // indexes Order.uses
	lastUser syntax.DeclID
	depth    uint32 // 0 before the search comes, then its length of path, then done
}

const done = ^uint32(0)

// Sort orders the declarations of tree. The result is usable even if it reports errors.
func (o *Order) Sort(tree *syntax.Tree, errs *diag.List) {
	o.tree = tree
	o.errs = errs
	o.nodes = append(o.nodes[:0], make([]node, len(tree.Decls))...)
	o.uses = o.uses[:0]
	o.Sorted = slices.Grow(o.Sorted[:0], len(tree.Globals))
	for i := range tree.Globals {
		o.collectUses(&tree.Globals[i])
	}
	for _, g := range tree.Globals {
		if o.nodes[g.Decl].depth == 0 {
			o.sortFrom(g.Decl)
		}
	}
}

// Uses returns the module-scope declarations that the module-scope declaration d
// names directly, each once.
func (o *Order) Uses(d syntax.DeclID) []Use {
	r := o.nodes[d].uses
	return o.uses[r.First:r.End]
}

func (o *Order) collectUses(g *syntax.Global) {
	if o.tree.Decls[g.Decl].Kind == syntax.BadDecl {
		return // its names may not be uses at all
	}
	first := len(o.uses)
	for _, id := range o.tree.Free[g.Free.First:g.Free.End] {
		target := o.tree.Exprs[id].Decl()
		if target != 0 && o.nodes[target].lastUser != g.Decl {
			o.nodes[target].lastUser = g.Decl
			o.uses = append(o.uses, Use{target, id})
		}
	}
	o.nodes[g.Decl].uses = syntax.Range[uint32]{First: uint32(first), End: uint32(len(o.uses))}
}

// A step is a declaration on the path of the depth-first search.
type step struct {
	decl    syntax.DeclID
	next    uint32 // the index in Order.uses of the use to follow next
	inCycle bool   // already reported as part of one
}

// sortFrom appends root to Sorted, after all that it depends on.
func (o *Order) sortFrom(root syntax.DeclID) {
	o.enter(root)
	for len(o.path) > 0 {
		top := &o.path[len(o.path)-1]
		n := &o.nodes[top.decl]
		if top.next == n.uses.End {
			n.depth = done
			o.Sorted = append(o.Sorted, top.decl)
			o.path = o.path[:len(o.path)-1]
			continue
		}
		target := o.uses[top.next].Decl
		top.next++
		if depth := o.nodes[target].depth; depth == 0 {
			o.enter(target)
		} else if depth != done && !o.errs.Full() {
			o.reportCycle(o.path[depth-1:])
		}
	}
}

func (o *Order) enter(d syntax.DeclID) {
	o.path = append(o.path, step{decl: d, next: o.nodes[d].uses.First})
	o.nodes[d].depth = uint32(len(o.path))
}
