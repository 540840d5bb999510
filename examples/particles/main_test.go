package main

import (
	"os/exec"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/exampletest"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/runtime"
)

func TestPicture(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		golden.Image(t, "particles", exampletest.Picture(t, dev, main, "-frames", "20", "-n", "2000"), golden.Tolerance(4), golden.Outliers(0.005))
	})
}

func TestGeneratedBindingsAreCurrent(t *testing.T) {
	check := exec.CommandContext(t.Context(), testenv.Tool(t, "go"), "run", "../../cmd/glint", "gen", "--check", "particles.wgsl")
	if output, err := check.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
