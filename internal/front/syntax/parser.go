package syntax

import (
	"slices"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

// A Parser parses one module at a time, and keeps its memory for the next. The
// zero value is ready to use.
type Parser struct {
	tree Tree
	errs *diag.List

	lexer   lexer
	tok     token  // the current token
	unread  int    // the index in the lexer's batch of the token after it
	prevEnd uint32 // the end of the token before it
	recovery

	exprDepth, stmtDepth int
	exprStack            []ExprID // the lists being parsed, innermost last
	links                []link   // the operator chains being parsed, likewise
	scopes
	controls []control // the diagnostic attributes that await their range's end
	// The diagnostic directives of all files, by rule.
	directives map[ruleName]control
}

// Parse parses the files of src as one module, and reports what is wrong with it
// to errs. If ok is false the tree has holes, and is good for nothing; if it is
// true, later stages can work on the tree whether or not there were errors. The
// tree is valid until the next call.
func (p *Parser) Parse(src *ir.Source, errs *diag.List) (tree *Tree, ok bool) {
	if !withinSize(src, errs) {
		return &p.tree, false
	}
	p.reset(src, errs)
	// An enable directive holds for the whole module, so those of every file
	// come before any declaration is parsed.
	bodies := make([]uint32, 0, 8)
	for _, file := range src.Files {
		p.open(file.Span)
		p.directiveList()
		bodies = append(bodies, p.prevEnd)
	}
	for i, file := range src.Files {
		if len(src.Files) > 1 {
			p.open(ir.Span{Start: bodies[i], End: file.Span.End})
		}
		p.globalList()
	}
	return &p.tree, !p.broken && !errs.Full()
}

func withinSize(src *ir.Source, errs *diag.List) bool {
	size := 0
	for _, file := range src.Files {
		if size += int(file.Span.End - file.Span.Start); size > MaxSourceSize {
			errs.Errorf(ir.Span{Start: file.Span.Start, End: file.Span.Start + 1},
				"the module's source is larger than the limit of %d MiB", MaxSourceSize>>20)
			return false
		}
	}
	return true
}

func (p *Parser) reset(src *ir.Source, errs *diag.List) {
	t, size := &p.tree, len(src.Text)
	t.Source = src
	// The capacities are those of typical shaders, and spare most regrowth.
	t.Exprs = append(slices.Grow(t.Exprs[:0], size/8), Expr{})
	t.Stmts = append(slices.Grow(t.Stmts[:0], size/64), Stmt{})
	t.Decls = append(slices.Grow(t.Decls[:0], size/96), Decl{})
	t.lists = append(slices.Grow(t.lists[:0], size/16), 0)
	t.Free = slices.Grow(t.Free[:0], size/32)
	t.Globals, t.Filters, t.attrs = t.Globals[:0], t.Filters[:0], t.attrs[:0]
	t.Enables, t.missing = 0, nil
	t.symbols.reset()

	p.errs, p.recovery = errs, recovery{}
	p.lexer.symbols = &t.symbols
	p.lexer.batch = slices.Grow(p.lexer.batch[:0], 2*batchSize)
	p.bound = p.bound[:0]
	p.directives = nil
}

// open starts on the text under span.
func (p *Parser) open(span ir.Span) {
	p.lexer.text, p.lexer.offset = p.tree.Source.Text[:span.End], int(span.Start)
	p.lexer.endExpression()
	p.unread, p.tok.span.End, p.halted = len(p.lexer.batch), span.Start, false
	p.next()
}

// next moves past the current token, which is not eof.
func (p *Parser) next() {
	if p.unread == len(p.lexer.batch) {
		p.refill()
	}
	p.prevEnd = p.tok.span.End
	p.tok = p.lexer.batch[p.unread]
	p.unread++
}

func (p *Parser) refill() {
	p.lexer.fill()
	p.unread = 0
	p.bound = append(p.bound, make([]DeclID, p.tree.NumSymbols()-len(p.bound))...)
}

// got consumes the current token if it is of the given kind.
func (p *Parser) got(kind Token) bool {
	if p.tok.kind != kind {
		return false
	}
	p.next()
	return true
}

// want consumes a token of the given kind, or fails. The context ends the
// phrase "expected X".
func (p *Parser) want(kind Token, context string) {
	if p.tok.kind == kind {
		p.next()
	} else {
		p.expected("'" + kind.String() + "' " + context)
	}
}

// name consumes an identifier, or fails and returns the symbol 0.
func (p *Parser) name(what string) token {
	tok := p.tok
	if tok.kind != name {
		if tok.kind != reserved {
			p.expectedName(what)
			return token{span: tok.span}
		}
		p.reservedWord()
	}
	p.next()
	return tok
}

// from returns the span from start to the end of the last token consumed.
func (p *Parser) from(start uint32) ir.Span { return ir.Span{Start: start, End: p.prevEnd} }

func (p *Parser) text(span ir.Span) string { return p.tree.Source.Slice(span) }

// endList makes a List of the expressions stacked from base on.
func (p *Parser) endList(base int) List {
	items := p.exprStack[base:]
	if len(items) == 0 {
		return 0
	}
	list := List(len(p.tree.lists))
	p.tree.lists = append(p.tree.lists, ExprID(len(items)))
	p.tree.lists = append(p.tree.lists, items...)
	p.exprStack = p.exprStack[:base]
	return list
}
