//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"testing"
	"time"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/runtime"
)

func TestFloodCountsWhatIsServed(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		s, err := newService(dev, 3)
		if err != nil {
			t.Fatal(err)
		}
		for patience, want := range map[time.Duration]int{time.Hour: 20, 0: 0} {
			f, err := s.flood(20, 0, patience)
			if err != nil || f.served != want || len(f.late) != 20 {
				t.Errorf("with %v to wait, want %d of 20 served; got %d of %d, and %v", patience, want, f.served, len(f.late), err)
			}
		}
		s.want++
		if _, err := s.flood(1, 0, time.Hour); err == nil {
			t.Error("a wrong answer passes")
		}
	})
}
