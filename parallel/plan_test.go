package parallel

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/x448/float16"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// The tuning for GPUs runs within the default limits.
func TestGPUTuning(t *testing.T) {
	test := func(t *testing.T, dev *runtime.Device) {
		r := retune(t, dev, gpuTuning)
		data := generate(5*gpuTuning.scan.size(), r.skewed)
		checkPairs(r, data, cmp.Compare)
		dst := empty[uint32](r, len(data))
		r.check(Scan(dst, upload(r, data)))
		expect(r, "sums", dst, scanInGo(data, nil, false, 0, add))
		c := empty[float32](r, 4)
		r.check(MatMul(c, upload(r, []float32{1, 2, 3, 4}), upload(r, []float32{5, 6, 7, 8}), 2, 2, 2))
		expect(r, "product", c, []float32{19, 22, 43, 50})
	}
	onCPUOrAll(t, runtime.Options{Portable: true, Features: gpu.FeatureSubgroups}, test)
	t.Run("no subgroups", func(t *testing.T) {
		test(t, openCPU(t, runtime.Options{Portable: true, Sanitize: true, TrapNaN: true}, debug.Compute{}))
	})
}

func TestSlices(t *testing.T) {
	onCPUOrAll(t, runtime.Options{Sanitize: true, TrapNaN: true}, func(t *testing.T, dev *runtime.Device) {
		r := newRig(t, dev)
		const n = 1500
		data := generate(n, r.skewed)
		slice, checkNeighbors := amid(r, data, 77)
		r.check(Sort(slice))
		sorted, origins := sortInGo(data, cmp.Compare)
		expect(r, "a sorted slice", slice, sorted)
		checkNeighbors()

		whole := upload(r, data)
		r.check(Scan(whole.Slice(1, n), whole.Slice(0, n-1)))
		expect(r, "a scan onto its own input", whole, append(data[:1:1], scanInGo(data[:n-1], nil, false, 0, add)...))

		both := upload(r, append(slices.Clone(data), indexes(n)...))
		r.check(SortPairs(both.Slice(0, n), both.Slice(n, 2*n)))
		expect(r, "keys beside their values", both, append(sorted, origins...))

		square := upload(r, []float32{1, 2, 3, 4})
		r.check(MatMul(square, square, square, 2, 2, 2))
		expect(r, "a square in place", square, []float32{7, 10, 15, 22})
	})
}

func TestHalves(t *testing.T) {
	onCPUOrAll(t, runtime.Options{Features: gpu.FeatureShaderF16, Sanitize: true, TrapNaN: true}, func(t *testing.T, dev *runtime.Device) {
		r := newRig(t, dev)
		checkPairs(r, halves(generate(999, func() float32 { return float32(r.anyFloat()) })), func(a, b float16.Float16) int {
			return cmp.Compare(a.Float32(), b.Float32())
		})

		// In f16, a sum of ones would stop at 2048.
		const n = 3001
		ones := slices.Repeat([]float32{1}, n)
		slice, checkNeighbors := amid(r, halves(ones), 77)
		c := empty[float16.Float16](r, 1)
		r.check(MatMul(c, slice, slice, 1, 1, n))
		expect(r, "a product", c, halves([]float32{n}))
		if sum, err := Sum(t.Context(), slice); err != nil || sum != float16.Fromfloat32(n) {
			t.Errorf("the sum is %v, %v; want %d", sum, err, n)
		}
		r.check(Scan(slice, slice))
		expect(r, "sums", slice, halves(scanInGo(ones, nil, false, 0, add)))
		r.check(PlanSelect(slice, empty[uint32](r, 1), slice, slice, "fn keep(x: T) -> bool { return x > 5; }").Submit())
		expect(r, "a selection", slice.Slice(0, 3), halves([]float32{6, 7, 8}))
		checkNeighbors()
	})
}

