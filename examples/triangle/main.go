// Triangle draws a triangle in a window, or in a picture where none can open.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/window"
	"github.com/glint/glint/shader"
)

//go:embed triangle.wgsl
var source string

type vertex struct {
	Position [2]float32
	Color    [3]float32
}

var corners = []vertex{
	{[2]float32{0, 0.75}, [3]float32{1, 0, 0}},
	{[2]float32{-0.75, -0.75}, [3]float32{0, 1, 0}},
	{[2]float32{0.75, -0.75}, [3]float32{0, 0, 1}},
}

func main() {
	options := window.Options{Title: "triangle", Fallback: "triangle.png"}
	flag.StringVar(&options.Output, "o", "", "draw to this PNG `file`, not to a window")
	flag.IntVar(&options.Frames, "frames", 0, "stop after `N` frames")
	flag.Parse()

	dev, err := runtime.Open(runtime.Options{})
	check(err)
	defer dev.Close()
	win, err := window.Open(dev, options)
	check(err)
	defer win.Close()

	mod, err := shader.Compile("triangle.wgsl", source)
	check(err)
	triangle, err := pipeline.NewRender(dev, mod, pipeline.RenderOptions{
		Buffers: []pipeline.VertexLayout{pipeline.PerVertex[vertex]()},
		Format:  win.Format(),
		Clear:   gpu.Color{A: 1},
	})
	check(err)
	vertices, err := pipeline.NewBuffer(dev, corners)
	check(err)

	check(win.Run(context.Background(), func(f *window.Frame) error {
		return triangle.Draw(f.Target, pipeline.Draw{Buffers: []pipeline.AnyBuffer{vertices}}, nil)
	}))
	if path := win.Output(); path != "" {
		fmt.Println("wrote", path)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
