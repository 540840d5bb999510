package lsp

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/glint/glint/internal/front/builtin"
	"github.com/glint/glint/internal/front/link"
	"github.com/glint/glint/internal/front/syntax"
)

// enclosingParenthesis returns the index of the innermost '(' that the tokens
// leave open, and the number of commas directly within it.
func enclosingParenthesis(ts tokens) (open, commas int, ok bool) {
	depth := 0
	for i, t := range slices.Backward(ts) {
		opens := t.text == "(" || t.text == "[" || t.Kind == syntax.TemplateStart
		switch {
		case t.text == "{" || t.text == "}":
			return 0, 0, false
		case t.text == ")" || t.text == "]" || t.Kind == syntax.TemplateEnd:
			depth++
		case opens && depth > 0:
			depth--
		case t.text == "(":
			return i, commas, true
		case opens:
			commas = 0 // those so far were within this index or template list
		case t.text == "," && depth == 0:
			commas++
		}
	}
	return 0, 0, false
}

// withoutTemplate drops a template list from the end of the tokens.
func withoutTemplate(ts tokens) tokens {
	depth := 0
	for ; depth > 0 && len(ts) > 0 || ts.back(0).Kind == syntax.TemplateEnd; ts = ts[:len(ts)-1] {
		if kind := ts.back(0).Kind; kind == syntax.TemplateEnd {
			depth++
		} else if kind == syntax.TemplateStart {
			depth--
		}
	}
	return ts
}

// signatureHelp describes the innermost call around the cursor that has a
// signature. A mere parenthesis has none, and nor has a vector's constructor.
func (s *server) signatureHelp(_ context.Context, p positionParams) (*signatureHelp, error) {
	c, err := s.cursorAt(p)
	if err != nil {
		return nil, err
	}
	for ts := c.statementSoFar(); ; {
		open, argument, ok := enclosingParenthesis(ts)
		if !ok {
			return nil, nil
		}
		ts = withoutTemplate(ts[:open])
		if ts.back(0).Kind != syntax.Name || ts.back(1).text == "fn" || ts.back(1).text == "@" {
			continue
		}
		signatures := c.signaturesOf(ts.back(0))
		if signatures == nil {
			continue
		}
		if last := len(signatures[0].Parameters) - 1; last >= 0 && signatures[0].Parameters[last] == anyValues {
			argument = min(argument, last)
		}
		hasArgument := func(s signature) bool { return argument < len(s.Parameters) }
		return &signatureHelp{signatures, max(slices.IndexFunc(signatures, hasArgument), 0), argument}, nil
	}
}

func (c cursor) signaturesOf(callee token) (signatures []signature) {
	name, found := c.referenceAt(callee.Span.Start + 1)
	if !found { // the parser has passed over the call
		inScope := c.scope()
		if i := slices.IndexFunc(inScope, func(n link.Name) bool { return n.Name == callee.text }); i >= 0 {
			name.Decl = inScope[i].Decl
		}
	}
	if name.Decl != 0 {
		return c.declaredSignature(name.Decl)
	}
	if s, ok := c.debugSignature(callee.text); ok {
		return []signature{s}
	}
	if f := builtin.Lookup(callee.text); f != nil {
		for _, label := range f.Candidates(c.callOf(name.Expr)) {
			signatures = append(signatures, signature{Label: label, Parameters: parametersIn(label)})
		}
	}
	return signatures
}

// declaredSignature returns that of a function, or of a structure's constructor.
func (v *view) declaredSignature(id syntax.DeclID) []signature {
	d := &v.Tree.Decls[id]
	if d.Kind != syntax.FuncDecl && d.Kind != syntax.StructDecl {
		return nil
	}
	s := signature{Documentation: v.docComment(id), Parameters: []parameter{}}
	var labels []string
	for field := d.Fields.First; field < d.Fields.End; field++ {
		label := v.Source.Slice(v.Tree.Decls[field].Span)
		labels = append(labels, label)
		s.Parameters = append(s.Parameters, parameter{label})
	}
	s.Label = v.nameOf(id) + "(" + strings.Join(labels, ", ") + ")"
	if d.Type != 0 {
		s.Label += " -> " + v.Source.Slice(v.Tree.Exprs[d.Type].Span)
	}
	return []signature{s}
}

// parameterStart matches where a parameter starts in a signature of the builtin table.
var parameterStart = regexp.MustCompile(`\w+: `)

func parametersIn(label string) []parameter {
	list, _, _ := strings.Cut(label, ")")
	starts := parameterStart.FindAllStringIndex(list, -1)
	parameters := make([]parameter, len(starts))
	for i, start := range slices.Backward(starts) {
		parameters[i].Label = strings.TrimRight(list[start[0]:], "[], ") // brackets mark one that is optional
		list = list[:start[0]]
	}
	return parameters
}

// callWith returns the call of which an identifier is the callee, or 0.
func (v *view) callWith(callee syntax.ExprID) syntax.ExprID {
	i := slices.IndexFunc(v.Tree.Exprs, func(e syntax.Expr) bool { return e.Kind == syntax.CallExpr && e.X == callee })
	return syntax.ExprID(max(i, 0))
}

// callOf returns the arguments of a callee, as far as their types are known. They
// bring the overloads that fit to the front.
func (v *view) callOf(callee syntax.ExprID) (call builtin.Call) {
	for _, argument := range v.Tree.List(v.Tree.Exprs[v.callWith(callee)].Args()) {
		t := v.TypeOf(argument)
		if t == nil {
			break
		}
		call.Args = append(call.Args, t)
	}
	return call
}
