package check

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// tileCall checks a call of a subgroup matrix function. Their types follow from
// template arguments and dimensions, which the table of overloads cannot say.
func (c *Checker) tileCall(k *call, op ir.Op, callee syntax.ExprID) {
	if c.fn == nil {
		c.errorf(k.id, "'%s' cannot be called outside a function's body", op)
		return
	}
	c.onlyInCompute(c.span(k.id), op)
	switch op {
	case ir.OpTileLoad, ir.OpTileStore:
		c.tileAccess(k, op, callee)
	case ir.OpTileMultiply, ir.OpTileMultiplyAccumulate:
		c.tileProduct(k, op, callee)
	default:
		c.tileAndScalar(k, op, callee)
	}
}

// takes reports whether a call has n arguments. The example shows the right form.
func (c *Checker) takes(k *call, n int, example string) bool {
	if len(k.args) != n {
		name := c.tree.CalleeName(k.id)
		c.errorf(k.id, "'%s' takes %s, found %d", name, counted(n, "argument"), len(k.args)).Helpf("write it like %s%s", name, example)
	}
	return len(k.args) == n
}

// tileArgument returns the type of an argument, or nil unless it is a subgroup
// matrix with some use. Any will do if that is 0.
func (c *Checker) tileArgument(arg syntax.ExprID, use ir.TileUse) *ir.Type {
	switch t := c.Exprs[arg].Type; {
	case use != 0 && t.Tile.Use != use:
		c.errorf(arg, "expected a '%s', found '%s'", use, t)
	case t.Kind != ir.KindTile:
		c.errorf(arg, "expected a subgroup matrix, found '%s'", t)
	default:
		return t
	}
	return nil
}

// tileAndScalar checks subgroupMatrixScalarAdd(matrix, value) and its like.
func (c *Checker) tileAndScalar(k *call, op ir.Op, callee syntax.ExprID) {
	if !c.untemplated(callee) || !c.takes(k, 2, "(matrix, value)") {
		return
	}
	t := c.tileArgument(k.args[0], 0)
	if t != nil {
		k.stage = Runtime
		c.fromParts(k, t, op, func(i int) *ir.Type { return [...]*ir.Type{t, t.Tile.Scalar().Type()}[i] })
	}
}

// tileProduct checks subgroupMatrixMultiply<T>(left, right), where T is the result's
// component, and subgroupMatrixMultiplyAccumulate(left, right, sum).
func (c *Checker) tileProduct(k *call, op ir.Op, callee syntax.ExprID) {
	component := c.resultComponent(k, op, callee)
	if component == 0 {
		return
	}
	left, right := c.tileArgument(k.args[0], ir.TileLeft), c.tileArgument(k.args[1], ir.TileRight)
	if left == nil || right == nil {
		return
	}
	result := c.types.Tile(ir.Tile{Use: ir.TileResult, Component: component, Columns: right.Tile.Columns, Rows: left.Tile.Rows})
	switch {
	case left.Tile.Component != right.Tile.Component:
		c.errorf(k.id, "cannot multiply '%s' by '%s': their components differ", left, right)
	case left.Tile.Columns != right.Tile.Rows:
		c.errorf(k.id, "cannot multiply '%s' by '%s': the left has %d columns, and the right %d rows", left, right, left.Tile.Columns, right.Tile.Rows).
			Helpf("a subgroup matrix type gives its columns first, and then its rows")
	case !ir.Accumulates(left.Tile.Component, component):
		c.errorf(k.id, "products of '%s' cannot be summed as '%s'", left.Tile.Component, component)
	case op == ir.OpTileMultiplyAccumulate && c.Exprs[k.args[2]].Type != result:
		c.mismatch(k.args[2], result, "argument 3 of '%s'", op.String())
	default:
		c.Exprs[k.id] = Expr{Type: result, Op: op, Stage: Runtime}
	}
}

// resultComponent returns the component of a product, or 0 if the call has the wrong form.
func (c *Checker) resultComponent(k *call, op ir.Op, callee syntax.ExprID) gpu.MatrixComponent {
	if op == ir.OpTileMultiply {
		template := c.templateArgs(callee, 1, 1, "f32")
		if template == nil || !c.takes(k, 2, "<f32>(left, right)") {
			return 0
		}
		return c.tileComponent(template[0])
	}
	if !c.untemplated(callee) || !c.takes(k, 3, "(left, right, sum)") {
		return 0
	}
	sum := c.tileArgument(k.args[2], ir.TileResult)
	if sum == nil {
		return 0
	}
	return sum.Tile.Component
}

