package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

// describe names the current token for a message.
func (p *Parser) describe() string {
	if p.tok.kind == eof {
		return "the end of the file"
	}
	return fmt.Sprintf("'%s'", diag.Shorten(p.text(p.tok.span)))
}

// expected fails at the current token, which is not what the grammar needs.
func (p *Parser) expected(what string) *diag.Diagnostic {
	if p.halted {
		return &diag.Diagnostic{}
	}
	if p.tok.kind == illegal {
		p.illegalToken()
		return &diag.Diagnostic{}
	}
	help := p.tokenHelp()
	span := p.tok.span
	if p.tok.kind == eof {
		span = ir.Span{Start: p.prevEnd, End: p.prevEnd}
	}
	d := p.failf(span, "expected %s, found %s", what, p.describe())
	d.Help = help
	return d
}

// tokenHelp returns the likely cure for finding the current token out of place.
func (p *Parser) tokenHelp() string {
	switch kind := p.tok.kind; {
	case kind == plusPlus || kind == minusMinus:
		return fmt.Sprintf("'%[1]s' only makes a statement of its own, as in 'i%[1]s;'", kind)
	case kind == assign:
		return "an assignment is a statement of its own; to compare, write '=='"
	case kind == Plus:
		return "WGSL has no unary '+'"
	case kind == lbracket && p.peek() == lbracket:
		return "attributes are no longer written in '[[ ]]': write '@group(0) @binding(0)'"
	case kind == lbracket && p.before(1) == name:
		return "an array type is written 'array<f32, 4>'"
	case kind == lbracket:
		return "an array is made with 'array(a, b, c)'"
	case kind == lparen && p.before(1) == name && p.before(2) == dot:
		return "WGSL has no methods: pass the value as an argument, as in 'length(v)'"
	case kind == lbrace && p.before(1) == assign:
		return "a value is made by calling its type, as in 'array(a, b)' or 'Light(a, b)'"
	case kind == templateStart || p.before(1) == templateEnd && startsExpression(kind):
		return "'<' and '>' here enclose a template list; if they compare, put parentheses around the comparison"
	case kind == Less:
		return "this '<' has no matching '>'"
	case kind == reserved:
		return wordHelp[p.text(p.tok.span)]
	}
	return ""
}

// before returns the kind of the token n before the current one, if the batch has it.
func (p *Parser) before(n int) Token {
	if p.unread <= n {
		return eof
	}
	return p.lexer.batch[p.unread-1-n].kind
}

func (p *Parser) illegalToken() {
	span := p.tok.span
	text := p.text(p.tok.span)
	switch r, size := utf8.DecodeRuneInString(text); {
	case text == "/*":
		p.failf(span, "the comment is never closed").Helpf("block comments nest, so each '/*' needs its own '*/'")
	case text == "?":
		p.failf(span, "WGSL has no '?:' operator").Helpf("write 'select(if_false, if_true, condition)'")
	case r == '.' || '0' <= r && r <= '9':
		help := "the suffixes are i and u for integers, and f and h for floats"
		if len(text) > 1 && r == '0' && byteClass[text[1]] == digitByte {
			help = "an integer cannot start with 0"
		}
		p.failf(span, "%s is not a valid number", p.describe()).Help = help
	case r == utf8.RuneError && size == 1:
		p.failf(span, "the byte 0x%02x is not valid UTF-8", text[0]).Helpf("save the file as UTF-8")
	case r == 0:
		p.failf(span, "the source holds a null, U+0000").Helpf("remove it, even from a comment; if the file is UTF-16, save it as UTF-8")
	case r < utf8.RuneSelf && unicode.IsPrint(r):
		p.failf(span, "unexpected character '%c'", r).Help = characterHelp[r]
	default:
		p.failf(span, "unexpected character %#U", r).Helpf("outside names and comments, WGSL is written in ASCII")
	}
}

func (p *Parser) expectedName(what string) {
	if p.tok.kind >= True && !p.startsLine() {
		p.failf(p.tok.span, "expected %s, found the keyword %s", what, p.describe())
	} else {
		p.expected(what)
	}
}

func (p *Parser) expectedBrace(context string) {
	kind := p.tok.kind
	d := p.expected("'{' " + context)
	if d.Help == "" && (kind == name || kind >= kwAlias) {
		d.Helpf("braces are required, even around one statement")
	}
}

// reservedWord reports the current token, which stands where a name would do.
func (p *Parser) reservedWord() {
	switch word := p.text(p.tok.span); {
	case !p.firstComplaint(p.tok.sym):
		p.holes++
	case strings.HasPrefix(word, "__"):
		p.faultf(p.tok.span, "a name cannot start with two underscores")
	default:
		d := p.faultf(p.tok.span, "'%s' is a reserved word", word)
		d.Help = wordHelp[word]
		if d.Help == "" {
			d.Helpf("choose another name, such as '%s_'", word)
		}
	}
}

