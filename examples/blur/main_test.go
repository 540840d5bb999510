package main

import (
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/exampletest"
	"github.com/glint/glint/runtime"
)

func TestPicture(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		golden.Image(t, "blur", exampletest.Picture(t, dev, main, "-radius", "3", "-frames", "2", "testdata/in.png"), golden.Tolerance(2))
	})
}
