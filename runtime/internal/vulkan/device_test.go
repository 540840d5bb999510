//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	godebug "runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/shader"
)

// A rig is a real device, which a test may disguise as other hardware.
type rig struct {
	*device
	t *testing.T
}

func firstAdapter(t *testing.T) *adapter {
	t.Helper()
	all, err := Adapters()
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	return new(*all[0].(*adapter))
}

func open(t *testing.T, a *adapter, features gpu.Features) rig {
	t.Helper()
	d, err := a.Open(driver.DeviceDescriptor{Features: features, Limits: a.Info().Limits})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	return rig{d.(*device), t}
}

func (r rig) own(o driver.Object, err error) driver.Object {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(o.Destroy)
	return o
}

func (r rig) buffer(size uint64, words ...uint32) driver.Buffer {
	contents, _ := binary.Append(nil, binary.LittleEndian, words)
	usage := gpu.BufferStorage | gpu.BufferUniform | gpu.BufferIndirect | gpu.BufferIndex
	return r.own(r.CreateBuffer(&driver.BufferDescriptor{Size: size, Usage: usage, Contents: contents}))
}

const testShader = `
	enable f16;
	@group(0) @binding(1) var<uniform> half: f16;
	@compute @workgroup_size(1) fn widen() { plain_counter = u32(half); }
	@group(0) @binding(0) var<storage, read_write> counter: atomic<u32>;
	@group(0) @binding(0) var<storage, read_write> plain_counter: u32;
	@compute @workgroup_size(1) fn count() { plain_counter++; }
	@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
		return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
	}
	@fragment fn shade() { atomicAdd(&counter, 1); }`

func (r rig) stage(entry string) *shader.Stage {
	module, err := shader.Compile("test.wgsl", testShader)
	if err != nil {
		r.t.Fatal(err)
	}
	stage, err := module.Specialize(entry, nil)
	if err != nil {
		r.t.Fatal(err)
	}
	return stage
}

// counters returns the layout of testShader, and n buffers for it with their groups.
func (r rig) counters(n int) (layout driver.PipelineLayout, buffers []driver.Buffer, groups []driver.BindGroup) {
	return r.countersOfSize(n, 4)
}

func (r rig) countersOfSize(n int, size uint64) (layout driver.PipelineLayout, buffers []driver.Buffer, groups []driver.BindGroup) {
	entries := []gpu.BindGroupLayoutEntry{{Visibility: gpu.StageCompute | gpu.StageFragment, Type: gpu.BindingStorageBuffer}}
	groupLayout := r.own(r.CreateBindGroupLayout(entries))
	for range n {
		b := r.buffer(size)
		buffers = append(buffers, b)
		groups = append(groups, r.own(r.CreateBindGroup(&driver.BindGroupDescriptor{
			Layout: groupLayout, Entries: []driver.BindGroupEntry{{Buffer: b, Size: 4}},
			Uses: []driver.Use{{Buffer: b, Access: driver.AccessStorageWrite}},
		})))
	}
	return r.own(r.CreatePipelineLayout([]driver.BindGroupLayout{groupLayout}, 0)), buffers, groups
}

// dispatches returns a list that counts once with each group.
func (r rig) dispatches(layout driver.PipelineLayout, groups ...driver.BindGroup) *driver.CommandList {
	return r.dispatchesOf("count", layout, groups...)
}

func (r rig) dispatchesOf(entry string, layout driver.PipelineLayout, groups ...driver.BindGroup) *driver.CommandList {
	list := new(driver.CommandList)
	list.BeginComputePass(&driver.Timestamps{})
	list.SetPipeline(r.own(r.CreateComputePipeline(&driver.ComputePipelineDescriptor{Layout: layout, Stage: r.stage(entry)})))
	for _, g := range groups {
		list.SetBindGroup(0, g, nil)
		list.Dispatch(1, 1, 1)
	}
	list.EndComputePass()
	return list
}