func TestPackage(t *testing.T) {
	root := fstest.MapFS{"main.wesl": {Data: []byte(`
		import sum::lanes;

		@group(0) @binding(0) var<storage, read_write> data: array<vec4i>;

		@compute @workgroup_size(lanes::LANES)
		fn main(lane: lanes::Lane) {
			let i = lanes::index(lane);
			let sums = lanes::scan(lane, data[i].x);
			data[i] = vec4(sums.exclusive, sums.inclusive, sums.total, lanes::reduce(lane, data[i].y));
		}`)}}
	everywhere(t, func(r rig) {
		const lanes = 72
		module, err := shader.Load(root, "main.wesl", shader.LoadOptions{Packages: map[string]fs.FS{"sum": Package[int32](r.dev, Add, lanes)}})
		r.check(err)
		c, err := pipeline.NewCompute(r.dev, module, pipeline.ComputeOptions{})
		r.check(err)
		data := upload(r, slices.Repeat([][4]int32{{2, -1}}, lanes))
		r.check(c.Run(r.Context(), pipeline.Workgroups(1), pipeline.Bindings{"data": data}))
		var want [][4]int32
		for i := range int32(lanes) {
			want = append(want, [4]int32{2 * i, 2*i + 2, 2 * lanes, -lanes})
		}
		expect(r, "sums", data, want)
	})
}

func TestCallersShareScratchMemory(t *testing.T) {
	onEachDriver(t, func(r rig) {
		// This one is recorded before the others outgrow its scratch memory, and submitted after.
		early, batch := upload(r, []int32{3, 1, 2}), pipeline.NewBatch(r.dev)
		r.check(PlanSort(early).Record(batch))

		var all [6][]int32
		var buffers [6]*pipeline.Buffer[int32]
		var errs [6]error
		var callers sync.WaitGroup
		for i := range all {
			all[i] = generate(3000*(i+1), r.Int32)
			buffers[i] = upload(r, all[i])
			callers.Go(func() { errs[i] = Sort(buffers[i]) })
		}
		callers.Wait()
		r.check(errors.Join(errs[:]...))
		r.check(batch.Submit())
		expect(r, "the early keys", early, []int32{1, 2, 3})
		for i, data := range all {
			expect(r, "keys", buffers[i], slices.Sorted(slices.Values(data)))
		}
	})
}

func TestRecordingAllocatesNothing(t *testing.T) {
	onEachDriver(t, testAllocations)
}

func testAllocations(r rig) {
	words, floats, count := empty[uint32](r, 100), empty[float32](r, 100), empty[uint32](r, 1)
	plans := []*Plan{
		PlanSortPairs(floats, words), PlanScan(words, words, ScanOptions{}), PlanReduce(count, words.Slice(1, 50), Max),
		PlanSelect(empty[float32](r, 100), count, floats, words, ""), PlanHistogram(count, words, ""),
		PlanMatMul(empty[float32](r, 100), floats, floats, 10, 10, 10, MatMulOptions{}),
	}
	batch := pipeline.NewBatch(r.dev)
	record := func() {
		for _, p := range plans {
			r.check(p.Record(batch))
		}
	}
	const runs = 10
	for range 3 {
		for range runs + 1 {
			record()
		}
		r.check(batch.Submit())
		r.check(r.dev.Wait(r.Context()))
	}
	passes := 0
	if r.dev.Adapter().Driver == "cpu" {
		passes = len(plans)
	}
	if got := testing.AllocsPerRun(runs, record); int(got) > passes {
		r.Errorf("recording allocates %v times, want at most %d", got, passes)
	}
}

func TestAStoppedPlanLeavesScratchMemoryUsable(t *testing.T) {
	const endless Operator = `
		fn identity() -> T { return 0; }
		fn combine(a: T, b: T) -> T { var x = a; while x != 1 { x += 2 * b; } return x; }`
	r := newRig(t, openCPU(t, runtime.Options{}, debug.Compute{}))
	batch := pipeline.NewBatch(r.dev)
	dst := empty[uint32](r, 1)
	r.check(PlanReduce(dst, upload(r, []uint32{2, 4}), endless).Record(batch))
	r.check(batch.Submit())
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := dst.Read(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("an endless operator gives %v, want a timeout", err)
	}
	if sum, err := Sum(t.Context(), upload(r, []uint32{2, 4})); sum != 6 || err != nil {
		t.Errorf("the next sum is %d, %v; want 6", sum, err)
	}
}

