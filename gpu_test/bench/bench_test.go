//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"slices"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/runtime"
)

func TestJobsGiveTheirReferenceResults(t *testing.T) {
	jobs := append(recordingJobs(10), incrementJob(1))
	for _, k := range kernelList {
		j := k.make(k.test)
		j.name, j.source = k.name, kernelSource(k.name)
		jobs = append(jobs, j)
	}
	run := func(t *testing.T, load loader) {
		for _, j := range jobs {
			if j.check(j.buffers[0]) == nil {
				t.Errorf("%s passes its check without running", j.name)
			}
			b := bench{rounds: 1}
			if _, err := b.compare(j, func(l loaded) trial { return j.trial(l, wallClock, true) }, load); err != nil {
				t.Error(err)
			}
		}
	}
	golden.Each(t, func(t *testing.T, dev *runtime.Device) { run(t, onGlint(dev)) })
	t.Run("native", func(t *testing.T) {
		peer, err := openNative("")
		if err != nil {
			testenv.Missing(t, "%v", err)
		}
		run(t, (&bench{peer: peer}).onNative)
	})
}

func TestFramesAndHalvesGiveTheirResults(t *testing.T) {
	cpu := golden.Open(t, runtime.Options{Driver: "cpu"})
	golden.EachWith(t, runtime.Options{Features: gpu.FeatureShaderF16}, func(t *testing.T, dev *runtime.Device) {
		b := &bench{rounds: 1, clock: wallClock}
		for _, f := range frames[:4] { // The last has more triangles than this picture has pixels.
			if _, err := f.compare(b, 64, cpu, dev); err != nil {
				t.Error(err)
			}
		}
		j := halfMatmul(32)
		if _, err := b.compare(j, func(l loaded) trial { return j.trial(l, wallClock, true) }, onGlint(dev)); err != nil {
			t.Error(err)
		}
	})
}

func TestTable(t *testing.T) {
	var rows table
	rows.addTimes("work", series{1, 2, 3, 4, 10}, series{2, 2, 2, 2, 2}, 1000, target{most: 1.1})
	rows.add("mean", "", "", geometricMean([]series{{2}, {8}}), target{least: 4})
	want := table{
		{"work", "3 ms", "2 ms", "1.50 (1.00–2.00)", "≤ 1.1, missed"},
		{"mean", "", "", "4.00 (4.00–4.00)", "≥ 4"},
	}
	if !slices.Equal(rows, want) {
		t.Errorf("got %q, want %q", rows, want)
	}
}
