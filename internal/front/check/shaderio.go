package check

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A builtinValue describes a built-in input or output.
type builtinValue struct {
	typ           *ir.Type // nil for clip_distances, which has several
	input, output gpu.ShaderStage
}

const maxClipDistances = 8

var builtinValues = [ir.NumBuiltins]builtinValue{
	ir.BuiltinVertexIndex:           {typ: ir.U32, input: gpu.StageVertex},
	ir.BuiltinInstanceIndex:         {typ: ir.U32, input: gpu.StageVertex},
	ir.BuiltinPosition:              {typ: ir.Vector(ir.ScalarF32, 4), input: gpu.StageFragment, output: gpu.StageVertex},
	ir.BuiltinClipDistances:         {output: gpu.StageVertex},
	ir.BuiltinFrontFacing:           {typ: ir.Bool, input: gpu.StageFragment},
	ir.BuiltinFragDepth:             {typ: ir.F32, output: gpu.StageFragment},
	ir.BuiltinSampleIndex:           {typ: ir.U32, input: gpu.StageFragment},
	ir.BuiltinSampleMask:            {typ: ir.U32, input: gpu.StageFragment, output: gpu.StageFragment},
	ir.BuiltinPrimitiveIndex:        {typ: ir.U32, input: gpu.StageFragment},
	ir.BuiltinLocalInvocationID:     {typ: ir.Vector(ir.ScalarU32, 3), input: gpu.StageCompute},
	ir.BuiltinLocalInvocationIndex:  {typ: ir.U32, input: gpu.StageCompute},
	ir.BuiltinGlobalInvocationID:    {typ: ir.Vector(ir.ScalarU32, 3), input: gpu.StageCompute},
	ir.BuiltinGlobalInvocationIndex: {typ: ir.U32, input: gpu.StageCompute},
	ir.BuiltinWorkgroupID:           {typ: ir.Vector(ir.ScalarU32, 3), input: gpu.StageCompute},
	ir.BuiltinWorkgroupIndex:        {typ: ir.U32, input: gpu.StageCompute},
	ir.BuiltinNumWorkgroups:         {typ: ir.Vector(ir.ScalarU32, 3), input: gpu.StageCompute},
	ir.BuiltinSubgroupInvocationID:  {typ: ir.U32, input: gpu.StageCompute | gpu.StageFragment},
	ir.BuiltinSubgroupSize:          {typ: ir.U32, input: gpu.StageCompute | gpu.StageFragment},
	ir.BuiltinSubgroupID:            {typ: ir.U32, input: gpu.StageCompute},
	ir.BuiltinNumSubgroups:          {typ: ir.U32, input: gpu.StageCompute},
}

// contextName returns the constant from first to last that an argument of
// @builtin or @interpolate spells.
func contextName[T interface {
	~uint8
	String() string
}](c *Checker, arg syntax.ExprID, first, last T, what string) (T, bool) {
	name := c.tree.Name(c.tree.Exprs[arg].Sym)
	for v := first; v <= last; v++ {
		if v.String() == name {
			return v, true
		}
	}
	var names []string
	for v := first; v <= last; v++ {
		names = append(names, v.String())
	}
	c.errorf(arg, "'%s' is not %s", name, what).Helpf("use one of: %s", strings.Join(names, ", ")).Suggest(name, slices.Values(names))
	return 0, false
}

// portAttributes checks the input and output attributes of something of type t,
// as far as that can be done without knowing the entry point.
func (c *Checker) portAttributes(attrs *attrs, t *ir.Type) ir.IO {
	var io ir.IO
	builtin, location := attrs.get(syntax.SymBuiltin), attrs.get(syntax.SymLocation)
	if builtin != nil {
		c.builtinAttribute(&io, builtin, t)
	}
	io.Location, io.HasLocation = c.number(location, 0, math.MaxUint32)
	if location != nil && t != nil && (!t.IsScalarOrVector() || t.Scalar == ir.ScalarBool) {
		c.errs.Errorf(location.Span, "@location needs a numeric scalar or vector, not '%s'", t)
	} else if location != nil && t != nil && t.Scalar.IsWide() {
		c.errs.Errorf(location.Span, "@location cannot carry the 64 bits of '%s'", t.Scalar).
			Helpf("use a buffer, or pass each number as bitcast<vec2u>(x)")
	}
	needsLocation := func(attr *syntax.Attr) bool {
		if attr != nil && location == nil {
			c.errs.Errorf(attr.Span, "@%s can only be applied together with @location", attr.Name.FixedName())
		}
		return attr != nil && location != nil
	}
	if attr := attrs.get(syntax.SymInterpolate); needsLocation(attr) {
		c.interpolateAttribute(&io, attr, t)
	}
	if attr := attrs.get(syntax.SymBlendSrc); needsLocation(attr) {
		c.need(ir.EnableDualSourceBlending, attr.Span, "@blend_src")
		n, ok := c.number(attr, 0, 1)
		io.BlendSrc, io.HasBlendSrc = uint8(n), ok
	}
	if attr := attrs.get(syntax.SymInvariant); attr != nil {
		io.Invariant = true
		if io.Builtin != ir.BuiltinPosition && (builtin == nil || io.Builtin != ir.NoBuiltin) {
			c.errs.Errorf(attr.Span, "@invariant can only be applied together with @builtin(position)")
		}
	}
	return io
}

