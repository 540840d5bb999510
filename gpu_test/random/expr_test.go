package random

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// A kind is a scalar type, as WGSL spells it.
type kind string

const (
	i32     kind = "i32"
	u32     kind = "u32"
	boolean kind = "bool"
)

// An expr is an expression. Its value is its bits, or 0 or 1 for a bool.
type expr struct {
	text string
	eval func(*frame) uint32
}

func literal(k kind, word uint32) expr {
	text := fmt.Sprintf("%du", word)
	if k == i32 {
		text = fmt.Sprintf("i32(%d)", int32(word))
	}
	return expr{text, func(*frame) uint32 { return word }}
}

func (l local) load() expr {
	return expr{l.name, func(f *frame) uint32 { return *f.locals[l.name] }}
}

// An operation works on integers as wide as need be. The result is cut to 32 bits.
type operation func(x, y int64) int64

func (op operation) on(k kind, x, y uint32) uint32 {
	if k == i32 {
		return uint32(op(int64(int32(x)), int64(int32(y))))
	}
	return uint32(op(int64(x), int64(y)))
}

// apply evaluates operands of kind k from left to right.
func apply(k kind, format string, op operation, x, y expr) expr {
	return expr{fmt.Sprintf(format, x.text, y.text), func(f *frame) uint32 {
		left := x.eval(f)
		return op.on(k, left, y.eval(f))
	}}
}

func quotient(x, y int64) int64 {
	if y == 0 {
		return x
	}
	return x / y
}

func remainder(x, y int64) int64 {
	if y == 0 {
		return 0
	}
	return x % y
}

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

type operator struct {
	token string
	op    operation
}

var (
	arithmetic = []operator{
		{"+", func(x, y int64) int64 { return x + y }},
		{"-", func(x, y int64) int64 { return x - y }},
		{"*", func(x, y int64) int64 { return x * y }},
		{"/", quotient},
		{"%", remainder},
		{"&", func(x, y int64) int64 { return x & y }},
		{"|", func(x, y int64) int64 { return x | y }},
		{"^", func(x, y int64) int64 { return x ^ y }},
		{"<<", func(x, y int64) int64 { return x << (y & 31) }},
		{">>", func(x, y int64) int64 { return x >> (y & 31) }},
	}
	comparisons = []operator{
		{"<", func(x, y int64) int64 { return bit(x < y) }},
		{">=", func(x, y int64) int64 { return bit(x >= y) }},
		{"==", func(x, y int64) int64 { return bit(x == y) }},
		{"!=", func(x, y int64) int64 { return bit(x != y) }},
	}
	extremes = []operator{
		{"min", func(x, y int64) int64 { return min(x, y) }},
		{"max", func(x, y int64) int64 { return max(x, y) }},
	}
	// unary operations ignore y.
	unary = []operator{
		{"~", func(x, _ int64) int64 { return ^x }},
		{"abs", func(x, _ int64) int64 { return max(x, -x) }},
		{"countOneBits", func(x, _ int64) int64 { return int64(bits.OnesCount32(uint32(x))) }},
		{"countLeadingZeros", func(x, _ int64) int64 { return int64(bits.LeadingZeros32(uint32(x))) }},
		{"countTrailingZeros", func(x, _ int64) int64 { return int64(bits.TrailingZeros32(uint32(x))) }},
		{"firstLeadingBit", func(x, _ int64) int64 { return int64(bits.Len64(uint64(max(x, ^x)))) - 1 }},
		{"reverseBits", func(x, _ int64) int64 { return int64(bits.Reverse32(uint32(x))) }},
	}
)

// operand returns a right operand for an operator on k. Only there may a literal
// stand, so that no const-expression overflows or divides by zero.
func (g *generator) operand(o operator, k kind, depth int) expr {
	if o.token == "<<" || o.token == ">>" {
		k = u32
	}
	if g.chance(3) {
		return literal(k, 1+g.Uint32N(31))
	}
	return g.expr(k, depth)
}

func (g *generator) integer() kind { return pick(g.dice, i32, u32) }

func (g *generator) expr(k kind, depth int) expr {
	if k == boolean {
		return g.condition(depth)
	}
	if depth <= 0 {
		return g.leaf(k, 0)
	}
	depth--
	if g.wide && g.chance(3) {
		return convert(k, g.foldWide(depth+1))
	}
	switch g.IntN(10) {
	case 0:
		return g.leaf(k, depth+1)
	case 1:
		o, x := pick(g.dice, unary...), g.expr(k, depth)
		return expr{o.token + "(" + x.text + ")", func(f *frame) uint32 { return o.op.on(k, x.eval(f), 0) }}
	case 2:
		o := pick(g.dice, extremes...)
		return apply(k, o.token+"(%s, %s)", o.op, g.expr(k, depth), g.operand(o, k, depth))
	case 3:
		return convert(k, g.expr(pick(g.dice, i32, u32, boolean), depth))
	case 4:
		no, yes, c := g.expr(k, depth), g.expr(k, depth), g.condition(depth)
		return expr{fmt.Sprintf("select(%s, %s, %s)", no.text, yes.text, c.text), func(f *frame) uint32 {
			values := [2]uint32{no.eval(f), yes.eval(f)}
			return values[c.eval(f)]
		}}
	case 5, 6:
		return convert(k, g.call(depth))
	default:
		o := pick(g.dice, arithmetic...)
		return apply(k, "(%s "+strings.ReplaceAll(o.token, "%", "%%")+" %s)", o.op, g.expr(k, depth), g.operand(o, k, depth))
	}
}

func convert(k kind, x expr) expr { return expr{string(k) + "(" + x.text + ")", x.eval} }

func (g *generator) leaf(k kind, depth int) expr {
	if n := g.IntN(2*len(g.locals) + 1); n < len(g.locals) && g.locals[n].kind == k {
		return g.locals[n].load()
	}
	p := g.scalar(k, depth)
	return expr{p.text, func(f *frame) uint32 { return p.words(f)[0] }}
}

func (g *generator) condition(depth int) expr {
	if depth <= 0 || g.chance(2) {
		k, o := g.integer(), pick(g.dice, comparisons...)
		return apply(k, "(%s "+o.token+" %s)", o.op, g.expr(k, depth-1), g.operand(o, k, depth-1))
	}
	x, y := g.condition(depth-1), g.condition(depth-1)
	decisive := g.Uint32N(2) // the value of x with which y is not evaluated
	return expr{"(" + x.text + [2]string{" && ", " || "}[decisive] + y.text + ")", func(f *frame) uint32 {
		if x.eval(f) == decisive {
			return decisive
		}
		return y.eval(f)
	}}
}

// call has side effects, which show any change in the order of evaluation.
func (g *generator) call(depth int) expr {
	callable := slices.DeleteFunc(slices.Clone(g.functions), func(f function) bool { return g.pointer >= 0 && f.space != g.pointer })
	if len(callable) == 0 || g.calls == 0 {
		return g.expr(u32, depth)
	}
	g.calls--
	callee := pick(g.dice, callable...)
	p, n := g.inner(callee.space, depth), g.expr(u32, depth)
	return expr{fmt.Sprintf("%s(&%s, %s)", callee.name, p.text, n.text), func(f *frame) uint32 {
		inside := &frame{memory: p.words(f), locals: map[string]*uint32{"n": new(n.eval(f))}}
		callee.body.run(inside)
		return inside.result
	}}
}
