package check

import (
	"slices"
	"strings"

	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval"
)

// pointee returns the reference that a pointer stands for.
func pointee(pointer *ir.Type) Expr {
	return Expr{Type: pointer.Elem, Stage: Runtime, Space: pointer.Space, Access: pointer.Access}
}

// base checks the operand of an index or member expression, which may be a pointer.
func (c *Checker) base(id syntax.ExprID) Expr {
	e := c.expr(id)
	if e.Type != nil && e.Type.Kind == ir.KindPointer {
		return pointee(e.Type)
	}
	return *e
}

// index checks e[i], where e is an array, a vector or a matrix, and i an i32 or a
// u32. The result is a reference if e is one, or is a pointer.
func (c *Checker) index(id syntax.ExprID, node *syntax.Expr) {
	mark := len(c.consts)
	base := c.base(node.X)
	index := c.value(node.Y)
	if !c.requireInteger(node.Y, "an index") || !c.concretize(node.Y) || base.Type == nil {
		return
	}
	if kind := base.Type.Kind; kind != ir.KindArray && kind != ir.KindVector && kind != ir.KindMatrix {
		c.errorf(node.X, "cannot index a value of type '%s'", base.Type)
		return
	}
	// A constant index must be in range. Any other is checked when it has a value.
	if index.Stage == Const && !c.unevaluated {
		if err := eval.CheckIndex(base.Type, c.Value(index)); err != nil {
			c.errorf(node.Y, "%v", err)
			return
		}
	}
	switch {
	case base.Stage == Const && index.Stage == Const && c.unevaluated:
		c.setConst(id, mark, ir.Const{Type: base.Type.Elem})
	case base.Stage == Const && index.Stage == Const:
		c.setConst(id, mark, c.Value(&base).At(uint32(c.Value(index).Int())))
	// A constant with an index that is not constant cannot stay abstract.
	case base.Stage != Const || c.concretize(node.X):
		elem := c.types.Concrete(base.Type.Elem)
		e := &c.Exprs[id]
		e.set(elem, ir.OpIndex, 0, max(base.Stage, index.Stage))
		e.Space, e.Access = base.Space, base.Access
	}
}

// member checks e.name: a member of a structure, or by "Vector Access Expression",
// one to four components of a vector.
func (c *Checker) member(id syntax.ExprID, node *syntax.Expr) {
	mark := len(c.consts)
	e := c.base(node.X)
	if e.Type == nil || node.Sym == 0 { // without a name, it is a syntax error
		return
	}
	name := c.tree.Name(node.Sym)
	count := uint32(1)
	var selected uint32
	var ok bool
	switch e.Type.Kind {
	case ir.KindVector:
		selected, ok = swizzle(name, e.Type.Count)
		count = uint32(len(name))
	case ir.KindStruct:
		selected, ok = c.memberIndex(e.Type, name)
	}
	switch {
	case !ok:
		c.reportMember(node, e.Type)
	case count > 1:
		c.multipleComponents(id, mark, &e, selected, count)
	case e.Stage == Const:
		c.setConst(id, mark, c.Value(&e).At(selected))
	default:
		member := &c.Exprs[id]
		member.set(e.Type.At(selected), ir.OpMember, selected, e.Stage)
		member.Space, member.Access = e.Space, e.Access
	}
}

// multipleComponents completes a swizzle such as v.zyx, which is a value even
// where the vector is in memory.
func (c *Checker) multipleComponents(id syntax.ExprID, mark int, base *Expr, lanes, count uint32) {
	t := ir.Vector(base.Type.Scalar, count)
	if base.Stage == Const {
		c.setConst(id, mark, eval.Swizzle(c.Value(base), t, lanes&3, lanes>>2&3, lanes>>4&3, lanes>>6))
		return
	}
	if base.IsRef() { // even as the target of an assignment, the vector is read
		c.recordAccess(id, base.Space, base.Access, ir.Read)
	}
	c.Exprs[id].set(t, ir.OpSwizzle, lanes, base.Stage)
}

// swizzleLetters gives each letter's set in the high bits, and its component in the low two.
var swizzleLetters = [256]uint8{'x': 4, 'y': 5, 'z': 6, 'w': 7, 'r': 8, 'g': 9, 'b': 10, 'a': 11}

