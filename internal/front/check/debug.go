package check

import (
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// namesDebug reports whether an identifier means print or assert.
func (c *Checker) namesDebug(node *syntax.Expr) bool {
	return node.Decl() == 0 && c.tree.Debugs(c.tree.Enables, node.Sym)
}

// debugCall checks a call of print or assert. They take any number of constructible
// values, return nothing, and ask for no stage and no uniformity.
func (c *Checker) debugCall(k *call, op ir.Op) {
	if c.fn == nil {
		c.errorf(k.id, "'%s' cannot be called outside a function's body", op)
		return
	}
	if op == ir.OpAssert {
		if len(k.args) == 0 {
			c.errorf(k.id, "'assert' takes a condition, and then any values to show if it is false")
			return
		}
		if !c.coerce(k.args[0], ir.Bool) {
			c.mismatch(k.args[0], ir.Bool, "the condition of 'assert'")
			return
		}
	}
	for _, arg := range k.args {
		t := c.Exprs[arg].Type
		if !t.Is(ir.Constructible) {
			d := c.errorf(arg, "'%s' cannot show a value of type '%s', which is not constructible", op, t)
			if t.Kind == ir.KindPointer {
				c.helpConvert(d, arg, t, t.Elem)
			}
			return
		}
		if t.Is(ir.HasTile) {
			c.errorf(arg, "'%s' cannot show a subgroup matrix", op).Helpf("store it with subgroupMatrixStore, and show the array's elements")
			return
		}
		if !c.concretize(arg) {
			return
		}
	}
	c.Exprs[k.id] = Expr{Op: op, Stage: Runtime}
}
