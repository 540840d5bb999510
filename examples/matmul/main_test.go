package main

import (
	"strings"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/runtime"
)

func TestMatchesGo(t *testing.T) {
	golden.EachWith(t, runtime.Options{Sanitize: true}, func(t *testing.T, dev *runtime.Device) {
		for _, j := range []job{{n: 37, tile: 8, repeats: 1, half: true}, {n: 32, tile: 16, repeats: 1}} {
			if report, err := j.run(t.Context(), dev); err != nil || !strings.HasSuffix(report, "GFLOP/s") {
				t.Errorf("%+v: got %q and %v, want a speed and no error", j, report, err)
			}
		}
	})
}

func TestVerifyFindsAWrongElement(t *testing.T) {
	if err := verify(2, []float32{1, 2, 3, 4}, []float32{1, 0, 0, 1}, []float32{1, 2, 3, 5}); err == nil {
		t.Error("got no error")
	}
}
