package pipeline_test

import (
	"context"
	"errors"
	"image"
	"image/color"
	"sync"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

const doubling = `@group(0) @binding(0) var<storage, read_write> data: array<vec3u>;
	@group(0) @binding(1) var<storage, read_write> count: array<u32>;
	@compute @workgroup_size(1) fn main() { data[0] *= 2; count[0]++; }`

func TestResultsArriveOnlyInWait(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k := kernel(t, dev, doubling)
		var jobs []*pipeline.Job
		var packed [][][3]uint32
		var direct [][]uint32
		for i := range uint32(100) { // which is more than may be in flight
			packed, direct = append(packed, [][3]uint32{{i, 1, 2}}), append(direct, []uint32{i})
			job, err := k.Start(t.Context(), one, pipeline.Bindings{"data": packed[i], "count": direct[i]})
			ok(t, err)
			jobs = append(jobs, job)
			packed[i][0][0], direct[i][0] = 777, 777 // Start has copied them.
		}
		ok(t, dev.Wait(t.Context()))
		for n := range uint32(len(jobs)) {
			i := 99 - n
			if !jobs[i].Done() {
				t.Errorf("job %d is not done, though the device is", i)
			}
			same(t, []uint32{packed[i][0][0], direct[i][0]}, []uint32{777, 777})
			ok(t, jobs[i].Wait(t.Context()))
			same(t, packed[i], [][3]uint32{{2 * i, 2, 4}})
			same(t, direct[i], []uint32{i + 1})

			direct[i][0] = 5
			ok(t, jobs[i].Wait(t.Context()))
			same(t, direct[i], []uint32{5})
		}
	})
}

func TestJobsRunInTheOrderOfTheQueue(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k := kernel(t, dev, `@group(0) @binding(0) var<storage, read_write> n: array<u32>; var<immediate> digit: u32;
			@compute @workgroup_size(1) fn main() { n[0] = 10 * n[0] + digit; }`)
		n, err := pipeline.NewEmptyBuffer[uint32](dev, 1)
		ok(t, err)
		ok(t, n.WriteAt([]uint32{9}, 0))
		for digit := range uint32(4) {
			_, err := k.Start(t.Context(), one, pipeline.Bindings{"n": n, "digit": digit})
			ok(t, err)
		}
		got, err := n.Read(t.Context())
		ok(t, err)
		same(t, got, []uint32{90123})
	})
}

func TestJobCopiesAnImageBackOnce(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k := kernel(t, dev, `@group(0) @binding(0) var out: texture_storage_2d<rgba8unorm, write>;
			@compute @workgroup_size(1) fn main() { textureStore(out, vec2(1, 0), vec4(1, 0, 1, 1)); }`)
		img := image.NewNRGBA(image.Rect(0, 0, 2, 1))
		job, err := k.Start(t.Context(), one, pipeline.Bindings{"out": img})
		ok(t, err)
		var waiters sync.WaitGroup
		for range 4 {
			waiters.Go(func() {
				if err := job.Wait(t.Context()); err != nil || img.NRGBAAt(1, 0) != (color.NRGBA{255, 0, 255, 255}) {
					t.Errorf("got %v and %v, want magenta", img.NRGBAAt(1, 0), err)
				}
			})
		}
		waiters.Wait()
	})
}

func TestJobStopsOnlyWithItsOwnContext(t *testing.T) {
	k := kernel(t, cpu(t), `@group(0) @binding(0) var<storage, read_write> data: array<u32>;
		@compute @workgroup_size(1) fn main() { data[0] = 9; while data[1] == 1 {} }`)
	own, cancel := context.WithCancel(t.Context())
	endless, healthy := []uint32{0, 1}, []uint32{0, 0}
	first, err := k.Start(own, one, pipeline.Bindings{"data": endless})
	ok(t, err)
	second, err := k.Start(t.Context(), one, pipeline.Bindings{"data": healthy})
	ok(t, err)

	impatient, giveUp := context.WithCancel(t.Context())
	giveUp()
	for _, job := range []*pipeline.Job{first, second} {
		if err := job.Wait(impatient); !errors.Is(err, context.Canceled) || errors.Is(err, runtime.ErrStopped) || job.Done() {
			t.Errorf("got %v, want only the cancellation, and a job that goes on", err)
		}
	}
	cancel()
	ok(t, second.Wait(t.Context()))
	for range 2 {
		if err := first.Wait(t.Context()); !errors.Is(err, context.Canceled) || !errors.Is(err, runtime.ErrStopped) {
			t.Errorf("got %v, want the cancellation and ErrStopped", err)
		}
	}
	same(t, [][]uint32{endless, healthy}, [][]uint32{{0, 1}, {9, 0}})
}

func TestStartOfNothingAndOfMistakes(t *testing.T) {
	dev := cpu(t)
	k := kernel(t, dev, doubling)
	b := pipeline.Bindings{"data": [][3]uint32{{1}}, "count": []uint32{0}}
	job, err := k.Start(t.Context(), pipeline.Threads(0), b)
	ok(t, err)
	ok(t, job.Wait(t.Context()))

	_, err = k.Start(t.Context(), one, pipeline.Bindings{"data": [][3]uint32{{1}}})
	fails(t, err, "nothing is bound to 'count'")
	fails(t, new(pipeline.Job).Wait(t.Context()), "did not come from Start")

	job, err = k.Start(t.Context(), one, b)
	ok(t, err)
	ok(t, dev.Close())
	if err := job.Wait(t.Context()); !errors.Is(err, runtime.ErrClosed) {
		t.Errorf("got %v, want ErrClosed", err)
	}
}

func TestNilReading(t *testing.T) {
	var r *pipeline.Reading[float32]
	_, err := r.Wait(t.Context())
	fails(t, err, "the reading is nil")
	if !r.Done() {
		t.Error("a nil reading is not done, so a frame loop would never see its error")
	}
}
