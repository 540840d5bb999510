package pipeline_test

import (
	"context"
	"errors"
	goruntime "runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

func TestUnguardedKernelOverTenMillionElements(t *testing.T) {
	golden.EachWith(t, runtime.Options{Portable: true}, func(t *testing.T, dev *runtime.Device) {
		data := make([]uint32, 10_000_001)
		for i := range data {
			data[i] = uint32(i)
		}
		ok(t, kernel(t, dev, increment).Run(t.Context(), pipeline.Threads(len(data)), pipeline.Bindings{"data": data}))
		for i, got := range data {
			if got != uint32(i+1) {
				t.Fatalf("element %d is %d, want %d", i, got, i+1)
			}
		}
	})
}

func TestSplitGridReadsAsOne(t *testing.T) {
	const source = `
		struct Ids { @builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) local: u32 }
		struct Seen { thread: vec3u, local: u32, group: vec3u, group_index: u32, groups: vec3u }
		@group(0) @binding(0) var<storage, read_write> seen: array<Seen>;
		@compute @workgroup_size(1, 2)
		fn main(ids: Ids, @builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
			@builtin(global_invocation_index) index: u32, @builtin(workgroup_index) group_index: u32) {
			seen[index] = Seen(ids.thread, ids.local, group, group_index, groups);
		}`
	type seen struct {
		Thread, Group, Groups [3]uint32
		Local, GroupIndex     uint32
	}
	golden.EachWith(t, runtime.Options{Portable: true}, func(t *testing.T, dev *runtime.Device) {
		k := kernel(t, dev, source)
		for _, g := range [][3]uint32{{65540, 1, 2}, {2, 65537, 1}, {1, 1, 65536}} {
			got := make([]seen, 2*g[0]*g[1]*g[2])
			ok(t, k.Run(t.Context(), pipeline.Workgroups(int(g[0]), int(g[1]), int(g[2])), pipeline.Bindings{"seen": got}))
			for i := range uint32(len(got)) {
				x, y, z := i%g[0], i/g[0]%(2*g[1]), i/g[0]/(2*g[1])
				if want := (seen{[3]uint32{x, y, z}, [3]uint32{x, y / 2, z}, g, y % 2, x + g[0]*(y/2+g[1]*z)}); got[i] != want {
					t.Fatalf("grid %v, invocation %d: got %v, want %v", g, i, got[i], want)
				}
			}
		}
	})
}

func TestSplitGridKeepsOverridesAndSubgroups(t *testing.T) {
	m := module(t, `enable subgroups;
		override block: u32;
		override step = block + 1;
		var<workgroup> slots: array<u32, block>;
		@group(1) @binding(0) var<storage, read_write> data: array<u32>;
		@compute @workgroup_size(block)
		fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) i: u32, @builtin(subgroup_size) size: u32) {
			slots[i] = subgroupMax(group.x) + step * u32(size > 0);
			workgroupBarrier();
			if i == 0 && group.x < arrayLength(&data) { data[group.x] = slots[block - 1]; }
		}`)
	golden.EachWith(t, runtime.Options{Portable: true, Features: gpu.FeatureSubgroups, Sanitize: true}, func(t *testing.T, dev *runtime.Device) {
		k := must(pipeline.NewCompute(dev, m, pipeline.ComputeOptions{Overrides: shader.Overrides{"block": 2}}))(t)
		data := make([]uint32, 65540)
		ok(t, k.Run(t.Context(), pipeline.Workgroups(len(data)+1), pipeline.Bindings{"data": data}))
		same(t, data[65533:], []uint32{65536, 65537, 65538, 65539, 65540, 65541, 65542})
	})
}

func TestGrids(t *testing.T) {
	k, data := kernel(t, cpu(t), increment), []uint32{7}
	same(t, k.Workgroup(), [3]int{64, 1, 1})
	run := func(g pipeline.Grid) error { return k.Run(t.Context(), g, pipeline.Bindings{"data": data}) }
	ok(t, run(pipeline.Threads(0)))
	ok(t, run(pipeline.Workgroups(3, 0)))
	fails(t, run(pipeline.Grid{}), "0 dimensions")
	fails(t, run(pipeline.Threads(1, 1, 1, 1)), "4 dimensions")
	fails(t, run(pipeline.Threads(1, -2)), "in y is -2")
	fails(t, run(pipeline.Workgroups(1<<30)), "too many invocations")
	fails(t, run(pipeline.Threads(1, 1<<31-1, 1<<31-1)), "dispatches")
	same(t, data, []uint32{7})
}

func TestNewComputeErrors(t *testing.T) {
	dev := golden.Open(t, runtime.Options{Driver: "cpu", Portable: true})
	create := func(source string, o pipeline.ComputeOptions) error {
		_, err := pipeline.NewCompute(dev, module(t, source), o)
		return err
	}
	const several = `override block: u32;
		@compute @workgroup_size(block) fn first() {}
		@compute @workgroup_size(1) fn second() {}
		@fragment fn shade() {}`
	fails(t, create("fn f() {}", pipeline.ComputeOptions{}), "no compute entry point")
	fails(t, create(several, pipeline.ComputeOptions{}), "'first', 'second'")
	fails(t, create(several, pipeline.ComputeOptions{Entry: "shade"}), "'shade' is a fragment entry point")

	err := create(several, pipeline.ComputeOptions{Entry: "first"})
	fails(t, err, "override 'block' has no default")
	if !errors.As(err, new(shader.Diagnostics)) {
		t.Errorf("got a %T, want Diagnostics", err)
	}
	for _, err := range []error{
		create(several, pipeline.ComputeOptions{Entry: "first", Overrides: shader.Overrides{"block": 512}}),
		create("enable f16; @compute @workgroup_size(1) fn main() {}", pipeline.ComputeOptions{}),
	} {
		if !errors.Is(err, runtime.ErrUnsupported) {
			t.Errorf("got %v, want ErrUnsupported", err)
		}
	}

	_, err = pipeline.NewCompute(nil, module(t, increment), pipeline.ComputeOptions{})
	fails(t, err, "device is nil")
	_, err = pipeline.NewCompute(dev, new(shader.Module), pipeline.ComputeOptions{})
	fails(t, err, "shader.Compile")
}

func TestCancelledRunLeavesMemoryAlone(t *testing.T) {
	k := kernel(t, cpu(t), `@group(0) @binding(0) var<storage, read_write> data: array<u32>;
		@compute @workgroup_size(1) fn main() { data[0] = 9; while data[1] == 1 {} }`)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	data := []uint32{0, 1}
	if err := k.Run(ctx, one, pipeline.Bindings{"data": data}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the deadline", err)
	}
	next := []uint32{0, 0}
	ok(t, k.Run(t.Context(), one, pipeline.Bindings{"data": next}))
	same(t, [][]uint32{data, next}, [][]uint32{{0, 1}, {9, 0}})
}

func TestGoroutinesShareAKernel(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k := kernel(t, dev, increment)
		var wg sync.WaitGroup
		for n := 1; n <= 8; n++ {
			wg.Go(func() {
				data := slices.Repeat([]uint32{uint32(n)}, 30*n)
				for range 10 {
					if err := k.Run(t.Context(), pipeline.Threads(len(data)), pipeline.Bindings{"data": data}); err != nil {
						t.Error(err)
					}
				}
				same(t, data, slices.Repeat([]uint32{uint32(n + 10)}, 30*n))
			})
		}
		wg.Wait()
	})
}

