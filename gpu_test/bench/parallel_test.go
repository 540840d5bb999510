//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/runtime"
)

func TestPrimitivesGiveTheirResults(t *testing.T) {
	cpu := golden.Open(t, runtime.Options{Driver: "cpu"})
	b := &bench{rounds: 1, clock: wallClock}
	for _, p := range primitives {
		if err := b.primitive(cpu, p, p.test); err != nil {
			t.Error(err)
		}
	}
	if err := b.sortOnCPU(1000); err != nil {
		t.Error(err)
	}
}
