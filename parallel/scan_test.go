package parallel

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/runtime"
)

// compose is associative but not commutative: each value is x → high*x + low, modulo 2¹⁶.
const compose Operator = `
	fn identity() -> T { return 0x10000; }
	fn combine(a: T, b: T) -> T { return (((a >> 16) * (b >> 16)) << 16) | (((b >> 16) * a + b) & 0xffff); }`

func composeInGo(a, b uint32) uint32 { return (a>>16)*(b>>16)<<16 | ((b>>16)*a+b)&0xffff }

// invertible returns a value for compose that forgets nothing that came before it.
func (r rig) invertible() uint32 { return r.Uint32() | 0x10000 }

func add[T int32 | uint32 | int64 | uint64 | float32 | float64](a, b T) T { return a + b }

func scanInGo[T any](data []T, heads []uint32, exclusive bool, identity T, combine func(a, b T) T) []T {
	results := make([]T, len(data))
	sum := identity
	for i, x := range data {
		if heads != nil && heads[i] != 0 {
			sum = identity
		}
		results[i] = sum
		sum = combine(sum, x)
		if !exclusive {
			results[i] = sum
		}
	}
	return results
}

func TestScan(t *testing.T) {
	everywhere(t, func(r rig) {
		for _, n := range lengths(r.tuning.scan) {
			data := generate(n, r.Uint32)
			want := scanInGo(data, nil, false, 0, add)
			src, dst := upload(r, data), empty[uint32](r, n)
			r.check(Scan(dst, src))
			expect(r, "sums", dst, want)
			r.check(Scan(src, src))
			expect(r, "sums in place", src, want)
		}
	})
}

func TestSegmentedScanKeepsTheOrder(t *testing.T) {
	everywhere(t, func(r rig) {
		n := 3*r.tuning.scan.size() + 5
		for _, spacing := range []int{1, 7, n / 2} {
			data := generate(n, r.invertible)
			heads := generate(n, func() uint32 { return 9 * word(r.IntN(spacing) == 0) })
			for _, exclusive := range []bool{false, true} {
				dst := empty[uint32](r, n)
				r.check(PlanScan(dst, upload(r, data), ScanOptions{Operator: compose, Exclusive: exclusive, Heads: upload(r, heads)}).Submit())
				expect(r, fmt.Sprint("exclusive ", exclusive), dst, scanInGo(data, heads, exclusive, 0x10000, composeInGo))
			}
		}
	})
}

func TestReduce(t *testing.T) {
	everywhere(t, func(r rig) {
		for _, n := range lengths(r.tuning.reduce) {
			data := generate(n, r.invertible)
			want := uint32(0x10000)
			for _, x := range data {
				want = composeInGo(want, x)
			}
			dst := empty[uint32](r, 1)
			r.check(PlanReduce(dst, upload(r, data), compose).Submit())
			expect(r, fmt.Sprint("length ", n), dst, []uint32{want})
		}
	})
}

func TestIndex(t *testing.T) {
	everywhere(t, func(r rig) {
		dst := empty[uint32](r, 1)
		find := func(what string, data []float32, want int) {
			r.check(PlanIndex(dst, upload(r, data), Max).Submit())
			expect(r, what, dst, []uint32{uint32(want)})
		}
		n := 3*r.tuning.reduce.size() + 5
		data := generate(n, func() float32 { return float32(r.IntN(n / 4)) })
		find("ties", data, slices.Index(data, slices.Max(data)))
		data[n/2] = float32(math.NaN())
		data[n-1] = data[n/2]
		find("NaNs", data, n/2)
		find("only the identity", slices.Repeat([]float32{float32(math.Inf(-1))}, 100), 0)
		find("nothing", nil, -1)
	})
}

// checkNumbers runs the built-in operators on one type.
func checkNumbers[T int32 | uint32 | int64 | uint64 | float32 | float64](r rig, next func() T) {
	data := generate(r.tuning.scan.size()+9, next)
	src, dst := upload(r, data), empty[T](r, len(data))
	sums := scanInGo(data, nil, false, 0, add)
	sum, err := Sum(r.Context(), src)
	if err != nil || sum != sums[len(sums)-1] {
		r.Errorf("the sum of %T is %v, %v; want %v", sum, sum, err, sums[len(sums)-1])
	}
	r.check(Scan(dst, src))
	expect(r, "sums", dst, sums)
	r.check(PlanScan(dst, src, ScanOptions{Operator: Min}).Submit())
	expect(r, "minimums", dst, scanInGo(data, nil, false, data[0], func(a, b T) T { return min(a, b) }))
	r.check(PlanReduce(dst, src, Max).Submit())
	expect(r, "maximum", dst.Slice(0, 1), []T{slices.Max(data)})
}

func TestOperatorsOnEachType(t *testing.T) {
	onEachDriver(t, func(r rig) {
		checkNumbers(r, func() int32 { return int32(r.Uint32()) })
		checkNumbers(r, r.small)
	})
}

