package specialize

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval/scalar"
)

// takeValues converts the caller's values, and checks that each key names an
// override and that no override in use is left without a value.
func (s *specializer) takeValues(values map[string]float64) {
	overrides := s.Module.Overrides
	if len(values) > 0 {
		s.given = make(map[uint32]ir.Const, len(values))
		byKey := make(map[string]uint32, len(overrides))
		for i, o := range overrides {
			byKey[o.Name] = uint32(i)
			if o.HasID {
				byKey[strconv.Itoa(int(o.ID))] = uint32(i)
			}
		}
		for _, key := range slices.Sorted(maps.Keys(values)) {
			if index, ok := byKey[key]; ok {
				s.take(index, values[key])
			} else {
				s.unknownKey(key)
			}
		}
	}
	for _, index := range s.Reach.Overrides {
		if _, ok := s.given[index]; !ok && overrides[index].Init == ir.NoValue {
			o := &overrides[index]
			s.errs.Errorf(o.Span, "override '%s' has no default, and was given no value", o.Name).
				Helpf("'%s' uses it: give it a value in Overrides, or an initializer here", s.Function().Name)
		}
	}
}

func (s *specializer) take(index uint32, value float64) {
	o := &s.Module.Overrides[index]
	if _, twice := s.given[index]; twice {
		s.errs.Errorf(o.Span, "override '%s' was given a value twice, by its name and by its id %d", o.Name, o.ID)
		return
	}
	c := convert(value, o.Type)
	if !c.Valid() {
		d := s.errs.Errorf(o.Span, "the value %s for override '%s' does not fit its type '%s'", strconv.FormatFloat(value, 'g', -1, 64), o.Name, o.Type)
		if o.Type.Scalar.IsInteger() && o.Type.Scalar.IsWide() && math.Abs(value) > maxExactInteger {
			d.Helpf("a value is given as a float64, which may round an integer from 2^53 on: pass this one in a uniform")
		}
	}
	s.given[index] = c
}

func (s *specializer) unknownKey(key string) {
	if s.errs.Full() {
		return
	}
	d := s.errs.Errorf(ir.Span{}, "no override has the name or id '%s'", key)
	var names []string
	for _, o := range s.Module.Overrides {
		names = append(names, o.Name)
	}
	if len(names) == 0 {
		d.Helpf("the module declares no overrides")
		return
	}
	d.Helpf("the module has %s", list(names)).Suggest(key, slices.Values(names))
}

// maxExactInteger bounds the value given to an i64 or u64 override. It arrives as a
// float64, so a greater one may have been rounded on its way.
const maxExactInteger = 1<<53 - 1

// convert is WebGPU's conversion "to WGSL type". It returns no value where that throws.
func convert(v float64, t *ir.Type) ir.Const {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return ir.Const{}
	}
	whole := math.Trunc(v)
	switch {
	case t == ir.Bool:
		return ir.BoolConst(v != 0)
	case t == ir.I32 && math.MinInt32 <= whole && whole <= math.MaxInt32, t == ir.U32 && 0 <= whole && whole <= math.MaxUint32:
		return ir.IntConst(t, int64(whole))
	case t == ir.I64 && math.Abs(whole) <= maxExactInteger, t == ir.U64 && 0 <= whole && whole <= maxExactInteger:
		return ir.IntConst(t, int64(whole))
	case t == ir.F64:
		return ir.FloatConst(t, v)
	case t == ir.F32 && math.Abs(v) <= math.MaxFloat32:
		return ir.FloatConst(t, float64(float32(v)))
	case t == ir.F16 && math.Abs(v) <= scalar.MaxF16:
		return ir.FloatConst(t, float64(scalar.RoundF16(float32(v))))
	default:
		return ir.Const{}
	}
}