const steps = `
	@group(0) @binding(0) var<storage> source: array<u32>;
	@group(0) @binding(1) var<storage, read_write> result: array<u32>;
	@group(2) @binding(0) var<uniform> amount: u32;
	@compute @workgroup_size(2) fn add(@builtin(global_invocation_id) id: vec3u) { result[id.x] = source[id.x] + amount; }
	@compute @workgroup_size(2) fn double(@builtin(global_invocation_id) id: vec3u) { result[id.x] = source[id.x] * 2; }`

func TestEncodeManyStepsInOneSubmission(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		m := module(t, steps)
		add := must(pipeline.NewCompute(dev, m, pipeline.ComputeOptions{Entry: "add"}))(t)
		double := must(pipeline.NewCompute(dev, m, pipeline.ComputeOptions{Entry: "double"}))(t)
		ping, pong := must(pipeline.NewBuffer(dev, []uint32{1, 2, 3}))(t), must(pipeline.NewEmptyBuffer[uint32](dev, 3))(t)
		ok(t, pipeline.Submit(dev, func(pass *runtime.ComputePass) error {
			var amount uint32 // changed after each step, which must have copied it
			for amount = range 4 {
				for _, k := range []*pipeline.Compute{add, double} {
					ok(t, k.Encode(pass, pipeline.Threads(3), pipeline.Bindings{"source": ping, "result": pong, "amount": &amount}))
					ping, pong = pong, ping
				}
				goruntime.GC()
			}
			return nil
		}))
		same(t, must(ping.Read(t.Context()))(t), []uint32{38, 54, 70})
	})
}

