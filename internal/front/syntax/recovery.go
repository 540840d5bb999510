package syntax

import (
	"strings"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

// recovery is the parser's state after syntax errors.
//
// An error that leaves the parser lost halts it: the current token becomes eof,
// so every rule returns without consuming or reporting anything more, until a
// list of statements or declarations resumes at a token that it can trust.
type recovery struct {
	holes      int // counts the errors that have spoilt the tree
	halted     bool
	unclosed   bool  // halted at the end of a function, so only module scope may resume
	stuck      token // while halted, the real current token
	complained map[Symbol]bool
	lastError  uint32 // one more than the offset of the last token that halted the parser
	// firstSuspect indexes Tree.Globals: see suspectEarlyEnd.
	firstSuspect int
}

// errorf reports a breach of the grammar from which parsing can go on.
func (p *Parser) errorf(span ir.Span, format string, args ...any) *diag.Diagnostic {
	if p.halted {
		return &diag.Diagnostic{}
	}
	p.holes++
	return p.errs.Errorf(span, format, args...)
}

// faultf reports an error in text that follows the grammar, and which spoils the
// tree all the same.
func (p *Parser) faultf(span ir.Span, format string, args ...any) *diag.Diagnostic {
	if p.halted {
		return &diag.Diagnostic{}
	}
	p.holes++
	return p.reportf(diag.Error, span, format, args...)
}

// reportf reports what is wrong with text that follows the grammar. In WESL that
// counts only if the text is used: see Tree.Faults.
func (p *Parser) reportf(severity diag.Severity, span ir.Span, format string, args ...any) *diag.Diagnostic {
	if !p.options.WESL {
		return p.errs.Addf(severity, span, format, args...)
	}
	d := diag.New(severity, span, format, args...)
	p.tree.faults = append(p.tree.faults, d)
	return d
}

// failf reports an error and halts. One token is blamed only once.
func (p *Parser) failf(span ir.Span, format string, args ...any) *diag.Diagnostic {
	d := &diag.Diagnostic{}
	if !p.halted {
		if p.lastError != p.tok.span.Start+1 {
			d = p.errorf(span, format, args...)
		}
		p.halt()
	}
	return d
}

func (p *Parser) halt() {
	p.halted = true
	p.holes++
	p.stuck = p.tok
	p.lastError = p.tok.span.Start + 1
	p.tok = token{kind: eof, span: p.tok.span}
}

// resume ends a halt, unless there is none or no room for more errors.
func (p *Parser) resume() bool {
	if !p.halted || p.errs.Full() {
		return false
	}
	p.halted = false
	p.tok = p.stuck
	return true
}

// firstComplaint reports whether this is the first call for s.
func (p *Parser) firstComplaint(s Symbol) bool {
	if p.complained == nil {
		p.complained = map[Symbol]bool{}
	}
	first := !p.complained[s]
	p.complained[s] = true
	return first
}

// peek returns the kind of the token after the current one, which is neither
// a plainByte nor an endByte, since a batch may end with those.
func (p *Parser) peek() Token {
	if p.unread == len(p.lexer.batch) {
		return eof
	}
	return p.lexer.batch[p.unread].kind
}

// startsLine reports whether a line break precedes the current token.
func (p *Parser) startsLine() bool {
	return p.prevEnd == 0 || lineEnd(p.lexer.text[:p.tok.span.Start], int(p.prevEnd)) < int(p.tok.span.Start) ||
		p.tree.Source.Text[p.prevEnd-1] == '\n'
}

// skip moves past the current token, and past the whole block if it is '{'.
func (p *Parser) skip() {
	for depth := 0; p.tok.kind != eof; {
		switch p.tok.kind {
		case lbrace:
			depth++
		case rbrace:
			depth--
		case illegal:
			if strings.HasPrefix(p.text(p.tok.span), "/*") {
				p.lastError = uint32(len(p.lexer.text)) + 1 // the end of the file is no news
			}
		}
		p.next()
		if depth <= 0 {
			return
		}
	}
	p.lastError = p.tok.span.Start + 1
}

// moreInBraces reports whether another statement or case comes before the brace
// that matches open, having first recovered from an error in the previous one.
func (p *Parser) moreInBraces(open ir.Span) bool {
	switch p.tok.kind {
	case rbrace:
		return false
	case eof, kwFn, kwStruct, illegal:
		return open.End != 0 && p.troubleInBraces(open)
	}
	return true
}

func (p *Parser) troubleInBraces(open ir.Span) (more bool) {
	if !p.unclosed && p.resume() {
		p.skipStatement()
	}
	for p.skipPreprocessorLine() {
	}
	switch p.tok.kind {
	case eof, kwFn, kwStruct:
		p.expected("'}' to close the block").Notef(open, "the block starts here")
		p.unclosed = true
		return false
	}
	return p.tok.kind != rbrace
}

// skipStatement skips the rest of a statement that failed.
func (p *Parser) skipStatement() {
	for {
		kind := p.tok.kind
		switch kind {
		case eof, rbrace:
			return
		case kwFn, kwStruct, kwVar, kwLet, kwConst, kwIf, kwSwitch, kwLoop, kwFor, kwWhile, kwReturn:
			if p.startsLine() && (p.tok != p.stuck || kind == kwFn || kind == kwStruct) && p.peek() != assign {
				return
			}
		}
		p.skip()
		if kind == semicolon || kind == lbrace {
			if next := p.tok.kind; next != kwElse && next != comma && next != rparen && (next != kwWhile || p.startsLine()) {
				return
			}
		}
	}
}

// resumeAtClause skips the rest of a switch clause that failed.
func (p *Parser) resumeAtClause() {
	if p.unclosed || !p.resume() {
		return
	}
	for p.tok.kind != eof && p.tok.kind != rbrace && p.tok.kind != kwCase && p.tok.kind != kwDefault {
		p.skip()
	}
}

// resumeAtBody skips the rest of a header that failed, if its body follows.
func (p *Parser) resumeAtBody() {
	if !p.resume() {
		return
	}
	for p.tok.kind != lbrace {
		if kind := p.tok.kind; kind == eof || kind == rbrace || kind == kwFn && p.startsLine() {
			p.halt()
			return
		}
		p.skip()
	}
}

// resumeAtGlobal skips the rest of a declaration or directive that failed, and
// which began at start.
func (p *Parser) resumeAtGlobal(start uint32) {
	unclosed := p.unclosed
	p.unclosed = false
	if p.resume() && !unclosed {
		margin, _ := p.indentation(start)
		p.skipGlobal(margin)
	}
}

// suspectEarlyEnd is called at module scope, for what only a body can hold. The last
// function has then most likely ended too early, and the declarations since are its locals.
func (p *Parser) suspectEarlyEnd() {
	t := &p.tree
	suspects := t.Globals[min(p.firstSuspect, len(t.Globals)):]
	p.firstSuspect = len(t.Globals)
	if len(suspects) == 0 || t.Decls[suspects[0].Decl].Kind != FuncDecl {
		return
	}
	t.Decls[suspects[0].Decl].Damaged = true
	for _, g := range suspects[1:] {
		t.Decls[g.Decl].Kind = BadDecl
	}
}

// skipPreprocessorLines skips those at module scope.
func (p *Parser) skipPreprocessorLines() {
	for p.skipPreprocessorLine() {
		p.file.Foreign = true
	}
}

// skipGlobal skips to what is likely the next declaration. Members and locals
// look much the same, so it goes by the layout of the text as well: declarations
// are indented no more than the margin, which in a Go string is seldom 0.
func (p *Parser) skipGlobal(margin int) {
	for before := eof; p.tok.kind != eof; p.skip() {
		indent, first := p.indentation(p.tok.span.Start)
		unindented := first && indent <= margin
		switch kind := p.tok.kind; kind {
		case kwFn, kwStruct, kwAlias, kwOverride, kwConst, kwVar, kwConstAssert, kwEnable, kwRequires, at:
			if before == lbrace || before == semicolon && !p.startsLine() ||
				unindented && (before != eof || kind == kwFn || kind == kwStruct) {
				return
			}
		case name, reserved, kwLet, lbracket, illegal:
			if unindented && (before == lbrace || before == rbrace || before == semicolon) {
				return
			}
		}
		before = p.tok.kind
	}
}

// indentation counts the spaces and tabs before an offset, if only those lie
// between it and a line feed.
func (p *Parser) indentation(offset uint32) (count int, startsLine bool) {
	before := p.tree.Source.Text[:offset]
	trimmed := strings.TrimRight(before, " \t")
	if !strings.HasSuffix(trimmed, "\n") {
		return 0, false
	}
	return len(before) - len(trimmed), true
}

// skipPreprocessorLine reports a line that starts with '#', and skips it.
func (p *Parser) skipPreprocessorLine() bool {
	if p.tok.kind != illegal || p.text(p.tok.span) != "#" || p.errs.Full() {
		return false
	}
	start := p.tok.span.Start
	line := ir.Span{Start: start, End: uint32(lineEnd(p.lexer.text, int(start)))}
	p.preprocessorLine(line)
	for p.tok.kind != eof && p.tok.span.Start < line.End {
		if p.tok.kind == lbrace && p.before(1) == colonColon { // the list of "#import a::{", which may take several lines
			p.skip()
		} else {
			p.next()
		}
	}
	return true
}

// semicolon consumes ';'. If one is missing at the end of a line, the error is
// there and not on the line after.
func (p *Parser) semicolon(context string) {
	if p.tok.kind == semicolon {
		p.next()
		return
	}
	kind := p.tok.kind
	surelyEnded := kind == rbrace || kind == eof || kind == at || kind >= kwAlias
	switch end := (ir.Span{Start: p.prevEnd, End: p.prevEnd}); {
	case surelyEnded && (kind == rbrace || kind == eof || p.startsLine()):
		p.errorf(end, "expected ';' %s", context)
	case kind == name && p.startsLine():
		p.failf(end, "expected ';' %s", context)
	default:
		p.expected("';' " + context)
	}
}
