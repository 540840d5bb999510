package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/glint/glint/internal/front/builtin"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/order"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval"
)

// A Checker checks one module after another, reusing its memory. The zero value
// is ready to use.
type Checker struct {
	// Thorough makes the checker learn what only tools need: the values of operands,
	// Info.Named, and the types in declarations that have syntax errors. It changes
	// no diagnostic.
	Thorough bool

	Info
	run

	summaries []summary       // parallel to Module.Functions
	accesses  []access        // see summary.accesses
	exposures []exposure      // pointer arguments that may alias a module-scope variable
	claims    []claim         // of the valid resources and immediate variables
	ifs       []syntax.StmtID // the else-if chains being checked
	selected  []syntax.ExprID // the selectors of the switch being checked

	// Scratch space, never held across the checking of an expression.
	values   []ir.Const
	argTypes []*ir.Type
	operands [len(builtin.Match{}.Params)]eval.Operand
	numbers  []numbered
}

// run is the part of a Checker that starts afresh with each module.
type run struct {
	tree  *syntax.Tree
	order *order.Order
	errs  *diag.List
	types *ir.Types

	fn   *summary // the function whose body is being checked, if any
	flow flow
	// unevaluated is set in the right operand of a constant short circuit. There,
	// constants are not computed: each stands as the zero of its type.
	unevaluated bool
	tentative   bool // see tentatively

	functions []ir.Function // what is left of the slabs that the module's parts come from
	params    []ir.Param
	members   []ir.Member

	converted      map[conversion]ir.Const
	convertBudget  int64
	extents        map[*ir.Type]extent
	faultyStructs  map[*ir.Type]bool // usable as types, but with attributes that are at fault
	memberIndexes  map[memberKey]uint32
	overrideCounts map[syntax.DeclID]uint32 // index in Counts of a count that is just an override's name
}

// Check checks a module whose names o has resolved, and adds its faults to errs.
func (c *Checker) Check(tree *syntax.Tree, o *order.Order, errs *diag.List) *Info {
	c.reset(tree, o, errs)
	for _, id := range o.Sorted {
		if errs.Full() {
			return &c.Info
		}
		c.declaration(id)
	}
	c.allocateOverrideIDs()
	c.checkExposures()
	c.checkClaims()
	return &c.Info
}

func (c *Checker) reset(tree *syntax.Tree, o *order.Order, errs *diag.List) {
	module := &ir.Module{Source: tree.Source, Enables: tree.Enables}
	c.Info = Info{
		Module:    module,
		Exprs:     zeroed(c.Exprs, len(tree.Exprs)),
		Decls:     zeroed(c.Decls, len(tree.Decls)),
		Behaviors: zeroed(c.Behaviors, len(tree.Stmts)),
		Counts:    c.Counts[:0],
		Entries:   c.Entries[:0],
		Named:     c.Named[:0],
		consts:    c.consts[:0],
	}
	if c.Thorough {
		c.Named = zeroed(c.Named, len(tree.Exprs))
	}
	c.run = run{tree: tree, order: o, errs: errs, types: &module.Types, convertBudget: maxConstantScalars + int64(len(tree.Source.Text))}
	c.summaries = c.summaries[:0]
	c.accesses = c.accesses[:0]
	c.exposures = c.exposures[:0]
	c.claims = c.claims[:0]
	c.allocate()
}

// allocate makes each list of the module at its final size.
func (c *Checker) allocate() {
	var decls, fields [syntax.AssertDecl + 1]int
	for _, g := range c.tree.Globals {
		d := &c.tree.Decls[g.Decl]
		decls[d.Kind]++
		fields[d.Kind] += d.Fields.Len()
	}
	m := c.Module
	m.Structs = slices.Grow(m.Structs, decls[syntax.StructDecl])
	m.Aliases = slices.Grow(m.Aliases, decls[syntax.AliasDecl])
	m.Constants = slices.Grow(m.Constants, decls[syntax.ConstDecl])
	m.Globals = slices.Grow(m.Globals, decls[syntax.VarDecl])
	m.Overrides = slices.Grow(m.Overrides, decls[syntax.OverrideDecl])
	m.Functions = slices.Grow(m.Functions, decls[syntax.FuncDecl])
	c.functions = make([]ir.Function, decls[syntax.FuncDecl])
	c.params = make([]ir.Param, fields[syntax.FuncDecl])
	c.members = make([]ir.Member, fields[syntax.StructDecl])
}

// tentatively checks code that has syntax errors, and drops what it finds wrong.
// The module's other checks must not see what the code does, or they would report
// more than they do when it is skipped.
func (c *Checker) tentatively(check func()) {
	errs := c.errs
	exposures := len(c.exposures)
	c.errs = new(diag.List)
	c.tentative = true
	check()
	c.errs = errs
	c.tentative = false
	c.exposures = c.exposures[:exposures]
}

// need reports the text under span if it needs an extension that is not enabled.
func (c *Checker) need(ext ir.Extensions, span ir.Span, what string) {
	if !c.tentative {
		c.tree.Need(c.errs, ext, span, what)
	}
}

// zeroed returns n zero elements, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}

// take removes n elements from the front of a slab.
func take[T any](slab *[]T, n int) []T {
	part := (*slab)[:n:n]
	*slab = (*slab)[n:]
	return part
}

// put stores in a map that is made on first use.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = make(map[K]V)
	}
	(*m)[key] = value
}

// A numbered is a use of a number that must not repeat, such as a location.
type numbered struct {
	number int64
	span   ir.Span
}

// repeats calls report for each of c.numbers that an earlier one equals, and
// empties the list.
func (c *Checker) repeats(report func(first, again numbered)) {
	list := c.numbers
	c.numbers = list[:0]
	slices.SortFunc(list, func(a, b numbered) int {
		return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.span.Start, b.span.Start))
	})
	for first, i := 0, 1; i < len(list); i++ {
		if list[i].number == list[first].number {
			report(list[first], list[i])
		} else {
			first = i
		}
	}
}

func (c *Checker) span(id syntax.ExprID) ir.Span { return c.tree.Exprs[id].Span }

func (c *Checker) declName(id syntax.DeclID) string { return c.tree.Name(c.tree.Decls[id].Name) }

// errorf reports a fault in an expression, and makes the expression invalid.
func (c *Checker) errorf(id syntax.ExprID, format string, args ...any) *diag.Diagnostic {
	c.Exprs[id] = Expr{}
	return c.errs.Errorf(c.span(id), format, args...)
}

// noteDecl adds to d the place where a name is declared.
func (c *Checker) noteDecl(d *diag.Diagnostic, id syntax.DeclID) *diag.Diagnostic {
	return d.Notef(c.tree.Decls[id].NameSpan, "'%s' is declared here", c.declName(id))
}

// quote returns the text of an expression for use in a help, or an ellipsis if
// it is long.
func (c *Checker) quote(id syntax.ExprID) string {
	text := c.tree.Source.Slice(c.span(id))
	if diag.Shorten(text) != text {
		return "..."
	}
	return text
}

// counted returns a number with its noun, such as "2 arguments".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
