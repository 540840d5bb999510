package golden

import (
	"math"
	"testing"
)

func TestIntegers(t *testing.T) {
	t.Chdir(t.TempDir())
	withUpdate(t, true, func() {
		Integers(t, "unsigned", []uint64{math.MaxUint64})
		Integers(t, "signed", []int64{math.MinInt64, 7})
	})
	withUpdate(t, false, func() {
		expect(t, func(r testing.TB) { Integers(r, "unsigned", []uint64{math.MaxUint64}) })
		expect(t, func(r testing.TB) { Integers(r, "unsigned", []uint64{math.MaxUint64 - 1}) }, "got 18446744073709551614, want 18446744073709551615")
		expect(t, func(r testing.TB) { Integers(r, "unsigned", []int64{-1}) }, "got -1")
		expect(t, func(r testing.TB) { Integers(r, "signed", []int64{math.MinInt64 + 2, 5}, Tolerance(2)) })
		expect(t, func(r testing.TB) { Integers(r, "signed", []int64{math.MinInt64}) }, "got 1 values, want 2")
	})
}
