package syntax

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

var (
	enableExtensions = ir.AllExtensions.Names()
	// All of these are always on, so naming one changes nothing.
	languageExtensions = []string{
		"readonly_and_readwrite_storage_textures", "packed_4x8_integer_dot_product",
		"unrestricted_pointer_parameters", "pointer_composite_access", "uniform_buffer_standard_layout",
		"subgroup_id", "subgroup_uniformity", "texture_and_sampler_let", "texture_formats_tier1",
		"linear_indexing", "immediate_address_space", "fragment_depth", "buffer_view", "swizzle_assignment",
	}
	severityNames = []string{diag.Error.String(), diag.Warning.String(), diag.Info.String(), diag.Off.String()}
	ruleNames     = []string{SymDerivativeUniformity.FixedName(), SymSubgroupUniformity.FixedName()}
)

// global_directive : ( enable_directive | requires_directive | diagnostic_directive ) ';'
func (p *Parser) directive() {
	switch start := p.tok.span.Start; {
	case p.got(kwEnable):
		p.extensionList(kwEnable, p.enable)
	case p.got(kwRequires):
		p.extensionList(kwRequires, p.require)
	case p.got(kwDiagnostic):
		p.diagnosticDirective(start)
	}
	p.semicolon("after the directive")
}

// keepDirective records a directive of a WESL file, for the text of a link.
func (p *Parser) keepDirective(keyword Token, span ir.Span) {
	if p.options.WESL {
		p.file.Directives = append(p.file.Directives, Directive{keyword.String(), span})
	}
}

// extension_list : name ( ',' name )* ','?
func (p *Parser) extensionList(keyword Token, use func(token)) {
	for {
		if tok := p.contextName("an extension's name"); tok.sym != 0 && p.active() {
			p.keepDirective(keyword, tok.span)
			use(tok)
		}
		if !p.got(comma) || p.tok.kind == semicolon {
			return
		}
	}
}

func (p *Parser) enable(ext token) {
	enabled := ir.EnabledBy(p.text(ext.span))
	if enabled == 0 {
		p.unknownExtension(ext, "enable-extension", enableExtensions, languageExtensions, kwRequires)
		return
	}
	p.file.Enables |= enabled
}

// Need reports the text under span if it needs an extension that is not enabled.
// One directive cures all uses, so only the first in the source stays reported,
// and the caller goes on as if the extension were on.
func (t *Tree) Need(errs *diag.List, ext ir.Extensions, span ir.Span, what string) {
	if t.Enables&ext != 0 {
		return
	}
	first := t.missing[ext]
	if first != nil && first.Span.Start <= span.Start {
		return
	}
	name := ext.Names()[0]
	if errs.Errors() > 0 && t.MayBeLost(name) { // the directive has a syntax error, or is out of place
		return
	}
	message := fmt.Sprintf("'%s' needs the extension '%s'", diag.Shorten(what), name)
	if first != nil {
		first.Span = span
		first.Message = message
		t.helpEnable(first, name)
		return
	}
	if t.missing == nil {
		t.missing = map[ir.Extensions]*diag.Diagnostic{}
	}
	t.missing[ext] = errs.Errorf(span, "%s", message)
	t.helpEnable(t.missing[ext], name)
}

// helpEnable tells how to enable an extension in the file that d is about.
func (t *Tree) helpEnable(d *diag.Diagnostic, extension string) {
	file := &t.Files[t.Source.FileIndex(d.Span.Start)]
	directive := "enable " + extension + ";"
	at := ir.Span{Start: file.ImportsEnd, End: file.ImportsEnd}
	if file.ImportsEnd == file.Span.Start {
		d.Helpf("add '%s' at the top of the file", directive).Fix = diag.Fix{Span: at, Text: directive + "\n"}
	} else {
		d.Helpf("add '%s' after the file's imports", directive).Fix = diag.Fix{Span: at, Text: "\n" + directive}
	}
}

func (p *Parser) require(ext token) {
	if !slices.Contains(languageExtensions, p.text(ext.span)) {
		p.unknownExtension(ext, "language extension", languageExtensions, enableExtensions, kwEnable)
	}
}

