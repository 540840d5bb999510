package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/glint/glint/internal/front/builtin"
	"github.com/glint/glint/internal/front/link"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// Completion tells what is being written from the tokens before the cursor, since
// a line that is being written seldom parses. The analysis then supplies the names.

// A token is a lexeme of a document, with its text.
type token struct {
	syntax.Lexeme
	text string
}

// tokens are the last of a document before some place.
type tokens []token

// back returns the token n places from the end, or a blank one.
func (ts tokens) back(n int) token {
	if n >= len(ts) {
		return token{}
	}
	return ts[len(ts)-1-n]
}

// statementSoFar returns the tokens from the last semicolon up to the cursor.
func (c cursor) statementSoFar() (ts tokens) {
	for _, l := range c.doc.scan() {
		text := c.doc.slice(l.Span)
		switch {
		case l.Span.Start >= c.offset:
			return ts
		case text == ";":
			ts = ts[:0]
		case !isComment(l):
			ts = append(ts, token{l, text})
		}
	}
	return ts
}

func (s *server) complete(_ context.Context, p positionParams) (completionList, error) {
	c, err := s.cursorAt(p)
	if err != nil {
		return completionList{}, err
	}
	list := completionList{Items: []completionItem{}}
	if c.inComment() {
		return list, nil
	}
	// The editor filters by the word that the cursor is in, so that is no part of the context.
	ts := c.statementSoFar()
	typed := ""
	if last := ts.back(0); last.Span.End >= c.offset && (last.Kind == syntax.Name || last.Kind == syntax.Keyword) {
		typed = c.doc.content[last.Span.Start:c.offset]
		ts = ts[:len(ts)-1]
	}
	c.offer(&list, ts, typed)
	return list, nil
}

// add appends an item. Editors show them in this order.
func (l *completionList) add(label string, kind completionKind, detail string) {
	l.Items = append(l.Items, completionItem{label, kind, detail, fmt.Sprintf("%06d", len(l.Items))})
}

func (l *completionList) addAll(labels []string, kind completionKind) {
	for _, label := range labels {
		l.add(label, kind, "")
	}
}

// declaring holds the keywords after which a new name is written.
var declaring = []string{"alias", "as", "const", "fn", "let", "override", "struct", "var"}

var keywords = []string{
	"alias", "break", "case", "const", "const_assert", "continue", "continuing", "default", "diagnostic", "discard",
	"else", "enable", "false", "fn", "for", "if", "import", "let", "loop", "override", "requires", "return",
	"struct", "switch", "true", "var", "while",
}

// offer adds what may follow the tokens.
func (c cursor) offer(list *completionList, ts tokens, typed string) {
	last := ts.back(0)
	if last.Kind == syntax.Number && last.Span.End >= c.offset || slices.Contains(declaring, last.text) {
		return
	}
	importStart := slices.IndexFunc(ts, func(t token) bool { return t.text == "import" })
	switch attribute, argument := attributeAt(ts); {
	case last.text == ".":
		c.offerMembers(list, last.Span.Start, typed)
	case last.text == "@":
		list.addAll(attributeNames(), completeKeyword)
	case attribute == "if" || attribute == "elif":
		list.addAll(slices.DeleteFunc(c.Conditions(), func(name string) bool { return name == typed }), completeName)
	case attribute == "builtin" && argument == 0:
		list.addAll(namesOf(ir.Builtin(1), ir.NumBuiltins-1), completeName)
	case attribute == "interpolate" && argument == 0:
		list.addAll(namesOf(ir.Perspective, ir.Flat), completeName)
	case attribute == "interpolate":
		list.addAll(namesOf(ir.SamplingCenter, ir.SamplingEither), completeName)
	case importStart >= 0:
		c.offerNames(list, c.Contents(importPath(ts[importStart+1:])))
	case last.text == "::":
		c.offerNames(list, c.Contents(inlinePath(ts)))
	case slices.ContainsFunc(ts, func(t token) bool { return t.text == "enable" }):
		list.addAll(ir.AllExtensions.Names(), completeName)
	default:
		c.offerScope(list)
	}
}

func (c cursor) offerScope(list *completionList) {
	inScope := c.scope()
	c.offerNames(list, inScope)
	hidden := map[string]bool{}
	for _, name := range inScope {
		hidden[name.Name] = true
	}
	for name := range syntax.PredeclaredNames() {
		switch {
		case hidden[name]:
			continue
		case builtin.Lookup(name) != nil:
			list.add(name, completeFunction, "")
		default:
			list.add(name, completeType, "")
		}
	}
	for _, f := range debugFunctions {
		if c.debugs() && !hidden[f.name] {
			list.add(f.name, completeFunction, f.Label)
		}
	}
	list.addAll(keywords, completeKeyword)
	list.addAll([]string{"package", "super"}, completeModule)
}

