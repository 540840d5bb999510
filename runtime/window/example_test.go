package window_test

import (
	"context"
	"fmt"
	"log"
	"os"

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

// A script walks a camera forward for half a second, while it turns it to the right.
func ExampleWindow_Script() {
	dev, err := runtime.Open(runtime.Options{Driver: "cpu"})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	win, err := window.Open(dev, window.Options{Width: 8, Height: 8, Frames: 60, Output: os.DevNull})
	if err != nil {
		log.Fatal(err)
	}
	defer win.Close()

	win.Script(func(frame int, in *window.Input) {
		in.Move(3, 0)
		switch frame {
		case 10:
			in.Press('w')
		case 40:
			in.Release('w')
		}
	})

	var degrees, meters float64
	win.SetCaptured(true)
	err = win.Run(context.Background(), func(f *window.Frame) error {
		degrees += 0.25 * float64(f.Motion[0])
		if f.Down('w') {
			meters += 4 * f.Delta.Seconds()
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("turned %.0f° and walked %.2f m\n", degrees, meters)
	// Output: turned 45° and walked 2.00 m
}
