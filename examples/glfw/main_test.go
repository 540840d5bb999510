//go:build glfw && !glint_cpu

package main

import (
	"os"
	goruntime "runtime"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/exampletest"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/runtime"
)

func TestPicture(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		golden.Image(t, "triangle", exampletest.Picture(t, dev, main), golden.Tolerance(1), golden.Outliers(0.001))
	})
}

func TestWindow(t *testing.T) {
	if os.Getenv("DISPLAY") == "" {
		testenv.Missing(t, "no X display")
	}
	goruntime.LockOSThread()
	defer goruntime.UnlockOSThread()
	show(golden.Open(t, runtime.Options{Driver: "vulkan"}), 3)
}
