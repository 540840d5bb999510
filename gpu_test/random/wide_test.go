package random

import (
	"fmt"
	"maps"
	"math/bits"
	"testing"
)

const enableWide = "enable glint_i64, glint_f64;\n"

func TestWidePrograms(t *testing.T) { checkPrograms(t, true) }

// A wideExpr is an expression of i64 or u64, as T says.
type wideExpr[T int64 | uint64] struct {
	text string
	eval func(*frame) T
}

// A wideOperator has a format with two operands, which are evaluated in order.
type wideOperator[T int64 | uint64] struct {
	format string
	op     func(x, y T) T
}

func wideOperators[T int64 | uint64](name string) []wideOperator[T] {
	divisor := func(y T) T { return T(max(uint64(y), 1)) }
	return []wideOperator[T]{
		{"(%s + %s)", func(x, y T) T { return x + y }},
		{"(%s - %s)", func(x, y T) T { return x - y }},
		{"(%s * %s)", func(x, y T) T { return x * y }},
		{"(%s / %s)", func(x, y T) T { return x / divisor(y) }},
		{"(%s %% %s)", func(x, y T) T { return x % divisor(y) }},
		{"(%s & ~%s)", func(x, y T) T { return x &^ y }},
		{"(%s << u32(%s))", func(x, y T) T { return x << (y & 63) }},
		{"(%s >> u32(%s))", func(x, y T) T { return x >> (y & 63) }},
		{"min(%s, %s)", func(x, y T) T { return min(x, y) }},
		{name + "((%s < %s))", func(x, y T) T { return T(bit(x < y)) }},
		{"(reverseBits(%s) ^ countLeadingZeros(%s))", func(x, y T) T {
			return T(bits.Reverse64(uint64(x))) ^ T(bits.LeadingZeros64(uint64(y)))
		}},
		// The product has 52 bits, so it is exact in f64, and would not be in f32.
		{name + "(f64(%s >> 38) * f64(%s >> 38) * 0.5)", func(x, y T) T { return (x >> 38) * (y >> 38) / 2 }},
	}
}

func newWideExpr[T int64 | uint64](g *generator, name string, depth int) wideExpr[T] {
	if depth > 0 && !g.chance(4) {
		o := pick(g.dice, wideOperators[T](name)...)
		x, y := newWideExpr[T](g, name, depth-1), newWideExpr[T](g, name, depth-1)
		return wideExpr[T]{fmt.Sprintf(o.format, x.text, y.text), func(f *frame) T {
			left := x.eval(f)
			return o.op(left, y.eval(f))
		}}
	}
	low := g.expr(i32, depth-1)
	if g.chance(2) {
		return wideExpr[T]{name + "(" + low.text + ")", func(f *frame) T { return T(int32(low.eval(f))) }}
	}
	high := g.leaf(i32, 0)
	return wideExpr[T]{fmt.Sprintf("bitcast<%s>(vec2(%s, %s))", name, low.text, high.text), func(f *frame) T {
		word := low.eval(f)
		return T(word) | T(high.eval(f))<<32
	}}
}

// foldWide returns a u32 that depends on both halves of a 64-bit expression.
func (g *generator) foldWide(depth int) expr {
	if g.chance(2) {
		return fold(newWideExpr[int64](g, "i64", depth))
	}
	return fold(newWideExpr[uint64](g, "u64", depth))
}

func fold[T int64 | uint64](x wideExpr[T]) expr {
	return expr{"dot(bitcast<vec2u>(" + x.text + "), vec2u(1, 3))", func(f *frame) uint32 {
		value := x.eval(f)
		return uint32(value) + 3*uint32(value>>32)
	}}
}

// wideForms adds to forms the operands l for an i64, m for a u64 and d for an f64.
var wideForms = map[byte][]string{
	'l': {
		"($l + $l)", "($l - $l)", "($l * $l)", "($l / $l)", "($l % $l)", "-($l)", "($l >> ($s + $s))", "(i64($i) << $s)", "($l ^ ~$l)",
		"abs($l)", "sign($l)", "clamp($l, $l, $l)", "firstLeadingBit($l)", "extractBits($l, $s, $s + $s)", "i64($i)", "i64($u)", "i64($m)",
		"i64($d)", "i64($d * 0x1p36)", "i64($q * 0x1p61)", "dot(vec2($l, $l), vec2($l, $l))", "select($l, $l, $l < $l)",
	},
	'm': {
		"($m + $m)", "($m - $m)", "($m * $m)", "($m / $m)", "($m % $m)", "($m >> ($s + $s))", "(u64($u) << ($s + $s))", "($m & $m)",
		"min($m, $m)", "abs($m)", "countOneBits($m)", "countLeadingZeros($m)", "countTrailingZeros($m)", "firstTrailingBit($m)",
		"firstLeadingBit($m)", "reverseBits($m)", "insertBits($m, $m, $s + $s, $s)", "extractBits($m, $s, $s)", "u64($i)", "u64($m >= $m)",
		"u64($d * 0x1p36)", "u64(i32($d))", "bitcast<u64>(f64($m))", "bitcast<u64>(f64($l))", "bitcast<u64>($d + 0x1p40)",
	},
	'd': {"($d + $d)", "($d - $d)", "(f64($i) * f64($q))", "-($d)", "abs($d)", "floor($d)", "round($d)", "max($d, $d)", "modf($d).whole"},
}

var wideLeaves = map[byte]string{
	'l': "bitcast<i64>(vec2($u, $u))", 'm': "bitcast<u64>(vec2($u, $u))", 'd': "(f64($i) + f64($q))",
}

func TestWideConstants(t *testing.T) {
	all := maps.Clone(forms)
	maps.Copy(all, wideForms)
	checkConstants(t, enableWide, all, "dot(bitcast<vec2u>($l), vec2u(1, 3))", "dot(bitcast<vec2u>($m), vec2u(1, 3))")
}