func TestWideNumbers(t *testing.T) {
	onCPUOrAll(t, runtime.Options{Features: gpu.FeatureShaderI64 | gpu.FeatureShaderF64}, func(t *testing.T, dev *runtime.Device) {
		r := newRig(t, dev)
		checkNumbers(r, func() int64 { return int64(r.Uint64()) })
		checkNumbers(r, func() float64 { return float64(r.Int32()) })
		checkTinyFloats(r, math.SmallestNonzeroFloat64)

		const huge = 1 << 40
		count, keys, sums := empty[uint32](r, 1), empty[int64](r, 2), empty[uint64](r, 2)
		values := upload(r, []uint64{huge + 1, 1, 1 << 63})
		r.check(PlanReduceByKey(keys, sums, count, upload(r, []int64{huge, huge, 0}), values, Add).Submit())
		expect(r, "keys", keys, []int64{huge, 0})
		expect(r, "sums", sums, []uint64{huge + 2, 1 << 63})
		r.check(PlanIndex(count, values, Min).Submit())
		expect(r, "the index of the smallest", count, []uint32{1})
		counts := empty[uint32](r, 2)
		r.check(PlanHistogram(counts, values, "").Submit())
		expect(r, "counts", counts, []uint32{0, 1})

		c := empty[float64](r, 4)
		r.check(MatMul(c, upload(r, []float64{huge + 1, 2}), upload(r, []float64{1, 3}), 2, 2, 1))
		expect(r, "a product", c, []float64{huge + 1, 3*huge + 3, 2, 6})
	})
}

func TestWideKeysNeedNoFeature(t *testing.T) {
	test := func(r rig) {
		n := r.tuning.sort.size() + 100
		checkPairs(r, generate(n, func() int64 { return int64(r.Uint64()) >> r.IntN(64) }), cmp.Compare)
		checkPairs(r, generate(n, r.anyFloat), cmp.Compare)
	}
	onCPUOrAll(t, runtime.Options{Portable: true}, func(t *testing.T, dev *runtime.Device) { test(newRig(t, dev)) })
	t.Run("staged", func(t *testing.T) {
		test(retune(t, openCPU(t, runtime.Options{Portable: true, Sanitize: true, TrapNaN: true}, debug.Compute{Order: reversed}), smallTuning))
	})
}

func TestErrors(t *testing.T) {
	r := newRig(t, openCPU(t, runtime.Options{Portable: true}, debug.Compute{}))
	other := newRig(t, openCPU(t, runtime.Options{}, debug.Compute{}))
	words, floats := empty[uint32](r, 4), empty[float32](r, 4)
	_, nilSum := Sum[int32](t.Context(), nil)
	askew, err := pipeline.As[uint64](words.Slice(1, 3))
	r.check(err)
	destroyed := empty[uint32](r, 4)
	destroyed.Destroy()
	for want, err := range map[string]error{
		"sort: keys begins at byte 4 of its buffer": Sort(askew),
		"scan: pipeline":                               Scan(words, destroyed),
		"an operator is Add, Min, Max, or WGSL":        PlanReduce(words, words, "sum").Err(),
		"WGSL with 'fn bin(x: T) -> u32'":              PlanHistogram(words, floats, "u32(x)").Err(),
		"reduce: src: ":                                nilSum,
		"sort: keys: ":                                 Sort[int32](nil),
		"scan: src: the slice [3:9] is out of range":   Scan(words, words.Slice(3, 9)),
		"dst has 2 elements, but needs 4":              Scan(words.Slice(0, 2), words),
		"src is on another device":                     Scan(words, empty[uint32](other, 4)),
		"values has 3 elements, but keys has 4":        SortPairs(words, floats.Slice(0, 3)),
		"keys and values overlap":                      SortPairs(words, words),
		"the elements of values are uint8":             SortPairs(words, empty[byte](r, 4)),
		"b has 4 elements, but needs 1 × 2 × 3":        MatMul(floats, floats, floats, 1, 3, 2),
		"c has 4 elements, but needs 1 × 1073741824 ×": MatMul(floats, floats, floats, 1<<30, 1<<30, 1),
		"none may be negative":                         MatMul(floats, floats, floats, -1, -1, 1),
		"must be Min or Max":                           PlanIndex(words, floats, Add).Err(),
		"operation.wesl:2:":                            PlanReduce(words, words, "fn identity() -> T { return 0; }\nfn combine(a: T, b: T) -> T { return c; }").Err(),
		"WGSL with 'fn keep(x: T) -> bool'":            PlanSelect(floats, words, floats, floats, "fn other() {}").Err(),
		"the workgroup size is 0":                      PlanGrid(words, words, 0).Err(),
		"the batch is not for the device":              PlanSort(words).Record(pipeline.NewBatch(other.dev)),
		"did not come from":                            new(Plan).Submit(),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
	if err := Sort(empty[float16.Float16](r, 4)); !errors.Is(err, runtime.ErrUnsupported) {
		t.Errorf("sorting f16 without the feature gives %v, want ErrUnsupported", err)
	}
}
