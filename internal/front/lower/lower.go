// Package lower turns a checked tree into instructions. It completes the module
// that the checker began: function bodies, the expressions that are evaluated at
// pipeline creation, and what each declaration uses. It assumes that there was
// no error, and reports only a module that is past one limit: see spareSamples.
package lower

import (
	"slices"

	"github.com/glint/glint/internal/front/check"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/order"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A Lowerer holds scratch memory between modules. The zero value is ready to use.
type Lowerer struct {
	tree   *syntax.Tree
	info   *check.Info
	module *ir.Module
	errs   *diag.List

	b *ir.Body // where instructions go: &body, or &module.Init
	// body is the function being lowered. Its slices are the unused ends of blocks
	// that all functions share, so finishing a function copies nothing.
	body  ir.Body
	depth int // of the open blocks

	uses         ir.Uses     // the unused end of a shared block
	samples      []ir.Sample // of the function being lowered
	sampleBudget int

	locals []ir.Value // by DeclID: the value of a let or parameter, the address of a variable
	args   []ir.Value // a stack of argument lists
}

// Lower completes info.Module and returns it.
func (l *Lowerer) Lower(tree *syntax.Tree, o *order.Order, info *check.Info, errs *diag.List) *ir.Module {
	m := info.Module
	*l = Lowerer{
		tree: tree, info: info, module: m, errs: errs, sampleBudget: spareSamples + len(tree.Source.Text),
		locals: slices.Grow(l.locals[:0], len(tree.Decls))[:len(tree.Decls)], args: l.args[:0],
	}
	l.b = &m.Init
	l.reserve(o)
	m.Relaxed = relaxedRules(tree.Filters)

	for _, id := range o.Sorted {
		decl := &tree.Decls[id]
		index := info.Decls[id].Index
		switch decl.Kind {
		case syntax.AliasDecl:
			m.Aliases[index].Uses = l.usesOf(o.Uses(id))
		case syntax.VarDecl:
			g := &m.Globals[index]
			g.Init = l.optional(decl.Init)
			g.Uses = l.usesOf(o.Uses(id))
		case syntax.OverrideDecl:
			override := &m.Overrides[index]
			override.Init = l.optional(decl.Init)
			override.Uses = l.usesOf(o.Uses(id))
		case syntax.FuncDecl:
			f := m.Functions[index]
			f.Uses = l.usesOf(o.Uses(id))
			l.function(f, decl)
		}
	}
	for _, count := range info.Counts {
		m.Counts = append(m.Counts, l.value(count))
	}
	for i, entry := range info.Entries {
		for axis, size := range entry.Workgroup {
			m.EntryPoints[i].Workgroup[axis] = l.optional(size)
		}
		m.EntryPoints[i].SubgroupSize = l.optional(entry.SubgroupSize)
	}

	*l = Lowerer{locals: l.locals, args: l.args}
	return m
}

func (l *Lowerer) optional(id syntax.ExprID) ir.Value {
	if id == 0 {
		return ir.NoValue
	}
	return l.value(id)
}

func (l *Lowerer) function(f *ir.Function, decl *syntax.Decl) {
	l.b = &l.body
	l.samples = nil
	for i, p := range f.Params {
		l.locals[decl.Fields.First+syntax.DeclID(i)] = l.b.Emit(ir.OpParam, p.Type, uint32(i), p.Span)
	}
	l.block(decl.Body)
	if !l.terminated() {
		l.b.Emit(ir.OpReturn, nil, 0, f.Span)
	}
	f.Body = ir.Body{
		Insts:    cut(&l.body.Insts),
		Operands: cut(&l.body.Operands),
		Consts:   cut(&l.body.Consts),
		Names:    cut(&l.body.Names),
		Cases:    cut(&l.body.Cases),
		Ops:      l.body.Ops,
	}
	f.Samples = ir.UniqueSamples(l.samples)
	l.b = &l.module.Init
	l.body.Ops = ir.OpSet{}
}

// cut returns what s holds, and leaves it empty with the rest of its capacity.
func cut[S ~[]E, E any](s *S) S {
	used := slices.Clip(*s)
	*s = (*s)[len(used):]
	return used
}