func (p *Parser) needsParentheses(span ir.Span, left, right Token) {
	var d *diag.Diagnostic
	if left == right {
		d = p.failf(span, "'%s' cannot be chained without parentheses", left)
	} else {
		d = p.failf(span, "mixing '%s' and '%s' requires parentheses", left, right)
	}
	if precedence[left] == relationalLevel && precedence[right] == relationalLevel {
		d.Helpf("to test both, write 'a %s b && b %s c'", left, right)
	} else {
		d.Helpf("write '(a %[1]s b) %[2]s c' or 'a %[1]s (b %[2]s c)'", left, right)
	}
}

func (p *Parser) missingInitializer(d *Decl, keyword Token) {
	if p.tok.kind != semicolon {
		p.expected("'=' and an initializer")
		return
	}
	e := p.errorf(d.NameSpan, "'%s %s' needs an initializer", keyword, p.text(d.NameSpan))
	if keyword == kwLet {
		e.Helpf("to assign it later, declare it with 'var'")
	}
}

// typeBeforeName reports a declaration in the manner of C, whose type starts with
// the name under typ. The keyword is what should start it.
func (p *Parser) typeBeforeName(typ ir.Span, keyword string) {
	if p.tok.kind == templateStart {
		p.templateList()
		typ.End = p.prevEnd
	}
	if p.tok.kind != name || p.startsLine() {
		p.expected("':' and a type after the name")
		return
	}
	spelling := diag.Shorten(p.text(typ))
	name := diag.Shorten(p.text(p.tok.span))
	if wgsl := ForeignType(spelling); wgsl != "" {
		spelling = wgsl
	} else if p.tok.sym.predeclaredNonFunction() && p.before(1) != templateEnd && !Fixed(spelling).predeclaredNonFunction() {
		p.expected("':' between the name and its type")
		return
	}
	function := p.peek() == lparen
	d := p.failf(typ.To(p.tok.span), "a declaration cannot start with its type")
	switch {
	case function && spelling == "void":
		d.Helpf("write 'fn %s(...)'", name)
	case function:
		d.Helpf("write 'fn %s(...) -> %s'", name, spelling)
	default:
		d.Helpf("write '%s%s: %s'", keyword, name, spelling)
	}
}

// bareExpression reports a statement that is x and no assignment.
func (p *Parser) bareExpression(x ExprID) {
	e := &p.tree.Exprs[x]
	head := e
	if e.Kind == CallExpr {
		head = &p.tree.Exprs[e.X]
	}
	switch word := p.text(head.Span); {
	case wordHelp[word] != "" && p.tok.kind != semicolon:
		p.failf(head.Span, "expected a statement, found '%s'", word).Help = wordHelp[word]
	case e.Kind == IdentExpr && p.tok.kind == name:
		p.typeBeforeName(e.Span, "var ")
	case p.tok.kind == semicolon:
		p.failf(e.Span, "an expression is not a statement").Helpf("to discard its value, write '_ = %s;'", diag.Shorten(p.text(e.Span)))
	case e.Kind == IdentExpr && p.tok.kind == colon:
		p.expected("an assignment or a call").Helpf("a declaration starts with 'var', 'let' or 'const'")
	default:
		p.expected("an assignment or a call")
	}
}

func (p *Parser) notAStatement() {
	switch span := p.tok.span; p.tok.kind {
	case kwOverride, kwAlias:
		p.failf(span, "%s is only allowed at module scope", p.describe())
	case kwEnable, kwRequires, kwDiagnostic:
		p.misplacedDirective()
	case kwContinuing:
		p.failf(span, "'continuing' must be the last statement of a 'loop'")
	case kwElse:
		p.failf(span, "'else' must follow the block of an 'if'")
	default:
		p.expected("a statement")
	}
}

func (p *Parser) notADeclaration() {
	tok, word := p.tok, p.text(p.tok.span)
	switch {
	case tok.kind == kwLet:
		p.failf(tok.span, "'let' is not allowed at module scope").Helpf("write 'const' instead")
	case tok.kind == rbrace:
		p.suspectEarlyEnd()
		p.failf(tok.span, "this '}' has no matching '{'")
	case tok.sym != 0 && wordHelp[word] != "":
		p.expected("a declaration").Help = wordHelp[word]
	case tok.kind == name && (p.peek() == name || p.peek() == templateStart):
		p.next()
		p.typeBeforeName(tok.span, "var<private> ")
	case tok.kind == kwReturn || tok.kind == kwIf || tok.kind == kwElse || tok.kind == kwFor || tok.kind == kwWhile || tok.kind == kwLoop:
		p.suspectEarlyEnd()
		p.expected("a declaration").Helpf("a statement must be inside a function: look above for a '}' too many, or a missing '{'")
	default:
		if d := p.expected("a declaration"); d.Help == "" {
			d.Helpf("a declaration starts with 'fn', 'struct', 'var', 'const', 'override' or 'alias'")
		}
	}
}

func (p *Parser) misplacedDirective() {
	p.failf(p.tok.span, "a directive must come before every declaration of its file").Helpf("move it to the top")
}
