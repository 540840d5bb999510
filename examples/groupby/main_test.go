package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/exampletest"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

func TestBusyShops(t *testing.T) {
	shops, cents := sales(200_000)
	totals := make([]int, shopCount)
	for i, shop := range shops {
		totals[shop] += int(cents[i])
	}
	var want []uint32
	for shop, total := range totals {
		if total > 6_000_000 {
			want = append(want, uint32(shop))
		}
	}
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		got := busyShops(t.Context(), must(pipeline.NewBuffer(dev, shops)), must(pipeline.NewBuffer(dev, cents)))
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("got %v, want %v, and at least one", got, want)
		}
	})
}

func TestProgram(t *testing.T) {
	output := exampletest.Output(t, golden.Open(t, runtime.Options{}), main, "-rows", "1000")
	if want := "0 shops took more than 60,000"; !strings.HasPrefix(output, want) {
		t.Errorf("got %q, want it to begin with %q", output, want)
	}
}
