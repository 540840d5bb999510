package syntax

import (
	"slices"
	"strings"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

// Options choose the language, and what is kept of the text.
type Options struct {
	WESL          bool
	Conditions    map[string]bool // for WESL's @if; one that is not given is false
	FlattenBlocks bool            // a block with a condition is no scope, and may stand at module scope
	KeepLexemes   bool            // fill Tree.Lexemes and Tree.Parens
}

// A Parser parses one module at a time, and keeps its memory for the next. The
// zero value is ready to use.
type Parser struct {
	tree    Tree
	options Options
	file    *File // the one being parsed
	section section
	errs    *diag.List

	lexer   lexer
	tok     token  // the current token
	unread  int    // the index in the lexer's batch of the token after it
	prevEnd uint32 // the end of the token before it
	recovery

	exprDepth, stmtDepth int
	exprStack            []ExprID // the lists being parsed, innermost last
	links                []link   // the operator chains being parsed, likewise
	off                  []mark   // the inactive nodes being parsed, likewise
	scopes
	controls []control // the diagnostic attributes that await their range's end
	// The diagnostic directives so far, by rule: of all files, but in WESL of this one.
	directives map[ruleName]control
	unaries    []uint32 // see noteUnary
}

// Parse parses the files of src as one module of plain WGSL, and reports what is
// wrong with it to errs. If ok is true, later stages can work on the tree whether
// or not there were errors. The tree is valid until the next call.
func (p *Parser) Parse(src *ir.Source, errs *diag.List) (tree *Tree, ok bool) {
	if !withinSize(src, errs) {
		return &p.tree, false
	}
	tree = p.Begin(src, Options{})
	ok = true
	for i := range src.Files {
		file := p.ParseFile(i, errs)
		tree.Enables |= file.Enables
		ok = ok && !file.Foreign
	}
	return tree, ok && !errs.Full()
}

// ParseText parses one file of WESL or WGSL by itself, and keeps its lexemes. It
// reports only what breaks the grammar, whatever the conditions may be. Spans are
// offsets in text, even if that starts with a byte order mark.
func ParseText(text string, errs *diag.List) *Tree {
	text = text[:min(len(text), len(ir.ByteOrderMark)+MaxSourceSize+1)] // enough to refuse
	start := len(text) - len(strings.TrimPrefix(text, ir.ByteOrderMark))
	src := &ir.Source{Text: text, Files: []ir.File{{Span: ir.Span{Start: uint32(start), End: uint32(len(text))}}}}
	if !withinSize(src, errs) {
		return &Tree{Source: src}
	}
	p := new(Parser)
	tree := p.Begin(src, Options{WESL: true, FlattenBlocks: true, KeepLexemes: true})
	p.ParseFile(0, errs)
	return tree
}

func withinSize(src *ir.Source, errs *diag.List) bool {
	size := 0
	for _, file := range src.Files {
		size += int(file.Span.End - file.Span.Start)
		if size > MaxSourceSize {
			errs.Errorf(ir.Span{Start: file.Span.Start, End: file.Span.Start + 1},
				"the module's source is larger than the limit of %d MiB", MaxSourceSize>>20)
			return false
		}
	}
	return true
}

// Begin starts an empty tree, which is valid until the next call. Files may be
// added to src between the calls of ParseFile that follow.
func (p *Parser) Begin(src *ir.Source, o Options) *Tree {
	t := &p.tree
	size := len(src.Text)
	t.Source = src
	// The capacities are those of typical shaders, and spare most regrowth.
	t.Exprs = append(slices.Grow(t.Exprs[:0], size/8), Expr{})
	t.Stmts = append(slices.Grow(t.Stmts[:0], size/64), Stmt{})
	t.Decls = append(slices.Grow(t.Decls[:0], size/96), Decl{})
	t.lists = append(slices.Grow(t.lists[:0], size/16), 0)
	t.Idents = slices.Grow(t.Idents[:0], size/16)
	t.Free = slices.Grow(t.Free[:0], size/32)
	t.Segments = append(t.Segments[:0], Segment{})
	clear(t.Files)
	clear(t.faults)
	p.cutTo(&mark{exprs: 1, stmts: 1, decls: 1, lists: 1, segments: 1})
	t.Files = t.Files[:0]
	t.Conditions = t.Conditions[:0]
	t.Lexemes = t.Lexemes[:0]
	t.Enables = 0
	t.missing = nil
	t.lost = lostText{}
	t.symbols.reset()

	p.options = o
	p.recovery = recovery{}
	p.directives = nil
	p.lexer.symbols = &t.symbols
	p.lexer.batch = slices.Grow(p.lexer.batch[:0], 2*batchSize)
	return t
}

// ParseFile adds Source.Files[index], the first that the tree lacks, to the tree.
// The result is valid until the next call.
func (p *Parser) ParseFile(index int, errs *diag.List) *File {
	t := &p.tree
	span := p.tree.Source.Files[index].Span
	t.Files = append(t.Files, File{Span: span, ImportsEnd: span.Start})
	p.file = &t.Files[index]
	p.errs = errs
	p.section = importSection
	if p.options.WESL {
		p.directives = nil
	}
	p.file.Globals.First = uint32(len(t.Globals))
	p.file.Imports.First = uint32(len(t.Imports))
	firstLexeme := len(t.Lexemes)

	p.open(span)
	p.items(eof)

	p.file.Globals.End = uint32(len(t.Globals))
	p.file.Imports.End = uint32(len(t.Imports))
	if p.options.KeepLexemes {
		p.settleOperators(firstLexeme)
	}
	return p.file
}

// open starts on the text under span.
func (p *Parser) open(span ir.Span) {
	p.lexer.text = p.tree.Source.Text[:span.End]
	p.lexer.offset = int(span.Start)
	p.lexer.endExpression()
	p.unread = len(p.lexer.batch)
	p.tok.span.End = span.Start
	p.halted = false
	p.firstSuspect = len(p.tree.Globals)
	p.next()
}

// next moves past the current token, which is not eof.
func (p *Parser) next() {
	if p.unread == len(p.lexer.batch) {
		p.refill()
	}
	p.step()
}

// step is next for a token that no batch ends with: one that is neither a
// plainByte nor an endByte. Most are such, and it is small enough to be inlined.
func (p *Parser) step() {
	p.prevEnd = p.tok.span.End
	p.tok = p.lexer.batch[p.unread]
	p.unread++
}

func (p *Parser) refill() {
	start := p.lexer.offset
	p.lexer.fill()
	p.unread = 0
	if p.options.KeepLexemes {
		p.keepBatch(start)
	}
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
	p.step()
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
	for _, x := range items { //nolint:staticcheck // for the usual few, quicker than a call to memmove
		p.tree.lists = append(p.tree.lists, x)
	}
	p.exprStack = p.exprStack[:base]
	return list
}
