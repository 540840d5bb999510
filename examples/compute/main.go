// Compute scales a slice on the GPU.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"

	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

//go:embed scale.wgsl
var source string

func main() {
	dev, err := runtime.Open(runtime.Options{})
	check(err)
	defer dev.Close()
	mod, err := shader.Compile("scale.wgsl", source)
	check(err)
	scale, err := pipeline.NewCompute(dev, mod, pipeline.ComputeOptions{Overrides: shader.Overrides{"block": 128}})
	check(err)

	xs, params := []float32{1, 2, 3, 4}, struct{ Scale float32 }{2}
	check(scale.Run(context.Background(), pipeline.Threads(len(xs)), pipeline.Bindings{"data": xs, "params": params}))
	fmt.Println(xs)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
