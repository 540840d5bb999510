package parallel

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/shader"
)

func TestSelect(t *testing.T) {
	everywhere(t, func(r rig) {
		count := upload(r, []uint32{99})
		for i, n := range append(lengths(r.tuning.scan), 500, 500, 500) {
			rows := generate(n, func() [2]uint32 { return [2]uint32{r.Uint32(), r.Uint32()} })
			flags := generate(n, func() int32 { return -int32(r.IntN(1 + i%4)) })
			var want [][2]uint32
			for j, flag := range flags {
				if flag != 0 {
					want = append(want, rows[j])
				}
			}
			room := []int{n, n + 2, n / 3, n, 0}[i%5]
			dst := empty[[2]uint32](r, room)
			r.check(PlanSelect(dst, count, upload(r, rows), upload(r, flags), "").Submit())
			expect(r, "count", count, []uint32{uint32(len(want))})
			expect(r, "rows", dst, append(want, make([][2]uint32, room)...)[:room])
		}
	})
}

func TestSelectFeedsAnIndirectGrid(t *testing.T) {
	onEachDriver(t, func(r rig) {
		module, err := shader.Compile("mark.wgsl", `
			@group(0) @binding(0) var<storage, read_write> ran: array<u32>;
			@compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) { ran[id.x] = 1; }`)
		r.check(err)
		mark, err := pipeline.NewCompute(r.dev, module, pipeline.ComputeOptions{})
		r.check(err)

		data, ran, small := upload(r, indexes(50)), empty[uint32](r, 32), empty[uint32](r, 4)
		args, count := small.Slice(0, 3), small.Slice(3, 4)
		batch := pipeline.NewBatch(r.dev)
		r.check(PlanSelect(data, count, data, data, "fn keep(x: T) -> bool { return x % 3 == 1; }").Record(batch))
		r.check(PlanGrid(args, count, 8).Record(batch))
		batch.Dispatch(mark, pipeline.Indirect(args), pipeline.Bindings{"ran": ran})
		r.check(batch.Submit())
		expect(r, "grid and count", small, []uint32{3, 1, 1, 17})
		expect(r, "the last kept, and the next", data.Slice(15, 18), []uint32{46, 49, 17})
		expect(r, "invocations", ran.Slice(23, 25), []uint32{1, 0})
	})
}

func TestReduceByKey(t *testing.T) {
	everywhere(t, func(r rig) {
		count := upload(r, []uint32{99})
		for i, n := range append(lengths(r.tuning.scan), 5*r.tuning.scan.size(), 2000) {
			spacing := []int{3, 1, 1000}[i%3]
			key := float32(math.NaN())
			values := generate(n, r.invertible)
			var keys, wantKeys []float32
			var want []uint32
			for j, value := range values {
				if j > 0 && r.IntN(spacing) == 0 {
					key = float32(j)
				}
				if j == 0 || key == float32(j) {
					wantKeys = append(wantKeys, key)
					want = append(want, 0x10000)
				}
				keys = append(keys, key)
				want[len(want)-1] = composeInGo(want[len(want)-1], value)
			}
			room := len(want) - i%2*len(want)/2
			dstKeys, dst := empty[float32](r, room), empty[uint32](r, room)
			r.check(PlanReduceByKey(dstKeys, dst, count, upload(r, keys), upload(r, values), compose).Submit())
			expect(r, "count", count, []uint32{uint32(len(want))})
			expect(r, "keys", dstKeys, wantKeys[:room])
			expect(r, "values", dst, want[:room])
		}
	})
}

func TestHistogram(t *testing.T) {
	everywhere(t, func(r rig) {
		data := generate(2*r.tuning.count.size()+500, func() float32 { return float32(r.skewed()>>18) - 1.5 })
		copy(data, []float32{float32(math.NaN()), float32(math.Inf(1)), 1e20})
		for _, bins := range []int{0, 1, 100, localBins + 1} {
			want := make([]uint32, bins)
			for _, x := range data {
				if x >= 0 && x < float32(bins) {
					want[int(x)]++
				}
			}
			counts := upload(r, slices.Repeat([]uint32{99}, bins))
			r.check(PlanHistogram(counts, upload(r, data), "").Submit())
			expect(r, fmt.Sprint(bins, " bins"), counts, want)
		}
		counts := empty[uint32](r, 3)
		r.check(PlanHistogram(counts, upload(r, indexes(10)), "fn bin(x: T) -> u32 { return x % 4; }").Submit())
		expect(r, "remainders", counts, []uint32{3, 3, 2})
	})
}
