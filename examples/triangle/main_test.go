package main

import (
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/exampletest"
	"github.com/glint/glint/runtime"
)

func TestPicture(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		golden.Image(t, "triangle", exampletest.Picture(t, dev, main), golden.Tolerance(1), golden.Outliers(0.001))
	})
}
