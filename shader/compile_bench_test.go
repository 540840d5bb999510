package shader_test

import (
	"math"
	"path"
	"runtime"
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

// allocationsPerKB counts with the scratch memory of an earlier compilation at hand.
func allocationsPerKB(tb testing.TB, files ...corpus.File) float64 {
	var allocations, size float64
	for _, f := range files {
		// The race detector and the collector each empty the pool now and then.
		least := math.Inf(1)
		for range 8 {
			least = min(least, testing.AllocsPerRun(1, func() { mustCompileFile(tb, f) }))
		}
		allocations += least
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
	b.ReportMetric(allocationsPerKB(b, files...), "allocs/KB")
	b.ReportMetric(memoryRatio(b, largest), "memory/source")
}

func TestCompileCostOfRealShaders(t *testing.T) {
	files := corpus.Benchmark(t)
	if got, limit := allocationsPerKB(t, files...), 10.0; got > limit {
		t.Errorf("%.2f allocations per KB, want at most %v", got, limit)
	}
	if got, limit := memoryRatio(t, files[len(files)-1]), 30.0; got > limit {
		t.Errorf("compiling the largest shader takes %.1f times its size in memory, want at most %v", got, limit)
	}
}
