package pipeline_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

func count(n int) []uint32 {
	numbers := make([]uint32, n)
	for i := range numbers {
		numbers[i] = uint32(i)
	}
	return numbers
}

func read[T any](t *testing.T, b *pipeline.Buffer[T]) []T {
	t.Helper()
	return must(b.Read(t.Context()))(t)
}

func TestSlicesBindAtAnyElement(t *testing.T) {
	const source = `
		struct Triples { all: array<array<u32, 3>> }
		@group(0) @binding(0) var<storage> source: Triples;
		@group(0) @binding(1) var<storage, read_write> result: array<u32>;
		@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
			result[id.x] = source.all[id.x % arrayLength(&source.all)][0] + 1000 * arrayLength(&result);
		}`
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k, r, want := kernel(t, dev, source), rand.New(rand.NewPCG(1, 2)), make([]uint32, 200)
		triples := must(pipeline.As[[3]uint32](must(pipeline.NewBuffer(dev, count(600)))(t)))(t)
		results := must(pipeline.NewEmptyBuffer[uint32](dev, 200))(t)
		for range 30 {
			from, to, m, n := r.IntN(150), r.IntN(150), 1+r.IntN(50), 1+r.IntN(50)
			ok(t, k.Run(t.Context(), one, pipeline.Bindings{"source": triples.Slice(from, from+m), "result": results.Slice(to, 200).Slice(0, n)}))
			for i := range n {
				want[to+i] = uint32(3*(from+i%m) + 1000*n)
			}
		}
		same(t, read(t, results), want)
		same(t, read(t, results.Slice(7, 90)), want[7:90])
	})
}

func TestSlicesOfHalvesSpareTheirNeighbors(t *testing.T) {
	golden.EachWith(t, runtime.Options{Features: gpu.FeatureShaderF16}, func(t *testing.T, dev *runtime.Device) {
		k := kernel(t, dev, `enable f16; @group(0) @binding(0) var<storage, read_write> data: array<f16>;
			@compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) { data[id.x] += 1; }`)
		b := must(pipeline.NewEmptyBuffer[float16.Float16](dev, 5))(t)
		for _, part := range []*pipeline.Buffer[float16.Float16]{b.Slice(0, 1), b.Slice(1, 4), b.Slice(3, 5)} {
			ok(t, k.Run(t.Context(), one, pipeline.Bindings{"data": part}))
		}
		h := float16.Fromfloat32
		same(t, read(t, b), []float16.Float16{h(1), h(1), h(1), h(2), h(1)})
		fails(t, b.Slice(0, 1).WriteAt([]float16.Float16{0}, 0), "whole words")
	})
}

func TestBufferLargerThanABinding(t *testing.T) {
	dev := golden.Open(t, runtime.Options{Driver: "cpu", Portable: true})
	n := int(dev.Limits().MaxStorageBufferBindingSize/4) + 3
	k, b := kernel(t, dev, increment), must(pipeline.NewEmptyBuffer[uint32](dev, n))(t)
	err := k.Run(t.Context(), one, pipeline.Bindings{"data": b})
	fails(t, err, "'data'", "bind a Slice")
	same(t, errors.Is(err, runtime.ErrUnsupported), true)
	ok(t, k.Run(t.Context(), one, pipeline.Bindings{"data": b.Slice(n-2, n)}))
	same(t, read(t, b.Slice(n-3, n)), []uint32{0, 1, 1})
}

func TestSliceErrors(t *testing.T) {
	dev := cpu(t)
	k, b := kernel(t, dev, increment), must(pipeline.NewBuffer(dev, count(8)))(t)
	b.SetLabel("counts")
	run := func(v any) error { return k.Run(t.Context(), one, pipeline.Bindings{"data": v}) }
	for _, bad := range []*pipeline.Buffer[uint32]{b.Slice(-1, 2), b.Slice(3, 2), b.Slice(0, 9), b.Slice(0, 2).Slice(0, 3), b.Slice(0, 9).Slice(0, 0)} {
		_, errRead := bad.Read(t.Context())
		_, errAs := pipeline.As[float32](bad)
		for _, err := range []error{bad.Err(), run(bad), errRead, errAs, bad.WriteAt(nil, 0), k.Run(t.Context(), pipeline.Indirect(bad), pipeline.Bindings{"data": b})} {
			fails(t, err, "out of range", `Buffer[uint32] "counts"`)
		}
	}
	fails(t, run(b.Slice(2, 2)), "'data'", "empty")
	fails(t, run(must(pipeline.As[float32](b))(t)), "a Buffer[float32] does not match WGSL's 'array<u32>': use a Buffer[uint32]")
	_, err := pipeline.As[[3]uint32](b)
	fails(t, err, "32 bytes", "[3]uint32")
	_, err = pipeline.As[string](b)
	fails(t, err, "string")

	pairs := kernel(t, dev, `@group(0) @binding(0) var<storage, read_write> data: array<vec2u>; @group(0) @binding(1) var<uniform> n: u32;
		@compute @workgroup_size(1) fn main() { data[0].x = n; }`)
	fails(t, pairs.Run(t.Context(), one, pipeline.Bindings{"data": must(pipeline.As[[2]uint32](b.Slice(1, 3)))(t), "n": uint32(1)}), "byte 4", "8 bytes apart")
	fails(t, pairs.Run(t.Context(), one, pipeline.Bindings{"data": [][2]uint32{{}}, "n": b.Slice(1, 2)}), "'n'", "multiple of 256")

	b.Slice(0, 4).Destroy()
	ok(t, run(b))
	b.Destroy()
	fails(t, run(b.Slice(0, 4)), "'data'", `"counts" is destroyed`)
}

