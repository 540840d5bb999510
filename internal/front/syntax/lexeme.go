package syntax

import (
	"slices"
	"strings"

	"github.com/glint/glint/internal/ir"
)

// A Lexeme is a token or a comment. Only blankspace lies between two of them.
type Lexeme struct {
	Kind LexemeKind
	Span ir.Span
}

// A LexemeKind says what a lexeme is, in as much detail as its text leaves open.
type LexemeKind uint8

// The kinds of lexeme.
const (
	Illegal      LexemeKind = iota
	LineComment             // without its line break
	BlockComment            // with those nested in it
	Name                    // an identifier, a reserved word or '_'
	Keyword                 // of WGSL; 'true' and 'false' too
	Number
	Punctuation // @ , . : :: ; and brackets of all three shapes
	TemplateStart
	TemplateEnd
	UnaryOperator  // also ++ and -- in statements, the ! of @! and an import's *
	BinaryOperator // also assignments and ->
)

// A Paren is a pair of parentheses around an expression. Of nested pairs, the
// inner comes first.
type Paren struct {
	X    ExprID
	Span ir.Span
}

func lexemeKind(t Token) LexemeKind {
	switch {
	case t == illegal:
		return Illegal
	case t == name || t == reserved || t == underscore:
		return Name
	case t == templateStart:
		return TemplateStart
	case t == templateEnd:
		return TemplateEnd
	case t == plusPlus || t == minusMinus || t == Bang || t == Tilde:
		return UnaryOperator
	case t == assign || t == compoundAssign || t == arrow || precedence[t] != 0:
		return BinaryOperator // until the parser finds it before an operand
	case t >= True:
		return Keyword
	case t >= AbstractInt:
		return Number
	default:
		return Punctuation
	}
}

// keepBatch adds the lexer's batch, whose text begins at start, to the lexemes.
// The lexer skips comments, so they are looked for between its tokens.
func (p *Parser) keepBatch(start int) {
	for _, tok := range p.lexer.batch {
		p.keepComments(start, int(tok.span.Start))
		start = max(start, int(tok.span.End))
		if tok.kind == eof {
			return
		}
		p.tree.Lexemes = append(p.tree.Lexemes, Lexeme{lexemeKind(tok.kind), tok.span})
	}
}

func (p *Parser) keepComments(start, end int) {
	gap := lexer{text: p.lexer.text[:end]}
	for start < end {
		kind := LineComment
		var next int
		switch rest := gap.text[start:]; {
		case strings.HasPrefix(rest, "//"):
			next = lineEnd(gap.text, start)
		case strings.HasPrefix(rest, "/*"):
			kind = BlockComment
			next = gap.blockComment(start)
		default:
			start++
			continue
		}
		p.tree.Lexemes = append(p.tree.Lexemes, Lexeme{kind, ir.Span{Start: uint32(start), End: uint32(next)}})
		start = next
	}
}

// noteUnary records that the operator at offset has no left operand.
func (p *Parser) noteUnary(offset uint32) {
	if p.options.KeepLexemes {
		p.unaries = append(p.unaries, offset)
	}
}

// settleOperators gives the lexemes from first on what only the grammar tells:
// which operators are unary, and which "--" is two of them, as in a--b.
func (p *Parser) settleOperators(first int) {
	isUnary := func(offset uint32) bool {
		_, found := slices.BinarySearch(p.unaries, offset)
		return found
	}
	role := func(span ir.Span) Lexeme {
		if isUnary(span.Start) {
			return Lexeme{UnaryOperator, span}
		}
		return Lexeme{BinaryOperator, span}
	}
	lexemes := slices.Clone(p.tree.Lexemes[first:])
	settled := p.tree.Lexemes[:first]
	for _, l := range lexemes {
		middle := l.Span.Start + 1
		switch {
		case l.Kind == BinaryOperator:
			settled = append(settled, role(l.Span))
		case p.text(l.Span) == "--" && isUnary(middle):
			settled = append(settled, role(ir.Span{Start: l.Span.Start, End: middle}), role(ir.Span{Start: middle, End: l.Span.End}))
		default:
			settled = append(settled, l)
		}
	}
	p.tree.Lexemes = settled
	p.unaries = p.unaries[:0]
}
