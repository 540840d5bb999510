//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

const (
	copies   = vk.QueueTransfer | vk.QueueSparseBinding
	computes = copies | vk.QueueCompute
	draws    = computes | vk.QueueGraphics
	decodes  = copies | 0x20
)

func family(flags, count uint32) vk.QueueFamilyProperties {
	return vk.QueueFamilyProperties{QueueFlags: flags, QueueCount: count}
}

func TestChoiceOfQueues(t *testing.T) {
	type families = []vk.QueueFamilyProperties
	for name, c := range map[string]struct {
		families families
		want     []slot
	}{
		"like NVIDIA":   {families{family(draws, 16), family(decodes, 3), family(copies, 2), family(computes, 8)}, []slot{{0, 0}, {2, 0}, {2, 1}}},
		"like RADV":     {families{family(draws, 1), family(computes, 4), family(vk.QueueSparseBinding, 1)}, []slot{{0, 0}, {1, 0}, {1, 1}}},
		"like Arc":      {families{family(draws, 1), family(computes, 1), family(copies, 1)}, []slot{{0, 0}, {2, 0}, {1, 0}}},
		"one family":    {families{family(draws, 4)}, []slot{{0, 0}, {0, 1}, {0, 2}}},
		"one spare":     {families{family(computes, 1), family(draws, 1)}, []slot{{1, 0}, {0, 0}, {0, 0}}},
		"like lavapipe": {families{family(draws, 1)}, []slot{{0, 0}}},
	} {
		var caps capabilities
		if err := caps.chooseQueues(c.families); err != nil {
			t.Fatal(err)
		}
		got := caps.slots(true, false)
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got the queues %v, want %v", name, got, c.want)
		}
		if byDefault := caps.slots(false, false); !slices.Equal(byDefault, c.want[:1]) {
			t.Errorf("%s: without the option, got the queues %v", name, byDefault)
		}
		asked := map[uint32]uint32{}
		for _, info := range queueInfos(got) {
			if asked[info.QueueFamilyIndex] != 0 || info.QueueCount > c.families[info.QueueFamilyIndex].QueueCount {
				t.Errorf("%s: a family is asked for twice, or for too many queues: %+v", name, info)
			}
			asked[info.QueueFamilyIndex] = info.QueueCount
		}
		if slices.ContainsFunc(got, func(s slot) bool { return s.index >= asked[s.family] }) {
			t.Errorf("%s: the device is opened with %v, which lacks one of %v", name, asked, got)
		}
	}
	if new(capabilities).chooseQueues(families{family(computes, 1), family(vk.QueueGraphics, 1)}) == nil {
		t.Error("a device with no queue for both graphics and compute is accepted")
	}
}

func TestBuffersAreSharedBetweenFamilies(t *testing.T) {
	one, two := (&device{families: []uint32{0}}).bufferInfo(4, 0), (&device{families: []uint32{0, 2}}).bufferInfo(4, 0)
	if one.SharingMode != 0 || two.SharingMode != vk.SharingModeConcurrent || two.QueueFamilyIndexCount != 2 {
		t.Errorf("got %+v for one family, and %+v for two", one, two)
	}
}

func TestClockMustWrapRarely(t *testing.T) {
	for _, c := range []struct {
		bits   uint32
		period float32
		want   bool
	}{{64, 1, true}, {36, 52.08, true}, {36, 1, false}, {0, 1, false}} {
		var caps capabilities
		caps.limits.TimestampPeriod = c.period
		err := caps.chooseQueues([]vk.QueueFamilyProperties{{QueueFlags: draws, TimestampValidBits: c.bits}})
		if err != nil || caps.timestamps != c.want {
			t.Errorf("%+v: got %v, %v", c, caps.timestamps, err)
		}
	}
}

// withTransferQueues has the test's devices stage everything through them, under the validation layer.
func withTransferQueues(t *testing.T) {
	in, err := newInstance(true)
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	in.Destroy()
	t.Cleanup(debug.Set(debug.Switches{Validate: true, Staging: true, TransferQueue: true}))
}

// openWithThreePorts gives each queue a port of its own, so that one can be stalled while the others run.
func openWithThreePorts(t *testing.T) rig {
	withTransferQueues(t)
	r := open(t, firstAdapter(t), 0)
	r.minOverlap = minOverlap
	for _, q := range r.queues {
		q.port = &port{handle: q.port.handle, health: q.health}
	}
	return r
}

func TestTextureReadsOvertakeKernels(t *testing.T) {
	r := openWithThreePorts(t)
	desc := flat(1, 1, gpu.FormatRGBA8Unorm)
	desc.Usage |= gpu.TextureBinding // so that a copy changes its layout
	at := driver.TextureLocation{Texture: r.own(r.CreateTexture(desc))}
	c := driver.TextureCopy{Src: at, Dst: at, Size: desc.Size, Buffer: r.buffer(4, 77), BytesPerRow: 256, RowsPerImage: 1}
	write, read := new(driver.CommandList), new(driver.CommandList)
	write.CopyBufferToTexture(&c)
	c.Buffer = r.own(r.CreateBuffer(&driver.BufferDescriptor{Size: 4, Usage: gpu.BufferMapRead}))
	read.CopyTextureToBuffer(&c)
	layout, _, groups := r.counters(1)
	kernel := r.dispatches(layout, groups...)
	r.ok(r.Wait(t.Context(), r.submit(write)))

	r.stall(r.main)
	r.submit(kernel)
	r.wantCount(77, c.Buffer, read)
	r.submit(write) // which the layer checks against the read
}

