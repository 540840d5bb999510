package syntax

// newDecl reserves the id of a declaration, so that it precedes those within.
func (p *Parser) newDecl() DeclID {
	p.tree.Decls = append(p.tree.Decls, Decl{})
	return DeclID(len(p.tree.Decls) - 1)
}

// globalList : ( global_decl | const_assert ';' | ';' )*
func (p *Parser) globalList() {
	for p.resumeAtGlobal(); p.tok.kind != eof; p.resumeAtGlobal() {
		if !p.got(semicolon) {
			p.global()
		}
	}
}

func (p *Parser) global() {
	t := &p.tree
	g := Global{Decl: p.newDecl()}
	g.Free.First = uint32(len(t.Free))
	attrs, controls := p.attributes()
	var d Decl
	switch p.tok.kind {
	case kwFn:
		d = p.function()
		p.applyControls(controls)
	case kwStruct:
		p.rejectAttributes(attrs, "a structure")
		d = p.structure()
	case kwVar, kwOverride:
		d = p.valueDecl()
	case kwConst:
		p.rejectAttributes(attrs, "a 'const' declaration")
		d = p.valueDecl()
	case kwAlias:
		p.rejectAttributes(attrs, "an alias")
		d = p.alias()
	case kwConstAssert:
		p.rejectAttributes(attrs, "an assertion")
		d = p.assertion()
	default:
		p.notADeclaration()
	}
	p.rejectControls(controls)
	if d.Kind != FuncDecl && d.Kind != StructDecl {
		p.semicolon("after the declaration")
	}
	d.Attrs = attrs
	t.Decls[g.Decl] = d
	g.Locals = Range[DeclID]{g.Decl + 1, DeclID(len(t.Decls))}
	g.Free.End = uint32(len(t.Free))
	t.Globals = append(t.Globals, g)
}

// named starts a declaration with its name.
func (p *Parser) named(kind DeclKind, what string) Decl {
	tok := p.name(what)
	return Decl{Kind: kind, Name: tok.sym, NameSpan: tok.span}
}

// value_decl : ( 'var' template_list? | 'let' | 'const' | 'override' ) ident ( ':' type_specifier )? ( '=' expression )?
func (p *Parser) valueDecl() Decl {
	keyword := p.tok.kind
	start := p.keyword()
	kind, template := VarDecl, List(0)
	switch {
	case keyword == kwLet:
		kind = LetDecl
	case keyword == kwConst:
		kind = ConstDecl
	case keyword == kwOverride:
		kind = OverrideDecl
	case p.tok.kind == templateStart:
		template, _ = p.templateList()
	}
	d := p.named(kind, "a name for the declaration")
	d.Template = template
	if p.got(colon) {
		d.Type = p.typeSpecifier()
	} else if p.tok.kind == name || p.tok.kind == templateStart {
		p.typeBeforeName(d.NameSpan, keyword.String()+" ")
	}
	if p.got(assign) {
		d.Init = p.expression()
	} else if kind == LetDecl || kind == ConstDecl {
		p.missingInitializer(&d, keyword)
	}
	d.Span = p.from(start)
	return d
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
	if p.tok.kind == rbrace {
		p.errorf(d.NameSpan, "structure '%s' must have at least one member", p.text(d.NameSpan))
	}
	outer := p.openScope()
	d.Fields = p.fields(MemberDecl, "a member's name", rbrace)
	p.declareAll(d.Fields)
	p.closeScope(outer)
	d.Span = p.from(start)
	return d
}

// function_decl : 'fn' ident '(' ( field ( ',' field )* ','? )? ')' ( '->' attribute* type_specifier )? compound_statement
func (p *Parser) function() Decl {
	start := p.keyword()
	d := p.named(FuncDecl, "a name for the function")
	p.want(lparen, "after the function's name")
	outer := p.openScope()
	d.Fields = p.fields(ParamDecl, "a parameter's name", rparen)
	if p.got(arrow) {
		d.ResultAttrs = p.fieldAttributes()
		d.Type = p.typeSpecifier()
	} else if p.tok.kind == colon || p.tok.kind == name {
		p.expected("'->' or '{' after the parameters").Helpf("a return type follows '->', as in 'fn f() -> f32'")
	}
	d.Span = p.from(start)
	p.resumeAtBody()
	p.declareAll(d.Fields)
	intact, free := !p.broken, len(p.tree.Free)
	d.Body, _ = p.body(plainBlock, "to start the function's body")
	if intact && p.broken && !p.halted {
		// The holes are all in this body, and nothing else depends on a body: without
		// it, the rest of the module can still be checked.
		d.Body, p.tree.Free, p.broken = 0, p.tree.Free[:free], false
	}
	p.closeScope(outer)
	return d
}

// fields parses members or parameters up to and including end.
//
// field : attribute* ident ':' type_specifier
func (p *Parser) fields(kind DeclKind, what string, end Token) Range[DeclID] {
	first := DeclID(len(p.tree.Decls))
	for p.tok.kind != end {
		attrs := p.fieldAttributes()
		d := p.named(kind, what)
		if p.tok.kind == name || p.tok.kind == templateStart {
			p.typeBeforeName(d.NameSpan, "")
		}
		p.want(colon, "and a type after the name")
		d.Type = p.typeSpecifier()
		d.Attrs, d.Local, d.Span = attrs, kind == ParamDecl, p.from(d.NameSpan.Start)
		p.tree.Decls = append(p.tree.Decls, d)
		if !p.got(comma) {
			break
		}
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
