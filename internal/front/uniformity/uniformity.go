// Package uniformity proves that barriers, derivatives and subgroup operations
// are only called where all the invocations that must take part do.
//
// It is the analysis of the specification's section "Uniformity". Each function
// becomes a graph in which an edge says "this is uniform only if that is"; a
// path from a requirement to a source of non-uniformity is a failure, and the
// path is its explanation. Functions are taken callees first, and each leaves a
// summary for its callers. The input is a module that checked without errors.
package uniformity

import (
	"slices"

	"github.com/glint/glint/internal/front/check"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/order"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A scope is the set of invocations among which values are compared.
type scope uint8

// The scopes, as bits.
const (
	wholeGroup scope = 1 << iota // a workgroup or a draw
	subgroup
	tiles // a subgroup too, but for its matrices, which have their own rule
)

// An Analyzer analyzes one module at a time, and keeps its memory for the next.
// The zero value is ready to use.
type Analyzer struct {
	tree *syntax.Tree
	info *check.Info
	errs *diag.List

	scope   scope
	filters filters
	decls   []declState // by DeclID
	graph
	variables
	function
	summaries
}

// declState is what the analysis knows of a declaration.
type declState struct {
	operand         // of a let or a parameter
	contents node   // of a variable or a pointer parameter: its value at this point
	stamp    uint32 // see variables.stamp
	summary  uint32 // of a function: its index in summaries.functions
	scopes   scope  // of a function: those at which it must be analyzed
}

// Analyze reports the uniformity failures of a module to errs, each at the
// severity that its diagnostic filters give.
func (a *Analyzer) Analyze(tree *syntax.Tree, deps *order.Order, info *check.Info, errs *diag.List) {
	a.tree = tree
	a.info = info
	a.errs = errs
	scopes := a.selectFunctions(deps)
	for _, a.scope = range [...]scope{wholeGroup, subgroup, tiles} {
		if scopes&a.scope == 0 {
			continue
		}
		a.filters.reset(tree.Filters, a.scope.rule())
		a.graph.reset()
		a.summaries.reset()
		for _, id := range deps.Sorted {
			if a.decls[id].scopes&a.scope != 0 {
				a.analyze(id)
			}
		}
	}
}

// selectFunctions marks the functions that have a requirement, themselves or
// through a call, and those that they call. It returns all the scopes involved.
func (a *Analyzer) selectFunctions(deps *order.Order) (all scope) {
	t := a.tree
	for i := range t.Globals {
		g := &t.Globals[i]
		if t.Decls[g.Decl].Kind != syntax.FuncDecl {
			continue
		}
		var scopes scope
		if t.Enables&ir.EnableSubgroupMatrix != 0 {
			scopes = tiles // Any name of a type may stand for one.
		}
		for _, id := range t.Free[g.Free.First:g.Free.End] {
			if e := &t.Exprs[id]; e.Sym < syntax.NumFixed && e.Decl() == 0 {
				scopes |= scopeBySymbol[e.Sym]
			}
		}
		if scopes == 0 {
			continue
		}
		if all == 0 {
			a.decls = append(a.decls[:0], make([]declState, len(t.Decls))...)
		}
		a.decls[g.Decl].scopes = scopes
		all |= scopes
	}
	if all == 0 {
		return 0
	}
	for _, id := range deps.Sorted {
		for _, use := range deps.Uses(id) {
			if t.Decls[id].Kind == syntax.FuncDecl {
				a.decls[id].scopes |= a.decls[use.Decl].scopes
			}
		}
	}
	for _, id := range slices.Backward(deps.Sorted) {
		for _, use := range deps.Uses(id) {
			if t.Decls[use.Decl].Kind == syntax.FuncDecl {
				a.decls[use.Decl].scopes |= a.decls[id].scopes
			}
		}
	}
	return all
}

func (s scope) rule() syntax.Symbol {
	switch s {
	case subgroup:
		return syntax.SymSubgroupUniformity
	case tiles:
		return syntax.SymSubgroupMatrixUniformity
	default:
		return syntax.SymDerivativeUniformity
	}
}
