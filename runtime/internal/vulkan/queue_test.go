//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

// stall keeps a queue's submissions from running, as a hidden window does, until resume
// is called. A call that waited for them meanwhile would hang the test.
func (r rig) stall(q *queue) (resume func()) {
	entered, leave := make(chan struct{}), make(chan struct{})
	var occupant sync.WaitGroup
	occupant.Go(func() {
		q.port.occupy(func(*vk.Queue) {
			close(entered)
			<-leave
		})
	})
	<-entered
	resume = sync.OnceFunc(func() {
		close(leave)
		occupant.Wait()
	})
	r.t.Cleanup(resume)
	return resume
}

func (r rig) submit(lists ...*driver.CommandList) driver.Serial {
	r.t.Helper()
	serial, err := r.Submit(lists, nil)
	r.ok(err)
	return serial
}

// start submits a read alone.
func (r rig) start(read driver.Read) driver.Read {
	r.t.Helper()
	reads := []driver.Read{read}
	_, err := r.Submit(nil, reads)
	r.ok(err)
	return reads[0]
}

func (r rig) wantWord(want byte, read driver.Read) {
	r.t.Helper()
	if got := r.collect(read.Result); !bytes.Equal(got, []byte{want, 0, 0, 0}) {
		r.t.Errorf("the read gives %v, want the word %d", got, want)
	}
}

// oneQueue has the test's devices use one queue, and stage or not, whatever the environment says.
func oneQueue(t *testing.T, staging bool) {
	with(t, func(s *debug.Switches) {
		s.Staging = staging
		s.TransferQueue = false
	})
}

func ended() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

func TestNothingWaitsForAStalledQueue(t *testing.T) {
	oneQueue(t, false)
	r := open(t, firstAdapter(t), 0)
	layout, buffers, groups := r.counters(1)
	list := r.dispatches(layout, groups...)
	busy, idle := buffers[0], r.buffer(4, 7)
	if !idle.(*buffer).writable {
		t.Skip("the host cannot reach the device's memory")
	}
	resume := r.stall(r.main)
	var last driver.Serial
	for range 3 * maxIdleRecordings {
		r.ok(r.WriteBuffer(busy, 0, []byte{5, 0, 0, 0}))
		last = r.submit(list)
	}
	behind := r.start(driver.Read{Buffer: busy, Size: 4})

	r.wantCount(7, idle)
	if idle.(*buffer).readable {
		snapshot := r.start(driver.Read{Buffer: idle, Size: 4, Snapshot: true})
		r.ok(r.WriteBuffer(idle, 0, []byte{8, 0, 0, 0}))
		r.wantWord(7, snapshot)
	}
	r.ok(r.WriteBuffer(idle, 0, []byte{9, 0, 0, 0}))
	idle.(*buffer).readable = false // as in the part of a discrete GPU that the host sees
	r.wantCount(9, idle)

	if behind.Result.Ready() || r.Completed() >= last {
		t.Error("work is done that has not run")
	}
	for _, err := range []error{r.Wait(ended(), last), behind.Result.Wait(ended())} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("a wait whose context has ended returns %v", err)
		}
	}
	resume()
	r.wantWord(6, behind)
	if got := r.Completed(); got < last {
		t.Errorf("the serial %d is complete, want %d", got, last)
	}
}

func TestEachWaiterGetsItsOwnAnswer(t *testing.T) {
	r := open(t, firstAdapter(t), 0)
	layout, _, groups := r.counters(1)
	list := r.dispatches(layout, groups...)
	resume := r.stall(r.main)
	impatient, cancel := context.WithCancel(t.Context())
	var leavers, stayers sync.WaitGroup
	for range 20 {
		serial := r.submit(list)
		leavers.Go(func() {
			if err := r.Wait(impatient, serial); !errors.Is(err, context.Canceled) {
				t.Errorf("a cancelled wait returns %v", err)
			}
		})
		stayers.Go(func() {
			if err := r.Wait(t.Context(), serial); err != nil {
				t.Errorf("a wait beside cancelled ones returns %v", err)
			}
		})
	}
	cancel()
	leavers.Wait()
	resume()
	stayers.Wait()
}

