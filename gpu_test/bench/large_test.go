//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/runtime"
)

func TestLookupsGiveTheTable(t *testing.T) {
	table := randomWords(lookupWords)
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		for _, l := range []lookup{inPlace, byValue, inConstant(table)} {
			if _, err := l.trial(dev, wallClock, table, lookupWords)(); err != nil {
				t.Errorf("%s: %v", l.word, err)
			}
		}
	})
}
