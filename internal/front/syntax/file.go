package syntax

import (
	"cmp"
	"slices"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

// A File is what one file of a tree declares about itself.
type File struct {
	Span    ir.Span
	Globals Range[uint32] // indexes Tree.Globals, as the parser leaves it
	Imports Range[uint32] // indexes Tree.Imports
	Enables ir.Extensions
	// ImportsEnd is the offset at which a directive could be added.
	ImportsEnd uint32
	// Foreign reports that the file relies on a preprocessor or, in WGSL, on imports.
	// What it would declare is then anyone's guess, so it is not worth checking.
	Foreign bool

	// WESL alone has the rest.
	Directives     []Directive
	Disabled       []Ident            // the names of its inactive declarations and imports
	Faults         []*diag.Diagnostic // of its imports and directives; see Tree.Faults
	Wildcardable   bool               // it has @!wildcardable
	UsesVisibility bool               // it has 'public' or 'private', even in inactive code

	linkRules map[ruleSite]diag.Severity
}

// A Directive is a diagnostic directive, or one name in an enable or requires directive.
type Directive struct {
	Keyword string
	Span    ir.Span // of what follows the keyword
}

// A Visibility is the keyword before a WESL declaration.
type Visibility uint8

// The visibilities, from the least visible.
const (
	Private Visibility = iota
	Unmarked
	Public
)

// An Import is one path of an import statement, whose collections are flattened.
type Import struct {
	Path      SegmentID // of a wildcard: the module
	Name      Ident     // the alias or the last segment; of a wildcard, the '*', with no symbol
	Public    bool
	Statement ir.Span
}

// Wildcard reports whether the import ends with '*'.
func (i *Import) Wildcard() bool { return i.Name.Sym == 0 }

// A SegmentID indexes Tree.Segments. It stands for the path that ends there.
type SegmentID uint32

// A Segment is a part of a path. Paths of one import statement share their prefixes.
type Segment struct {
	Ident
	Prefix SegmentID // 0 for the first segment
	length uint8     // of the path that ends here
}

// An exprPath is the path of a qualified identifier.
type exprPath struct {
	expr ExprID
	last SegmentID
}

// Path returns the path of a Qualified identifier.
func (t *Tree) Path(id ExprID) SegmentID {
	i, _ := slices.BinarySearchFunc(t.paths, id, func(p exprPath, id ExprID) int { return cmp.Compare(p.expr, id) })
	return t.paths[i].last
}

// Faults returns what is wrong with a WESL declaration that follows the grammar,
// such as an unknown attribute. Only the declarations that a module reaches are
// checked, so these are held for the linker. In WGSL they are reported at once.
func (t *Tree) Faults(g *Global) []*diag.Diagnostic { return t.faults[g.faults.First:g.faults.End] }

// A ruleSite is a rule of the linker, at the start of an import or a declaration.
type ruleSite struct {
	rule   Symbol
	offset uint32
}

// wholeFile is the offset of the ruleSite of a directive.
const wholeFile = ^uint32(0)

// Severity returns that of one of the linker's rules, for the import statement
// or the declaration whose text is under item.
func (f *File) Severity(rule Symbol, item ir.Span, byDefault diag.Severity) diag.Severity {
	for _, offset := range []uint32{item.Start, wholeFile} {
		if severity, ok := f.linkRules[ruleSite{rule, offset}]; ok {
			return severity
		}
	}
	return byDefault
}
