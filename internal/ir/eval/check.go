package eval

import (
	"errors"
	"fmt"
	"math"

	"github.com/glint/glint/internal/ir"
)

// An Operand is an operand whose value may not be known yet.
type Operand struct {
	Type  *ir.Type
	Value ir.Const // the zero Const if it is not known
}

var checked = ir.Ops(
	ir.OpDiv, ir.OpMod, ir.OpShl, ir.OpShr, ir.OpIndex,
	ir.OpClamp, ir.OpSmoothstep, ir.OpExtractBits, ir.OpInsertBits, ir.OpLdexp,
	ir.OpBufferView, ir.OpBufferArrayView,
	ir.OpSubgroupBroadcast, ir.OpSubgroupShuffle, ir.OpSubgroupShuffleDown, ir.OpSubgroupShuffleUp,
	ir.OpSubgroupShuffleXor, ir.OpQuadBroadcast,
)

// Checked reports whether Check can find fault with op.
func Checked(op ir.Op) bool { return checked.Has(op) || op.IsSampling() }

var errDivision = errors.New("division by zero")

// Check raises the errors that WGSL ties to the known operands of an operation
// that cannot be evaluated yet, such as x / 0. It returns the position of the
// operand at fault. Apply makes the same checks itself.
func Check(op ir.Op, result *ir.Type, args []Operand) (arg int, err error) {
	last := len(args) - 1
	switch op {
	case ir.OpIndex:
		return 1, CheckIndex(args[0].Type, args[1].Value)
	case ir.OpDiv, ir.OpMod:
		if v := args[1].Value; v.Valid() && v.Type.Scalar.IsInteger() && anyComponent(v, isZeroForm) {
			return 1, errDivision
		}
	case ir.OpShl, ir.OpShr:
		return 1, checkShift(result, args[1].Value)
	case ir.OpClamp:
		return 1, checkPair(args[1].Value, args[2].Value, ir.OpGt, "'low' (%s) is greater than 'high' (%s) in 'clamp'")
	case ir.OpSmoothstep:
		return 0, checkPair(args[0].Value, args[1].Value, ir.OpEq, "'edge0' (%s) equals 'edge1' (%s) in 'smoothstep'")
	case ir.OpExtractBits, ir.OpInsertBits:
		if offset, count := args[last-1].Value, args[last].Value; offset.Valid() && count.Valid() && offset.Int()+count.Int() > bitsOf(result) {
			return last - 1, fmt.Errorf("'offset' (%d) plus 'count' (%d) is more than %d bits in '%s'", offset.Int(), count.Int(), bitsOf(result), op)
		}
	case ir.OpLdexp:
		return 1, checkExponent(result, args[1].Value)
	case ir.OpSubgroupBroadcast, ir.OpSubgroupShuffle, ir.OpSubgroupShuffleDown, ir.OpSubgroupShuffleUp, ir.OpSubgroupShuffleXor:
		return 1, checkRange(op, "second argument", args[1].Value, 0, 127)
	case ir.OpQuadBroadcast:
		return 1, checkRange(op, "second argument", args[1].Value, 0, 3)
	case ir.OpBufferView, ir.OpBufferArrayView:
		return checkView(result.Elem, args)
	}
	if op.IsSampling() {
		return checkSampling(op, args)
	}
	return 0, nil
}

// CheckIndex reports an index that is outside an array, matrix or vector of
// type base, or behind a pointer of that type. The index may be the zero Const.
func CheckIndex(base *ir.Type, index ir.Const) error {
	base = base.StoreType()
	switch i := index.Int(); {
	case base.Count != 0 && (i < 0 || i >= int64(base.Count)):
		return fmt.Errorf("index %d is out of bounds for '%s': it must be from 0 to %d", i, base, base.Count-1)
	case i < 0:
		return fmt.Errorf("index %d is out of bounds for '%s': it must not be negative", i, base)
	default:
		return nil
	}
}