func TestFloatSumsDoNotDependOnTheOrderOfWorkgroups(t *testing.T) {
	var want []float32
	for _, order := range []func(int) []int{nil, reversed, shuffled()} {
		r := retune(t, openCPU(t, runtime.Options{}, debug.Compute{Order: order}), smallTuning)
		src := upload(r, generate(20_000, func() float32 { return float32(r.NormFloat64()) }))
		dst := empty[float32](r, src.Len()+1)
		r.check(Scan(dst, src))
		r.check(PlanReduce(dst.Slice(src.Len(), dst.Len()), src, Add).Submit())
		if want == nil {
			want = read(r, dst)
		}
		expect(r, "sums", dst, want)
	}
}

func TestZerosAndSubnormalsCompareAsInGo(t *testing.T) {
	onEachDriver(t, func(r rig) { checkTinyFloats[float32](r, math.SmallestNonzeroFloat32) })
}

func checkTinyFloats[T float32 | float64](r rig, tiny T) {
	minusZero := T(math.Copysign(0, -1))
	data := []T{minusZero, 0, minusZero, tiny, -tiny, 2 * tiny, -2 * tiny, -1, 1}
	src, dst, words := upload(r, data), empty[T](r, len(data)), empty[uint32](r, 1)
	r.check(PlanScan(dst, src, ScanOptions{Operator: Max}).Submit())
	expect(r, "maximums", dst, scanInGo(data, nil, false, data[0], func(a, b T) T { return max(a, b) }))
	r.check(PlanScan(dst, src.Slice(1, len(data)), ScanOptions{Operator: Min}).Submit())
	expect(r, "minimums", dst.Slice(0, len(data)-1), scanInGo(data[1:], nil, false, data[1], func(a, b T) T { return min(a, b) }))
	r.check(PlanIndex(words, src.Slice(0, 3), Max).Submit())
	expect(r, "the index of the first of equal zeros", words, []uint32{0})
	r.check(PlanHistogram(words, src, "").Submit())
	expect(r, "the count from 0 up to 1", words, []uint32{5})
	r.check(PlanSelect(dst, words, src, src, "").Submit())
	expect(r, "the count of those that are not zero", words, []uint32{6})
}

func TestTrafficDoesNotGrowWithTheNumberOfParts(t *testing.T) {
	const parts, partLength = 12, 4 * 4096
	const n = parts * partLength
	traffic := new(debug.Traffic)
	r := retune(t, openCPU(t, runtime.Options{}, debug.Compute{Traffic: traffic}), gpuTuning)
	stateOf(r.dev).bindingSize = partLength * wordSize
	data := generate(n, r.Uint32)
	keys, dst, count := upload(r, data), empty[uint32](r, n), empty[uint32](r, 1)

	r.check(PlanSelect(dst, count, keys, keys, "").Submit())
	expect(r, "selected", dst, data)
	if got := traffic.Take()["by"].Read / (wordSize * n); got > 3 {
		t.Errorf("a selection in %d parts reads each element %d times, want at most 3", parts, got)
	}
	r.check(Sort(keys))
	expect(r, "keys", keys, slices.Sorted(slices.Values(data)))
	if got := traffic.Take()["keys"].Read / (wordSize * n); got > 4*8 {
		t.Errorf("a sort in %d parts reads each key %d times, want at most 8 in each round", parts, got)
	}
}

func TestTraffic(t *testing.T) {
	const n = 40_001
	measure := func(order func(int) []int, run func(r rig) error) map[string]debug.Moved {
		traffic := new(debug.Traffic)
		r := retune(t, openCPU(t, runtime.Options{}, debug.Compute{Order: order, Traffic: traffic}), gpuTuning)
		r.check(run(r))
		r.check(r.dev.Wait(t.Context()))
		return traffic.Take()
	}
	inOrder := func(n int) []int { return slices.Sorted(slices.Values(reversed(n))) }
	scan := func(r rig) error { return Scan(empty[uint32](r, n), upload(r, generate(n, r.Uint32))) }
	sort := func(r rig) error { return Sort(upload(r, generate(n, r.Uint32))) }

	if got := measure(inOrder, scan); got["src"] != (debug.Moved{Read: 4 * n}) || got["dst"] != (debug.Moved{Written: 4 * n}) {
		t.Errorf("a scan of %d bytes moves %v, want each read once and written once", 4*n, got)
	}
	if got := measure(inOrder, sort); got["keys"] != (debug.Moved{Read: 5 * 4 * n}) || got["dst_keys"] != (debug.Moved{Written: 4 * 4 * n}) {
		t.Errorf("a sort of %d bytes moves %v, want each read five times and written four", 4*n, got)
	}
	// The fallback reads a late tile once more, and no other workgroup then has to.
	if got := measure(reversed, scan)["src"].Read; got <= 4*n || got > 2*4*n {
		t.Errorf("a scan of %d bytes in reverse reads %d, want more, but at most twice as many", 4*n, got)
	}
	if got := measure(reversed, sort)["keys"].Read; got <= 5*4*n || got > 9*4*n {
		t.Errorf("a sort of %d bytes in reverse reads %d, want more than 5 times as many, but at most 9", 4*n, got)
	}
}
