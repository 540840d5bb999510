//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	goruntime "runtime"
	"slices"
	"time"

	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// This file times what surrounds a shader: starting up, recording, and transfers.

const smallWords = 64

// A loader readies a job on one engine.
type loader func(*job) (loaded, error)

func onGlint(dev *runtime.Device) loader {
	return func(j *job) (loaded, error) { return loadGlint(dev, j) }
}

func (b *bench) onNative(j *job) (loaded, error) { return b.peer.load(j) }

// compare loads a job on each engine, and interleaves their trials.
func (b *bench) compare(j *job, try func(loaded) trial, loaders ...loader) ([]series, error) {
	var trials []trial
	for _, load := range loaders {
		l, err := load(j)
		if err != nil {
			return nil, err
		}
		defer l.release()
		trials = append(trials, try(l))
	}
	return interleave(b.rounds, trials...)
}

// incrementJob is done when it has run so many times.
func incrementJob(runs int) *job {
	return &job{
		name: "increment", source: kernelSource("small"), buffers: [][]byte{zeros(smallWords)},
		steps: []step{{"increment", inOrder(1), 1, 1}},
		want:  func(int) float64 { return float64(runs) },
	}
}

// glintRunner returns a function that sends data through the job's one shader and back.
func glintRunner(dev *runtime.Device, j *job) (func(data []byte) error, error) {
	module, err := shader.Compile(j.name, j.source)
	if err != nil {
		return nil, err
	}
	k, err := pipeline.NewCompute(dev, module, pipeline.ComputeOptions{Entry: j.steps[0].entry})
	return func(data []byte) error {
		return k.Run(context.Background(), pipeline.Threads(smallWords), pipeline.Bindings{"data": data})
	}, err
}

// firstResult is all that a child process does.
func firstResult(engine string) error {
	j := incrementJob(1)
	var run func([]byte) error
	if engine == "glint" {
		dev, err := runtime.Open(runtime.Options{Driver: "vulkan"})
		if err != nil {
			return err
		}
		run, err = glintRunner(dev, j)
		if err != nil {
			return err
		}
	} else {
		peer, err := openNative(os.Getenv("GLINT_ADAPTER"))
		if err != nil {
			return err
		}
		w, err := peer.load(j)
		if err != nil {
			return err
		}
		run = w.run
	}
	data := zeros(smallWords)
	return cmp.Or(run(data), j.check(data))
}

func (b *bench) start(*runtime.Device) error {
	if !b.only.MatchString("start") {
		return nil
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	child := func(engine string) trial {
		return func() (time.Duration, error) {
			cmd := exec.Command(self, "-child", engine)
			cmd.Env = append(os.Environ(), "GLINT_ADAPTER="+b.adapter.Name)
			start := time.Now()
			if out, err := cmd.CombinedOutput(); err != nil {
				return 0, fmt.Errorf("%s child: %w: %s", engine, err, out)
			}
			if b.busy {
				return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), nil
			}
			return time.Since(start), nil
		}
	}
	times, err := interleave(b.rounds, child("glint"), child("wgpu"))
	if err == nil {
		b.table.addTimes("process start to first result", times[0], times[1], 1, target{most: 0.9})
	}
	return err
}

// recordingJobs returns n dispatches, each of which reads what the last one wrote, and
// n draws. Both alternate between two bind groups.
func recordingJobs(n int) []*job {
	return []*job{{
		name: "dispatch", source: kernelSource("small"), buffers: [][]byte{zeros(smallWords), zeros(smallWords)},
		steps: slices.Repeat([]step{{"follow", map[uint32]int{0: 1, 1: 0}, 1, 1}, {"follow", inOrder(2), 1, 1}}, n/2),
		want:  func(int) float64 { return float64(n) },
	}, {
		name: "draw", source: kernelSource("small"), buffers: [][]byte{zeros(1), zeros(1)}, draws: true,
		steps: slices.Repeat([]step{{buffers: map[uint32]int{2: 0}}, {buffers: map[uint32]int{2: 1}}}, n/2),
		want:  func(int) float64 { return float64(n / 2) },
	}}
}

func (b *bench) recording(dev *runtime.Device) error {
	const n = 10000
	goruntime.LockOSThread()
	defer goruntime.UnlockOSThread()
	for _, j := range recordingJobs(n) {
		if !b.only.MatchString(j.name) {
			continue
		}
		times, err := b.compare(j, func(l loaded) trial { return j.trial(l, threadClock, false) }, onGlint(dev), b.onNative)
		if err != nil {
			return err
		}
		b.table.addTimes("record and submit, per "+j.name, times[0], times[1], n, target{most: 0.7})
	}
	return nil
}

func (b *bench) roundTrip(dev *runtime.Device) error {
	const n = 500
	if !b.only.MatchString("run") {
		return nil
	}
	j := incrementJob(n)
	ours, err := glintRunner(dev, j)
	if err != nil {
		return err
	}
	theirs, err := b.peer.load(j)
	if err != nil {
		return err
	}
	try := func(run func([]byte) error) trial {
		return func() (time.Duration, error) {
			data := zeros(smallWords)
			took, err := timed(b.clock, func() (err error) {
				for i := 0; i < n && err == nil; i++ {
					err = run(data)
				}
				return err
			})
			return took, cmp.Or(err, j.check(data))
		}
	}
	times, err := interleave(b.rounds, try(ours), try(theirs.run))
	if err == nil {
		b.table.addTimes("write, dispatch and read 256 bytes", times[0], times[1], n, target{most: 0.4})
	}
	return err
}

func (b *bench) transfer(dev *runtime.Device) error {
	const words = 16 << 20
	if !b.only.MatchString("transfer") {
		return nil
	}
	restore := debug.Set(debug.Switches{Staging: true})
	staged, err := runtime.Open(runtime.Options{Driver: "vulkan"})
	restore()
	if err != nil {
		return err
	}
	defer staged.Close()

	data, back := bytesOf(randomWords(words)...), zeros(words)
	j := &job{name: "transfer", buffers: [][]byte{back}}
	times, err := b.compare(j, func(l loaded) trial {
		return func() (time.Duration, error) {
			data[0]++ // so that what an earlier trial left is wrong
			clear(back)
			took, err := timed(b.clock, func() error { return cmp.Or(l.write(0, data), l.read(back)) })
			if err == nil && !bytes.Equal(data, back) {
				err = errors.New("transfer: other bytes came back")
			}
			return took, err
		}
	}, onGlint(dev), onGlint(staged), b.onNative)
	if err != nil {
		return err
	}
	if !b.adapter.Hardware { // A discrete GPU stages in any case.
		b.table.addTimes("64 MiB up and back, mapped", times[0], times[2], 1, target{most: 0.5})
	}
	b.table.addTimes("64 MiB up and back, staged", times[1], times[2], 1, target{most: 0.6})
	return nil
}
