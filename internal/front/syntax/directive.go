package syntax

import (
	"fmt"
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
	severityNames = []string{diag.Error: "error", diag.Warning: "warning", diag.Info: "info", diag.Off: "off"}
	ruleNames     = []string{SymDerivativeUniformity.FixedName(), SymSubgroupUniformity.FixedName()}
)

// directiveList : ( ( enable_directive | requires_directive | diagnostic_directive ) ';' )*
func (p *Parser) directiveList() {
	for {
		switch start := p.tok.span.Start; {
		case p.got(kwEnable):
			p.extensionList(p.enable)
		case p.got(kwRequires):
			p.extensionList(p.require)
		case p.got(kwDiagnostic):
			p.diagnosticDirective(start)
		case p.skipPreprocessorLine():
			continue
		default:
			return
		}
		p.semicolon("after the directive")
		p.resumeAtGlobal()
	}
}

// extension_list : name ( ',' name )* ','?
func (p *Parser) extensionList(use func(token)) {
	for {
		if tok := p.contextName("an extension's name"); tok.sym != 0 {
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
	p.tree.Enables |= enabled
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
	message := fmt.Sprintf("'%s' needs the extension '%s'", diag.Shorten(what), name)
	if first != nil {
		first.Span, first.Message = span, message
		return
	}
	if t.missing == nil {
		t.missing = map[ir.Extensions]*diag.Diagnostic{}
	}
	t.missing[ext] = errs.Errorf(span, "%s", message).Helpf("add 'enable %s;' at the top of the file", name)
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
	d := p.errorf(ext.span, "unknown %s '%s'", what, word)
	if slices.Contains(others, word) {
		d.Helpf("write '%s %s;'", directive, word)
	} else {
		suggestOneOf(d, word, known)
	}
}

func suggestOneOf(d *diag.Diagnostic, word string, choices []string) {
	if d.Suggest(word, slices.Values(choices)).Help == "" {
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
	if word := p.text(rule.span); c.rule.group == 0 && !slices.Contains(ruleNames, word) {
		suggestOneOf(p.errs.Addf(diag.Warning, rule.span, "unknown diagnostic rule '%s'", word), word, ruleNames)
	}
	word := p.text(severity.span)
	index := slices.Index(severityNames, word)
	if index < 0 {
		suggestOneOf(p.errs.Errorf(severity.span, "unknown severity '%s'", word), word, severityNames)
		return c, false
	}
	c.severity = diag.Severity(index)
	return c, true
}

func (p *Parser) diagnosticDirective(start uint32) {
	c, ok := p.control(start)
	if !ok {
		return
	}
	if earlier, found := p.directives[c.rule]; found {
		if earlier.severity != c.severity {
			p.errs.Errorf(c.span, "two diagnostic directives give one rule different severities").
				Notef(earlier.span, "the rule is set to '%s' here", severityNames[earlier.severity])
		}
		return
	}
	if p.directives == nil {
		p.directives = map[ruleName]control{}
	}
	p.directives[c.rule] = c
	p.addFilter(c, ir.Span{End: uint32(len(p.tree.Source.Text))})
}

// diagnosticAttribute parses the rest of @diagnostic. It takes and returns the
// controls that are on the same thing.
func (p *Parser) diagnosticAttribute(start uint32, rules map[ruleName]control) map[ruleName]control {
	c, ok := p.control(start)
	if !ok {
		return rules
	}
	if earlier, found := rules[c.rule]; found {
		p.errs.Errorf(c.span, "two @diagnostic attributes name the same rule").
			Notef(earlier.span, "the rule is set to '%s' here", severityNames[earlier.severity])
		return rules
	}
	if rules == nil {
		rules = map[ruleName]control{}
	}
	rules[c.rule] = c
	p.controls = append(p.controls, c)
	return rules
}