// unknownExtension reports a name that is not among known, but may be among the
// others, which belong to another directive.
func (p *Parser) unknownExtension(ext token, what string, known, others []string, directive Token) {
	word := p.text(ext.span)
	d := p.faultf(ext.span, "unknown %s '%s'", what, word)
	if slices.Contains(others, word) {
		d.Helpf("write '%s %s;'", directive, word)
	} else {
		suggestOneOf(d, word, known)
	}
}

func suggestOneOf(d *diag.Diagnostic, word string, choices []string) {
	if d.Respell(word, slices.Values(choices)).Help == "" {
		d.Helpf("the choices are %s", strings.Join(choices, ", "))
	}
}

// A control is the content of a diagnostic directive or attribute.
type control struct {
	severity diag.Severity
	rule     ruleName
	span     ir.Span
}

// A ruleName is group.name, or name alone if group is 0.
type ruleName struct{ group, name Symbol }

// diagnostic_control : '(' severity_control_name ',' name ( '.' name )? ','? ')'
func (p *Parser) control(start uint32) (c control, ok bool) {
	p.want(lparen, "after 'diagnostic'")
	severity := p.contextName("a severity")
	p.want(comma, "and a rule's name after the severity")
	rule := p.name("a rule's name")
	c.rule.name = rule.sym
	if p.got(dot) {
		c.rule = ruleName{rule.sym, p.name("a rule's name after '.'").sym}
	}
	p.got(comma)
	p.want(rparen, "after the rule's name")
	c.span = p.from(start)
	if p.halted {
		return c, false
	}
	if word := p.text(rule.span); c.rule.group == 0 && !slices.Contains(ruleNames, word) && !p.isLinkRule(c) {
		suggestOneOf(p.reportf(diag.Warning, rule.span, "unknown diagnostic rule '%s'", word), word, ruleNames)
	}
	word := p.text(severity.span)
	index := slices.Index(severityNames, word)
	if index < 0 {
		suggestOneOf(p.reportf(diag.Error, severity.span, "unknown severity '%s'", word), word, severityNames)
		return c, false
	}
	c.severity = diag.Severity(index)
	return c, true
}

func (p *Parser) diagnosticDirective(start uint32) {
	open := p.tok.span.Start
	c, ok := p.control(start)
	if !ok || !p.active() {
		return
	}
	if earlier, found := p.directives[c.rule]; found {
		if earlier.severity != c.severity {
			p.reportf(diag.Error, c.span, "two diagnostic directives give one rule different severities").
				Notef(earlier.span, "the rule is set to '%s' here", earlier.severity)
		}
		return
	}
	if p.directives == nil {
		p.directives = map[ruleName]control{}
	}
	p.directives[c.rule] = c
	if p.isLinkRule(c) {
		p.setLinkRule(c, wholeFile)
		return
	}
	p.keepDirective(kwDiagnostic, p.from(open))
	// The root of a link, which is parsed first, speaks for the whole module. A
	// file that it imports speaks only for itself.
	extent := ir.Span{End: math.MaxUint32}
	if p.options.WESL && len(p.tree.Files) > 1 {
		extent = p.file.Span
	}
	p.addFilter(c, extent, true)
}

// diagnosticAttribute parses the rest of @diagnostic. It takes and returns the
// controls that are on the same thing.
func (p *Parser) diagnosticAttribute(start uint32, rules map[ruleName]control) map[ruleName]control {
	c, ok := p.control(start)
	if !ok {
		return rules
	}
	if earlier, found := rules[c.rule]; found {
		p.reportf(diag.Error, c.span, "two @diagnostic attributes name the same rule").
			Notef(earlier.span, "the rule is set to '%s' here", earlier.severity)
		return rules
	}
	if rules == nil {
		rules = map[ruleName]control{}
	}
	rules[c.rule] = c
	if p.isLinkRule(c) {
		p.omit(c.span)
	}
	p.controls = append(p.controls, c)
	return rules
}