// builtinAttribute checks that @builtin names a built-in value, which has the type
// t.
func (c *Checker) builtinAttribute(io *ir.IO, attr *syntax.Attr, t *ir.Type) {
	args := c.tree.List(attr.Args)
	b, ok := contextName(c, args[0], ir.NoBuiltin+1, ir.NumBuiltins-1, "a built-in value")
	if !ok {
		return
	}
	io.Builtin = b
	v := &builtinValues[b]
	if extension := b.Extension(); extension != 0 {
		c.need(extension, c.span(args[0]), b.String())
	}
	switch {
	case t == nil:
		// It has had an error.
	case v.typ != nil && t != v.typ:
		c.errs.Errorf(attr.Span, "@builtin(%s) must be of type '%s', not '%s'", b, v.typ, t)
	case v.typ == nil && (t.Kind != ir.KindArray || t.Elem != ir.F32 || t.Count == 0 || t.Count > maxClipDistances):
		c.errs.Errorf(attr.Span, "@builtin(%s) must be an array of at most %d 'f32', not '%s'", b, maxClipDistances, t)
	}
	if len(args) == 2 { // which the parser allows only of frag_depth
		io.DepthMode, _ = contextName(c, args[1], ir.DepthLess, ir.DepthGreater, "a depth mode")
	}
}

// interpolateAttribute checks @interpolate by "Interpolation": flat takes the
// samplings first and either, and the other types center, centroid and sample. The
// first of each is the default. Integers must be flat.
func (c *Checker) interpolateAttribute(io *ir.IO, attr *syntax.Attr, t *ir.Type) {
	args := c.tree.List(attr.Args)
	kind, ok := contextName(c, args[0], ir.Perspective, ir.Flat, "an interpolation type")
	if !ok {
		return
	}
	first := ir.SamplingCenter
	last := ir.SamplingSample
	what := "a sampling for 'perspective' or 'linear' interpolation"
	if kind == ir.Flat {
		first = ir.SamplingFirst
		last = ir.SamplingEither
		what = "a sampling for 'flat' interpolation"
	} else if t != nil && t.Scalar.IsInteger() {
		c.errorf(args[0], "'%s' cannot be interpolated", t).Helpf("use @interpolate(flat)")
	}
	io.Interpolation = kind
	io.Sampling = first
	if len(args) == 2 {
		io.Sampling, _ = contextName(c, args[1], first, last, what)
	}
}

// memberLocations checks the locations within a structure, whether or not an
// entry point uses it.
func (c *Checker) memberLocations(t *ir.Type) {
	if slices.ContainsFunc(t.Members, func(m ir.Member) bool { return m.IO.HasBlendSrc }) {
		c.blendSources(t)
		return
	}
	for i := range t.Members {
		if m := &t.Members[i]; m.IO.HasLocation {
			c.numbers = append(c.numbers, numbered{int64(m.IO.Location), m.Span})
		}
	}
	c.repeats(c.reportLocation)
}

func (c *Checker) reportLocation(first, again numbered) {
	c.errs.Errorf(again.span, "@location(%d) is used twice", again.number).Notef(first.span, "the first use is here")
}

// blendSources checks a structure that uses dual source blending. Just two of its
// members have a location. Both have @location(0) and the same type, one
// @blend_src(0) and the other @blend_src(1).
func (c *Checker) blendSources(t *ir.Type) {
	var sources [2]*ir.Member
	for i := range t.Members {
		switch m := &t.Members[i]; {
		case !m.IO.HasLocation:
			continue
		case !m.IO.HasBlendSrc:
			c.errs.Errorf(m.Span, "'%s' needs @blend_src: if one member with a location has it, all must", m.Name)
		case m.IO.Location != 0:
			c.errs.Errorf(m.Span, "@blend_src can only be applied together with @location(0)")
		case sources[m.IO.BlendSrc] != nil:
			c.errs.Errorf(m.Span, "@blend_src(%d) is used twice", m.IO.BlendSrc).Notef(sources[m.IO.BlendSrc].Span, "the first use is here")
		default:
			sources[m.IO.BlendSrc] = m
			continue
		}
		return
	}
	switch a, b := sources[0], sources[1]; {
	case a == nil || b == nil:
		m := cmp.Or(a, b)
		c.errs.Errorf(m.Span, "'%s' has @blend_src(%d), so it needs a member with @blend_src(%d) too", t, m.IO.BlendSrc, 1-m.IO.BlendSrc)
	case a.Type != b.Type:
		c.errs.Errorf(b.Span, "both blend sources must be of one type, not '%s' and '%s'", a.Type, b.Type).Notef(a.Span, "the other is here")
	}
}
