package syntax

import (
	"fmt"

	"github.com/glint/glint/internal/ir"
)

// An attrForm is the syntax of an attribute's arguments.
type attrForm struct {
	min, max int
	names    bool // they are context-dependent names, not expressions
}

// attrForms has an entry for each symbol from SymAlign to SymSubgroupSize.
var attrForms = [...]attrForm{
	SymAlign:         {min: 1, max: 1},
	SymBinding:       {min: 1, max: 1},
	SymBlendSrc:      {min: 1, max: 1},
	SymBuiltin:       {min: 1, max: 2, names: true}, // frag_depth may have a depth mode
	SymCompute:       {},
	SymFragment:      {},
	SymGroup:         {min: 1, max: 1},
	SymID:            {min: 1, max: 1},
	SymInterpolate:   {min: 1, max: 2, names: true},
	SymInvariant:     {},
	SymLocation:      {min: 1, max: 1},
	SymMustUse:       {},
	SymSize:          {min: 1, max: 1},
	SymVertex:        {},
	SymWorkgroupSize: {min: 1, max: 3},
	SymSubgroupSize:  {min: 1, max: 1},
}

func (f attrForm) String() string {
	switch f.max {
	case 0:
		return "no arguments"
	case 1:
		return "1 argument"
	}
	return fmt.Sprintf("%d to %d arguments", f.min, f.max)
}

// attributes parses attribute*. It stacks the diagnostic attributes from the
// index controls on, for applyControls or rejectControls.
func (p *Parser) attributes() (attrs Range[AttrID], controls int) {
	attrs.First, controls = AttrID(len(p.tree.attrs)), len(p.controls)
	var rules map[ruleName]control
	for p.tok.kind == at {
		start := p.keyword()
		if p.got(kwDiagnostic) {
			rules = p.diagnosticAttribute(start, rules)
		} else {
			p.attribute(start, attrs.First)
		}
	}
	attrs.End = AttrID(len(p.tree.attrs))
	return attrs, controls
}

// attribute : '@' name ( '(' argument ( ',' argument )* ','? ')' )?
//
// The attributes from first on are on the same thing.
func (p *Parser) attribute(start uint32, first AttrID) {
	sym := p.tok.sym
	if sym < SymAlign || sym > SymSubgroupSize {
		p.unknownAttribute()
		return
	}
	p.next()
	attr, form := Attr{Name: sym}, attrForms[sym]
	parentheses := p.got(lparen)
	if parentheses && form.names {
		attr.Args = p.nameList()
	} else if parentheses {
		attr.Args, _ = p.expressionList(rparen)
	}
	attr.Span = p.from(start)

	args := p.tree.List(attr.Args)
	if sym == SymBuiltin && (len(args) == 0 || p.tree.Exprs[args[0]].Sym != SymFragDepth) {
		form.max = 1
	}
	if len(args) < form.min || len(args) > form.max || parentheses && form.max == 0 {
		p.errorf(attr.Span, "@%s takes %v", sym.FixedName(), form)
	}
	for _, earlier := range p.tree.attrs[first:] {
		if earlier.Name == sym {
			p.errs.Errorf(attr.Span, "@%s is given twice", sym.FixedName()).Notef(earlier.Span, "it was first given here")
			return
		}
	}
	p.tree.attrs = append(p.tree.attrs, attr)
}

// nameList parses context-dependent names and commas up to and including ')'.
func (p *Parser) nameList() List {
	base := len(p.exprStack)
	for p.tok.kind != rparen {
		tok := p.contextName("a name")
		p.exprStack = append(p.exprStack, p.add(NameExpr, 0, tok.sym, 0, 0, tok.span, 0))
		if !p.got(comma) {
			break
		}
	}
	p.want(rparen, "after the name")
	return p.endList(base)
}

// contextName consumes a context-dependent name, which may be spelt like a
// keyword or a reserved word.
func (p *Parser) contextName(what string) token {
	tok := p.tok
	if tok.sym == 0 {
		p.expected(what)
	} else {
		p.next()
	}
	return tok
}

func (p *Parser) unknownAttribute() {
	tok, word := p.tok, p.text(p.tok.span)
	switch {
	case tok.sym == 0:
		p.expected("an attribute's name after '@'")
	case tok.kind == kwConst:
		p.failf(tok.span, "@const is only for built-in functions")
	default:
		d := p.failf(tok.span, "unknown attribute %s", p.describe())
		if d.Help = attributeHelp[word]; d.Help == "" {
			d.Suggest(word, func(yield func(string) bool) {
				for s := SymAlign; s <= SymSubgroupSize; s++ {
					if !yield(s.FixedName()) {
						return
					}
				}
				yield(kwDiagnostic.String())
			})
		}
	}
}

// attributeHelp has the cure for attributes that WGSL once had.
var attributeHelp = map[string]string{
	"stage":  "write @vertex, @fragment or @compute",
	"block":  "remove it: any structure can be the type of a buffer",
	"stride": "wrap the element in a structure, and give its member a @size",
}

// statementAttributes parses attributes where only @diagnostic is allowed.
func (p *Parser) statementAttributes() (controls int) {
	if p.tok.kind != at {
		return len(p.controls)
	}
	attrs, controls := p.attributes()
	p.rejectAttributes(attrs, "a block")
	return controls
}

// fieldAttributes parses attributes where @diagnostic is not allowed.
func (p *Parser) fieldAttributes() Range[AttrID] {
	attrs, controls := p.attributes()
	p.rejectControls(controls)
	return attrs
}

func (p *Parser) rejectAttributes(attrs Range[AttrID], target string) {
	for _, attr := range p.tree.Attrs(attrs) {
		p.errorf(attr.Span, "@%s is not allowed on %s", attr.Name.FixedName(), target)
	}
}

func (p *Parser) rejectControls(first int) {
	for _, c := range p.controls[first:] {
		p.errorf(c.span, "@diagnostic is only allowed on a function, a block or a control-flow statement")
	}
	p.controls = p.controls[:first]
}

// applyControls makes filters of the diagnostic attributes from first on, whose
// range ends with the last token consumed.
func (p *Parser) applyControls(first int) {
	for _, c := range p.controls[first:] {
		p.addFilter(c, p.from(c.span.Start))
	}
	p.controls = p.controls[:first]
}

func (p *Parser) addFilter(c control, span ir.Span) {
	if rule := c.rule.name; c.rule.group == 0 && (rule == SymDerivativeUniformity || rule == SymSubgroupUniformity) {
		p.tree.Filters = append(p.tree.Filters, Filter{Rule: rule, Severity: c.severity, Span: span})
	}
}