func TestEncodeAllocatesNothingForTheSameResources(t *testing.T) {
	dev := cpu(t)
	add := must(pipeline.NewCompute(dev, module(t, steps), pipeline.ComputeOptions{Entry: "add"}))(t)
	ping, pong := must(pipeline.NewEmptyBuffer[uint32](dev, 4))(t), must(pipeline.NewEmptyBuffer[uint32](dev, 4))(t)
	there := pipeline.Bindings{"source": ping, "result": pong, "amount": uint32(1)}
	back := pipeline.Bindings{"source": pong, "result": ping, "amount": uint32(2)}
	ok(t, pipeline.Submit(dev, func(pass *runtime.ComputePass) error {
		same(t, testing.AllocsPerRun(500, func() {
			ok(t, add.Encode(pass, one, there))
			ok(t, add.Encode(pass, one, back))
		}), 0)
		return nil
	}))
}

// Each bind group holds most of what the cache may keep alive.
func BenchmarkEncodeWithAChangingValue(b *testing.B) {
	dev := cpu(b)
	add := must(pipeline.NewCompute(dev, module(b, steps), pipeline.ComputeOptions{Entry: "add"}))(b)
	source := []uint32{0}
	bindings := pipeline.Bindings{"source": source, "amount": uint32(1), "result": must(pipeline.NewEmptyBuffer[uint32](dev, 5<<20))(b)}
	ok(b, pipeline.Submit(dev, func(pass *runtime.ComputePass) error {
		for b.Loop() {
			source[0]++
			ok(b, add.Encode(pass, one, bindings))
		}
		return nil
	}))
}

func TestEncodeErrors(t *testing.T) {
	dev := cpu(t)
	k := kernel(t, dev, increment)
	fails(t, k.Encode(nil, one, nil), "pass is nil")
	fails(t, pipeline.Submit(dev, func(pass *runtime.ComputePass) error {
		return k.Encode(pass, one, pipeline.Bindings{"data": []uint32{1}})
	}), "'data'", "bind a Buffer")
	fails(t, pipeline.Submit(nil, nil), "device is nil")
	fails(t, pipeline.Submit(dev, nil), "function that records the pass is nil")
}

func TestNilAndZeroValuesAreErrors(t *testing.T) {
	ctx := t.Context()
	for _, k := range []*pipeline.Compute{nil, {}} {
		same(t, k.Workgroup(), [3]int{})
		fails(t, k.Run(ctx, one, nil), "NewCompute")
		fails(t, k.Encode(nil, one, nil), "NewCompute")
	}
	for _, r := range []*pipeline.Render{nil, {}} {
		_, err := r.Image(ctx, 1, 1, pipeline.Draw{}, nil)
		fails(t, err, "NewRender")
		fails(t, r.Draw(nil, pipeline.Draw{}, nil), "NewRender")
		fails(t, r.Encode(nil, pipeline.Draw{}, nil), "NewRender")
	}
	for _, b := range []*pipeline.Buffer[uint32]{nil, {}} {
		b.Destroy()
		_, err := b.Read(ctx)
		fails(t, err, "NewBuffer")
		fails(t, b.WriteAt(nil, 0), "NewBuffer")
	}
	var none context.Context
	fails(t, kernel(t, cpu(t), increment).Run(none, one, nil), "context is nil")
}

