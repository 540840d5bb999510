package cpu

import (
	"context"
	"encoding/binary"
	"errors"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/shader"
)

// A kernel is a compute shader with one buffer, of four words.
type kernel struct {
	*testing.T
	device          *device
	buffer          driver.Buffer
	pipeline, group driver.Object
}

func newKernel(t *testing.T, body string) *kernel {
	t.Helper()
	must := func(o driver.Object, err error) driver.Object {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return o
	}
	m, err := shader.Compile("kernel.wgsl", "@group(0) @binding(0) var<storage, read_write> words: array<u32>;\n"+
		"@compute @workgroup_size(1) fn main() {\n"+body+"\n}")
	if err != nil {
		t.Fatal(err)
	}
	stage, err := m.Specialize("", nil)
	if err != nil {
		t.Fatal(err)
	}
	d, _ := adapter{}.Open(driver.DeviceDescriptor{Limits: limits(), Sanitize: true})
	t.Cleanup(func() { d.Close() })
	layout := must(d.CreateBindGroupLayout([]gpu.BindGroupLayoutEntry{{Type: gpu.BindingStorageBuffer}}))
	k := &kernel{T: t, device: d.(*device), buffer: must(d.CreateBuffer(&driver.BufferDescriptor{Size: 16}))}
	k.group = must(d.CreateBindGroup(&driver.BindGroupDescriptor{Layout: layout, Entries: []driver.BindGroupEntry{{Buffer: k.buffer, Size: 16}}}))
	k.pipeline = must(d.CreateComputePipeline(&driver.ComputePipelineDescriptor{
		Stage: stage, Layout: must(d.CreatePipelineLayout([]driver.BindGroupLayout{layout}, 0)),
	}))
	return k
}

func (k *kernel) submit() driver.Serial {
	var list driver.CommandList
	list.BeginComputePass(&driver.Timestamps{})
	list.SetPipeline(k.pipeline)
	list.SetBindGroup(0, k.group, nil)
	list.Dispatch(1, 1, 1)
	list.EndComputePass()
	serial, _ := k.device.Submit([]*driver.CommandList{&list}, nil)
	return serial
}

func (k *kernel) write(index uint64, word uint32) {
	_ = k.device.WriteBuffer(k.buffer, 4*index, binary.LittleEndian.AppendUint32(nil, word))
}

func (k *kernel) expect(want [4]uint32) {
	k.Helper()
	reads := []driver.Read{{Buffer: k.buffer, Size: 16}}
	serial, _ := k.device.Submit(nil, reads)
	if err := k.device.Wait(k.Context(), serial); err != nil {
		k.Fatal(err)
	}
	var got [4]uint32
	data, _ := reads[0].Result.Bytes()
	if _, _ = binary.Decode(data, binary.LittleEndian, &got); got != want {
		k.Errorf("got %v, want %v", got, want)
	}
}

// awaitWaiter returns once a call waits for the submission.
func (k *kernel) awaitWaiter(s driver.Serial) {
	for q, found := &k.device.queue, false; !found; goruntime.Gosched() {
		q.mu.Lock()
		found = slices.Contains(q.waiters, s)
		q.mu.Unlock()
	}
}

func ended() context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), 0)
	cancel()
	return ctx
}

const endless = "while words[0] == 0 {}\nwords[1]++;"

func TestWritesKeepTheirPlaceInTheQueue(t *testing.T) {
	k := newKernel(t, "words[1] = words[1] * 3 + words[0];")
	var want uint32
	for i := range uint32(200) {
		k.write(0, i)
		k.submit()
		want = want*3 + i
	}
	k.write(0, 7)
	k.expect([4]uint32{7, want})
}

func TestEndlessShaderEndsWithTheWait(t *testing.T) {
	k := newKernel(t, endless)
	k.submit()
	k.write(0, 1)
	last, _ := k.device.Submit(nil, nil)
	if err := k.device.Wait(ended(), last); !errors.Is(err, context.DeadlineExceeded) || !strings.Contains(err.Error(), "kernel.wgsl:3") {
		t.Errorf("got %v, want the deadline and the loop's line", err)
	}
	k.submit()
	k.expect([4]uint32{1, 1})
}

func TestShaderRunsOnWhileAnotherWaits(t *testing.T) {
	k := newKernel(t, endless)
	serial := k.submit()
	patience, giveUp := context.WithCancel(t.Context())
	result := make(chan error)
	go func() { result <- k.device.Wait(patience, serial) }()
	k.awaitWaiter(serial)
	if err := k.device.Wait(ended(), serial); !errors.Is(err, context.DeadlineExceeded) || strings.Contains(err.Error(), "kernel.wgsl") {
		t.Errorf("the first to give up got %v, want the deadline alone", err)
	}
	giveUp()
	if err := <-result; !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "kernel.wgsl:3") {
		t.Errorf("the last to give up got %v, want the cancellation and the loop's line", err)
	}
}

func TestCloseStopsAShader(t *testing.T) {
	k := newKernel(t, endless)
	for range 260 { // a full backlog too
		k.submit()
	}
	if k.device.Close(); len(k.device.queue.jobs) != 0 {
		t.Errorf("%d jobs are left", len(k.device.queue.jobs))
	}
}

func TestFaultIsReportedOnce(t *testing.T) {
	k := newKernel(t, "words[words[0]] = 5;")
	k.write(0, 99)
	k.submit()
	k.write(0, 2)
	if err := k.device.Wait(t.Context(), k.submit()); err == nil || !strings.Contains(err.Error(), "99") {
		t.Errorf("got %v, want a fault at index 99", err)
	}
	k.expect([4]uint32{2, 0, 5})
}

func TestMemoryBudget(t *testing.T) {
	d := &device{free: 1000}
	desc := &driver.BufferDescriptor{Size: 600}
	first, err := d.CreateBuffer(desc)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := d.CreateBuffer(desc); !errors.Is(err, driver.ErrOutOfMemory) {
		t.Errorf("a second buffer: got %v, want ErrOutOfMemory", err)
	}
	first.Destroy()
	if _, err := d.CreateBuffer(desc); err != nil {
		t.Errorf("once the first is destroyed: %v", err)
	}
	l := limits()
	if _, err := d.CreateTexture(&driver.TextureDescriptor{
		Size:   gpu.Extent3D{Width: l.MaxTextureDimension2D, Height: l.MaxTextureDimension2D, DepthOrArrayLayers: l.MaxTextureArrayLayers},
		Format: gpu.FormatRGBA32Float, MipLevelCount: 1, SampleCount: 1,
	}); !errors.Is(err, driver.ErrOutOfMemory) {
		t.Errorf("the largest texture: got %v, want ErrOutOfMemory", err)
	}
}
