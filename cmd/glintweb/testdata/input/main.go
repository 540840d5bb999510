// Input prints what its window tells it, and paints the window orange.
package main

import (
	"context"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/window"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func main() {
	dev := must(runtime.Open(runtime.Options{}))
	fmt.Println("driver", dev.Adapter().Driver)
	win := must(window.Open(dev, window.Options{}))
	panic(win.Run(context.Background(), func(f *window.Frame) error {
		if f.Resized {
			fmt.Println("size", f.Width, f.Height, f.Scale)
		}
		if f.Pressed('w') {
			fmt.Println("w types", f.Text)
		}
		if f.Pressed(window.KeyF1 + 1) {
			win.SetCaptured(true)
			fmt.Println("captured")
		}
		if f.Pressed(window.MouseLeft) {
			fmt.Println("click", f.Mouse)
		}
		if f.Scroll != [2]float32{} {
			fmt.Println("scroll", f.Scroll)
		}
		encoder := dev.CreateCommandEncoder("")
		orange := runtime.ColorAttachment{View: f.Target, ClearValue: gpu.Color{R: 1, G: 0.2}}
		encoder.BeginRenderPass(runtime.RenderPassDescriptor{ColorAttachments: []runtime.ColorAttachment{orange}}).End()
		return dev.Submit(must(encoder.Finish()))
	}))
}
