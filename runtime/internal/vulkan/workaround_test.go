//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/runtime/internal/quirk"
)

// disguised opens a real device that passes for another.
func disguised(t *testing.T, as quirk.Device, features gpu.Features) rig {
	a := firstAdapter(t)
	a.applyQuirks(as)
	return open(t, a, features)
}

var tigerLake = quirk.Device{Driver: quirk.IntelMesa, Model: 0x9a49, Version: quirk.Version{22, 3, 6}}

func TestQuirksChangeWhatIsOffered(t *testing.T) {
	a := adapter{capabilities: *boundless()}
	a.applyQuirks(quirk.Device{Driver: quirk.IntelWindows, Model: 0x1916})
	if info := a.Info(); info.Unsound == "" || info.Features.Has(gpu.FeatureSubgroups) {
		t.Errorf("Gen9 on Windows is sound, or has subgroups: %+v", info)
	}
	if enabled := a.enabled(true); enabled.spirvOptions().RobustBufferAccess2 {
		t.Error("shaders rely on the robustness of Intel's old driver")
	}
	a.applyQuirks(quirk.Device{Driver: quirk.RADV})
	if got := a.Info().Limits.MaxBufferSize; got > math.MaxInt32 || got < 1<<30 {
		t.Errorf("under Mesa a buffer may have %d bytes, want just under 2 GiB", got)
	}
}

func TestLargeFillsAreAligned(t *testing.T) {
	for part, want := range map[span][2]span{
		{4, 4096}:  {{4, 12}, {16, 4084}},
		{4, 4092}:  {{4, 0}, {4, 4092}},
		{32, 8192}: {{32, 0}, {32, 8192}},
	} {
		if got := splitFill(part, quirk.AlignFills); got != want {
			t.Errorf("%v is filled as %v, want %v", part, got, want)
		}
	}
	r := disguised(t, quirk.Device{Driver: quirk.NVIDIA}, 0)
	want := bytes.Repeat([]byte{1}, 8192)
	b := r.own(r.CreateBuffer(&driver.BufferDescriptor{Size: 8192, Contents: want}))
	list := new(driver.CommandList)
	list.ClearBuffer(b, 20, 4112)
	clear(want[20:][:4112])
	if !bytes.Equal(r.read(b, 8192, list), want) {
		t.Error("the fills do not cover exactly the range")
	}
}

func flat(width, height uint32, format gpu.TextureFormat) *driver.TextureDescriptor {
	return &driver.TextureDescriptor{
		Size: gpu.Extent3D{Width: width, Height: height, DepthOrArrayLayers: 1}, Format: format,
		Usage: gpu.TextureCopySrc | gpu.TextureCopyDst, MipLevelCount: 1, SampleCount: 1,
	}
}

func TestImageMemoryIsNotReused(t *testing.T) {
	r := disguised(t, tigerLake, 0)
	r.own(r.CreateTexture(flat(8, 8, gpu.FormatRGBA8Unorm)))
	before, blocks := r.ReservedBytes(), r.memory.count
	second, err := r.CreateTexture(flat(8, 8, gpu.FormatRGBA8Unorm))
	r.ok(err)
	if r.memory.count != blocks+1 {
		t.Error("two images share a block")
	}
	second.Destroy()
	if r.ReservedBytes() != before {
		t.Error("the memory of an image outlasts it")
	}
}

func TestFormatThatCannotBeDrawnToIsZeroedByCopies(t *testing.T) {
	const format, width, height = gpu.FormatRGB9E5Ufloat, 640, 1000 // two bands and a part
	a := firstAdapter(t)
	a.formats[format].features &^= vk.FormatFeatureColorAttachment
	r := open(t, a, 0)
	const size = width * height * 4
	b := r.own(r.CreateBuffer(&driver.BufferDescriptor{Size: size, Contents: bytes.Repeat([]byte{1}, size)}))
	desc := flat(width, height, format)
	c := driver.TextureCopy{Size: desc.Size, Buffer: b, BytesPerRow: width * 4, RowsPerImage: height}

	// The first texture leaves ones in the memory that the second gets.
	dirty, err := r.CreateTexture(desc)
	r.ok(err)
	c.Dst.Texture = dirty
	write := new(driver.CommandList)
	write.CopyBufferToTexture(&c)
	r.ok(r.Wait(t.Context(), r.submit(write)))
	dirty.Destroy()

	c.Src.Texture = r.own(r.CreateTexture(desc))
	read := new(driver.CommandList)
	read.CopyTextureToBuffer(&c)
	if !bytes.Equal(r.read(b, size, read), make([]byte, size)) || r.zeros == nil {
		t.Error("a new texture is not all zeros, or not by copies")
	}
}

func TestTimestampsOnFaultyDrivers(t *testing.T) {
	oneQueue(t, false)
	with(t, func(s *debug.Switches) { s.Workarounds = false })
	for as, wantBuffers := range map[quirk.Device]int{{Driver: quirk.MoltenVK}: 5, tigerLake: 1} {
		r := disguised(t, as, gpu.FeatureTimestampQuery)
		layout, _, groups := r.counters(1)
		set := r.own(r.CreateQuerySet(gpu.QueryTimestamp, 4))
		p := r.own(r.CreateComputePipeline(&driver.ComputePipelineDescriptor{Layout: layout, Stage: r.stage("count")}))
		results := r.buffer(32)
		list := new(driver.CommandList)
		for pass := range uint32(2) {
			list.BeginComputePass(&driver.Timestamps{QuerySet: set, Begin: 2 * pass, End: 2*pass + 1})
			list.SetPipeline(p)
			list.SetBindGroup(0, groups[0], nil)
			list.Dispatch(1, 1, 1)
			list.EndComputePass()
		}
		list.ResolveQuerySet(set, 0, 4, results, 0)
		r.submit(list)
		if got := len(r.main.running); got != wantBuffers {
			t.Errorf("%+v: two timed passes take %d command buffers, want %d", as, got, wantBuffers)
		}
		times := make([]uint64, 4)
		_, err := binary.Decode(r.read(results, 32), binary.LittleEndian, times)
		if err != nil || times[0] == 0 || !slices.IsSorted(times) {
			t.Errorf("%+v: got the times %v, %v; want them in order", as, times, err)
		}
	}
}