func TestTransfersOvertakeKernels(t *testing.T) {
	r := openWithThreePorts(t)
	layout, ring, groups := r.counters(2)
	first, second := r.dispatches(layout, groups[0]), r.dispatches(layout, groups[1])
	r.ok(r.Wait(t.Context(), r.submit()))

	resumeKernels, resumeWaiting := r.stall(r.main), r.stall(r.queues[waitingQueue])
	defer resumeWaiting()
	defer resumeKernels() // first, or a wait for a kernel would block a VkQueue that is shared
	kernel := r.submit(first)
	r.ok(r.WriteBuffer(ring[1], 0, []byte{40, 0, 0, 0}))
	r.wantCount(40, ring[1])

	r.submit(second)
	result := r.start(driver.Read{Buffer: ring[0], Size: 4})
	if got := result.Result.(*readback).ready; got != (point{waitingQueue: 1}) {
		t.Errorf("the first kernel's result is ready at %v, want at the first transfer that waits", got)
	}
	if got, want := r.queues[waitingQueue].awaited[mainQueue], r.main.submitted-1; got != want {
		t.Errorf("it waits for submission %d, want %d, which is before the second kernel", got, want)
	}
	r.wantCount(3, r.buffer(4, 3)) // The transfer that waits holds up no other.
	if err := r.Wait(ended(), kernel); !errors.Is(err, context.Canceled) || r.Completed() >= kernel {
		t.Errorf("a kernel that has not run counts as done: %v", err)
	}

	resumeKernels()
	resumeWaiting()
	r.wantWord(1, result)
	r.wantCount(41, ring[1])
}

func TestValidationReportsAMissingSemaphore(t *testing.T) {
	withTransferQueues(t)
	a := firstAdapter(t)
	d, err := a.Open(driver.DeviceDescriptor{Limits: a.Info().Limits})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := d.Close(); err == nil || !strings.Contains(err.Error(), "_WRITE") {
			t.Errorf("Close returns %v, want the layer's report of a hazard", err)
		}
	})
	r := rig{d.(*device), t}
	layout, buffers, groups := r.counters(1)
	list := r.dispatches(layout, groups...)
	r.main.peers = nil
	r.stall(r.main) // or the host might see the write finish, which orders it too
	r.ok(r.WriteBuffer(buffers[0], 0, make([]byte, 4)))
	r.submit(list)
}

func TestRandomTransfersKeepTheirOrder(t *testing.T) {
	const size = 2 * minOverlap
	withTransferQueues(t)
	for _, threshold := range []uint64{0, minOverlap} {
		r := open(t, firstAdapter(t), 0)
		r.minOverlap = threshold
		layout, buffers, groups := r.countersOfSize(4, size)
		var kernels []*driver.CommandList
		var model [][]byte
		for _, g := range groups {
			kernels = append(kernels, r.dispatches(layout, g))
			model = append(model, make([]byte, size))
		}
		var checks []func()
		resume := func() {}
		random := rand.New(rand.NewPCG(threshold, 1))
		for step := range 600 {
			i := random.IntN(len(buffers))
			length := []uint64{4, size}[random.IntN(2)]
			switch random.IntN(4) {
			case 0:
				data := bytes.Repeat([]byte{byte(step)}, int(length))
				r.ok(r.WriteBuffer(buffers[i], 0, data))
				copy(model[i], data)
			case 1:
				r.submit(kernels[i])
				binary.LittleEndian.PutUint32(model[i], binary.LittleEndian.Uint32(model[i])+1)
			case 2:
				from := (i + 1) % len(buffers)
				list := new(driver.CommandList)
				list.CopyBufferToBuffer(buffers[from], 0, buffers[i], 0, length)
				r.submit(list)
				copy(model[i], model[from][:length])
			case 3:
				read := r.start(driver.Read{Buffer: buffers[i], Size: length})
				want := slices.Clone(model[i][:length])
				checks = append(checks, func() {
					if !bytes.Equal(r.collect(read.Result), want) {
						t.Errorf("the read at step %d is wrong", step)
					}
				})
			}
			// Half of the time nothing can finish, so that only semaphores order the work.
			switch step % 40 {
			case 19:
				resume = r.stall(r.main)
			case 39:
				resume()
				for _, check := range checks {
					check()
				}
				checks = nil
			}
		}
		last := r.submit()
		r.ok(r.Wait(t.Context(), last))
		if r.Completed() != last || slices.ContainsFunc(r.queues, func(q *queue) bool { return q.submitted < 10 || q.busy() }) {
			t.Errorf("at the end, the queues are at %v; want each used, and all done", r.latest())
		}
	}
}