// tileAccess checks these, and their older forms, which take a bool before the
// stride in place of the majorness:
//
//	subgroupMatrixLoad<T, majorness>(p, offset, stride)
//	subgroupMatrixStore<majorness>(p, offset, value, stride)
func (c *Checker) tileAccess(k *call, op ir.Op, callee syntax.ExprID) {
	numTemplate, numArgs, example := 2, 3, "Matrix, row_major"
	form, how := "<Matrix, row_major>(&array, offset, stride)", ir.Read
	if op == ir.OpTileStore {
		numTemplate, numArgs, example = 1, 4, "row_major"
		form, how = "<row_major>(&array, offset, matrix, stride)", ir.Write
	}
	template := c.tree.List(c.tree.Exprs[callee].Args())
	older := len(template) == numTemplate-1 && len(k.args) == numArgs+1
	var majorness ir.Majorness
	if older {
		c.errs.Addf(diag.Warning, c.span(k.id), "this form of '%s' is deprecated", op).Helpf("write it like %s%s", op, form)
		majorness = c.boolMajorness(k.args[numArgs-1])
	} else if c.templateArgs(callee, numTemplate, numTemplate, example) != nil && c.takes(k, numArgs, form) {
		if p := c.enumerant(template[numTemplate-1], aMajorness); p != nil {
			majorness = p.tile.majorness
		}
	}
	if majorness == 0 {
		return
	}

	e := Expr{Aux: uint32(majorness), Op: op, Stage: Runtime}
	var t *ir.Type
	if op == ir.OpTileStore {
		t = c.tileArgument(k.args[2], 0)
	} else {
		t = c.loadedType(template[0])
		e.Type = t
	}
	if t == nil || !c.tileArray(k.args[0], t.Tile, how) {
		return
	}
	pointer := c.Exprs[k.args[0]].Type
	if older && (pointer.Elem.Elem != t.Tile.Scalar().Type() || t.Tile.Width() == 1) {
		// Its offset and stride count components, so only there do the forms agree.
		c.errorf(k.id, "this form of '%s' needs an array of the matrix's own component", op).Helpf("write it like %s%s", op, form)
		return
	}
	offset, offsetValid := c.tileIndex(k.args[1], "the offset")
	stride, strideValid := c.tileIndex(k.args[len(k.args)-1], "the stride")
	if !offsetValid || !strideValid {
		return
	}
	if err := t.Tile.LayoutIn(pointer.Elem, majorness).Check(offset, stride, pointer.Elem.Count); err != nil {
		c.errorf(k.id, "%v", err)
		return
	}
	c.recordAccess(k.args[0], pointer.Space, pointer.Access, how)
	c.Exprs[k.id] = e
}

// boolMajorness returns the majorness that the older forms give as a constant, or 0.
func (c *Checker) boolMajorness(arg syntax.ExprID) ir.Majorness {
	const what = "the argument 'col_major'"
	switch e := &c.Exprs[arg]; {
	case e.Type != ir.Bool:
		c.mismatch(arg, ir.Bool, what)
		return 0
	case !c.requireStage(arg, Const, what):
		return 0
	case c.Value(e).Bool():
		return ir.ColumnMajor
	default:
		return ir.RowMajor
	}
}

// loadedType returns the subgroup matrix type that an expression names, or nil.
func (c *Checker) loadedType(id syntax.ExprID) *ir.Type {
	t := c.typeSpec(id)
	if t != nil && t.Kind != ir.KindTile {
		c.errorf(id, "expected a subgroup matrix type, found '%s'", t)
		return nil
	}
	return t
}

// tileArray reports whether an argument points to an array in which a tile can be accessed.
func (c *Checker) tileArray(arg syntax.ExprID, tile ir.Tile, how ir.Access) bool {
	p := c.Exprs[arg].Type
	var reason string
	switch {
	case p.Kind != ir.KindPointer || p.Elem.Kind != ir.KindArray:
		reason = "it is not a pointer to an array"
	case p.Space != ir.SpaceStorage && p.Space != ir.SpaceWorkgroup:
		reason = "the array must be in 'storage' or 'workgroup'"
	case p.Access&how == 0:
		reason = "the array is read-only"
	case !p.Elem.Elem.IsScalarOrVector() || p.Elem.Is(ir.HasBool) || p.Elem.Leaf().Width() > 4:
		reason = "the elements must be numbers of 16 or 32 bits, or vectors of them"
	case p.Elem.Stride < uint64(tile.Width()):
		reason = "the elements are smaller than its components"
	default:
		return true
	}
	c.errorf(arg, "a subgroup matrix cannot be accessed through '%s': %s", p, reason)
	return false
}

// tileIndex checks an offset or stride, and returns its value if it is constant.
func (c *Checker) tileIndex(arg syntax.ExprID, what string) (value ir.Const, valid bool) {
	e := &c.Exprs[arg]
	if e.Type != ir.I32 && !c.coerce(arg, ir.U32) {
		c.mismatch(arg, ir.U32, "%s of a subgroup matrix", what)
	}
	if e.Type != nil && e.Stage == Const {
		value = c.Value(e)
	}
	return value, e.Type != nil
}
