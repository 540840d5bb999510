package syntax

import "github.com/glint/glint/internal/ir"

// import_statement : 'import' import_relative? ( import_collection | import_path_or_item ) ';'
func (p *Parser) importStatement(start uint32, public bool) {
	t := &p.tree
	first := len(t.Imports)
	p.next()
	p.importTail(p.relativePrefix())
	p.semicolon("after the import")
	for i := first; i < len(t.Imports); i++ {
		imp := &t.Imports[i]
		imp.Public = public
		imp.Statement = p.from(start)
		if public && imp.Wildcard() {
			p.faultf(imp.Name.Span, "a 'public import' cannot be a wildcard").Helpf("name each item that it is to export")
		}
		if !p.active() {
			p.file.Disabled = append(p.file.Disabled, imp.Name)
		}
	}
	p.file.ImportsEnd = p.prevEnd
}

// import_relative : 'package' '::' | ( 'super' '::' )+
func (p *Parser) relativePrefix() (path SegmentID) {
	for p.tok.sym == SymSuper || p.tok.sym == SymPackage && path == 0 {
		word := p.tok
		p.next()
		path = p.addSegment(path, word)
		p.want(colonColon, "after '"+p.tree.Name(word.sym)+"'")
		if word.sym == SymPackage {
			break
		}
	}
	return path
}

// importTail parses what follows the path prefix and its '::'.
//
// import_collection : '{' import_path_or_item ( ',' import_path_or_item )* ','? '}'
func (p *Parser) importTail(prefix SegmentID) {
	if !p.got(lbrace) {
		p.importItem(prefix)
		return
	}
	p.importItem(prefix)
	for p.got(comma) && p.tok.kind != rbrace {
		p.importItem(prefix)
	}
	p.want(rbrace, "or ',' in the list of imports")
}

// import_path_or_item : ident '::' ( import_collection | import_path_or_item ) | ident ( 'as' ident )? | '*'
func (p *Parser) importItem(prefix SegmentID) {
	if star := p.tok.span; p.tok.kind == Star {
		if prefix == 0 {
			p.failf(star, "a wildcard must follow the path of a module").Helpf("write it like 'import package::util::*;'")
			return
		}
		p.noteUnary(star.Start)
		p.next()
		p.tree.Imports = append(p.tree.Imports, Import{Path: prefix, Name: Ident{Span: star}})
		return
	}
	word := p.segmentName()
	path := p.addSegment(prefix, word)
	if p.got(colonColon) {
		p.importTail(path)
		return
	}
	if p.tok.sym == symAs {
		p.next()
		word = p.segmentName()
	}
	if !p.halted {
		p.tree.Imports = append(p.tree.Imports, Import{Path: path, Name: Ident{word.sym, word.span}})
	}
}

// segmentName consumes a name in a path. It may be a reserved word, as a file's
// name often is, but not a keyword of WGSL or WESL.
func (p *Parser) segmentName() token {
	word := p.tok
	switch {
	case word.sym == SymPackage || word.sym == SymSuper:
		p.failf(word.span, "%s can only start a path", p.describe())
	case isWESLKeyword(word.sym):
		p.failf(word.span, "expected a name in the path, found the keyword %s", p.describe())
	case word.kind == name || word.kind == reserved:
		p.next()
		return word
	default:
		p.expectedName("a name in the path")
	}
	return token{span: word.span}
}

func isWESLKeyword(s Symbol) bool {
	return s == symAs || s == symImport || s == SymPackage || s == symPublic || s == symSelf || s == SymSuper
}

func (p *Parser) addSegment(prefix SegmentID, word token) SegmentID {
	t := &p.tree
	length := t.Segments[prefix].length + 1
	if length > MaxPathLength {
		p.failf(word.span, "the path is longer than the limit of %d names", MaxPathLength)
		return prefix
	}
	t.Segments = append(t.Segments, Segment{Ident{word.sym, word.span}, prefix, length})
	return SegmentID(len(t.Segments) - 1)
}

// qualifiedIdent parses a path in an expression or a type, and its template list.
//
// full_ident : import_relative? ident ( '::' ident )*
func (p *Parser) qualifiedIdent() ExprID {
	start := p.tok.span.Start
	path := p.relativePrefix()
	path = p.addSegment(path, p.segmentName())
	for p.got(colonColon) {
		path = p.addSegment(path, p.segmentName())
	}
	if !p.options.WESL {
		p.errorf(ir.Span{Start: start, End: p.prevEnd}, "WGSL has no paths with '::'").Helpf("they are WESL: %s", useLoad)
	}
	id := p.addIdent(colonColon, p.tree.Segments[path].Sym, start)
	p.tree.paths = append(p.tree.paths, exprPath{id, path})
	return id
}
