package ir

import "slices"

// wellTyped reports whether the operands and result of v suit its operation.
// Builtin functions are taken on trust: their overloads belong to the front end.
func (c *verifier) wellTyped(v Value) bool {
	in := &c.f.Insts[v]
	t := in.Type
	args := make([]*Type, in.count)
	for i, arg := range c.f.Args(v) {
		args[i] = c.f.Type(arg)
	}
	takes := func(want ...*Type) bool { return slices.Equal(args, want) }
	switch op := in.Op; op {
	case OpConst, OpOverride:
		return c.stage.Const(&c.f.Body, v).Type == t
	case OpGlobal:
		g := &c.stage.Globals[in.Aux]
		return slices.Contains(c.stage.Reach.Globals, in.Aux) && (t == g.Type && t.IsHandle() || pointsTo(t, g.Type) && t.Space == g.Space)
	case OpParam:
		return Value(in.Aux) == v && int(v) < len(c.f.Params) && c.f.Params[v].Type == t
	case OpLet:
		return takes(t) && t.Is(Constructible)
	case OpVar:
		return t.Space == SpaceFunction && (takes() || takes(t.Elem))
	case OpLoad:
		return len(args) == 1 && pointsTo(args[0], t)
	case OpStore:
		return len(args) == 2 && pointsTo(args[0], args[1]) && args[0].Access&Write != 0
	case OpIndex:
		return len(args) == 2 && isIndex(args[1]) && c.indexInRange(v) && selects(args[0], t, 0)
	case OpMember:
		return len(args) == 1 && in.Aux < args[0].StoreType().Count && selects(args[0], t, in.Aux)
	case OpSwizzle:
		return len(args) == 1 && args[0].Kind == KindVector && t.Kind == KindVector && t.Elem == args[0].Elem
	case OpConstruct:
		return fills(args, t)
	case OpSplat:
		return t.Kind == KindVector && takes(t.Elem)
	case OpConvert:
		return len(args) == 1 && args[0].WithScalar(t.Scalar) == t
	case OpNeg, OpNot, OpComplement:
		return takes(t)
	case OpCall:
		return slices.Contains(c.stage.Reach.Functions, in.Aux) && accepts(c.stage.Functions[in.Aux], args, t)
	case OpIf, OpBreakIf:
		return takes(Bool)
	case OpSwitch:
		return len(args) == 1 && isIndex(args[0])
	case OpReturn:
		return c.f.Result == nil && takes() || takes(c.f.Result)
	default:
		return !op.IsBinary() || len(args) == 2 && binaryResult(op, args[0], args[1]) == t
	}
}

func pointsTo(p, t *Type) bool { return p.Kind == KindPointer && p.Elem == t }

func isIndex(t *Type) bool { return t == I32 || t == U32 }

func selects(base, part *Type, i uint32) bool {
	return base.Space == part.Space && base.Access == part.Access && base.StoreType().At(i) == part.StoreType()
}

func (c *verifier) indexInRange(v Value) bool {
	index := c.f.Const(c.f.Arg(v, 1))
	count := c.f.Type(c.f.Arg(v, 0)).StoreType().Count
	return !index.Valid() || index.Int() >= 0 && (count == 0 || index.Int() < int64(count))
}

func fills(args []*Type, t *Type) bool {
	var n uint32
	for _, arg := range args {
		switch {
		case n >= t.Count:
			return false
		case t.Kind == KindVector && arg.Scalar == t.Scalar:
			n += arg.Count
		case arg == t.At(n):
			n++
		default:
			return false
		}
	}
	return n == t.Count
}

func accepts(f *Function, args []*Type, result *Type) bool {
	return f.Result == result && slices.EqualFunc(f.Params, args, func(p Param, arg *Type) bool {
		return p.Type == arg || p.Type.StoreType().Kind == KindBuffer && arg.StoreType().Kind == KindBuffer
	})
}

// binaryResult returns the type of x op y, or nil if there is none.
func binaryResult(op Op, x, y *Type) *Type {
	switch {
	case op.IsShortCircuit():
		return nil
	case op == OpShl || op == OpShr:
		if y == x.WithScalar(ScalarU32) {
			return x
		}
		return nil
	case x.Scalar != y.Scalar || x.Scalar == 0:
		return nil
	case op == OpMul && x.Kind != KindScalar && y.Kind != KindScalar && (x.Kind == KindMatrix || y.Kind == KindMatrix):
		return productType(x, y)
	case x == y && op.IsComparison():
		return x.WithScalar(ScalarBool)
	case x == y || op.IsArithmetic() && y.Kind == KindScalar:
		return x
	case op.IsArithmetic() && x.Kind == KindScalar:
		return y
	default:
		return nil
	}
}

func productType(x, y *Type) *Type {
	switch {
	case y.Kind == KindVector && x.Count == y.Count:
		return x.Elem
	case y.Kind == KindVector || x.Count != y.Rows():
		return nil
	case x.Kind == KindVector:
		return Vector(x.Scalar, y.Count)
	default:
		return Matrix(x.Scalar, y.Count, x.Rows())
	}
}
