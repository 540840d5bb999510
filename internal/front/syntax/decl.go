package syntax

// newDecl reserves the id of a declaration, so that it precedes those within.
func (p *Parser) newDecl() DeclID {
	p.tree.Decls = append(p.tree.Decls, Decl{})
	return DeclID(len(p.tree.Decls) - 1)
}

// global parses a module-scope declaration or assertion, and completes g. The
// tree had the given number of holes before its attributes.
func (p *Parser) global(g *Global, pre *prefix, holes int) {
	t := &p.tree
	g.Decl = p.newDecl()
	p.takeLinkControls(pre)
	var d Decl
	switch p.tok.kind {
	case kwFn:
		d = p.function(pre, holes)
	case kwStruct:
		p.rejectAttributes(pre.attrs, "a structure")
		d = p.structure()
	case kwVar, kwOverride:
		p.valueDecl(&d)
	case kwConst:
		p.rejectAttributes(pre.attrs, "a 'const' declaration")
		p.valueDecl(&d)
	case kwAlias:
		p.rejectAttributes(pre.attrs, "an alias")
		d = p.alias()
	case kwConstAssert:
		p.rejectPrefix(pre, g.Visibility, "an assertion")
		d = p.assertion()
	default:
		p.notADeclaration()
	}
	p.rejectControls(pre.controls)
	if d.Kind != FuncDecl {
		// A semicolon that is only missing from the end of a line spoils nothing.
		whole := p.holes == holes
		if d.Kind != StructDecl && d.Kind != BadDecl {
			p.semicolon("after the declaration")
		}
		if !whole || p.halted {
			d.Kind = BadDecl
		}
	}
	d.Attrs = pre.attrs
	t.Decls[g.Decl] = d
	g.Locals = Range[DeclID]{g.Decl + 1, DeclID(len(t.Decls))}
	g.Idents.End = uint32(len(t.Idents))
	g.faults.End = uint32(len(t.faults))
	g.Extent = p.from(pre.start)
	if d.Kind == FuncDecl {
		p.firstSuspect = len(t.Globals)
	}
	t.Globals = append(t.Globals, *g)
	if !p.active() {
		p.file.Disabled = append(p.file.Disabled, Ident{d.Name, d.NameSpan})
	}
}

// named starts a declaration with its name.
func (p *Parser) named(kind DeclKind, what string) Decl {
	tok := p.name(what)
	return Decl{Kind: kind, Name: tok.sym, NameSpan: tok.span}
}

// valueDecl fills in d, which is blank. A Decl is too large to pass back cheaply.
//
// value_decl : ( 'var' template_list? | 'let' | 'const' | 'override' ) ident ( ':' type_specifier )? ( '=' expression )?
func (p *Parser) valueDecl(d *Decl) {
	keyword := p.tok.kind
	start := p.keyword()
	d.Kind = VarDecl
	switch {
	case keyword == kwLet:
		d.Kind = LetDecl
	case keyword == kwConst:
		d.Kind = ConstDecl
	case keyword == kwOverride:
		d.Kind = OverrideDecl
	case p.tok.kind == templateStart:
		d.Template, _ = p.templateList()
	}
	declared := p.name("a name for the declaration")
	d.Name, d.NameSpan = declared.sym, declared.span
	if p.got(colon) {
		d.Type = p.typeSpecifier()
	} else if p.tok.kind == name || p.tok.kind == templateStart {
		p.typeBeforeName(d.NameSpan, keyword.String()+" ")
	}
	if p.got(assign) {
		d.Init = p.expression()
	} else if d.Kind == LetDecl || d.Kind == ConstDecl {
		p.missingInitializer(d, keyword)
	}
	d.Span = p.from(start)
}

func (p *Parser) typeSpecifier() ExprID { return p.ident("a type") }

