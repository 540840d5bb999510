package window_test

import (
	"context"
	"log"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/window"
)

// The window turns from black to white as the mouse moves to the right.
func Example() {
	dev, err := runtime.Open(runtime.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	win, err := window.Open(dev, window.Options{Title: "gray", Fallback: "gray.png"})
	if err != nil {
		log.Fatal(err)
	}
	defer win.Close()

	err = win.Run(context.Background(), func(f *window.Frame) error {
		if f.Pressed(window.KeyEscape) {
			return window.Stop
		}
		gray := float64(f.Mouse[0]) / float64(f.Width)
		return fill(dev, f.Target, gpu.Color{R: gray, G: gray, B: gray, A: 1})
	})
	if err != nil {
		log.Fatal(err)
	}
}

func fill(dev *runtime.Device, target *runtime.TextureView, c gpu.Color) error {
	encoder := dev.CreateCommandEncoder("fill")
	encoder.BeginRenderPass(runtime.RenderPassDescriptor{
		ColorAttachments: []runtime.ColorAttachment{{View: target, ClearValue: c}},
	}).End()
	commands, err := encoder.Finish()
	if err != nil {
		return err
	}
	return dev.Submit(commands)
}
