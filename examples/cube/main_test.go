package main

import (
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/exampletest"
	"github.com/glint/glint/runtime"
)

func TestPicture(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		golden.Image(t, "cube", exampletest.Picture(t, dev, main, "-frames", "2"), golden.Tolerance(6), golden.Outliers(0.005))
	})
}