var completionKinds = map[syntax.DeclKind]completionKind{
	0:                   completeModule,
	syntax.VarDecl:      completeVariable,
	syntax.LetDecl:      completeVariable,
	syntax.ParamDecl:    completeVariable,
	syntax.BadDecl:      completeVariable,
	syntax.ConstDecl:    completeConstant,
	syntax.OverrideDecl: completeConstant,
	syntax.AliasDecl:    completeType,
	syntax.StructDecl:   completeStruct,
	syntax.FuncDecl:     completeFunction,
}

func (c cursor) offerNames(list *completionList, names []link.Name) {
	for _, name := range names {
		if name.Name != "" {
			list.add(name.Name, completionKinds[name.Kind], c.detail(name.Decl))
		}
	}
}

// detail returns the type of a declaration, or a function's header, if that is known.
func (v *view) detail(id syntax.DeclID) string {
	d, t := &v.Tree.Decls[id], v.Info.Decls[id].Type
	switch {
	case d.Kind == syntax.FuncDecl:
		return strings.Join(strings.Fields(v.Source.Slice(d.Span)), " ")
	case t == nil, d.Kind == syntax.StructDecl:
		return ""
	default:
		return t.String()
	}
}

// offerMembers adds the members or components of the value before a dot.
func (c cursor) offerMembers(list *completionList, dot uint32, typed string) {
	i := slices.IndexFunc(c.Tree.Exprs, func(e syntax.Expr) bool {
		return e.Kind == syntax.MemberExpr && c.Tree.Exprs[e.X].Span.End <= dot && dot < e.Span.End
	})
	if i < 0 || c.TypeOf(c.Tree.Exprs[i].X) == nil {
		return
	}
	t := c.TypeOf(c.Tree.Exprs[i].X).StoreType()
	for _, m := range t.Members {
		list.add(m.Name, completeField, m.Type.String())
	}
	if t.Kind != ir.KindVector {
		return
	}
	list.IsIncomplete = true
	for _, swizzle := range swizzles(int(t.Count), typed) {
		result := t.Elem
		if len(swizzle) > 1 {
			result = ir.Vector(t.Scalar, uint32(len(swizzle)))
		}
		list.add(swizzle, completeField, result.String())
	}
}

// swizzles returns the usual ones for a vector of n components, and those that go
// one letter past what has been typed. All would be hundreds.
func swizzles(n int, typed string) (list []string) {
	const longest = 4
	add := func(swizzle string) {
		if swizzle != "" && len(swizzle) <= longest && !slices.Contains(list, swizzle) {
			list = append(list, swizzle)
		}
	}
	for _, letters := range []string{"xyzw"[:n], "rgba"[:n]} {
		for i := range n {
			add(letters[i : i+1])
		}
		for i := range n {
			add(letters[:i+1])
		}
		if strings.Trim(typed, letters) == "" {
			add(typed)
			for i := range n {
				add(typed + letters[i:i+1])
			}
		}
	}
	return list
}

func attributeNames() (names []string) {
	for sym := syntax.SymAlign; sym <= syntax.SymSubgroupSize; sym++ {
		names = append(names, sym.FixedName())
	}
	return append(names, "diagnostic", "if", "elif", "else")
}

// namesOf spells a run of constants.
func namesOf[T interface {
	~uint8
	String() string
}](first, last T) (names []string) {
	for value := first; value <= last; value++ {
		names = append(names, value.String())
	}
	return names
}

// attributeAt returns the attribute whose arguments the tokens end in, or "", and
// the index of that argument.
func attributeAt(ts tokens) (name string, argument int) {
	for {
		open, argument, ok := enclosingParenthesis(ts)
		if !ok {
			return "", 0
		}
		ts = ts[:open]
		if ts.back(1).text == "@" {
			return ts.back(0).text, argument
		}
	}
}

// importPath returns the module path that the start of an import leads to.
func importPath(ts tokens) (path []string) {
	var collections []int // for each that is open, the length of the path before it
	for _, t := range ts {
		switch top := len(collections) - 1; {
		case t.Kind == syntax.Name:
			path = append(path, t.text)
		case t.text == "{":
			collections = append(collections, len(path))
		case t.text == "," && top >= 0:
			path = path[:collections[top]]
		case t.text == "}" && top >= 0:
			collections = collections[:top]
		}
	}
	return path
}

// inlinePath returns the path that the tokens end in, with a '::' after each name.
func inlinePath(ts tokens) (path []string) {
	for n := 0; ts.back(n).text == "::" && ts.back(n+1).Kind == syntax.Name; n += 2 {
		path = append(path, ts.back(n+1).text)
	}
	slices.Reverse(path)
	return path
}
