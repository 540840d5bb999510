package stress

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

const addSource = `override step: u32 = 1;
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u) { data[id.x] += step; }`

// add uploads a number, runs a pipeline on it, and returns what comes back.
func add(ctx context.Context, pipeline *runtime.ComputePipeline, n uint32) (uint32, error) {
	dev := pipeline.Device()
	b, err := dev.CreateBuffer(runtime.BufferDescriptor{Size: 16, Usage: gpu.BufferStorage | gpu.BufferCopySrc | gpu.BufferCopyDst})
	if err != nil {
		return 0, err
	}
	if n%2 == 0 { // and otherwise it is forgotten
		defer b.Destroy()
	}
	if err := b.Write(0, rig.Bytes(n)); err != nil {
		return 0, err
	}
	group, err := dev.CreateBindGroup(runtime.BindGroupDescriptor{Layout: pipeline.BindGroupLayout(0), Entries: rig.Entries(b)})
	if err != nil {
		return 0, err
	}
	e := dev.CreateCommandEncoder("")
	rig.InCompute(func(p *runtime.ComputePass) {
		p.SetPipeline(pipeline)
		p.SetBindGroup(0, group)
		p.DispatchWorkgroups(1, 1, 1)
	})(e)
	commands, err := e.Finish()
	if err != nil {
		return 0, err
	}
	result := make([]byte, 4)
	err = dev.SubmitAndRead(ctx, commands, runtime.BufferRead{Buffer: b, Into: result})
	return binary.LittleEndian.Uint32(result), err
}

func TestSixteenGoroutines(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		shared, stage, ctx := r.Compute(addSource, nil), r.Stage(addSource), r.T.Context()
		work := func(id uint32) error {
			own, err := r.CreateComputePipeline(runtime.ComputePipelineDescriptor{
				Compute: runtime.ProgrammableStage{Module: stage.Module, Overrides: shader.Overrides{"step": float64(id % 4)}},
			})
			if err != nil {
				return err
			}
			texture, err := r.CreateTexture(runtime.TextureDescriptor{
				Size: gpu.Extent3D{Width: 1}, Format: gpu.FormatR32Uint, Usage: gpu.TextureCopySrc | gpu.TextureCopyDst,
			})
			for n := 1000 * id; n < 1000*id+25 && err == nil; n++ {
				a, errA := add(ctx, shared, n)
				b, errB := add(ctx, own, n)
				texel := make([]byte, 4)
				err = errors.Join(errA, errB, texture.Write(runtime.TextureRegion{}, rig.Bytes(n)), texture.Read(ctx, runtime.TextureRegion{}, texel))
				if err == nil && (a != n+1 || b != n+id%4 || !bytes.Equal(texel, rig.Bytes(n))) {
					err = fmt.Errorf("from %d came %d, %d and %x", n, a, b, texel)
				}
			}
			return err
		}
		var all sync.WaitGroup
		for id := range uint32(16) {
			all.Go(func() {
				if err := work(id); err != nil {
					r.T.Errorf("goroutine %d: %v", id, err)
				}
			})
		}
		all.Wait()
	})
}

func TestCloseWhileInUse(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		pipeline := r.Compute(addSource, nil)
		var started, all sync.WaitGroup
		started.Add(16)
		for range 16 {
			all.Go(func() {
				_, err := add(context.Background(), pipeline, 0)
				started.Done()
				for n := uint32(0); err == nil; n++ {
					_, err = add(context.Background(), pipeline, n)
				}
				if !errors.Is(err, runtime.ErrClosed) {
					r.T.Errorf("want ErrClosed, got %v", err)
				}
			})
		}
		started.Wait()
		r.OK(r.Close())
		all.Wait()
		if !pipeline.Destroyed() {
			r.T.Error("a pipeline outlives its device")
		}
	})
}

func TestCloseWhileMapped(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		b, err := r.CreateBuffer(runtime.BufferDescriptor{Usage: gpu.BufferMapWrite, Contents: []byte{1, 2, 3, 4}})
		r.OK(err)
		err = b.MapWrite(r.T.Context(), 0, 4, func(memory []byte) {
			r.OK(r.Close())
			rig.Equal(r, memory, 1, 2, 3, 4)
		})
		if !errors.Is(err, runtime.ErrClosed) {
			r.T.Errorf("want ErrClosed, got %v", err)
		}
	})
}

func TestPanicWhileMapped(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		b, err := r.CreateBuffer(runtime.BufferDescriptor{Usage: gpu.BufferMapRead, Contents: []byte{1, 2, 3, 4}})
		r.OK(err)
		func() {
			defer func() { _ = recover() }()
			r.T.Error("MapRead returned:", b.MapRead(r.T.Context(), 0, 4, func([]byte) { panic("in the callback") }))
		}()
		rig.Holds[byte](r, b, 1, 2, 3, 4)
	})
}

// Only the cpu driver can stop a shader; on a GPU this one would lose the device.
func TestCloseEndsAWait(t *testing.T) {
	r := rig.Open(t, runtime.Options{Driver: "cpu"})
	r.Dispatch(r.Compute(`@group(0) @binding(0) var<storage, read_write> n: u32;
		@compute @workgroup_size(1) fn main() { while n == 0 {} }`, nil), 1, r.Buffer(gpu.BufferStorage, make([]byte, 4)))
	closed := make(chan error)
	time.AfterFunc(10*time.Millisecond, func() { closed <- r.Close() })
	if err := r.Wait(t.Context()); !errors.Is(err, runtime.ErrClosed) {
		t.Errorf("want ErrClosed, got %v", err)
	}
	r.OK(<-closed)
}