// draws returns a list with a pass over one pixel of stencil, whose draws count.
func (r rig) draws(layout driver.PipelineLayout, g driver.BindGroup, uses []driver.Use, record func(driver.Encoder)) *driver.CommandList {
	const format = gpu.FormatStencil8
	texture := r.own(r.CreateTexture(&driver.TextureDescriptor{
		Size: gpu.Extent3D{Width: 1, Height: 1, DepthOrArrayLayers: 1}, Format: format,
		Usage: gpu.TextureRenderAttachment, MipLevelCount: 1, SampleCount: 1,
	}))
	view := r.own(r.CreateTextureView(&driver.TextureViewDescriptor{
		Texture: texture, Format: format, Dimension: gpu.View2D, Usage: gpu.TextureRenderAttachment, MipLevelCount: 1, ArrayLayerCount: 1,
	}))
	face := gpu.StencilFaceState{Compare: gpu.CompareEqual}
	list := new(driver.CommandList)
	list.BeginRenderPass(&driver.RenderPass{Width: 1, Height: 1, Uses: uses, DepthStencil: driver.DepthStencilAttachment{View: view, StencilClearValue: 7}})
	list.SetPipeline(r.own(r.CreateRenderPipeline(&driver.RenderPipelineDescriptor{
		Layout: layout, Vertex: r.stage("cover"), Fragment: r.stage("shade"), Multisample: gpu.MultisampleState{Count: 1, Mask: 1},
		DepthStencil: gpu.DepthStencilState{Format: format, DepthCompare: gpu.CompareAlways, StencilFront: face, StencilBack: face, StencilReadMask: 0xff},
	})))
	list.SetBindGroup(0, g, nil)
	list.SetViewport(driver.Viewport{Width: 1, Height: 1, MaxDepth: 1})
	list.SetScissorRect(0, 0, 1, 1)
	list.SetStencilReference(7)
	record(list)
	list.EndRenderPass()
	return list
}

// drawOnce returns a list that counts once, in the buffer of a group, by drawing.
func (r rig) drawOnce(layout driver.PipelineLayout, g driver.BindGroup, counter driver.Buffer) *driver.CommandList {
	uses := []driver.Use{{Buffer: counter, Access: driver.AccessStorageWrite}}
	return r.draws(layout, g, uses, func(e driver.Encoder) { e.Draw(3, 1, 0, 0) })
}

// read runs the lists, and returns a buffer's first bytes.
func (r rig) read(b driver.Buffer, size uint64, lists ...*driver.CommandList) []byte {
	r.t.Helper()
	reads := []driver.Read{{Buffer: b, Size: size}}
	_, err := r.Submit(lists, reads)
	r.ok(err)
	return r.collect(reads[0].Result)
}

// collect waits for a read, and destroys it.
func (r rig) collect(result driver.Readback) []byte {
	r.t.Helper()
	defer result.Destroy()
	r.ok(result.Wait(r.t.Context()))
	memory, err := result.Bytes()
	r.ok(err)
	return slices.Clone(memory)
}

func (r rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r rig) wantCount(want uint32, b driver.Buffer, lists ...*driver.CommandList) {
	r.t.Helper()
	if got := binary.LittleEndian.Uint32(r.read(b, 4, lists...)); got != want {
		r.t.Errorf("the count is %d, want %d", got, want)
	}
}

func with(t *testing.T, change func(*debug.Switches)) {
	switches := debug.Current()
	change(&switches)
	t.Cleanup(debug.Set(switches))
}

func TestOneBarrierForEachHazard(t *testing.T) {
	r := open(t, firstAdapter(t), 0)
	layout, buffers, g := r.counters(3)
	list := r.dispatches(layout, g[0], g[1], g[2], g[0], g[1], g[0], g[0])
	r.wantCount(0, buffers[0])
	if err := r.main.begin(); err != nil {
		t.Fatal(err)
	}
	before := r.main.epoch
	if _, err := r.Submit([]*driver.CommandList{list}, nil); err != nil {
		t.Fatal(err)
	}
	if got := r.main.epoch - before; got != 3 {
		t.Errorf("%d barriers, want 3", got)
	}
	r.wantCount(4, buffers[0])
}

