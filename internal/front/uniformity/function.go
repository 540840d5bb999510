package uniformity

import (
	"cmp"
	"slices"

	"github.com/glint/glint/internal/few"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// function is the state of the function being analyzed.
type function struct {
	params         syntax.Range[syntax.DeclID]
	flow           node            // control flow at this point
	result         node            // the value returned, on all paths so far
	pointers       []syntax.DeclID // the parameters that point to a variable
	breakTarget    int             // indexes joins
	continueTarget int
	returnTarget   int
	requirements   []requirement
	arguments      []actual // of the calls being evaluated, innermost last
}

// A demand is the need of a built-in function's call for something uniform.
type demand struct {
	severity diag.Severity
	builtin  syntax.ExprID // the call, or 0 if there is no demand
	reached  node          // in a summary, the node at which it leaves the function
}

// A requirement is a demand on a node of the current function.
type requirement struct {
	demand
	root node
}

// require demands that value be uniform, on behalf of expr.
func (a *Analyzer) require(d demand, kind nodeKind, expr syntax.ExprID, value node) {
	if d.builtin != 0 && d.severity != diag.Off && value != uniform {
		root := a.add(nodeData{kind: kind, expr: expr, link: d.reached}, value)
		a.requirements = append(a.requirements, requirement{d, root})
	}
}

// analyze builds the graph of a function, reports its failures and records its
// summary.
func (a *Analyzer) analyze(id syntax.DeclID) {
	d := &a.tree.Decls[id]
	a.function = function{params: d.Fields, pointers: a.pointers[:0], requirements: a.requirements[:0], arguments: a.arguments}
	a.journal = a.journal[:0]
	a.declareParameters(id)
	a.returnTarget = a.openJoin()
	a.statement(d.Body)
	if a.completes(d.Body) {
		a.leaveFunction()
	}
	a.closeJoin()

	a.decls[id].summary = uint32(len(a.functions))
	a.functions = append(a.functions, summary{firstParam: len(a.parameters)})
	a.parameters = append(a.parameters, make([]parameter, d.Fields.Len())...)
	s := &a.functions[len(a.functions)-1]
	a.solve(s)
	s.result = a.dependenciesOf(a.result)
	for _, p := range a.pointers {
		a.parameter(s, p).output = a.dependenciesOf(a.decls[p].contents)
	}
}

func (a *Analyzer) declareParameters(id syntax.DeclID) {
	entry := false
	compute := false
	for _, attr := range a.tree.Attrs(a.tree.Decls[id].Attrs) {
		compute = compute || attr.Name == syntax.SymCompute
		entry = entry || compute || attr.Name == syntax.SymVertex || attr.Name == syntax.SymFragment
	}
	if !entry {
		a.flow = a.add(nodeData{kind: start}, uniform)
	}
	for i, p := range a.info.Module.Functions[a.info.Decls[id].Index].Params {
		param := a.params.First + syntax.DeclID(i)
		state := &a.decls[param]
		state.operand = operand{}
		if entry {
			if !a.uniformInputs(p, compute) {
				state.node = a.add(nodeData{kind: input, decl: param}, uniform)
			}
			continue
		}
		state.node = a.add(nodeData{kind: argument, decl: param}, uniform)
		if p.Type.Kind == ir.KindPointer && p.Type.Space == ir.SpaceFunction {
			state.root = param
			state.contents = a.add(nodeData{kind: pointee, decl: param}, uniform)
			a.pointers = append(a.pointers, param)
		}
	}
}

// uniformInputs reports whether a parameter of an entry point is uniform. A
// structure is only if all its members are.
func (a *Analyzer) uniformInputs(p ir.Param, compute bool) bool {
	if p.Type.Kind != ir.KindStruct {
		return a.uniformInput(p.IO, compute)
	}
	return !slices.ContainsFunc(p.Type.Members, func(m ir.Member) bool { return !a.uniformInput(m.IO, compute) })
}

// leaveFunction notes what the pointer parameters hold at a return.
func (a *Analyzer) leaveFunction() {
	if len(a.pointers) > 0 {
		a.arrive(a.returnTarget)
	}
}

// solve follows each requirement to the sources of non-uniformity, which are
// failures, and to what the function is given, which its callers must see to.
//
// All share one search, gravest first. So the cost is linear, and one cause is
// reported once.
func (a *Analyzer) solve(s *summary) {
	few.Sort(a.requirements, func(x, y requirement) int { return cmp.Compare(x.severity, y.severity) })
	a.search++
	for _, r := range a.requirements {
		for _, n := range a.reach(r.root, true) {
			passed := demand{r.severity, r.builtin, n}
			switch data := &a.nodes[n]; {
			case data.kind == start:
				s.callSite = passed
			case data.kind == argument:
				a.parameter(s, data.decl).value = passed
			case data.kind == pointee:
				a.parameter(s, data.decl).contents = passed
			case data.kind.isSource():
				a.report(r.demand, n)
			}
		}
	}
}