// swizzle returns the components that name selects from a vector, two bits each.
func swizzle(name string, size uint32) (lanes uint32, ok bool) {
	set := swizzleLetters[name[0]] >> 2
	if len(name) > 4 || set == 0 {
		return 0, false
	}
	for i := range len(name) {
		letter := swizzleLetters[name[i]]
		if letter>>2 != set || uint32(letter&3) >= size {
			return 0, false
		}
		lanes |= uint32(letter&3) << (2 * i)
	}
	return lanes, true
}

type memberKey struct {
	owner *ir.Type
	name  string
}

// manyMembers is the size above which a structure's members are in c.memberIndexes.
const manyMembers = 64

func (c *Checker) memberIndex(t *ir.Type, name string) (uint32, bool) {
	if len(t.Members) > manyMembers {
		i, ok := c.memberIndexes[memberKey{t, name}]
		return i, ok
	}
	for i := range t.Members {
		if t.Members[i].Name == name {
			return uint32(i), true
		}
	}
	return 0, false
}

func (c *Checker) reportMember(node *syntax.Expr, t *ir.Type) {
	name := c.tree.Name(node.Sym)
	span := c.tree.MemberSpan(node)
	d := c.errs.Errorf(span, "'%s' has no member '%s'", t, name)
	letters := strings.Trim(name, "xyzwrgba") == ""
	switch {
	case t.Kind == ir.KindStruct:
		names := make([]string, len(t.Members))
		for i := range names {
			names[i] = t.Members[i].Name
		}
		d.Respell(name, slices.Values(names))
	case t.Kind == ir.KindVector && letters && len(name) > 4:
		d.Helpf("a swizzle has at most 4 letters")
	case t.Kind == ir.KindVector:
		d.Helpf("a swizzle of it takes its letters either from '%s' or from '%s'", "xyzw"[:t.Count], "rgba"[:t.Count])
	case t.Kind == ir.KindScalar && letters && len(name) > 1 && len(name) <= 4:
		d.Helpf("a scalar has no swizzles: make a vector with vec%d(%s)", len(name), c.quote(node.X))
	case t.Kind == ir.KindArray && t.Is(ir.RuntimeSized) && name == "length":
		d.Helpf("use arrayLength(&%s)", c.quote(node.X))
	case t.Kind == ir.KindArray || t.Kind == ir.KindMatrix:
		d.Helpf("index it first, as in %s[0]", c.quote(node.X))
	}
}

// addressOf checks &e. By "Address-Of Expression", e must be a reference, but not
// one to a component of a vector, nor in the handle address space.
func (c *Checker) addressOf(id, operand syntax.ExprID) {
	switch e := c.expr(operand); {
	case e.Type == nil:
		// The operand has had an error.
	case e.Type.IsHandle():
		c.errorf(id, "cannot take the address of a texture or sampler").Helpf("pass it by value, without '&'")
	case e.Op == ir.OpSwizzle || c.isComponent(operand):
		c.errorf(id, "cannot take the address of a vector's components").Helpf("take the address of the whole vector")
	case !e.IsRef():
		c.explainValue(c.errorf(id, "cannot take the address of a value: only variables have addresses"), operand)
	default:
		c.Exprs[id] = Expr{Type: c.types.Pointer(e.Space, e.Type, e.Access), Stage: Runtime}
	}
}

// isComponent reports whether a valid expression is one component of a vector.
func (c *Checker) isComponent(id syntax.ExprID) bool {
	if op := c.Exprs[id].Op; op != ir.OpIndex && op != ir.OpMember {
		return false
	}
	base := c.Exprs[c.tree.Exprs[id].X].Type
	if base.Kind == ir.KindPointer {
		base = base.Elem
	}
	return base.Kind == ir.KindVector
}

// indirection checks *e, which turns a pointer into a reference to the same
// memory.
func (c *Checker) indirection(id, operand syntax.ExprID) {
	switch t := c.expr(operand).Type; {
	case t == nil:
		// It has had an error.
	case t.Kind != ir.KindPointer:
		c.errorf(id, "'*' needs a pointer, not '%s'", t)
	default:
		c.Exprs[id] = pointee(t)
	}
}
