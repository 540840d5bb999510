package shader_test

import (
	"encoding/binary"
	"fmt"
	"log"
	"math"
	"testing"
	"time"

	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

func ExampleStage_SPIRV() {
	module, err := shader.Compile("red.wgsl", `@fragment fn red() -> @location(0) vec4f { return vec4f(1, 0, 0, 1); }`)
	if err != nil {
		log.Fatal(err)
	}
	stage, err := module.Specialize("red", nil)
	if err != nil {
		log.Fatal(err)
	}
	code, err := stage.SPIRV(shader.SPIRVOptions{DebugNames: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("magic number %#x\n", binary.LittleEndian.Uint32(code))
	// Output: magic number 0x7230203
}

func TestSPIRVOfZeroStage(t *testing.T) {
	if _, err := new(shader.Stage).SPIRV(shader.SPIRVOptions{}); err == nil {
		t.Error("no error")
	}
}

// BenchmarkSPIRV goes from source to the SPIR-V of every entry point, and reports
// that time as a multiple of the time to IR.
func BenchmarkSPIRV(b *testing.B) {
	files, logSum := corpus.Benchmark(b), 0.0
	for _, file := range files {
		ratio := 1.0
		b.Run(file.Name, func(b *testing.B) {
			ratio = benchmarkSPIRV(b, file)
			b.ReportMetric(ratio, "x-IR")
		})
		logSum += math.Log(ratio)
	}
	b.Logf("geometric mean: %.2f times the time to IR", math.Exp(logSum/float64(len(files))))
}

func benchmarkSPIRV(b *testing.B, file corpus.File) (ratio float64) {
	module, err := shader.Compile(file.Name, file.WGSL)
	if err != nil {
		b.Fatal(err)
	}
	entries := reflect.Of(module).EntryPoints
	b.SetBytes(int64(len(file.WGSL)))
	b.ReportAllocs()
	var toIR time.Duration
	for b.Loop() {
		start := time.Now()
		module, _ := shader.Compile(file.Name, file.WGSL) // as above
		toIR += time.Since(start)
		for _, entry := range entries {
			stage, err := module.Specialize(entry.Name, nil)
			if err == nil {
				_, err = stage.SPIRV(shader.SPIRVOptions{})
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	}
	return float64(b.Elapsed()) / float64(toIR)
}
