package syntax

import "github.com/glint/glint/internal/front/diag"

// A section is a part of a file. They come in this order.
type section uint8

const (
	importSection section = iota
	directiveSection
	declarationSection
)

// items parses what stands at module scope, up to the token end.
//
// translation_unit : import_statement* global_directive* ( global_decl | const_assert ';' | ';' )*
func (p *Parser) items(end Token) {
	var siblings chain
	for {
		p.skipPreprocessorLines()
		if p.errs.Full() && !p.halted {
			p.halt()
		}
		if p.tok.kind == eof || p.tok.kind == end {
			return
		}
		if p.got(semicolon) {
			p.section = declarationSection
			continue
		}
		start := p.tok.span.Start
		p.item(&siblings)
		if p.halted {
			p.resumeAtGlobal(start)
			p.tree.lost.add(p.from(start))
		}
	}
}

// item parses an import, a directive or a declaration, with its attributes.
func (p *Parser) item(siblings *chain) {
	t := &p.tree
	var g Global
	g.Idents.First = uint32(len(t.Idents))
	g.faults.First = uint32(len(t.faults))
	holes := p.holes
	if p.options.WESL {
		clear(p.complained) // the first to use a reserved word may never be reached
	}

	pre := p.attributes(siblings, true)
	g.Visibility = p.visibility()
	switch kind := p.tok.kind; {
	case pre.moduleAttribute:
		p.enterSection(directiveSection)
		p.rejectPrefix(&pre, g.Visibility, "a directive")
		p.moduleAttribute()
	case kind == kwEnable || kind == kwRequires || kind == kwDiagnostic:
		p.enterSection(directiveSection)
		p.rejectPrefix(&pre, g.Visibility, "a directive")
		p.directive()
	case p.tok.sym == symImport:
		p.importItemAtModuleScope(&pre, g.Visibility)
	case kind == lbrace && p.options.WESL:
		p.rejectPrefix(&pre, g.Visibility, "a block")
		p.moduleBlock(&pre, g.faults.First)
		p.finish(&pre)
		return
	default:
		p.section = declarationSection
		p.global(&g, &pre, holes)
		p.finish(&pre)
		return
	}
	p.blameFile(g.faults.First)
	p.finish(&pre)
}

// blameFile makes the faults from first on those of the file as a whole.
func (p *Parser) blameFile(first uint32) {
	if p.active() {
		p.file.Faults = append(p.file.Faults, p.tree.faults[first:]...)
		p.tree.faults = p.tree.faults[:first]
	}
}

// enterSection fails at the current token if it comes too late in the file.
func (p *Parser) enterSection(s section) {
	switch {
	case p.section <= s:
		p.section = s
	case s == directiveSection:
		p.misplacedDirective()
	default:
		p.errorf(p.tok.span, "an import must come before every directive and declaration of its file").Helpf("move it to the top")
	}
}

func (p *Parser) importItemAtModuleScope(pre *prefix, visibility Visibility) {
	if !p.options.WESL {
		p.importInWGSL()
		return
	}
	p.enterSection(importSection)
	if visibility == Private {
		p.faultf(p.tok.span, "an import cannot be 'private'").Helpf("remove the word: only a 'public import' is seen from other modules")
	}
	p.takeLinkControls(pre)
	p.rejectPrefix(pre, Unmarked, "an import")
	p.importStatement(pre.start, visibility == Public)
}

// rejectPrefix reports all that stands before an item, but for a condition.
func (p *Parser) rejectPrefix(pre *prefix, visibility Visibility, target string) {
	p.rejectAttributes(pre.attrs, target)
	p.rejectControls(pre.controls)
	if visibility != Unmarked {
		p.faultf(p.tok.span, "%s cannot be 'public' or 'private'", target)
	}
}

// visibility : ( 'public' | 'private' )?
func (p *Parser) visibility() Visibility {
	word := p.tok
	if word.sym != symPublic && word.sym != symPrivate {
		return Unmarked
	}
	if !p.options.WESL {
		p.errorf(word.span, "WGSL has no '%s' declarations", p.text(word.span)).Helpf("visibility is WESL: %s", useLoad)
	}
	p.next()
	p.omit(word.span)
	p.file.UsesVisibility = true
	if word.sym == symPublic {
		return Public
	}
	return Private
}

// moduleBlock parses braces at module scope, which give many items one condition.
// They are an extension of WESL, which Bevy's shaders rely on.
func (p *Parser) moduleBlock(pre *prefix, firstFault uint32) {
	open := p.openBrace("")
	if p.halted {
		p.stmtDepth--
		return
	}
	switch {
	case !p.options.FlattenBlocks:
		p.errorf(open, "a block cannot stand at module scope").
			Helpf("give each declaration the condition, or load the file with the option FlattenBlocks")
	case !pre.conditional:
		p.reportf(diag.Warning, open, "nothing can name what this block declares").Helpf("remove the braces, or put an @if before them")
	}
	p.blameFile(firstFault)
	if pre.conditional {
		p.omit(open)
	} else {
		before := p.mark()
		before.start = pre.start
		p.off = append(p.off, before)
		pre.off = true
	}
	p.items(rbrace)
	if p.tok.kind != rbrace {
		p.expected("'}' to close the block").Notef(open, "the block starts here")
	}
	p.omit(p.tok.span)
	p.closeBrace()
}

// module_attribute_directive : '@' '!' name argument_expression_list? ';'
//
// The '@' has been consumed.
func (p *Parser) moduleAttribute() {
	if p.halted {
		return
	}
	p.next()
	word := p.contextName("the name of a module attribute")
	hasArguments := p.skipArguments()
	switch {
	case word.sym != symWildcardable:
		p.faultf(word.span, "unknown module attribute '%s'", p.text(word.span)).Helpf("the only one is '@!wildcardable'")
	case hasArguments:
		p.faultf(word.span, "@!wildcardable takes no arguments")
	case p.active():
		p.file.Wildcardable = true
	}
	p.semicolon("after the directive")
}
