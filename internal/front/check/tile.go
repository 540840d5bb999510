package check

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// This file has the types and constructors of chromium_experimental_subgroup_matrix,
// and tilecall.go its functions.

// A tileName is the meaning of a name that the extension predeclares. One field is set.
type tileName struct {
	use       ir.TileUse
	component gpu.MatrixComponent // u8 or i8, which is no type anywhere else
	majorness ir.Majorness
	op        ir.Op
}

func declareTileNames(u *[syntax.NumFixed]predeclared) {
	for _, use := range []ir.TileUse{ir.TileLeft, ir.TileRight, ir.TileResult} {
		u[syntax.Fixed(use.String())].tile.use = use
	}
	for _, component := range []gpu.MatrixComponent{gpu.MatrixU8, gpu.MatrixI8} {
		u[syntax.Fixed(component.String())].tile.component = component
	}
	for _, majorness := range []ir.Majorness{ir.RowMajor, ir.ColumnMajor} {
		u[syntax.Fixed(majorness.String())].tile.majorness = majorness
	}
	for op := range ir.NumOps {
		if op.IsTile() && op != ir.OpTileFill {
			u[syntax.Fixed(op.String())].tile.op = op
		}
	}
}

// needTiles reports a use of one of the extension's names without its directive.
func (c *Checker) needTiles(id syntax.ExprID) {
	c.need(ir.EnableSubgroupMatrix, c.span(id), c.tree.Name(c.tree.Exprs[id].Sym))
}

// tileType checks subgroup_matrix_left<T, columns, rows> and its like.
func (c *Checker) tileType(id syntax.ExprID, name tileName) *ir.Type {
	if name.component != 0 {
		c.errorf(id, "'%s' can only be the component of a subgroup matrix, with 'enable %s;'", name.component, ir.EnableSubgroupMatrix.Names()[0]).
			Helpf("use '%s'; pack4x%s and unpack4x%[2]s keep four bytes in a 'u32'", ir.Tile{Component: name.component}.Scalar(), packedNames[name.component])
		return nil
	}
	c.needTiles(id)
	args := c.templateArgs(id, 3, 3, "f32, 8, 8")
	if args == nil {
		return nil
	}
	tile := ir.Tile{
		Use:       name.use,
		Component: c.tileComponent(args[0]),
		Columns:   c.tileDimension(args[1], "a subgroup matrix's column count"),
		Rows:      c.tileDimension(args[2], "a subgroup matrix's row count"),
	}
	if tile.Component == 0 || tile.Columns == 0 || tile.Rows == 0 {
		return nil
	}
	return c.types.Tile(tile)
}

var packedNames = [...]string{gpu.MatrixU8: "U8", gpu.MatrixI8: "I8"}

// tileComponent returns the type of component that an expression names, or 0.
func (c *Checker) tileComponent(id syntax.ExprID) gpu.MatrixComponent {
	if node := &c.tree.Exprs[id]; node.Kind == syntax.IdentExpr {
		if p := predeclaredAs(node); p != nil && p.tile.component != 0 {
			if !c.untemplated(id) {
				return 0
			}
			return p.tile.component
		}
	}
	t := c.typeSpec(id)
	if t == nil {
		return 0
	}
	for _, component := range ir.TileComponents {
		if t.Kind == ir.KindScalar && t.String() == component.String() {
			return component
		}
	}
	c.errorf(id, "the component of a subgroup matrix must be 'f32', 'f16', 'u32', 'i32', 'u8' or 'i8', not '%s'", t)
	return 0
}

// tileDimension returns the value of a positive const-expression, or 0.
func (c *Checker) tileDimension(id syntax.ExprID, what string) uint32 {
	e := c.count(id, what)
	if e.Type == nil || !c.requireStage(id, Const, what) {
		return 0
	}
	return uint32(c.Value(e).Int())
}

// constructTile checks the constructor of a type that is or holds a subgroup matrix.
// A whole subgroup makes the value, so even a zero is no const-expression.
func (c *Checker) constructTile(k *call, t *ir.Type) {
	k.stage = Runtime
	c.onlyInCompute(c.span(k.id), ir.OpTileFill)
	switch {
	case len(k.args) == 0:
		c.Exprs[k.id] = Expr{Type: t, Op: ir.OpConstruct, Stage: Runtime}
	case t.Kind != ir.KindTile:
		c.aggregate(k, t)
	case len(k.args) > 1:
		c.errorf(k.id, "'%s' takes at most 1 argument, found %d", t, len(k.args))
	default:
		c.fromParts(k, t, ir.OpTileFill, func(int) *ir.Type { return t.Tile.Scalar().Type() })
	}
}

// onlyInCompute keeps the function being checked, if any, out of the other stages.
func (c *Checker) onlyInCompute(span ir.Span, op ir.Op) {
	if c.fn != nil {
		c.fn.restrict(gpu.StageCompute, restriction{span: span, op: op})
	}
}