func TestRoundTripDoesNotAllocate(t *testing.T) {
	if build, ok := godebug.ReadBuildInfo(); ok && slices.Contains(build.Settings, godebug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector makes the pools of each foreign call forget at random")
	}
	for _, staging := range []bool{false, true} {
		t.Cleanup(debug.Set(debug.Switches{Staging: staging}))
		r := open(t, firstAdapter(t), 0)
		layout, buffers, groups := r.counters(2)
		lists := []*driver.CommandList{
			r.dispatches(layout, slices.Repeat(groups, 50)...),
			r.drawOnce(layout, groups[0], buffers[0]),
		}
		reads, zero := []driver.Read{{Buffer: buffers[0], Size: 4}}, make([]byte, 4)
		least := math.Inf(1)
		for range 10 { // A garbage collection empties pools now and then.
			least = min(least, testing.AllocsPerRun(1, func() {
				written := r.WriteBuffer(buffers[0], 0, zero)
				serial, err := r.Submit(lists, reads)
				if err := cmp.Or(written, err, r.Wait(t.Context(), serial)); err != nil {
					t.Fatal(err)
				}
				reads[0].Result.Destroy()
			}))
		}
		if least != 0 {
			t.Errorf("with staging %v, a round trip makes %v allocations, want none", staging, least)
		}
		r.wantCount(51, buffers[0])
	}
}

func TestWriteWaitsItsTurn(t *testing.T) {
	r := open(t, firstAdapter(t), 0)
	layout, buffers, groups := r.counters(1)
	lists := []*driver.CommandList{r.dispatches(layout, slices.Repeat(groups, 100)...)}
	_, err := r.Submit(lists, nil)
	if err := cmp.Or(err, r.WriteBuffer(buffers[0], 0, []byte{5, 0, 0, 0})); err != nil {
		t.Fatal(err)
	}
	r.wantCount(105, buffers[0], lists...)
}

func TestStagedTransfersOfAnySize(t *testing.T) {
	with(t, func(s *debug.Switches) { s.Staging = true })
	r := open(t, firstAdapter(t), 0)
	for _, size := range []int{1, 7, minChunkSize + 2, 2*pieceSize + 5} {
		want := make([]byte, size&^3+8)
		_, _ = rand.NewChaCha8([32]byte{}).Read(want[:size])
		b := r.own(r.CreateBuffer(&driver.BufferDescriptor{Size: uint64(len(want)), Contents: want[:size]}))
		if !bytes.Equal(r.read(b, uint64(len(want))), want) {
			t.Errorf("%d bytes and the zeros after them do not come back", size)
		}
	}
}

// incoherent shows the host a copy of mapped memory, which only flushes and
// invalidations connect with the device's.
type incoherent struct {
	*vk.Device
	host, device map[vk.DeviceMemory][]byte
}

func (m incoherent) MapMemory(h vk.DeviceMemory, size uint64) (_ []byte, err error) {
	m.device[h], err = m.Device.MapMemory(h, size)
	m.host[h] = make([]byte, size)
	return m.host[h], err
}

func (m incoherent) FlushMemory(h vk.DeviceMemory, offset, size uint64) error {
	copy(m.device[h][offset:][:size], m.host[h][offset:])
	return m.Device.FlushMemory(h, offset, size)
}

func (m incoherent) InvalidateMemory(h vk.DeviceMemory, offset, size uint64) error {
	defer copy(m.host[h][offset:][:size], m.device[h][offset:])
	return m.Device.InvalidateMemory(h, offset, size)
}

// loseCoherence makes all the memory that the device allocates from now on incoherent.
func (r rig) loseCoherence() {
	r.ok(r.Wait(r.t.Context(), r.submit()))
	r.shed()
	for i := range r.adapter.memory.MemoryTypes {
		r.adapter.memory.MemoryTypes[i].PropertyFlags &^= vk.MemoryPropertyHostCoherent
	}
	r.memory.source = incoherent{r.vk, map[vk.DeviceMemory][]byte{}, map[vk.DeviceMemory][]byte{}}
}

func TestMemoryThatIsNotCoherent(t *testing.T) {
	r := open(t, firstAdapter(t), 0)
	r.loseCoherence()
	layout, buffers, groups := r.counters(1)
	list := r.dispatches(layout, groups...)
	r.wantCount(1, buffers[0], list)
	r.wantCount(2, buffers[0], list)
}

