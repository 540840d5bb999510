package runtime

import (
	"context"
	goruntime "runtime"
	"testing"
	"time"
	"weak"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

func openCPU(t testing.TB) *Device {
	return openWrapped(t, func(d driver.Device) driver.Device { return d })
}

// settle collects garbage until the device has so many driver objects.
func settle(t *testing.T, d *Device, want int) {
	t.Helper()
	for range 1000 {
		goruntime.GC()
		ok(t, d.Submit()) // which frees what cleanups have queued
		if d.live.Len() <= want {
			break
		}
		time.Sleep(time.Millisecond)
	}
	if d.live.Len() != want {
		t.Fatalf("want %d live objects, got %d", want, d.live.Len())
	}
}

const incrementSource = `@group(0) @binding(0) var<storage, read_write> n: u32; @compute @workgroup_size(1) fn main() { n++; }`

func newGroup(p *ComputePipeline) (*BindGroup, *Buffer) {
	b := must(p.dev.CreateBuffer(BufferDescriptor{Size: 4, Usage: gpu.BufferStorage}))
	return must(p.dev.CreateBindGroup(BindGroupDescriptor{Layout: p.BindGroupLayout(0), Entries: []BindGroupEntry{{Buffer: b}}})), b
}

func TestObjectsLiveAsLongAsTheyAreNeeded(t *testing.T) {
	d := openCPU(t)
	commands, handle := func() (*CommandBuffer, weak.Pointer[Buffer]) {
		pipeline := must(d.CreateComputePipeline(ComputePipelineDescriptor{Compute: stageOf(incrementSource)}))
		group, b := newGroup(pipeline)
		e := d.CreateCommandEncoder("")
		p := e.BeginComputePass(ComputePassDescriptor{})
		p.SetPipeline(pipeline)
		p.SetBindGroup(0, group)
		p.DispatchWorkgroups(1, 1, 1)
		p.End()
		return must(e.Finish()), weak.Make(b)
	}()
	settle(t, d, 5) // two layouts, the pipeline, the group and the buffer
	if handle.Value() != nil {
		t.Error("a bind group keeps the handle of its buffer alive")
	}
	ok(t, d.Submit(commands))
	settle(t, d, 0)
	if len(d.groupLayouts)+len(d.pipelineLayouts) != 0 {
		t.Error("freed layouts are still interned")
	}
}

// tightMemory is a device with room for two buffers.
type tightMemory struct {
	driver.Device
	buffers int
}

type tightBuffer struct{ device *tightMemory }

func (d *tightMemory) CreateBuffer(*driver.BufferDescriptor) (driver.Buffer, error) {
	if d.buffers == 2 {
		return nil, ErrOutOfMemory
	}
	d.buffers++
	return &tightBuffer{d}, nil
}

func (b *tightBuffer) Destroy() { b.device.buffers-- }

func TestOutOfMemoryFreesForgottenObjects(t *testing.T) {
	d := openWrapped(t, func(d driver.Device) driver.Device { return &tightMemory{Device: d} })
	desc := BufferDescriptor{Label: "b", Size: 4, Usage: gpu.BufferStorage}
	kept := []*Buffer{must(d.CreateBuffer(desc))}
	for range 5 {
		must(d.CreateBuffer(desc))
	}
	kept = append(kept, must(d.CreateBuffer(desc)))
	_, err := d.CreateBuffer(desc)
	wantError(t, err, ErrOutOfMemory, `buffer "b"`)
	for _, b := range kept {
		b.Destroy()
		must(d.CreateBuffer(desc))
	}
}

func TestCancelledReadLeavesTheSliceAlone(t *testing.T) {
	d := openCPU(t)
	b := must(d.CreateBuffer(BufferDescriptor{Usage: gpu.BufferCopySrc, Contents: []byte{1}}))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	into := []byte{7}
	wantError(t, b.Read(ctx, 0, into), context.Canceled, "Read")
	if into[0] != 7 {
		t.Error("the slice was written")
	}
}

// closing is a device that says when it is closed.
type closing struct {
	driver.Device
	closed chan struct{}
}

func (d closing) Close() error {
	defer close(d.closed)
	return d.Device.Close()
}

func TestForgottenDeviceIsClosed(t *testing.T) {
	closed := make(chan struct{})
	a := newFakeAdapter("fake", driver.Software)
	a.wrap = func(d driver.Device) driver.Device { return closing{d, closed} }
	useDrivers(t, fakeDriver("fake", a))
	group, _ := newGroup(must(must(Open(Options{})).CreateComputePipeline(ComputePipelineDescriptor{Compute: stageOf(incrementSource)})))
	settle(t, group.Device(), 3) // the group, its layout and its buffer keep the device open
	goruntime.KeepAlive(group)
	for range 1000 {
		goruntime.GC()
		select {
		case <-closed:
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
	t.Error("the device is still open")
}
