package syntax

import (
	"fmt"
	"slices"

	"github.com/glint/glint/internal/front/diag"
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

// A prefix is the attributes that stand before a node.
type prefix struct {
	start uint32 // the offset of the first, or else of the node
	attrs Range[AttrID]
	// controls is the index in Parser.controls of its diagnostic attributes, for
	// applyControls or rejectControls.
	controls        int
	conditional     bool // it has @if, @elif or @else
	off             bool // the node is inactive, and Parser.finish will drop it
	moduleAttribute bool // it ends with the '@' of '@!'
}

// attributes parses attribute*. The chain is that of the node's siblings, or nil
// for a node that cannot have a condition; for any other, the caller must call finish.
func (p *Parser) attributes(siblings *chain, atModuleScope bool) prefix {
	first := AttrID(len(p.tree.attrs))
	pre := prefix{start: p.tok.span.Start, attrs: Range[AttrID]{first, first}, controls: len(p.controls)}
	if p.tok.kind != at { // most nodes have none
		if siblings != nil {
			*siblings = noChain
		}
		return pre
	}
	var before mark
	if p.options.WESL {
		before = p.mark()
	}
	var rules map[ruleName]control
	var c condition
	for p.tok.kind == at {
		start := p.tok.span.Start
		p.next()
		switch {
		case p.got(kwDiagnostic):
			rules = p.diagnosticAttribute(start, rules)
		case p.startsCondition():
			earlier := c
			c = p.condition(start)
			if earlier.word != 0 {
				p.errorf(c.span, "only one of @if, @elif and @else can be given").
					Notef(earlier.span, "the first is here").Helpf("join conditions with '&&'")
			}
		case p.tok.kind == Bang && p.options.WESL && atModuleScope:
			pre.moduleAttribute = true
		default:
			p.attribute(start, first)
		}
	}
	pre.attrs.End = AttrID(len(p.tree.attrs))
	pre.conditional = c.word != 0
	switch {
	case siblings == nil && pre.conditional:
		p.errorf(c.span, "@%s cannot stand here, because what follows it cannot be left out", p.tree.Name(c.word))
	case siblings != nil && !p.decide(siblings, c):
		p.off = append(p.off, before)
		pre.off = true
	}
	return pre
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
	attr := Attr{Name: sym}
	form := attrForms[sym]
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
		p.faultf(attr.Span, "@%s takes %v", sym.FixedName(), form)
	}
	for _, earlier := range p.tree.attrs[first:] {
		if earlier.Name == sym {
			p.reportf(diag.Error, attr.Span, "@%s is given twice", sym.FixedName()).Notef(earlier.Span, "it was first given here")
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
	if tok.sym == 0 {
		d := p.expected("an attribute's name after '@'")
		if tok.kind == Bang && !p.options.WESL {
			d.Helpf("module attributes are WESL: %s", useLoad)
		}
		return
	}
	// WESL's grammar has room for any attribute, and one that another compiler
	// knows may stand in code that is never used.
	report := p.failf
	if p.options.WESL {
		report = p.faultf
	}
	if tok.kind == kwConst {
		report(tok.span, "@const is only for built-in functions")
	} else {
		d := report(tok.span, "unknown attribute %s", p.describe())
		d.Help = attributeHelp[word]
		if d.Help == "" {
			d.Respell(word, attributeNames)
		}
	}
	if !p.halted {
		p.next()
		p.skipArguments()
	}
}

func attributeNames(yield func(string) bool) {
	for s := SymAlign; s <= SymSubgroupSize; s++ {
		if !yield(s.FixedName()) {
			return
		}
	}
	yield(kwDiagnostic.String())
}

// skipArguments parses the arguments of an unknown attribute, if it has any, and
// keeps nothing of them.
func (p *Parser) skipArguments() (found bool) {
	if !p.got(lparen) {
		return false
	}
	before := p.mark()
	p.expressionList(rparen)
	p.cutTo(&before)
	return true
}

// attributeHelp has the cure for attributes that WGSL once had, and for those of WESL.
var attributeHelp = map[string]string{
	"stage":  "write @vertex, @fragment or @compute",
	"block":  "remove it: any structure can be the type of a buffer",
	"stride": "wrap the element in a structure, and give its member a @size",
	"if":     "conditions are WESL: " + useLoad,
	"elif":   "conditions are WESL: " + useLoad,
	"else":   "conditions are WESL: " + useLoad,
}

// statementAttributes parses attributes where only @diagnostic is allowed.
func (p *Parser) statementAttributes() (controls int) {
	if p.tok.kind != at {
		return len(p.controls)
	}
	pre := p.attributes(nil, false)
	p.rejectAttributes(pre.attrs, "a block")
	return pre.controls
}

func (p *Parser) rejectAttributes(attrs Range[AttrID], target string) {
	for _, attr := range p.tree.Attrs(attrs) {
		p.faultf(attr.Span, "@%s is not allowed on %s", attr.Name.FixedName(), target)
	}
}

func (p *Parser) rejectControls(first int) {
	for _, c := range p.controls[first:] {
		p.faultf(c.span, "@diagnostic is only allowed on a function, a block or a control-flow statement")
	}
	p.controls = p.controls[:first]
}

// applyControls makes filters of the diagnostic attributes from first on, whose
// range ends with the last token consumed.
func (p *Parser) applyControls(first int) {
	for _, c := range p.controls[first:] {
		p.addFilter(c, p.from(c.span.Start), false)
	}
	p.controls = p.controls[:first]
}

// takeLinkControls applies the attributes of a module-scope item that name a
// rule of the linker, and leaves the others stacked.
func (p *Parser) takeLinkControls(pre *prefix) {
	if !p.options.WESL {
		return
	}
	own := p.controls[pre.controls:]
	for _, c := range own {
		p.setLinkRule(c, pre.start)
	}
	p.controls = p.controls[:pre.controls+len(slices.DeleteFunc(own, p.isLinkRule))]
}

func (p *Parser) isLinkRule(c control) bool {
	return p.options.WESL && c.rule.group == 0 && SymUnsupportedWildcard <= c.rule.name && c.rule.name <= SymBuiltinShadow
}

func (p *Parser) setLinkRule(c control, offset uint32) {
	if !p.isLinkRule(c) || !p.active() {
		return
	}
	if p.file.linkRules == nil {
		p.file.linkRules = map[ruleSite]diag.Severity{}
	}
	p.file.linkRules[ruleSite{c.rule.name, offset}] = c.severity
}

func (p *Parser) addFilter(c control, span ir.Span, directive bool) {
	rule := c.rule.name
	standard := c.rule.group == 0 && (rule == SymDerivativeUniformity || rule == SymSubgroupUniformity)
	if standard || rule == SymSubgroupMatrixUniformity && p.tree.Name(c.rule.group) == "chromium" {
		p.tree.Filters = append(p.tree.Filters, Filter{Rule: rule, Severity: c.severity, Span: span, Directive: directive})
	}
}
