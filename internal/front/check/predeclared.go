package check

import (
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/builtin"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A predeclared is the meaning of a name that no declaration hides. Types and
// generators that the fields do not describe are known by their symbols.
type predeclared struct {
	typ           *ir.Type
	function      *builtin.Func
	columns, rows uint32     // of a matrix generator; a vector generator has only rows
	texture       ir.Texture // all but what the template arguments give
	space         ir.Space
	access        ir.Access
	format        gpu.TextureFormat
	tile          tileName
}

// The sorts of name, as messages speak of them.
const (
	aType          = "a type"
	aValue         = "a value"
	aFunction      = "a function"
	anAddressSpace = "an address space"
	anAccessMode   = "an access mode"
	aTexelFormat   = "a texel format"
	aMajorness     = "a majorness"
)

func (p *predeclared) what() string {
	switch {
	case p.tile.majorness != 0:
		return aMajorness
	case p.function != nil || p.tile.op != ir.OpInvalid:
		return aFunction
	case p.space != 0:
		return anAddressSpace
	case p.access != 0:
		return anAccessMode
	case p.format != 0:
		return aTexelFormat
	default:
		return aType
	}
}

func (p *predeclared) isType() bool {
	return p.function == nil && p.space == 0 && p.access == 0 && p.format == 0 && p.tile.majorness == 0 && p.tile.op == ir.OpInvalid
}

var universe = func() *[syntax.NumFixed]predeclared {
	u := new([syntax.NumFixed]predeclared)
	named := func(format string, args ...any) *predeclared { return &u[syntax.Fixed(fmt.Sprintf(format, args...))] }

	for _, t := range []*ir.Type{ir.Bool, ir.I32, ir.U32, ir.F32, ir.F16, ir.I64, ir.U64, ir.F64, ir.Sampler, ir.SamplerComparison} {
		named("%s", t).typ = t
	}
	for rows := uint32(2); rows <= 4; rows++ {
		named("vec%d", rows).rows = rows
		for _, s := range []ir.Scalar{ir.ScalarI32, ir.ScalarU32, ir.ScalarF32, ir.ScalarF16} {
			named("vec%d%s", rows, aliasSuffixes[s]).typ = ir.Vector(s, rows)
		}
		for columns := uint32(2); columns <= 4; columns++ {
			*named("mat%dx%d", columns, rows) = predeclared{columns: columns, rows: rows}
			for _, s := range []ir.Scalar{ir.ScalarF32, ir.ScalarF16} {
				named("mat%dx%d%s", columns, rows, aliasSuffixes[s]).typ = ir.Matrix(s, columns, rows)
			}
		}
	}
	for sym, texture := range textures {
		u[sym].texture = texture
	}
	for space := range ir.NumSpaces {
		if space != 0 && space != ir.SpaceHandle { // which WGSL has no name for
			named("%s", space).space = space
		}
	}
	for _, access := range []ir.Access{ir.Read, ir.Write, ir.ReadWrite} {
		named("%s", access).access = access
	}
	for _, format := range gpu.TextureFormats() {
		if sym := syntax.Fixed(format.String()); sym != 0 {
			u[sym].format = format
		}
	}
	for sym := range syntax.NumFixed {
		if sym.Predeclared() {
			u[sym].function = builtin.Lookup(sym.FixedName())
		}
	}
	declareTileNames(u)
	return u
}()

var aliasSuffixes = [ir.NumScalars]string{ir.ScalarI32: "i", ir.ScalarU32: "u", ir.ScalarF32: "f", ir.ScalarF16: "h"}

var textures = [...]ir.Texture{
	syntax.SymTexture1D:                  {Class: ir.TextureSampled, Dim: gpu.View1D},
	syntax.SymTexture2D:                  {Class: ir.TextureSampled, Dim: gpu.View2D},
	syntax.SymTexture2DArray:             {Class: ir.TextureSampled, Dim: gpu.View2DArray},
	syntax.SymTexture3D:                  {Class: ir.TextureSampled, Dim: gpu.View3D},
	syntax.SymTextureCube:                {Class: ir.TextureSampled, Dim: gpu.ViewCube},
	syntax.SymTextureCubeArray:           {Class: ir.TextureSampled, Dim: gpu.ViewCubeArray},
	syntax.SymTextureMultisampled2D:      {Class: ir.TextureSampled, Dim: gpu.View2D, Multisampled: true},
	syntax.SymTextureExternal:            {Class: ir.TextureExternal, Dim: gpu.View2D},
	syntax.SymTextureDepth2D:             {Class: ir.TextureDepth, Dim: gpu.View2D},
	syntax.SymTextureDepth2DArray:        {Class: ir.TextureDepth, Dim: gpu.View2DArray},
	syntax.SymTextureDepthCube:           {Class: ir.TextureDepth, Dim: gpu.ViewCube},
	syntax.SymTextureDepthCubeArray:      {Class: ir.TextureDepth, Dim: gpu.ViewCubeArray},
	syntax.SymTextureDepthMultisampled2D: {Class: ir.TextureDepth, Dim: gpu.View2D, Multisampled: true},
	syntax.SymTextureStorage1D:           {Class: ir.TextureStorage, Dim: gpu.View1D},
	syntax.SymTextureStorage2D:           {Class: ir.TextureStorage, Dim: gpu.View2D},
	syntax.SymTextureStorage2DArray:      {Class: ir.TextureStorage, Dim: gpu.View2DArray},
	syntax.SymTextureStorage3D:           {Class: ir.TextureStorage, Dim: gpu.View3D},
}

// predeclaredAs returns the meaning of an identifier that names no declaration,
// and else nil.
func predeclaredAs(node *syntax.Expr) *predeclared {
	if node.Decl() != 0 || !node.Sym.Predeclared() {
		return nil
	}
	return &universe[node.Sym]
}

var declKinds = [...]string{
	syntax.VarDecl: "a variable", syntax.LetDecl: "a 'let' value", syntax.ConstDecl: "a constant",
	syntax.OverrideDecl: "an override", syntax.AliasDecl: aType, syntax.StructDecl: aType,
	syntax.FuncDecl: aFunction, syntax.ParamDecl: "a parameter",
}

// misused reports that an expression is not the sort of thing that its place
// wants, such as "a type". An unknown name has had its error, and so has a
// declaration with a syntax error.
func (c *Checker) misused(id syntax.ExprID, want string) {
	node := &c.tree.Exprs[id]
	if node.Kind != syntax.IdentExpr {
		c.errorf(id, "expected %s, found a value", want)
		return
	}
	name := c.tree.Name(node.Sym)
	if p := predeclaredAs(node); p != nil {
		c.errorf(id, "'%s' is %s, not %s", name, p.what(), want)
	} else if c.namesDebug(node) {
		c.errorf(id, "'%s' is %s, not %s", name, aFunction, want)
	} else if node.Decl() != 0 && c.tree.Decls[node.Decl()].Kind != syntax.BadDecl {
		d := c.errorf(id, "'%s' is %s, not %s", name, declKinds[c.tree.Decls[node.Decl()].Kind], want)
		if node.Sym.Predeclared() {
			d.Helpf("the declaration hides the predeclared '%s': give it another name", name)
		}
		c.noteDecl(d, node.Decl())
	}
}

// enumerant returns the meaning of a template argument that must be the given
// sort of enumerant, or nil.
func (c *Checker) enumerant(id syntax.ExprID, want string) *predeclared {
	if node := &c.tree.Exprs[id]; node.Kind == syntax.IdentExpr {
		if p := predeclaredAs(node); p != nil && p.what() == want {
			if !c.untemplated(id) {
				return nil
			}
			return p
		}
	}
	c.misused(id, want)
	return nil
}

// untemplated reports whether an identifier has no template arguments, as it must.
func (c *Checker) untemplated(id syntax.ExprID) bool {
	node := &c.tree.Exprs[id]
	if node.Args() != 0 {
		c.errorf(id, "'%s' takes no template arguments", c.tree.Name(node.Sym))
	}
	return node.Args() == 0
}
