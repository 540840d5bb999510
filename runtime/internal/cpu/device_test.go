package cpu

import (
	"context"
	"encoding/binary"
	"errors"
	goruntime "runtime"
	"strings"
	"testing"
	"time"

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
	k.device.queue.grace = 0
	k.group = must(d.CreateBindGroup(&driver.BindGroupDescriptor{Layout: layout, Entries: []driver.BindGroupEntry{{Buffer: k.buffer, Size: 16}}}))
	k.pipeline = must(d.CreateComputePipeline(&driver.ComputePipelineDescriptor{
		Stage: stage, Layout: must(d.CreatePipelineLayout([]driver.BindGroupLayout{layout}, 0)),
	}))
	return k
}

func (k *kernel) lists() []*driver.CommandList {
	var list driver.CommandList
	list.BeginComputePass(&driver.Timestamps{})
	list.SetPipeline(k.pipeline)
	list.SetBindGroup(0, k.group, nil)
	list.Dispatch(1, 1, 1)
	list.EndComputePass()
	return []*driver.CommandList{&list}
}

func (k *kernel) submit() driver.Serial {
	serial, _ := k.device.Submit(k.lists(), nil)
	return serial
}

func (k *kernel) write(index uint64, word uint32) {
	_ = k.device.WriteBuffer(k.buffer, 4*index, binary.LittleEndian.AppendUint32(nil, word))
}

func (k *kernel) startRead(first, words uint64) driver.Readback {
	reads := []driver.Read{{Buffer: k.buffer, Offset: 4 * first, Size: 4 * words}}
	_, _ = k.device.Submit(nil, reads)
	return reads[0].Result
}

func (k *kernel) read(first, words uint64) ([]byte, error) {
	r := k.startRead(first, words)
	if err := r.Wait(k.Context()); err != nil {
		return nil, err
	}
	return r.Bytes()
}

func (k *kernel) expect(want [4]uint32) {
	k.Helper()
	data, err := k.read(0, 4)
	if err != nil {
		k.Fatal(err)
	}
	var got [4]uint32
	_, _ = binary.Decode(data, binary.LittleEndian, &got)
	if got != want {
		k.Errorf("got %v, want %v", got, want)
	}
}

// until returns once the queue is in some state.
func (k *kernel) until(state func(*queue) bool) {
	for q, reached := &k.device.queue, false; !reached; goruntime.Gosched() {
		q.mu.Lock()
		reached = state(q)
		q.mu.Unlock()
	}
}

// wantStop checks the error of a call that stopped the endless shader. That may not
// have reached its loop, so gpu_test/sanitize checks that the loop is named.
func (k *kernel) wantStop(err, cause error) {
	k.Helper()
	if !errors.Is(err, cause) || !errors.Is(err, driver.ErrStopped) || !strings.Contains(err.Error(), `pipeline "main", dispatch 1`) {
		k.Errorf("got %v, want %v, and the dispatch that was stopped", err, cause)
	}
}

func (k *kernel) wantNoStop(err error) {
	k.Helper()
	if !errors.Is(err, context.DeadlineExceeded) || errors.Is(err, driver.ErrStopped) {
		k.Errorf("got %v, want the deadline alone", err)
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
	k.wantStop(k.device.Await(ended(), k.submit()), context.DeadlineExceeded)

	k.write(0, 1)
	k.write(1, 0)
	if _, err := k.read(0, 2); err != nil {
		t.Errorf("the words that were written since: %v", err)
	}
	if _, err := k.read(1, 2); !errors.Is(err, driver.ErrStopped) || errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a word that was not: got %v, want ErrStopped, and no deadline", err)
	}
	k.write(2, 0)
	k.write(3, 0)
	k.submit()
	k.expect([4]uint32{1, 1})
}

func TestEndlessShaderEndsWithTheRead(t *testing.T) {
	k := newKernel(t, endless)
	k.submit()
	k.wantStop(k.device.AwaitRead(ended(), k.startRead(0, 1)), context.DeadlineExceeded)
}

func TestAbandonedShaderHasItsGrace(t *testing.T) {
	k := newKernel(t, "for (var i = 0; i < 100000; i++) { words[0]++; }")
	k.device.queue.grace = time.Hour
	_ = k.device.Await(ended(), k.submit())
	k.expect([4]uint32{100000})

	k = newKernel(t, endless)
	k.device.queue.grace = time.Millisecond
	k.submit()
	_ = k.device.Await(ended(), k.submit())
	if _, err := k.read(0, 4); !errors.Is(err, driver.ErrStopped) {
		t.Errorf("got %v, want ErrStopped", err)
	}
}

func TestShaderRunsOnWhileAnotherWaits(t *testing.T) {
	k := newKernel(t, endless)
	serial := k.submit()
	patience, giveUp := context.WithCancel(t.Context())
	result := make(chan error)
	go func() { result <- k.device.AwaitRead(patience, k.startRead(0, 1)) }()
	k.until(func(q *queue) bool { return len(q.claims) == 1 })
	k.wantNoStop(k.device.Await(ended(), serial))
	giveUp()
	k.wantStop(<-result, context.Canceled)
}

func TestOnlyItsOwnerStopsOwnedWork(t *testing.T) {
	k := newKernel(t, endless)
	owner, cancel := context.WithCancel(t.Context())
	serial, outcome, _ := k.device.SubmitOwned(owner, k.lists(), nil)
	k.wantNoStop(k.device.Await(ended(), serial))
	k.wantNoStop(k.device.AwaitRead(ended(), k.startRead(0, 1)))
	k.wantNoStop(outcome.Wait(ended()))
	cancel()
	k.wantStop(outcome.Wait(t.Context()), context.Canceled)
	if err := k.device.Await(t.Context(), serial); err != nil {
		t.Errorf("a caller who does not own it got %v", err)
	}
}

func TestWorkThatOwnedWorkNeedsIsNotStopped(t *testing.T) {
	k := newKernel(t, endless)
	serial := k.submit()
	_, _, _ = k.device.SubmitOwned(t.Context(), k.lists(), nil)
	k.wantNoStop(k.device.Await(ended(), serial))
}

func TestCloseStopsAShader(t *testing.T) {
	k := newKernel(t, endless)
	for range 10 {
		k.submit()
	}
	k.device.Close()
	if len(k.device.queue.jobs) != 0 {
		t.Errorf("%d jobs are left", len(k.device.queue.jobs))
	}
}

func TestFaultIsReportedOnce(t *testing.T) {
	k := newKernel(t, "words[words[0]] = 5;")
	k.write(0, 99)
	k.submit()
	k.write(0, 2)
	if err := k.device.Await(t.Context(), k.submit()); err == nil || !strings.Contains(err.Error(), "99") {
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