// type_alias_decl : 'alias' ident '=' type_specifier
func (p *Parser) alias() Decl {
	start := p.keyword()
	d := p.named(AliasDecl, "a name for the alias")
	p.want(assign, "after the alias's name")
	d.Type = p.typeSpecifier()
	d.Span = p.from(start)
	return d
}

// const_assert : 'const_assert' expression
func (p *Parser) assertion() Decl {
	keyword := p.tok.span
	p.next()
	condition := p.expression()
	return Decl{Kind: AssertDecl, Init: condition, NameSpan: keyword, Span: p.from(keyword.Start)}
}

// struct_decl : 'struct' ident '{' field ( ',' field )* ','? '}'
func (p *Parser) structure() Decl {
	start := p.keyword()
	d := p.named(StructDecl, "a name for the structure")
	p.want(lbrace, "after the structure's name")
	empty := p.tok.kind == rbrace
	outer := p.openScope()
	d.Fields = p.fields(MemberDecl, "a member's name", rbrace)
	p.closeScope(outer)
	if empty {
		p.errorf(d.NameSpan, "structure '%s' must have at least one member", p.text(d.NameSpan))
	} else if d.Fields.Len() == 0 {
		p.faultf(d.NameSpan, "the conditions leave structure '%s' with no members", p.text(d.NameSpan))
	}
	d.Span = p.from(start)
	return d
}

// function_decl : 'fn' ident '(' ( field ( ',' field )* ','? )? ')' ( '->' attribute* type_specifier )? compound_statement
func (p *Parser) function(pre *prefix, holes int) Decl {
	start := p.keyword()
	d := p.named(FuncDecl, "a name for the function")
	p.want(lparen, "after the function's name")
	outer := p.openScope()
	d.Fields = p.fields(ParamDecl, "a parameter's name", rparen)
	if p.got(arrow) {
		result := p.attributes(nil, false)
		p.rejectControls(result.controls)
		d.ResultAttrs = result.attrs
		d.Type = p.typeSpecifier()
	} else if p.tok.kind == colon || p.tok.kind == name {
		p.expected("'->' or '{' after the parameters").Helpf("a return type follows '->', as in 'fn f() -> f32'")
	}
	d.Span = p.from(start)
	if p.holes != holes {
		d.Kind = BadDecl
	}
	p.resumeAtBody()
	d.Body, _ = p.body(plainBlock, "to start the function's body")
	// Nothing else depends on a body, so one with holes leaves its function fit to call.
	d.Damaged = p.holes != holes
	p.closeScope(outer)
	p.applyControls(pre.controls)
	return d
}

// fields parses members or parameters up to and including end.
//
// field : attribute* ident ':' type_specifier
func (p *Parser) fields(kind DeclKind, what string, end Token) Range[DeclID] {
	first := DeclID(len(p.tree.Decls))
	var siblings chain
	for more := true; more && p.tok.kind != end; {
		pre := p.attributes(&siblings, false)
		p.rejectControls(pre.controls)
		id := p.newDecl()
		d := &p.tree.Decls[id] // it stays in place, since no type declares anything
		d.Kind = kind
		declared := p.name(what)
		d.Name, d.NameSpan = declared.sym, declared.span
		if p.tok.kind == name || p.tok.kind == templateStart {
			p.typeBeforeName(d.NameSpan, "")
		}
		p.want(colon, "and a type after the name")
		d.Type = p.typeSpecifier()
		d.Attrs = pre.attrs
		d.Local = kind == ParamDecl
		d.Span = p.from(d.NameSpan.Start)
		p.declare(id)
		more = p.got(comma)
		p.finish(&pre)
	}
	if !p.got(end) {
		separator := p.tok.kind
		d := p.expected("',' or '" + end.String() + "' after the type")
		if separator == semicolon && kind == MemberDecl {
			d.Helpf("members are separated by ',', not ';'")
		}
	}
	return Range[DeclID]{first, DeclID(len(p.tree.Decls))}
}
