// Package syntax turns WGSL or WESL text into a Tree.
//
// The nodes of a Tree hold no pointers. They lie in one slice for each sort
// (expressions, statements, declarations) and name each other by index, so
// later stages keep what they learn in slices of the same lengths. Index 0 of
// each is a blank node, and an id of 0 means "none".
//
// Beyond the grammar, the parser settles what needs neither names nor types:
// literals have their values, directives and diagnostic filters are checked, and
// each attribute is known, has the right number of arguments and is not
// repeated. It binds no name: that is for package bind, or in WESL package link.
//
// WESL's conditions are applied while parsing. Code that they turn off must
// follow the grammar, but leaves no node.
//
// Text with errors still gives a tree, in which a missing part has the id 0.
// Such holes lie only in a BadDecl or in the body of a Damaged function.
package syntax

import (
	"math"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

// Limits on a module. Within them, later stages may recurse over a Tree, but
// for two shapes that have no limit: chains of binary operators (see
// Tree.ChainStart) and of else-if clauses.
const (
	MaxSourceSize = 16 << 20
	MaxStmtDepth  = 127
	MaxExprDepth  = 512
	MaxPathLength = 64 // segments in a WESL path
)

// A Tree is a parsed module.
type Tree struct {
	Source  *ir.Source
	Enables ir.Extensions // by the directives of all the files that make the module
	Files   []File        // parallel to Source.Files

	Exprs []Expr
	Stmts []Stmt
	Decls []Decl

	Globals []Global // module-scope declarations and assertions, in source order
	Idents  []ExprID // every IdentExpr, by ascending id
	Free    []ExprID // those that no local declaration binds, as package bind finds them
	Filters []Filter // of directives and attributes alike

	// WESL alone has these. Each is in source order.
	Imports    []Import
	Segments   []Segment // of the paths in imports and expressions
	Conditions []Ident   // each mention of a condition, even in inactive code
	Inactive   []ir.Span // the code that conditions turn off, with its attributes
	Omitted    []ir.Span // that, and the other text in declarations that is not WGSL, but for paths

	// These are filled only if Options.KeepLexemes is set.
	Lexemes []Lexeme
	Parens  []Paren

	attrs   []Attr
	lists   []ExprID // each List is a length, then that many ids
	paths   []exprPath
	faults  []*diag.Diagnostic // see Faults
	symbols symbolTable
	missing map[ir.Extensions]*diag.Diagnostic // see Need
	lost    lostText
}

// An Ident is a name at one place in the source.
type Ident struct {
	Sym  Symbol
	Span ir.Span
}

// Indexes of nodes.
type (
	// An ExprID indexes Tree.Exprs.
	ExprID uint32
	// A StmtID indexes Tree.Stmts.
	StmtID uint32
	// A DeclID indexes Tree.Decls.
	DeclID uint32
)

// A List is a list of expressions; see Tree.List. The empty list is 0.
type List uint32

// A Range is the half-open run of consecutive indexes from First to End.
type Range[ID ~uint32] struct{ First, End ID }

// Len returns the number of indexes in r.
func (r Range[ID]) Len() int { return int(r.End - r.First) }

// An ExprKind is the form of an expression.
type ExprKind uint8

// The kinds of expression. Types are expressions too, and parentheses leave no
// node: see Tree.Parens.
const (
	_           ExprKind = iota
	IdentExpr            // Sym<Args()>, bound to Decl(); if it is Qualified, Sym ends a path
	LiteralExpr          // Op is True, False or a kind of number; see Bits, Int and Float
	CallExpr             // X(Args()); X is an IdentExpr
	UnaryExpr            // Op X; Op is Minus, Bang, Tilde, Star or And
	BinaryExpr           // X Op Y
	IndexExpr            // X[Y]
	MemberExpr           // X.Sym; see Tree.MemberSpan
	NameExpr             // Sym, an argument of @builtin or @interpolate; any name, never bound
	DefaultExpr          // default, as a case selector
)

// An Expr is an expression. Its operands have lower ids than it has.
type Expr struct {
	Kind   ExprKind
	Op     Token
	height uint16 // of the subtree, a chain counting once
	Sym    Symbol
	X, Y   ExprID // operands; other kinds keep their data here, behind the methods
	Span   ir.Span
}

// Decl returns the declaration that an IdentExpr names. Once names are bound, 0
// means a predeclared name if Sym.Predeclared(), and otherwise an unknown one,
// which has been reported.
func (e *Expr) Decl() DeclID { return DeclID(e.X) }

// Bind makes an IdentExpr name d.
func (e *Expr) Bind(d DeclID) { e.X = ExprID(d) }

// Qualified reports whether an IdentExpr is a path, such as a::b. See Tree.Path.
func (e *Expr) Qualified() bool { return e.Op == colonColon }

// Args returns the arguments of a CallExpr, or the template arguments of an
// IdentExpr.
func (e *Expr) Args() List { return List(e.Y) }

// Bits returns the value of any literal, as an ir.Const holds it.
func (e *Expr) Bits() uint64 { return uint64(e.Int()) }

// Int returns the value of an integer literal, which fits its type.
func (e *Expr) Int() int64 { return int64(e.X) | int64(e.Y)<<32 }

// Float returns the value of a floating-point literal, which is finite and
// already rounded to its type.
func (e *Expr) Float() float64 { return math.Float64frombits(e.Bits()) }

// A StmtKind is the form of a statement.
type StmtKind uint8

// The kinds of statement. A Body is a BlockStmt, unless said otherwise. Empty
// statements leave no node.
const (
	_            StmtKind = iota
	BlockStmt             // { Body … }; Body is the first statement, or 0
	DeclStmt              // Decl: a var, let, const or const_assert
	AssignStmt            // X = Y, or with X == 0, _ = Y
	CompoundStmt          // X Op= Y; Op is the binary operator
	IncDecStmt            // X++ with Op Plus, X-- with Op Minus
	CallStmt              // X, a CallExpr
	IfStmt                // if X Body else Else; Else is an IfStmt, a BlockStmt or 0
	SwitchStmt            // switch X { Body … }; Body is the first CaseStmt
	CaseStmt              // case Selectors() Body
	LoopStmt              // loop { Body continuing Continuing }; Continuing is a BlockStmt or 0
	ForStmt               // for (Init; X; Continuing) Body; any of the three may be 0
	WhileStmt             // while X Body
	BreakStmt             // break
	BreakIfStmt           // break if X; only ever last in a continuing block
	ContinueStmt          // continue
	ReturnStmt            // return X; X may be 0
	DiscardStmt           // discard
	BadStmt               // X, which may be 0, and then a syntax error
)

// A Stmt is a statement.
type Stmt struct {
	Kind       StmtKind
	Op         Token
	X, Y       ExprID
	Decl       DeclID
	Init       StmtID
	Body       StmtID
	Else       StmtID
	Continuing StmtID
	Next       StmtID  // the following statement of the block, or case of the switch
	Span       ir.Span // without attributes or semicolon; of an IfStmt, without its Else
}

// Selectors returns the selectors of a CaseStmt. A default clause has one
// DefaultExpr.
func (s *Stmt) Selectors() List { return List(s.Y) }

// A DeclKind is the form of a declaration.
type DeclKind uint8

// The kinds of declaration.
const (
	_            DeclKind = iota
	VarDecl               // var<Template> Name: Type = Init
	LetDecl               // let Name: Type = Init; always local
	ConstDecl             // const Name: Type = Init
	OverrideDecl          // override Name: Type = Init; never local
	AliasDecl             // alias Name = Type
	StructDecl            // struct Name { Fields }; at least one
	MemberDecl            // Name: Type; the names of a structure's members differ
	FuncDecl              // fn Name(Fields) -> ResultAttrs Type Body
	ParamDecl             // Name: Type
	BadDecl               // at module scope, one with a syntax error; it has what was read of Name and Init
	AssertDecl            // const_assert Init
)

// A Decl is a declaration at any scope. Ids rise in source order, so a
// function's parameters and locals follow it without a gap.
type Decl struct {
	Kind        DeclKind
	Local       bool // a parameter, or declared in a function's body
	Damaged     bool // of a function: its body has a syntax error
	Name        Symbol
	Type, Init  ExprID // either is 0 where the grammar lets it be left out
	Template    List
	Body        StmtID
	Fields      Range[DeclID]
	Attrs       Range[AttrID] // only on a module-scope var, override or function, a member or a parameter
	ResultAttrs Range[AttrID]
	NameSpan    ir.Span
	Span        ir.Span // without attributes or semicolon; of a function, its header
	ScopeFirst  DeclID  // of a local or a member: the first declaration of its scope
	ScopeEnd    uint32  // the offset at which a local goes out of scope
}

// A Global is a module-scope declaration, and the nodes that lie within it.
type Global struct {
	Decl       DeclID
	Locals     Range[DeclID] // members, or parameters and locals
	Idents     Range[uint32] // indexes Tree.Idents
	Free       Range[uint32] // indexes Tree.Free
	Extent     ir.Span       // all of its text, from its attributes to its semicolon
	Visibility Visibility
	faults     Range[uint32] // indexes Tree.faults
}

// An AttrID is the index of an attribute; see Tree.Attrs.
type AttrID uint32

// An Attr is an attribute other than @diagnostic, which becomes a Filter.
type Attr struct {
	Name Symbol
	Args List
	Span ir.Span
}

// A Filter sets the severity of a triggering rule within a span. The innermost
// filter decides. That of a directive spans the whole source, or in a file that
// WESL imports, that file.
type Filter struct {
	Rule      Symbol // SymDerivativeUniformity or SymSubgroupUniformity
	Severity  diag.Severity
	Span      ir.Span
	Directive bool // it is not from an attribute
}

// List returns the expressions of l.
func (t *Tree) List(l List) []ExprID { return t.lists[l+1 : l+1+List(t.lists[l])] }

// Attrs returns the attributes of r.
func (t *Tree) Attrs(r Range[AttrID]) []Attr { return t.attrs[r.First:r.End] }

// Name returns the spelling of s.
func (t *Tree) Name(s Symbol) string { return t.symbols.names[s] }

// CalleeName returns the name of the function or type that a CallExpr calls.
func (t *Tree) CalleeName(call ExprID) string { return t.Name(t.Exprs[t.Exprs[call].X].Sym) }

// NumSymbols returns one more than the greatest symbol.
func (t *Tree) NumSymbols() int { return len(t.symbols.names) }

// NameSpan returns the span of the name in an IdentExpr, without its template
// list or the path before it.
func (t *Tree) NameSpan(id ExprID) ir.Span {
	e := &t.Exprs[id]
	if e.Qualified() {
		return t.Segments[t.Path(id)].Span
	}
	return ir.Span{Start: e.Span.Start, End: e.Span.Start + uint32(len(t.Name(e.Sym)))}
}

// MemberSpan returns the span of the name in a MemberExpr.
func (t *Tree) MemberSpan(e *Expr) ir.Span {
	return ir.Span{Start: e.Span.End - uint32(len(t.Name(e.Sym))), End: e.Span.End}
}

// ChainStart returns the innermost link of the operator chain that ends with
// the BinaryExpr last. The links of a chain such as a*b + c - d have
// consecutive ids, and each is the X of the next, so a loop walks any length:
//
//	first := t.ChainStart(last)
//	x := visit(t.Exprs[first].X)
//	for id := first; id <= last; id++ {
//		x = apply(id, x, visit(t.Exprs[id].Y))
//	}
func (t *Tree) ChainStart(last ExprID) ExprID {
	id := last
	for t.Exprs[id].X == id-1 && t.Exprs[id-1].Kind == BinaryExpr {
		id--
	}
	return id
}