// An older device has Vulkan 1.2 with extensions, no stencil-only format, no
// robustBufferAccess2, and no first instance in indirect draws.
func TestIndirectDrawsOnAnOlderDevice(t *testing.T) {
	a := firstAdapter(t)
	var err error
	a.capabilities, err = queryCapabilities(a.physical, version12)
	if err != nil {
		t.Fatal(err)
	}
	delete(a.extensions, "VK_EXT_robustness2")
	a.features.robustness = vk.PhysicalDeviceRobustness2Features{}
	a.formats = newFormatTable(func(format uint32) uint32 {
		if format == vk.FormatS8Uint || format == vk.FormatD24UnormS8Uint {
			return 0
		}
		return a.physical.FormatFeatures(format)
	})
	r := open(t, a, 0)
	layout, counters, groups := r.counters(1)
	indices := r.buffer(12, 0, 1, 2)
	args := r.buffer(100,
		3, 1, 0, 0, 0, // sound, with or without indices
		3, 1, 0, 1, 1, // a first instance, either way
		6, 1, 0, 0, 0, // too many indices
		3, 1, math.MaxUint32, 0, 0) // a range that wraps around
	uses := []driver.Use{
		{Buffer: counters[0], Access: driver.AccessStorageWrite},
		{Buffer: indices, Access: driver.AccessIndex}, {Buffer: args, Access: driver.AccessIndirect},
	}
	const rounds = slotsPerPage/6 + 1
	r.wantCount(2*rounds, counters[0], r.draws(layout, groups[0], uses, func(e driver.Encoder) {
		e.SetIndexBuffer(indices, gpu.IndexUint32, 0, 12)
		for range rounds {
			e.DrawIndirect(args, 0)
			e.DrawIndirect(args, 20)
			for i := range uint64(4) {
				e.DrawIndexedIndirect(args, 20*i)
			}
		}
	}))
}

func TestUniformOfHalfAWord(t *testing.T) {
	const sevenAsHalf = 0x4700
	a := firstAdapter(t)
	if !a.Info().Features.Has(gpu.FeatureShaderF16) {
		t.Skip("the device has no f16")
	}
	r := open(t, a, gpu.FeatureShaderF16)
	out, in := r.buffer(4), r.buffer(4, sevenAsHalf)
	groupLayout := r.own(r.CreateBindGroupLayout([]gpu.BindGroupLayoutEntry{
		{Visibility: gpu.StageCompute, Type: gpu.BindingStorageBuffer},
		{Binding: 1, Visibility: gpu.StageCompute, Type: gpu.BindingUniformBuffer},
	}))
	group := r.own(r.CreateBindGroup(&driver.BindGroupDescriptor{
		Layout: groupLayout, Entries: []driver.BindGroupEntry{{Buffer: out, Size: 4}, {Binding: 1, Buffer: in, Size: 2}},
		Uses: []driver.Use{{Buffer: out, Access: driver.AccessStorageWrite}, {Buffer: in, Access: driver.AccessUniform}},
	}))
	r.wantCount(7, out, r.dispatchesOf("widen", r.own(r.CreatePipelineLayout([]driver.BindGroupLayout{groupLayout}, 0)), group))
}

func TestSamplersAreSharedAndCounted(t *testing.T) {
	a := firstAdapter(t)
	a.limits.MaxSamplerAllocationCount = 1
	r := open(t, a, 0)
	for range 3 {
		r.own(r.CreateSampler(&gpu.SamplerState{}))
	}
	if _, err := r.CreateSampler(&gpu.SamplerState{MagFilter: gpu.FilterLinear}); !errors.Is(err, driver.ErrOutOfMemory) {
		t.Errorf("a second kind of sampler gives %v, want ErrOutOfMemory", err)
	}
}

func TestValidationReportsAMissingBarrier(t *testing.T) {
	a := firstAdapter(t)
	with(t, func(s *debug.Switches) { s.Validate = true })
	d, err := a.Open(driver.DeviceDescriptor{Limits: a.Info().Limits})
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	t.Cleanup(func() {
		if err := d.Close(); err == nil || !strings.Contains(err.Error(), "WRITE_AFTER_WRITE") {
			t.Errorf("Close returns %v, want the layer's report of a hazard", err)
		}
	})
	r := rig{d.(*device), t}
	layout, buffers, groups := r.counters(1)
	groups[0].(*bindGroup).uses = nil
	list := r.dispatches(layout, groups...)
	list.ClearBuffer(buffers[0], 0, 4)
	if _, err := r.Submit([]*driver.CommandList{list}, nil); err != nil {
		t.Error(err)
	}
}
