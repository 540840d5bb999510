//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/runtime"
)

func TestPointsHaveTheirOwnValues(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		for _, declaration := range []string{asUniform, asImmediate} {
			p, err := newPoints(dev, declaration, 20)
			if err == nil {
				_, err = interleave(1, p.trial)
			}
			if err != nil {
				t.Errorf("%s: %v", declaration, err)
			}
		}
	})
}