func TestLargeReadsComeInPieces(t *testing.T) {
	const size, offset = 2*pieceSize + 400, 12
	with(t, func(s *debug.Switches) { s.Staging = true })
	r := open(t, firstAdapter(t), 0)
	want := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(want)
	b := r.own(r.CreateBuffer(&driver.BufferDescriptor{Size: size, Contents: want}))
	r.loseCoherence()
	want = want[offset:]
	for _, c := range []struct{ skip, length int }{{0, len(want)}, {3, len(want) - 5}, {pieceSize + 1, pieceSize}, {1, 2}} {
		result := r.start(driver.Read{Buffer: b, Offset: offset, Size: size - offset}).Result.(*readback)
		r.ok(result.Wait(t.Context()))
		got := make([]byte, c.length)
		r.ok(result.CopyTo(got, c.skip))
		if result.pieces == nil || !bytes.Equal(got, want[c.skip:][:c.length]) {
			t.Errorf("%+v: the bytes are wrong, or did not come in pieces", c)
		}
		result.Destroy()
	}

	// The wait for a later piece has no context, so it must not be for a window.
	resume := r.stall(r.queues[len(r.queues)-1])
	held := r.start(driver.Read{Buffer: b, Offset: offset, Size: size - offset}).Result
	if held.(*readback).pieces != nil {
		t.Error("a read behind a presentation is ready at its first piece")
	}
	resume()
	if !bytes.Equal(r.collect(held), want) {
		t.Error("a read behind a presentation is wrong")
	}
}

func TestStagingShrinksAfterABurst(t *testing.T) {
	oneQueue(t, true)
	r := open(t, firstAdapter(t), 0)
	r.uploads.maxIdle = 2 * pieceSize
	b, piece := r.buffer(pieceSize), make([]byte, pieceSize)
	resume := r.stall(r.main)
	for range 8 {
		r.ok(r.WriteBuffer(b, 0, piece))
	}
	resume()
	r.ok(r.Wait(t.Context(), r.submit()))
	r.ok(r.WriteBuffer(b, 0, piece))
	if got := len(r.uploads.chunks); got != 3 {
		t.Errorf("%d chunks are left, want the one in use and two that are idle", got)
	}
}

func TestCopyBytes(t *testing.T) {
	src := make([]byte, 5*minCopyShare+3)
	_, _ = rand.NewChaCha8([32]byte{}).Read(src)
	for _, size := range []int{0, 5, 2 * minCopyShare, 3*minCopyShare + 1, len(src), len(src) + 9} {
		got, want := make([]byte, size), make([]byte, size)
		copyBytes(got, src)
		copy(want, src)
		if !bytes.Equal(got, want) {
			t.Errorf("a copy into %d bytes is wrong", size)
		}
	}
}

func TestIdleResourcesAreFreedAtOnce(t *testing.T) {
	r := open(t, firstAdapter(t), 0)
	layout, _, groups := r.counters(1)
	list := r.dispatches(layout, groups...)
	r.stall(r.main)
	r.submit(list)
	before := r.ReservedBytes()
	const textureSize = 4 << 20
	for range 50 {
		texture, err := r.CreateTexture(&driver.TextureDescriptor{
			Size: gpu.Extent3D{Width: 1024, Height: 1024, DepthOrArrayLayers: 1}, Format: gpu.FormatRGBA8Unorm,
			Usage: gpu.TextureBinding, MipLevelCount: 1, SampleCount: 1,
		})
		r.ok(err)
		if r.ReservedBytes() < before+textureSize {
			t.Fatal("a texture reserves no memory")
		}
		texture.Destroy()
	}
	if grown := r.ReservedBytes() - before; grown > 2*textureSize {
		t.Errorf("textures that were never used still hold %d bytes", grown)
	}
}
