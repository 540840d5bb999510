package check

import (
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// typeSpec returns the type that an expression names, or nil.
func (c *Checker) typeSpec(id syntax.ExprID) *ir.Type {
	t := c.namedType(id)
	if c.Thorough {
		c.Named[id] = t
	}
	return t
}

func (c *Checker) namedType(id syntax.ExprID) *ir.Type {
	node := &c.tree.Exprs[id]
	if node.Kind != syntax.IdentExpr {
		c.misused(id, aType)
		return nil
	}
	p := predeclaredAs(node)
	switch {
	case p != nil && p.typ != nil:
		if node.Args() != 0 && !c.untemplated(id) {
			return nil
		}
		if extension := p.typ.Scalar.Extension(); extension != 0 {
			c.need(extension, node.Span, node.Sym.FixedName())
		}
		return p.typ
	case p != nil && p.isType():
		return c.generatedType(id, p)
	}
	if kind := c.tree.Decls[node.Decl()].Kind; kind != syntax.StructDecl && kind != syntax.AliasDecl {
		c.misused(id, aType)
		return nil
	}
	if !c.untemplated(id) {
		return nil
	}
	return c.Decls[node.Decl()].Type
}

// generatedType returns the type that a type-generator makes of its template
// arguments, or nil.
func (c *Checker) generatedType(id syntax.ExprID, p *predeclared) *ir.Type {
	switch sym := c.tree.Exprs[id].Sym; {
	case p.columns != 0:
		if s := c.scalarArg(id, ir.Floats, "'f32' or 'f16'"); s != 0 {
			return ir.Matrix(s, p.columns, p.rows)
		}
	case p.rows != 0:
		if s := c.scalarArg(id, ir.Numbers|ir.Bools, "a scalar type"); s != 0 {
			return ir.Vector(s, p.rows)
		}
	case p.tile != tileName{}:
		return c.tileType(id, p.tile)
	case sym == syntax.SymAtomic:
		return c.atomicType(id)
	case sym == syntax.SymArray:
		return c.arrayType(id)
	case sym == syntax.SymBuffer:
		return c.bufferType(id)
	case sym == syntax.SymPtr:
		return c.pointerType(id)
	default:
		return c.textureType(id, p.texture)
	}
	return nil
}

// atomicType checks atomic<T>. T is an integer type, or under an extension f32.
func (c *Checker) atomicType(id syntax.ExprID) *ir.Type {
	want := "'i32' or 'u32'"
	if c.Module.Enables&(ir.EnableI64|ir.EnableF64|ir.EnableAtomicF32) != 0 {
		want = "an integer type or 'f32'"
	}
	s := c.scalarArg(id, ir.Integers|1<<ir.ScalarF32, want)
	if s == ir.ScalarF32 {
		c.need(ir.EnableAtomicF32, c.span(id), "atomic<f32>")
	}
	return ir.Atomic(s)
}

// templateArgs returns the template arguments of an identifier, or nil unless
// there are from least to most of them. The example shows the right form.
func (c *Checker) templateArgs(id syntax.ExprID, least, most int, example string) []syntax.ExprID {
	node := &c.tree.Exprs[id]
	args := c.tree.List(node.Args())
	if least <= len(args) && len(args) <= most {
		return args
	}
	want := counted(most, "template argument")
	if least < most {
		want = fmt.Sprintf("%d or %s", least, want)
	}
	name := c.tree.Name(node.Sym)
	c.errorf(id, "'%s' takes %s, found %d", name, want, len(args)).Helpf("write it like %s<%s>", name, example)
	return nil
}

// scalarArg returns the only template argument of an identifier, or 0 unless it
// is one of the allowed scalar types.
func (c *Checker) scalarArg(id syntax.ExprID, allowed ir.ScalarSet, want string) ir.Scalar {
	example := "f32"
	if c.tree.Exprs[id].Sym == syntax.SymAtomic {
		example = "u32"
	}
	args := c.templateArgs(id, 1, 1, example)
	if args == nil {
		return 0
	}
	t := c.typeSpec(args[0])
	if t == nil {
		return 0
	}
	if t.Kind != ir.KindScalar || !allowed.Has(t.Scalar) {
		c.errorf(args[0], "the template argument of '%s' must be %s, not '%s'", c.tree.Name(c.tree.Exprs[id].Sym), want, t)
		return 0
	}
	return t.Scalar
}

// arrayType checks array<E> and array<E, N>, by "Array Types". E has a creation-
// fixed footprint, and N is a positive const-expression or an override-expression.
func (c *Checker) arrayType(id syntax.ExprID) *ir.Type {
	args := c.templateArgs(id, 1, 2, "f32, 4")
	if args == nil {
		return nil
	}
	elem := c.typeSpec(args[0])
	if elem != nil && !c.nestable(elem, c.span(args[0]), "an array element") {
		elem = nil
	}
	var count *Expr
	if len(args) == 2 {
		count = c.count(args[1], "an array's element count")
	}
	var t *ir.Type
	switch {
	case elem == nil || count != nil && count.Type == nil:
		return nil
	case count == nil:
		t = c.types.Array(elem, 0)
	case count.Stage == Const:
		t = c.types.Array(elem, uint32(c.Value(count).Int()))
	default:
		t = c.overrideSized(elem, args[1])
	}
	if !c.withinLimits(t, c.span(id)) {
		return nil
	}
	return t
}

// nestable reports whether t can be a part of another type: that it is a plain
// type with a creation-fixed footprint.
func (c *Checker) nestable(t *ir.Type, span ir.Span, part string) bool {
	switch {
	case !t.IsPlain():
		c.errs.Errorf(span, "%s cannot be of type '%s'", part, t)
	case t.Is(ir.RuntimeSized):
		c.errs.Errorf(span, "%s cannot be of type '%s', whose size is not known until run time", part, t)
	case t.Is(ir.OverrideSized):
		c.errs.Errorf(span, "%s cannot be of type '%s', whose size depends on an override", part, t).
			Helpf("only the outermost array of a 'workgroup' variable can be sized by an override")
	default:
		return true
	}
	return false
}

// count checks the size of an array or buffer.
func (c *Checker) count(id syntax.ExprID, what string) *Expr {
	unevaluated := c.unevaluated
	c.unevaluated = false // types are needed even where values are not
	e := c.integer(id, Override, what)
	c.unevaluated = unevaluated
	c.positive(id, what)
	return e
}

// overrideSized returns the array of elem, or the buffer if elem is nil, that an
// override-expression sizes. Only the name of one override gives the same type twice.
func (c *Checker) overrideSized(elem *ir.Type, count syntax.ExprID) *ir.Type {
	index := uint32(len(c.Counts))
	if node := &c.tree.Exprs[count]; node.Kind == syntax.IdentExpr {
		if earlier, ok := c.overrideCounts[node.Decl()]; ok {
			return c.types.OverrideSized(elem, earlier, c.tree.Name(node.Sym))
		}
		put(&c.overrideCounts, node.Decl(), index)
	}
	c.Counts = append(c.Counts, count)
	return c.types.OverrideSized(elem, index, c.quote(count))
}

// bufferType checks buffer and buffer<N>, by "Buffer Types". N is a multiple of
// the size of the smallest scalar that the module can use.
func (c *Checker) bufferType(id syntax.ExprID) *ir.Type {
	if c.tree.Exprs[id].Args() == 0 {
		return c.types.Buffer(0)
	}
	args := c.templateArgs(id, 1, 1, "256")
	if args == nil {
		return nil
	}
	size := c.count(args[0], "a buffer's size")
	switch {
	case size.Type == nil:
		return nil
	case size.Stage == Override:
		return c.overrideSized(nil, args[0])
	}
	bytes := c.Value(size).Int()
	unit := c.Module.Enables.BufferUnit()
	if bytes%unit != 0 {
		c.errorf(args[0], "a buffer's size must be a multiple of %d, not %d", unit, bytes)
		return nil
	}
	return c.types.Buffer(uint32(bytes))
}

// pointerType checks ptr<AS, T> and ptr<AS, T, AM>. Memory in that address space
// must be able to hold a T.
func (c *Checker) pointerType(id syntax.ExprID) *ir.Type {
	args := c.templateArgs(id, 2, 3, "function, f32")
	if args == nil {
		return nil
	}
	space, access := c.spaceAndAccess(args[0], args[2:])
	store := c.typeSpec(args[1])
	if space == 0 || store == nil || !c.viewableIn(store, space, access, c.span(args[1])) {
		return nil
	}
	return c.types.Pointer(space, store, access)
}

// textureType completes a texture type from its template arguments: the sampled
// type of a sampled texture, or the format and access mode of a storage texture.
// The others take none.
func (c *Checker) textureType(id syntax.ExprID, texture ir.Texture) *ir.Type {
	switch texture.Class {
	case ir.TextureSampled:
		texture.Sampled = c.scalarArg(id, ir.Channels, "'f32', 'i32' or 'u32'")
		if texture.Sampled == 0 {
			return nil
		}
	case ir.TextureStorage:
		args := c.templateArgs(id, 2, 2, "rgba8unorm, write")
		if args == nil {
			return nil
		}
		format, access := c.enumerant(args[0], aTexelFormat), c.enumerant(args[1], anAccessMode)
		if format == nil || access == nil {
			return nil
		}
		texture.Format = format.format
		texture.Access = access.access
		texture.Sampled = channelType(format.format)
	default:
		if !c.untemplated(id) {
			return nil
		}
		texture.Sampled = ir.ScalarF32
	}
	return c.types.Texture(texture)
}

func channelType(format gpu.TextureFormat) ir.Scalar {
	switch format.Info().Kind {
	case gpu.KindUint:
		return ir.ScalarU32
	case gpu.KindSint:
		return ir.ScalarI32
	default:
		return ir.ScalarF32
	}
}