func TestAliasingIsTheSameErrorEverywhere(t *testing.T) {
	const source = `
		@group(0) @binding(0) var<storage> source: array<u32>;
		@group(0) @binding(1) var<storage, read_write> result: array<u32>;
		@group(1) @binding(0) var<storage, read_write> other: array<u32>;
		@compute @workgroup_size(1) fn main() { result[0] = source[0]; other[0] = source[1]; }`
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k, a, b := kernel(t, dev, source), must(pipeline.NewBuffer(dev, count(100)))(t), must(pipeline.NewBuffer(dev, count(100)))(t)
		run := func(g pipeline.Grid, source, result, other any) error {
			return k.Run(t.Context(), g, pipeline.Bindings{"source": source, "result": result, "other": other})
		}
		spare := []uint32{0}
		fails(t, run(one, a, a, spare), "'result' and 'source' overlap")
		fails(t, run(one, a.Raw(), a.Slice(70, 80), spare), "'result' and 'source' overlap")
		fails(t, run(one, a.Slice(0, 64), a.Slice(64, 100), spare), "'result' and 'source' are parts of one buffer", "declare both")
		fails(t, run(one, a, b.Slice(0, 32), b.Slice(32, 64)), "'result' and 'other'", "multiple of 256 bytes")
		fails(t, run(pipeline.Indirect(b), a, b.Slice(64, 100), spare), "indirect arguments and 'result'")
		ok(t, run(one, a.Slice(5, 7), b.Slice(63, 64), b.Slice(65, 66)))
		same(t, read(t, b.Slice(62, 67)), []uint32{62, 5, 64, 6, 66})
	})
}

func TestIndirectGridFromAShader(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		grow := kernel(t, dev, increment)
		mark := kernel(t, dev, `@group(0) @binding(0) var<storage, read_write> data: array<u32>;
			@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) n: vec3u) { data[id.x] = n.x; }`)
		args, data := must(pipeline.NewBuffer(dev, []uint32{9, 2, 0, 0}))(t).Slice(1, 4), must(pipeline.NewEmptyBuffer[uint32](dev, 6))(t)
		batch := pipeline.NewBatch(dev)
		batch.Dispatch(grow, one, pipeline.Bindings{"data": args})
		batch.Dispatch(mark, pipeline.Indirect(args), pipeline.Bindings{"data": data.Slice(1, 6)})
		ok(t, batch.Submit())
		same(t, read(t, data), []uint32{0, 3, 3, 3, 0, 0})

		values := make([]uint32, 4)
		ok(t, mark.Run(t.Context(), pipeline.Indirect(args), pipeline.Bindings{"data": values}))
		same(t, values, []uint32{3, 3, 3, 0})
		fails(t, mark.Run(t.Context(), pipeline.Indirect(args.Slice(0, 2)), pipeline.Bindings{"data": data}), "3 numbers", "length 2")
		fails(t, mark.Run(t.Context(), pipeline.Indirect(nil), pipeline.Bindings{"data": data}), "buffer is nil")
	})
}

func TestSetGrowsABuffer(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k, b := kernel(t, dev, increment), must(pipeline.NewEmptyBuffer[uint32](dev, 0))(t)
		moves := 0
		for _, n := range append(count(40), 3, 0, 39) {
			before := b.Raw()
			ok(t, b.Set(count(int(n))))
			if b.Raw() != before {
				moves++
			}
			batch := pipeline.NewBatch(dev)
			batch.Dispatch(k, pipeline.Threads(b.Len()), pipeline.Bindings{"data": b})
			ok(t, batch.Submit())
			same(t, read(t, b), count(int(n) + 1)[1:])
		}
		same(t, moves, 7)
		fails(t, b.Slice(0, 1).Set(nil), "borrows its memory")
		b.Destroy()
		fails(t, b.Set(count(1000)), "destroyed")
	})
}

func TestArena(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k, arena := kernel(t, dev, increment), pipeline.NewArena(dev, "lists")
		var lists []*pipeline.Buffer[uint32]
		blocks := make(map[*runtime.Buffer]bool)
		for n := 1; n <= 40; n++ {
			must(pipeline.NewBufferIn(arena, slices.Repeat([]byte{7}, 2500*n+1)))(t)
			b := must(pipeline.NewBufferIn(arena, count(n)))(t)
			ok(t, k.Run(t.Context(), one, pipeline.Bindings{"data": b}))
			lists = append(lists, b)
			blocks[b.Raw()] = true
		}
		for _, b := range lists {
			same(t, read(t, b), count(b.Len() + 1)[1:])
		}
		if len(blocks) > 3 {
			t.Errorf("2 MB of arrays took %d blocks", len(blocks))
		}
		large := must(pipeline.NewEmptyBufferIn[uint32](arena, 1<<20))(t)
		same(t, slices.Max(read(t, large)), 0)

		arena.Destroy()
		fails(t, k.Run(t.Context(), one, pipeline.Bindings{"data": large}), `"lists" is destroyed`)
		_, err := pipeline.NewEmptyBufferIn[uint32](arena, 1)
		fails(t, err, "arena is destroyed")
	})
}