func TestUseAfterClose(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k, buffer := kernel(t, dev, increment), must(pipeline.NewBuffer(dev, []uint32{1}))(t)
		values := []any{buffer, []uint32{1}}
		for _, v := range values { // which fills the caches
			ok(t, k.Run(t.Context(), one, pipeline.Bindings{"data": v}))
		}
		ok(t, dev.Close())
		for _, v := range values {
			if err := k.Run(t.Context(), one, pipeline.Bindings{"data": v}); !errors.Is(err, runtime.ErrClosed) {
				t.Errorf("with a %T: got %v, want ErrClosed", v, err)
			}
		}
	})
}

func TestTime(t *testing.T) {
	golden.EachWith(t, runtime.Options{Features: gpu.FeatureTimestampQuery}, func(t *testing.T, dev *runtime.Device) {
		k, data := kernel(t, dev, increment), must(pipeline.NewEmptyBuffer[uint32](dev, 1<<16))(t)
		took := must(pipeline.Time(t.Context(), dev, func(pass *runtime.ComputePass) error {
			return k.Encode(pass, pipeline.Threads(data.Len()), pipeline.Bindings{"data": data})
		}))(t)
		if took < 0 || took > time.Hour {
			t.Errorf("got %v, which is no difference of two timestamps", took)
		}
		same(t, must(data.Read(t.Context()))(t)[data.Len()-1], 1)
	})
}

func TestPrefixSumOfAMillion(t *testing.T) {
	const source = `
		override block: u32;
		@group(0) @binding(0) var<storage, read_write> data: array<u32>;
		@group(0) @binding(1) var<storage, read_write> totals: array<u32>;
		var<workgroup> sums: array<u32, block>;

		@compute @workgroup_size(block)
		fn scan(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) i: u32, @builtin(workgroup_id) group: vec3u) {
			if id.x < arrayLength(&data) { sums[i] = data[id.x]; }
			for (var step = 1u; step < block; step *= 2) {
				workgroupBarrier();
				var before = 0u;
				if i >= step { before = sums[i - step]; }
				workgroupBarrier();
				sums[i] += before;
			}
			data[id.x] = sums[i];
			if i == block - 1 { totals[group.x] = sums[i]; }
		}

		@compute @workgroup_size(block)
		fn spread(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
			if group.x > 0 { data[id.x] += totals[group.x - 1]; }
		}`
	const block = 128
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		m, overrides := module(t, source), shader.Overrides{"block": block}
		scan := must(pipeline.NewCompute(dev, m, pipeline.ComputeOptions{Entry: "scan", Overrides: overrides}))(t)
		spread := must(pipeline.NewCompute(dev, m, pipeline.ComputeOptions{Entry: "spread", Overrides: overrides}))(t)
		var prefixSum func(data []uint32)
		prefixSum = func(data []uint32) {
			totals := make([]uint32, (len(data)+block-1)/block)
			grid, bindings := pipeline.Threads(len(data)), pipeline.Bindings{"data": data, "totals": totals}
			ok(t, scan.Run(t.Context(), grid, bindings))
			if len(totals) > 1 {
				prefixSum(totals)
				ok(t, spread.Run(t.Context(), grid, bindings))
			}
		}

		data, want := make([]uint32, 1_000_000), make([]uint32, 1_000_000)
		var sum uint32
		for i := range data {
			data[i] = uint32(i) * 2654435761 >> 20
			sum += data[i]
			want[i] = sum
		}
		if prefixSum(data); !slices.Equal(data, want) {
			t.Errorf("the sums differ from those in Go: the last is %d, want %d", data[len(data)-1], sum)
		}
	})
}
