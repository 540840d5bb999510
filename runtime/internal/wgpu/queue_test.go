//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// These tests need no clock: the queue stays stalled until they end the stall, so
// a call that waited for it would never return.

// stallOnKernel makes the queue act as if a kernel were running on a software device.
func stallOnKernel(t *testing.T, d *device) (end func()) {
	q := &d.queue
	if err := d.Wait(t.Context(), submit(t, d, nil)); err != nil {
		t.Fatal(err)
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.oneAtATime = true
	kernel := q.next()
	q.numbered.store(kernel)
	q.started.store(kernel)
	return func() { q.completed.store(kernel) }
}

// stallOnScreen lends the queue to a surface whose call blocks.
func stallOnScreen(t *testing.T, d *device) (end func()) {
	entered, released := make(chan struct{}), make(chan struct{})
	go func() {
		_ = d.queue.lend(func(*attempt) {
			close(entered)
			<-released
		})
	}()
	<-entered
	return func() { close(released) }
}

func submit(t *testing.T, d *device, list *driver.CommandList, reads ...driver.Read) driver.Serial {
	t.Helper()
	var lists []*driver.CommandList
	if list != nil {
		lists = append(lists, list)
	}
	serial, err := d.Submit(lists, reads)
	if err != nil {
		t.Fatal(err)
	}
	return serial
}

func startRead(t *testing.T, d *device, r driver.Read) driver.Read {
	t.Helper()
	reads := []driver.Read{r}
	submit(t, d, nil, reads...)
	return reads[0]
}

func write(t *testing.T, d *device, b driver.Buffer, offset uint64, text string) {
	t.Helper()
	if err := d.WriteBuffer(b, offset, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

func TestNothingWaitsForAStalledQueue(t *testing.T) {
	for name, stall := range map[string]func(*testing.T, *device) func(){"kernel": stallOnKernel, "screen": stallOnScreen} {
		t.Run(name, func(t *testing.T) {
			d := open(t)
			a, b := newBuffer(t, d, "original"), newBuffer(t, d, "")
			end := sync.OnceFunc(stall(t, d))
			defer end()

			write(t, d, a, 0, "one.")
			gone, err := d.CreateBuffer(&driver.BufferDescriptor{Size: 4, Usage: gpu.BufferCopySrc | gpu.BufferCopyDst, Contents: []byte("gone")})
			if err != nil {
				t.Fatal(err)
			}
			var list driver.CommandList
			list.CopyBufferToBuffer(a, 0, b, 0, 4)
			list.CopyBufferToBuffer(gone, 0, b, 4, 4)
			first := submit(t, d, &list)
			gone.Destroy()
			before := startRead(t, d, driver.Read{Buffer: a, Size: 8, Snapshot: true}).Result
			startRead(t, d, driver.Read{Buffer: a, Size: 8, Snapshot: true}).Result.Destroy()
			write(t, d, a, 0, "two.")
			last := submit(t, d, nil)

			ended, cancel := context.WithCancel(t.Context())
			cancel()
			for _, err := range []error{d.Wait(ended, first), before.Wait(ended)} {
				if !errors.Is(err, context.Canceled) {
					t.Errorf("a wait gives %v, want its context's error", err)
				}
			}
			if d.Completed() >= first || before.Ready() {
				t.Error("work is done while the queue is stalled")
			}

			end()
			for d.queue.started.load() < last { // Nobody polls, and yet the work starts.
				runtime.Gosched()
			}
			got := [...]string{collect(t, before), read(t, d, a), read(t, d, b)}
			if want := [...]string{"one.inal", "two.inal", "one.gone"}; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

// A countedHandle counts its releases.
type countedHandle struct{ releases int }

func (h *countedHandle) Release() { h.releases++ }

func TestHandlesGoBetweenSubmissions(t *testing.T) {
	d := open(t)
	end := sync.OnceFunc(stallOnKernel(t, d))
	defer end()
	var h countedHandle
	d.queue.retire(&h)
	d.queue.poll()
	if h.releases != 0 {
		t.Error("a handle is released while a kernel runs, which would wait for the kernel")
	}
	end()
	d.queue.poll()
	if h.releases != 1 {
		t.Errorf("after the kernel, the handle has been released %d times, want 1", h.releases)
	}
	d.queue.retire(&h)
	if h.releases != 2 {
		t.Error("a handle is kept though the queue is idle")
	}
}

func TestSurfaceWaitsForRunningWorkAlone(t *testing.T) {
	d := open(t)
	q := &d.queue
	end := sync.OnceFunc(stallOnKernel(t, d))
	defer end()
	kernel := q.numbered.load()
	completedAtCall := make(chan driver.Serial, 1)
	go func() { _ = q.lendIdle(func(*attempt) { completedAtCall <- q.completed.load() }) }()
	for lent := false; !lent && len(completedAtCall) == 0; runtime.Gosched() {
		q.mu.Lock()
		lent = q.lent
		q.mu.Unlock()
	}
	later := submit(t, d, nil)
	end()
	if got := <-completedAtCall; got != kernel {
		t.Errorf("the surface is called when serial %d is complete, want %d", got, kernel)
	}
	if err := d.Wait(t.Context(), later); err != nil {
		t.Error(err)
	}
}

func TestReadWaitsOnlyForItsBuffer(t *testing.T) {
	d := open(t)
	if !d.adapter.canMap {
		t.Skip("the adapter cannot map its buffers")
	}
	create := func(contents string) driver.Buffer {
		b, err := d.CreateBuffer(&driver.BufferDescriptor{
			Size: 12, Usage: gpu.BufferMapRead | gpu.BufferCopySrc | gpu.BufferCopyDst, Contents: []byte(contents),
		})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(b.Destroy)
		return b
	}
	untouched, busy := create("....at rest"), create("")
	end := sync.OnceFunc(stallOnKernel(t, d))
	defer end()
	write(t, d, busy, 0, "behind..")
	submit(t, d, nil)
	submit(t, d, nil)

	for range 2 {
		r := startRead(t, d, driver.Read{Buffer: untouched, Offset: 4, Size: 8})
		if got, want := collect(t, r.Result), "at rest\x00"; got != want || !r.Shared {
			t.Errorf("got %q, and shared: %v; want %q, shared", got, r.Shared, want)
		}
	}
	behind := startRead(t, d, driver.Read{Buffer: busy, Size: 8}).Result
	if behind.Ready() {
		t.Error("a read is ready before the write to its buffer")
	}
	end()
	if got, want := collect(t, behind), "behind.."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestErrorsGoToTheirOwnCall(t *testing.T) {
	d := open(t)
	// One goroutine is in the middle of its calls while another's fail.
	err := d.try(func(*attempt) {
		failed := make(chan error)
		go func() {
			_, err := d.CreateQuerySet(gpu.QueryOcclusion, 1<<20)
			failed <- err
		}()
		if err := <-failed; !errors.Is(err, driver.ErrUnsupported) {
			t.Errorf("the call that failed gives %v, want ErrUnsupported", err)
		}
	})
	if err != nil {
		t.Errorf("the bystander gets %v", err)
	}
}

func TestFailedSubmissionKeepsWritesAndClears(t *testing.T) {
	d := open(t)
	b := newBuffer(t, d, "")
	write(t, d, b, 4, "kept") // This leaves a gap, so it is an upload.
	var list driver.CommandList
	list.ClearBuffer(b, 0, 400)
	if _, err := d.Submit([]*driver.CommandList{&list}, nil); err == nil {
		t.Fatal("a clear past the end is accepted")
	}
	if got, want := read(t, d, b), "\x00\x00\x00\x00kept"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
