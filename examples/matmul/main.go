// Matmul multiplies two matrices that stay on the GPU, checks the product against
// Go's, and prints the speed. It stores f16 where the device has that.
package main

import (
	"context"
	"embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"time"

	"github.com/x448/float16"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

//go:embed *.wgsl
var sources embed.FS

type job struct {
	n, tile, repeats int
	half             bool
}

func main() {
	var j job
	flag.IntVar(&j.n, "n", 512, "the number of `rows` and columns")
	flag.IntVar(&j.tile, "tile", 16, "the `side` of a workgroup's tile")
	flag.IntVar(&j.repeats, "repeats", 4, "time `N` products")
	flag.BoolVar(&j.half, "f16", true, "store f16 if the device has it")
	flag.Parse()
	if j.n < 1 || j.n > 1<<14 || j.repeats < 1 {
		log.Fatal("-n must be from 1 to 16384, and -repeats at least 1")
	}

	dev, err := runtime.Open(runtime.Options{})
	if err != nil {
		log.Fatal(err)
	}
	report, err := j.run(context.Background(), dev)
	if err := errors.Join(err, dev.Close()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(report)
}

func (j job) run(ctx context.Context, dev *runtime.Device) (report string, err error) {
	a, b := random(j.n, 1), random(j.n, 2)
	var c []float32
	var each time.Duration
	element := "f32"
	if j.half && dev.Features().Has(gpu.FeatureShaderF16) {
		element = "f16"
		c, each, err = multiply(ctx, dev, j, element, halves(a), halves(b))
	} else {
		c, each, err = multiply(ctx, dev, j, element, a, b)
	}
	if err != nil {
		return "", err
	}
	flops := 2 * float64(j.n) * float64(j.n) * float64(j.n) / each.Seconds()
	return fmt.Sprintf("%d×%[1]d %s on %s: %.1f GFLOP/s", j.n, element, dev.Adapter().Name, flops/1e9), verify(j.n, a, b, c)
}

// multiply returns a × b, and the time that one product takes.
func multiply[T any](ctx context.Context, dev *runtime.Device, j job, element string, a, b []T) ([]float32, time.Duration, error) {
	mod, err := shader.CompileFS(sources, element+".wgsl", "matmul.wgsl")
	if err != nil {
		return nil, 0, err
	}
	kernel, err := pipeline.NewCompute(dev, mod, pipeline.ComputeOptions{Overrides: shader.Overrides{"tile": float64(j.tile)}})
	if err != nil {
		return nil, 0, err
	}
	left, errA := pipeline.NewBuffer(dev, a)
	right, errB := pipeline.NewBuffer(dev, b)
	product, errC := pipeline.NewEmptyBuffer[float32](dev, len(a))
	if err := errors.Join(errA, errB, errC); err != nil {
		return nil, 0, err
	}

	grid, bindings := pipeline.Threads(j.n, j.n), pipeline.Bindings{"n": uint32(j.n), "a": left, "b": right, "c": product}
	var start time.Time
	for i := range 1 + j.repeats {
		if i == 1 { // the first run warms the driver up
			start = time.Now()
		}
		if err := kernel.Run(ctx, grid, bindings); err != nil {
			return nil, 0, err
		}
	}
	each := time.Since(start) / time.Duration(j.repeats)
	c, err := product.Read(ctx)
	return c, each, err
}

// random returns a matrix of small multiples of 1/8. An f16 holds those exactly, and
// an f32 their sums, so every device must give exactly Go's product.
func random(n int, seed uint64) []float32 {
	r, m := rand.New(rand.NewPCG(seed, 0)), make([]float32, n*n)
	for i := range m {
		m[i] = float32(r.IntN(17)-8) / 8
	}
	return m
}

func halves(m []float32) []float16.Float16 {
	h := make([]float16.Float16, len(m))
	for i, x := range m {
		h[i] = float16.Fromfloat32(x)
	}
	return h
}

func verify(n int, a, b, c []float32) error {
	want := make([]float32, n)
	for y := range n {
		clear(want)
		for k, factor := range a[y*n:][:n] {
			for x, other := range b[k*n:][:n] {
				want[x] += factor * other
			}
		}
		for x, got := range c[y*n:][:n] {
			if got != want[x] {
				return fmt.Errorf("row %d, column %d of the product is %v, but Go gives %v", y, x, got, want[x])
			}
		}
	}
	return nil
}
