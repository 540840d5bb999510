package check

import (
	"slices"

	"github.com/glint/glint/internal/front/syntax"
)

// An attrSet has a bit for each attribute.
type attrSet uint16

func setOf(names ...syntax.Symbol) (set attrSet) {
	for _, name := range names {
		set |= 1 << (name - syntax.SymAlign)
	}
	return set
}

// The attributes that each place takes.
var (
	onOverride = setOf(syntax.SymID)
	onResource = setOf(syntax.SymGroup, syntax.SymBinding)
	onPort     = setOf(syntax.SymBuiltin, syntax.SymLocation, syntax.SymInterpolate, syntax.SymInvariant)
	onMember   = setOf(syntax.SymBlendSrc, syntax.SymAlign, syntax.SymSize) | onPort
	onFunction = setOf(syntax.SymVertex, syntax.SymFragment, syntax.SymCompute, syntax.SymWorkgroupSize, syntax.SymSubgroupSize, syntax.SymMustUse)
)

// attrs holds the attributes of a declaration.
type attrs struct {
	list []syntax.Attr
	set  attrSet // those that are in their right place
}

// attributes reports those of a list that the place does not allow.
func (c *Checker) attributes(r syntax.Range[syntax.AttrID], allowed attrSet, place string) attrs {
	a := attrs{list: c.tree.Attrs(r)}
	for _, attr := range a.list {
		bit := setOf(attr.Name)
		a.set |= bit & allowed
		if allowed&bit != 0 {
			continue
		}
		d := c.errs.Errorf(attr.Span, "@%s cannot be applied to %s", attr.Name.FixedName(), place)
		switch {
		case bit&onOverride != 0:
			d.Helpf("it is for overrides")
		case bit&onResource != 0:
			d.Helpf("it is for textures, samplers, and variables in the 'uniform' and 'storage' address spaces")
		case bit&onPort != 0:
			d.Helpf("it is for structure members, and the parameters and result of a @vertex, @fragment or @compute function")
		case bit&onMember != 0:
			d.Helpf("it is for structure members")
		default:
			d.Helpf("it is for functions")
		}
	}
	return a
}

// get returns an attribute, or nil if it is absent or out of place.
func (a *attrs) get(name syntax.Symbol) *syntax.Attr {
	if a.set&setOf(name) == 0 {
		return nil
	}
	return &a.list[slices.IndexFunc(a.list, func(attr syntax.Attr) bool { return attr.Name == name })]
}

// argumentOf names the argument of each attribute, for messages.
var argumentOf = func() (names [syntax.SymSubgroupSize + 1]string) {
	for name := syntax.SymAlign; name <= syntax.SymSubgroupSize; name++ {
		names[name] = "the argument of @" + name.FixedName()
	}
	return names
}()

// number returns the argument of an attribute, unless the attribute is nil or its
// argument is no constant integer from least to most.
func (c *Checker) number(attr *syntax.Attr, least, most int64) (n uint32, ok bool) {
	if attr == nil {
		return 0, false
	}
	arg := c.tree.List(attr.Args)[0]
	what := argumentOf[attr.Name]
	e := c.integer(arg, Const, what)
	if e.Type == nil {
		return 0, false
	}
	switch n := c.Value(e).Int(); {
	case n < least:
		c.errorf(arg, "%s must be at least %d, not %d", what, least, n)
	case n > most:
		c.errorf(arg, "%s must be at most %d, not %d", what, most, n)
	default:
		return uint32(n), true
	}
	return 0, false
}

// powerOfTwo reports whether the positive argument n of an attribute is one.
func (c *Checker) powerOfTwo(attr *syntax.Attr, n int64) bool {
	if n&(n-1) != 0 {
		c.errorf(c.tree.List(attr.Args)[0], "%s must be a power of 2, not %d", argumentOf[attr.Name], n)
	}
	return n&(n-1) == 0
}
