package uniformity

import "github.com/glint/glint/internal/front/syntax"

// summaries holds what callers need to know of the functions analyzed so far:
// the tags of the specification.
type summaries struct {
	functions  []summary
	parameters []parameter
	reported   map[syntax.ExprID]bool // the calls of built-in functions that have failed
}

type summary struct {
	callSite   demand
	result     dependencies
	firstParam int // indexes summaries.parameters
}

type parameter struct {
	value, contents demand
	output          dependencies // of what it points to after the call
}

// dependencies says what a function's output is made from.
type dependencies struct {
	source node // a source of non-uniformity in the function, if any
	inputs inputSet
}

func (s *summaries) reset() {
	*s = summaries{functions: s.functions[:0], parameters: s.parameters[:0]}
}

// parameter returns the summary of a parameter of the current function.
func (a *Analyzer) parameter(s *summary, id syntax.DeclID) *parameter {
	return &a.parameters[s.firstParam+int(id-a.params.First)]
}

// dependenciesOf finds the inputs of the current function that an output is made
// from, and the nearest source of non-uniformity behind it.
func (a *Analyzer) dependenciesOf(output node) (d dependencies) {
	a.search++
	for _, n := range a.reach(output, false) {
		switch data := &a.nodes[n]; {
		case data.kind == argument || data.kind == pointee:
			d.inputs.add(int(data.decl-a.params.First), data.kind == pointee)
		case data.kind.isSource() && d.source == uniform:
			d.source = n
			if data.kind == calleeSource {
				d.source = data.link
			}
		}
	}
	return d
}

// An actual is an evaluated argument.
type actual struct {
	operand
	contents node // what it points to, if it has a root
}

// call evaluates a call, by "Uniformity Rules for Function Calls". For a user's
// function, its summary stands in for its body.
func (a *Analyzer) call(id syntax.ExprID) operand {
	e := &a.tree.Exprs[id]
	callee := a.tree.Exprs[e.X].Decl()
	args := a.tree.List(e.Args())
	if a.tree.Decls[callee].Kind != syntax.FuncDecl {
		return a.builtinCall(id, args)
	}
	base := len(a.arguments)
	for _, arg := range args {
		var o operand
		if a.isPointer(arg) {
			o = a.operand(arg)
		} else {
			o.node = a.value(arg)
		}
		a.arguments = append(a.arguments, actual{operand: o})
	}
	actuals := a.arguments[base:]
	a.arguments = a.arguments[:base]

	s := &a.functions[a.decls[callee].summary]
	params := a.parameters[s.firstParam:][:len(args)]
	a.require(s.callSite, uniformCall, id, a.flow)
	for i := range actuals {
		arg := &actuals[i]
		if params[i].value.builtin != 0 {
			a.require(params[i].value, uniformArgument, args[i], a.both(a.flow, arg.node))
		}
		if arg.root != 0 {
			arg.contents = a.both(a.flow, a.load(arg.operand, args[i]))
			a.require(params[i].contents, uniformArgument, args[i], arg.contents)
		}
	}
	site := a.addSite(actuals)
	for i, arg := range actuals {
		if arg.root != 0 {
			value := a.both(a.both(a.flow, arg.node), a.output(id, &params[i].output, site))
			a.store(arg.operand, a.add(nodeData{kind: written, expr: id, decl: arg.root}, value))
		}
	}
	if value := a.output(id, &s.result, site); value != uniform {
		return operand{node: a.add(nodeData{kind: returned, expr: id}, value)}
	}
	return operand{}
}

// output returns the value of one of a call's outputs.
func (a *Analyzer) output(call syntax.ExprID, d *dependencies, site uint32) node {
	if d.source != uniform {
		return a.add(nodeData{kind: calleeSource, expr: call, link: d.source}, uniform)
	}
	return a.selectInputs(site, d.inputs)
}
