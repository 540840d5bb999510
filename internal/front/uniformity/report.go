package uniformity

import (
	"slices"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// maxSteps bounds the notes that trace one path. The middle of a longer one is
// left out.
const maxSteps = 12

// report tells of a demand that leads to a source of non-uniformity, unless its
// call has failed before.
func (a *Analyzer) report(failed demand, source node) {
	dropped := a.errs.Full() || failed.severity != diag.Error && len(a.reported) >= 2*diag.MaxErrors
	if dropped || a.reported[failed.builtin] {
		return
	}
	if a.reported == nil {
		a.reported = map[syntax.ExprID]bool{}
	}
	a.reported[failed.builtin] = true

	path := a.pathTo(source)
	first := a.nodes[path[0]]
	span := a.tree.Exprs[first.expr].Span
	adjective := "uniform"
	if a.scope != wholeGroup {
		adjective = "subgroup-uniform"
	}
	var d *diag.Diagnostic
	switch {
	case a.tree.Exprs[failed.builtin].Kind != syntax.CallExpr: // the type of a variable
		d = a.errs.Addf(failed.severity, span, "a variable that holds a subgroup matrix must only be declared in %s control flow", adjective)
	case first.kind == uniformArgument:
		d = a.errs.Addf(failed.severity, span, "this argument of '%s' must be %s", a.tree.CalleeName(failed.builtin), adjective)
	default:
		d = a.errs.Addf(failed.severity, span, "'%s' must only be called from %s control flow", a.tree.CalleeName(failed.builtin), adjective)
	}
	a.help(d, a.info.Exprs[failed.builtin].Op, first.kind)

	steps := path[1:]
	for i, n := range steps {
		if skipped := len(steps) - maxSteps; skipped <= 0 || i < maxSteps/2 || i >= maxSteps/2+skipped {
			a.note(d, &a.nodes[n])
		} else if i == maxSteps/2 {
			d.Notef(ir.Span{}, "the path goes on through %d more steps", skipped)
		}
	}
}

// pathTo returns the nodes that have something to tell on the way from a
// built-in function's call to source.
func (a *Analyzer) pathTo(source node) []node {
	var path []node
	if link := a.nodes[source].link; link != uniform {
		path = append(path, link)
	}
	for n := source; n != uniform; {
		data := &a.nodes[n]
		if data.kind > selected && data.kind != start && data.kind != calleeSource {
			path = append(path, n)
		}
		n = data.from
		if n == uniform {
			n = data.link
		}
	}
	slices.Reverse(path)
	return path
}

func (a *Analyzer) help(d *diag.Diagnostic, op ir.Op, kind nodeKind) {
	const silence = "if that is harmless, add 'diagnostic(off, %s);' at the top of the file"
	switch rule := a.scope.rule().FixedName(); {
	case a.scope == tiles:
		d.Helpf("invocations of a subgroup may differ at this point; "+silence, "chromium."+rule)
	case op.IsSubgroup():
		d.Helpf("invocations of a subgroup may differ at this point; "+silence, rule)
	case kind == uniformArgument:
		d.Helpf("every invocation of the workgroup must pass the same pointer")
	case op.IsBarrier():
		d.Helpf("every invocation of the workgroup must reach it: move it out of the branch, and do not return before it")
	case op == ir.OpTextureSampleCompare:
		d.Helpf("call it before the branch, or use 'textureSampleCompareLevel', which needs no derivatives")
	case op.IsSampling():
		d.Helpf("call it before the branch, or use 'textureSampleLevel' or 'textureSampleGrad', which need no derivatives")
	default:
		d.Helpf("call it before the branch; its result here is undefined, and "+silence, rule)
	}
}

func (a *Analyzer) note(d *diag.Diagnostic, n *nodeData) {
	span := a.tree.Exprs[n.expr].Span
	decl := &a.tree.Decls[n.decl]
	switch name := a.tree.Name(decl.Name); n.kind {
	case condition:
		d.Notef(span, "control flow depends on this value")
	case definition:
		d.Notef(span, "'%s' gets a non-uniform value here", name)
	case written:
		d.Notef(span, "'%s' may be non-uniform after this call", name)
	case returned:
		d.Notef(span, "'%s' returns a non-uniform value here", a.tree.CalleeName(n.expr))
	case argument:
		d.Notef(decl.NameSpan, "so the parameter '%s' must be uniform", name)
	case pointee:
		d.Notef(decl.NameSpan, "so what '%s' points to must be uniform", name)
	case uniformCall:
		d.Notef(span, "it is reached through this call of '%s'", a.tree.CalleeName(n.expr))
	case uniformArgument:
		d.Notef(span, "it is given this argument")
	case input:
		d.Notef(decl.NameSpan, "the input '%s' may differ between invocations", name)
	case memory:
		d.Notef(span, "this reads writable '%v' memory, which may differ between invocations", a.spaceOf(n.expr))
	case builtinValue:
		d.Notef(span, "the result of '%s' may differ between invocations", a.tree.CalleeName(n.expr))
	}
}

// spaceOf returns the address space of a reference or a pointer.
func (a *Analyzer) spaceOf(id syntax.ExprID) ir.Space {
	x := &a.info.Exprs[id]
	if x.IsRef() {
		return x.Space
	}
	return x.Type.Space
}
