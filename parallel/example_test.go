package parallel_test

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"testing/fstest"

	"github.com/glint/glint/parallel"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

func ExampleOperator() {
	ctx := context.Background()
	dev := must(runtime.Open(runtime.Options{Driver: "cpu"}))
	defer dev.Close()
	column := func(n int) *pipeline.Buffer[uint32] { return must(pipeline.NewEmptyBuffer[uint32](dev, n)) }
	src := must(pipeline.NewBuffer(dev, []uint32{2, 12, 200, 3}))
	dst, count, counts := column(4), column(1), column(2)

	const product parallel.Operator = `
		fn identity() -> T { return 1; }
		fn combine(a: T, b: T) -> T { return a * b; }`

	check(parallel.PlanScan(dst, src, parallel.ScanOptions{Operator: product}).Submit())
	check(parallel.PlanSelect(dst, count, src, src, "fn keep(x: T) -> bool { return x > 100; }").Submit())
	check(parallel.PlanHistogram(counts, src, "fn bin(x: T) -> u32 { return u32(x) / 10; }").Submit())

	// The one selected element has replaced the first product.
	fmt.Println(must(dst.Read(ctx)), must(count.Read(ctx)), must(counts.Read(ctx)))
	// Output: [200 24 4800 14400] [1] [2 1]
}

func ExamplePackage() {
	dev := must(runtime.Open(runtime.Options{Driver: "cpu"}))
	defer dev.Close()
	shaders := fstest.MapFS{"main.wesl": {Data: []byte(`
		import parallel::lanes;

		@group(0) @binding(0) var<storage, read_write> data: array<f32>;

		@compute @workgroup_size(lanes::LANES)
		fn main(lane: lanes::Lane) {
			let i = lanes::index(lane);
			let sums = lanes::scan(lane, data[i]);
			data[i] = sums.inclusive / sums.total;
		}`)}}
	module, err := shader.Load(shaders, "main.wesl", shader.LoadOptions{
		Packages: map[string]fs.FS{"parallel": parallel.Package[float32](dev, parallel.Add, 256)},
	})
	check(err)

	data := make([]float32, 256)
	copy(data, []float32{1, 1, 2})
	kernel := must(pipeline.NewCompute(dev, module, pipeline.ComputeOptions{}))
	check(kernel.Run(context.Background(), pipeline.Workgroups(1), pipeline.Bindings{"data": data}))
	fmt.Println(data[:4])
	// Output: [0.25 0.5 1 1]
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
