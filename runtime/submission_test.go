package runtime

import (
	"context"
	"encoding/json"
	"expvar"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

func TestWaitIsForOneSubmission(t *testing.T) {
	onSlowGPU(t, func(b *bench) {
		b.gpu.stall()
		work := b.trip(b.number(), 4, 2)
		s := must(b.Start(b.Context(), work))
		ok(b, b.Submit(b.commands(b.number(), 1, 50*ms)))
		wantError(b, s.Wait(b.within(ms)), context.DeadlineExceeded, "Wait")
		wantWord(b, work.Reads[0].Into, 0)
		if s.Done() {
			b.Error("it is done on a stalled device")
		}
		b.gpu.resume()
		ok(b, s.Wait(b.within(ms)))
		wantWord(b, work.Reads[0].Into, 42)
		if !s.Done() || b.Stats().InFlight != 1 {
			b.Error("want it done, and the later work not")
		}
	})
}

func TestForgottenSubmissionIsFreed(t *testing.T) {
	d := openCPU(t)
	b := must(d.CreateBuffer(BufferDescriptor{Size: 4, Usage: gpu.BufferCopySrc}))
	must(b.StartRead(0, word(0)))
	b.Destroy()
	settle(t, d, 0)
	if d.sharers != 0 {
		t.Errorf("%d reads are still listed", d.sharers)
	}
}

// snapshots counts the reads that may not share their buffer's memory.
type snapshots struct {
	driver.Device
	count int
}

func (d *snapshots) Submit(lists []*driver.CommandList, reads []driver.Read) (driver.Serial, error) {
	for _, r := range reads {
		if r.Snapshot {
			d.count++
		}
	}
	return d.Device.Submit(lists, reads)
}

func TestReadIsCopiedOnlyIfItsBufferIsUsed(t *testing.T) {
	raw := new(snapshots)
	d := openWrapped(t, func(cpu driver.Device) driver.Device {
		raw.Device = cpu
		return raw
	})
	b := must(d.CreateBuffer(BufferDescriptor{Contents: word(1), Usage: gpu.BufferCopySrc | gpu.BufferCopyDst}))
	into := word(0)
	ok(t, must(b.StartRead(0, into)).Wait(t.Context()))
	ok(t, b.Write(0, word(2)))

	s := must(b.StartRead(0, into))
	ok(t, b.Write(0, word(3)))
	ok(t, b.Write(0, word(4)))
	ok(t, s.Wait(t.Context()))
	wantWord(t, into, 2)
	if raw.count != 1 {
		t.Errorf("want 1 snapshot, got %d", raw.count)
	}
}

func TestStats(t *testing.T) {
	d := openCPU(t)
	published := expvar.Func(func() any { return d.Stats() })
	read := func() (s Stats) {
		ok(t, json.Unmarshal([]byte(published.String()), &s))
		return s
	}
	b := must(d.CreateBuffer(BufferDescriptor{Size: 1000, Usage: gpu.BufferStorage}))
	texture := must(d.CreateTexture(TextureDescriptor{Size: gpu.Extent3D{Width: 8, Height: 8}, Format: gpu.FormatRGBA8Unorm, Usage: gpu.TextureBinding}))
	if s := read(); s.BytesInUse != 1256 || s.BytesReserved != 1256 || s.Objects["buffer"] != 1 || s.Objects["texture"] != 1 {
		t.Errorf("want 1256 bytes, a buffer and a texture, got %+v", s)
	}
	b.Destroy()
	if s := read(); s.BytesInUse != 256 || s.Objects["buffer"] != 0 {
		t.Errorf("want 256 bytes and no buffer, got %+v", s)
	}
	ok(t, d.Close())
	texture.Destroy()
	if s := read(); s.BytesInUse != 0 || len(s.Objects) != 0 {
		t.Errorf("want nothing on a closed device, got %+v", s)
	}
}

// lateMemory is a device with room for one buffer, which is free only when the GPU is idle.
type lateMemory struct {
	*slowGPU
	taken bool
}

func (d *lateMemory) CreateBuffer(desc *driver.BufferDescriptor) (driver.Buffer, error) {
	if d.taken && d.Completed() < d.submitted {
		return nil, ErrOutOfMemory
	}
	d.taken = true
	return d.slowGPU.CreateBuffer(desc)
}

func TestAllocationWaitsForMemoryWithoutTheLock(t *testing.T) {
	onSlowGPU(t, func(b *bench) {
		b.raw = &lateMemory{slowGPU: b.gpu}
		n := b.number()
		b.gpu.stall()
		ok(b, b.Submit(b.commands(n, 1, 0)))
		n.Destroy()
		made := make(chan *Buffer)
		go func() { made <- b.number() }()
		b.takes("another caller's wait", ms, func() { wantError(b, b.Wait(b.within(ms)), context.DeadlineExceeded, "Wait") })
		b.gpu.resume()
		b.wantNumber(<-made, 0)
	})
}

func TestDroppedMemoryDoesNotPileUp(t *testing.T) {
	onSlowGPU(t, func(b *bench) {
		for range 12 { // The host takes no time, and the device 10 ms.
			n := must(b.CreateBuffer(BufferDescriptor{Size: retireStep, Usage: gpu.BufferStorage}))
			ok(b, b.Submit(b.commands(n, 1, 10*ms)))
			n.Destroy()
			if held := b.Stats().InFlight; held > 2 {
				b.Fatalf("the device still holds %d destroyed buffers", held)
			}
		}
	})
}

// A hiddenWindow is a surface whose Acquire, Present and Drain each block until the test lets them go.
type hiddenWindow struct {
	*fakeSurface
	blocked chan struct{}
}

func (w hiddenWindow) block() {
	w.blocked <- struct{}{}
	<-w.blocked
}

func (w hiddenWindow) CreateSurface(driver.SurfaceSource) (driver.Surface, error) { return w, nil }

func (w hiddenWindow) Acquire(unlocked driver.Unlocked) (driver.Texture, error) {
	unlocked(w.block)
	return w.fakeSurface.Acquire(unlocked)
}

func (w hiddenWindow) Present(unlocked driver.Unlocked) error {
	unlocked(w.block)
	return nil
}

func (w hiddenWindow) Drain(unlocked driver.Unlocked) { unlocked(w.block) }

func TestDeviceWorksWhileASurfaceBlocks(t *testing.T) {
	w := hiddenWindow{new(fakeSurface), make(chan struct{})}
	d := openWrapped(t, func(cpu driver.Device) driver.Device {
		w.Device = cpu
		return w
	})
	s := must(d.CreateSurface(NativeWindow{System: Metal, Window: 1}))
	ok(t, s.Configure(SurfaceConfiguration{Width: 4, Height: 4}))
	presented := make(chan error)
	go func() {
		must(s.Acquire())
		err := s.Present()
		s.Destroy()
		presented <- err
	}()
	for i := range uint32(3) {
		<-w.blocked
		b := must(d.CreateBuffer(BufferDescriptor{Contents: word(i), Usage: gpu.BufferCopySrc}))
		into := word(9)
		ok(t, b.Read(t.Context(), 0, into))
		wantWord(t, into, i)
		w.blocked <- struct{}{}
	}
	ok(t, <-presented)
}