// outside returns a component of v that is not from low to high, if v is known and has one.
func outside(v ir.Const, low, high int64) (int64, bool) {
	for i := uint32(0); v.Valid() && i < v.Type.Count; i++ {
		if n := v.At(i).Int(); n < low || n > high {
			return n, true
		}
	}
	return 0, false
}

func checkRange(op ir.Op, what string, v ir.Const, low, high int64) error {
	if n, bad := outside(v, low, high); bad {
		return fmt.Errorf("the %s of '%s' must be from %d to %d, not %d", what, op, low, high, n)
	}
	return nil
}

// bitsOf returns the width of a scalar, or of each component of a vector.
func bitsOf(t *ir.Type) int64 { return 8 * int64(t.Scalar.Width()) }

func checkShift(shifted *ir.Type, count ir.Const) error {
	if n, bad := outside(count, 0, bitsOf(shifted)-1); bad && !shifted.Scalar.IsAbstract() {
		return fmt.Errorf("cannot shift '%s' by %d: the count must be less than %d", shifted, n, bitsOf(shifted))
	}
	return nil
}

func checkExponent(result *ir.Type, exponent ir.Const) error {
	low, _ := limits(ir.AbstractInt)
	high := [ir.NumScalars]int64{ir.ScalarF16: 16, ir.ScalarF32: 128, ir.ScalarF64: 1024, ir.ScalarAbstractFloat: 1024}[result.Scalar]
	if n, bad := outside(exponent, low, high); bad {
		return fmt.Errorf("the exponent of 'ldexp' must be at most %d for '%s', not %d", high, result.Scalar, n)
	}
	return nil
}

// checkPair reports the first components of a and b that are in a forbidden relation.
func checkPair(a, b ir.Const, forbidden ir.Op, format string) error {
	var c calc
	for i := uint32(0); a.Valid() && b.Valid() && i < a.Type.Count; i++ {
		if x, y := a.At(i), b.At(i); c.scalarBinary(forbidden, x, y).Bool() {
			return fmt.Errorf(format, x, y)
		}
	}
	return nil
}

func checkSampling(op ir.Op, args []Operand) (int, error) {
	if args[0].Type.Kind != ir.KindTexture {
		if err := checkRange(op, "component", args[0].Value, 0, 3); err != nil {
			return 0, err
		}
	}
	// The offset is the only vector of integers that a sampling function takes.
	if last := len(args) - 1; args[last].Type.Kind == ir.KindVector && args[last].Type.Scalar.IsInteger() {
		return last, checkRange(op, "offset", args[last].Value, -8, 7)
	}
	return 0, nil
}

// checkView checks a view of type t into a buffer. An operand that is not known counts as 0.
func checkView(t *ir.Type, args []Operand) (int, error) {
	// The fixed part of t is followed by at least one element of its runtime-sized array, if any.
	fixed, stride := t.Size, uint64(0)
	switch {
	case t.Is(ir.RuntimeSized) && t.Kind == ir.KindStruct:
		tail := &t.Members[t.Count-1]
		fixed, stride = tail.Offset, tail.Type.Stride
	case t.Is(ir.RuntimeSized):
		fixed, stride = 0, t.Stride
	}
	least := int64(fixed + stride)
	offset, size := args[1].Value.Int(), least
	if offset < 0 || offset%int64(t.Align) != 0 {
		return 1, fmt.Errorf("the offset of a view of '%s' must be a non-negative multiple of %d, not %d", t, t.Align, offset)
	}
	if len(args) > 2 && args[2].Value.Valid() {
		size = args[2].Value.Int()
		if size < least || stride != 0 && uint64(size-least)%stride != 0 {
			return 2, fmt.Errorf("the size of a view of '%s' must be %d plus a multiple of %d, not %d", t, least, stride, size)
		}
	}
	if buffer := args[0].Type.Elem; buffer.Count != 0 && offset+size > int64(buffer.Count) {
		return 1, fmt.Errorf("a view of %d bytes at offset %d does not fit in '%s'", size, offset, buffer)
	}
	if offset+size > math.MaxUint32 {
		return 1, fmt.Errorf("a view of %d bytes at offset %d does not fit in any buffer", size, offset)
	}
	return 0, nil
}
