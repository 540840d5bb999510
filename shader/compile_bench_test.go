package shader_test

import (
	"math"
	"path"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/shader"
)

func mustCompileFile(tb testing.TB, f corpus.File) *shader.Module {
	m, err := shader.Compile(f.Name, f.WGSL)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// compileAllocations counts with the scratch memory of an earlier compilation at
// hand. The race detector and the collector each drop that now and then.
func compileAllocations(tb testing.TB, f corpus.File) float64 {
	least := math.Inf(1)
	for range 10 {
		least = min(least, testing.AllocsPerRun(1, func() { mustCompileFile(tb, f) }))
	}
	return least
}

func allocationsPerKB(tb testing.TB, files []corpus.File) float64 {
	var allocations, size float64
	for _, f := range files {
		allocations += compileAllocations(tb, f)
		size += float64(len(f.WGSL))
	}
	return allocations / (size / 1000)
}

// memoryRatio returns all the bytes that a first compilation allocates, which
// bounds its peak, over those of the source.
func memoryRatio(tb testing.TB, f corpus.File) float64 {
	runtime.GC() // a pool lasts for two collections
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	mustCompileFile(tb, f)
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc-before.TotalAlloc) / float64(len(f.WGSL))
}

// BenchmarkCompile times each real shader of the benchmark set.
func BenchmarkCompile(b *testing.B) {
	for _, f := range corpus.Benchmark(b) {
		b.Run(path.Base(f.Name), func(b *testing.B) {
			b.SetBytes(int64(len(f.WGSL)))
			b.ReportAllocs()
			for b.Loop() {
				mustCompileFile(b, f)
			}
		})
	}
}

// BenchmarkCompileSet gives the figures of the whole set: the geometric mean of
// the files' speeds, the allocations, and the memory for the largest file. Each
// file is compiled often enough to make about as many bytes as the largest.
func BenchmarkCompileSet(b *testing.B) {
	files := corpus.Benchmark(b)
	largest := files[len(files)-1]
	spent := make([]time.Duration, len(files))
	bytes := make([]int, len(files))
	for b.Loop() {
		for i, f := range files {
			start := time.Now()
			for range len(largest.WGSL) / len(f.WGSL) {
				mustCompileFile(b, f)
				bytes[i] += len(f.WGSL)
			}
			spent[i] += time.Since(start)
		}
	}
	var logs float64
	for i := range files {
		logs += math.Log(float64(bytes[i]) / 1e6 / spent[i].Seconds())
	}
	b.ReportMetric(math.Exp(logs/float64(len(files))), "geomean-MB/s")
	b.ReportMetric(allocationsPerKB(b, files), "allocs/KB")
	b.ReportMetric(memoryRatio(b, largest), "memory/source")
}

// The allocations are those of the module's parts: statements cost none.
func TestCompileAllocations(t *testing.T) {
	const head = `
		struct Params { scale: f32, count: u32 }
		@group(0) @binding(0) var<uniform> params: Params;
		@group(0) @binding(1) var<storage, read_write> data: array<vec4f>;
		fn shape(x: f32) -> f32 { return clamp(x * x - 0.5, -1, 1); }
		@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {`
	const statement = `
		for (var i = id.x; i < params.count; i += 64) {
			let v = data[i].zyx * params.scale;
			if dot(v, v) > 1 { data[i] = vec4(normalize(v), shape(v.x)); }
		}
		workgroupBarrier();`
	for _, n := range []int{1, 100} {
		f := corpus.File{Name: "kernel.wgsl", WGSL: head + strings.Repeat(statement, n) + "}"}
		if got, limit := compileAllocations(t, f), 24.0; got > limit {
			t.Errorf("with %d loops: %v allocations, want at most %v", n, got, limit)
		}
	}
}

func TestCompileCostOfRealShaders(t *testing.T) {
	files := corpus.Benchmark(t)
	if got, limit := allocationsPerKB(t, files), 3.0; got > limit {
		t.Errorf("%.2f allocations per KB, want at most %v", got, limit)
	}
	if got, limit := memoryRatio(t, files[len(files)-1]), 30.0; got > limit {
		t.Errorf("compiling the largest shader takes %.1f times its size in memory, want at most %v", got, limit)
	}
}
