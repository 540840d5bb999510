//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/glint/glint/internal/dl"
)

// What the headers of each version lack, of the functions that tell them apart.
var (
	lacking29_0_1 = []string{"wgpuComputePassEncoderSetPushConstants", "wgpuRenderPassEncoderSetPushConstants"}
	lacking29_0_0 = append([]string{"wgpuCommandEncoderClearTexture"}, lacking29_0_1...)
	lacking27     = []string{
		"wgpuComputePassEncoderSetImmediates", "wgpuRenderPassEncoderSetImmediates",
		"wgpuCommandEncoderClearTexture", "wgpuDeviceStartGraphicsDebuggerCapture",
	}
	lacking25 = append([]string{"wgpuQueueGetTimestampPeriod"}, lacking27...)
)

// bindMock binds a library whose functions are written in Go, until the test ends.
// Those that are not given do nothing.
func bindMock(t *testing.T, version uintptr, lacking []string, functions map[string]uintptr) error {
	var saved []proc
	for _, p := range procs {
		saved = append(saved, *p)
	}
	pretend(t, loaded)
	t.Cleanup(func() {
		for i, p := range procs {
			*p = saved[i]
			if p.typed != nil && p.addr != 0 {
				purego.RegisterFunc(p.typed, p.addr)
			}
		}
	})
	nothing := purego.NewCallback(func() uintptr { return 0 })
	return bind(func(name string) (uintptr, error) {
		switch {
		case slices.Contains(lacking, name):
			return 0, errors.New("no function " + name)
		case name == "wgpuGetVersion":
			return purego.NewCallback(func() uintptr { return version }), nil
		case functions[name] != 0:
			return functions[name], nil
		}
		return nothing, nil
	})
}

func TestReleasesAreToldApart(t *testing.T) {
	for _, c := range []struct {
		name    string
		version uintptr
		lacking []string
		want    Release
		refusal string
	}{
		{name: "27", version: 0x1b000400, lacking: lacking27, want: Release27},
		{name: "29.0.0", version: 0x1d000000, lacking: lacking29_0_0, want: Release29_0_0},
		{name: "29.0.1", version: 0x1d000101, lacking: lacking29_0_1, want: Release29_0_1},
		{name: "27 with no version", lacking: lacking27, want: Release27},
		{name: "29.0.0 with no version", lacking: lacking29_0_0, want: Release29_0_0},
		{name: "29.0.1 with no version", lacking: lacking29_0_1, want: Release29_0_1},
		{name: "25", version: 0x19000202, lacking: lacking25, refusal: "version 25.0.2.2"},
		{name: "25 with no version", lacking: lacking25, refusal: "no version"},
		{name: "30", version: 0x1e000000, lacking: lacking29_0_1, refusal: "version 30.0.0.0"},
		{name: "another library", lacking: []string{"wgpuGetVersion"}, refusal: "wgpuGetVersion"},
		{name: "a part missing", lacking: append([]string{"wgpuDevicePoll"}, lacking27...), refusal: "wgpuDevicePoll"},
	} {
		t.Run(c.name, func(t *testing.T) {
			err := bindMock(t, c.version, c.lacking, nil)
			if c.refusal == "" && (err != nil || Loaded() != c.want) {
				t.Errorf("got release %d and error %v, want release %d", Loaded(), err, c.want)
			}
			if c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
				t.Errorf("got %v, want an error that says %q", err, c.refusal)
			}
		})
	}
}

// The mocks read and write C's memory at the offsets that the headers give.
func TestImmediatesInEachRelease(t *testing.T) {
	word := func(address, offset uintptr) *uint32 { return dl.Pointer[uint32](address + offset) }
	follow := func(address, offset uintptr) uintptr { return *dl.Pointer[uintptr](address + offset) }
	var sent []string
	sizeFirst := func(_, _ uintptr, size uint32, data *byte) uintptr {
		sent = append(sent, string(unsafe.Slice(data, size)))
		return 0
	}
	dataFirst := func(pass, offset uintptr, data *byte, size uintptr) uintptr {
		return sizeFirst(pass, offset, uint32(size), data)
	}
	withStages := func(pass, stages, offset uintptr, size uint32, data *byte) uintptr {
		if ShaderStage(stages) != RenderStages {
			return 0
		}
		return sizeFirst(pass, offset, size, data)
	}
	for _, c := range []struct {
		name    string
		lacking []string
		limit   func(limits uintptr) *uint32
		size    func(descriptor uintptr) *uint32
		setters map[string]uintptr
	}{{
		name: "27", lacking: lacking27,
		limit: func(l uintptr) *uint32 { return word(follow(l, 0), 16) },
		size:  func(d uintptr) *uint32 { return word(follow(follow(d, 0), 24), 12) },
		setters: map[string]uintptr{
			"wgpuComputePassEncoderSetPushConstants": purego.NewCallback(sizeFirst),
			"wgpuRenderPassEncoderSetPushConstants":  purego.NewCallback(withStages),
		},
	}, {
		name: "29.0.0", lacking: lacking29_0_0,
		limit: func(l uintptr) *uint32 { return word(follow(l, 0), 16) },
		size:  func(d uintptr) *uint32 { return word(follow(d, 0), 16) },
		setters: map[string]uintptr{
			"wgpuComputePassEncoderSetImmediates": purego.NewCallback(sizeFirst),
			"wgpuRenderPassEncoderSetImmediates":  purego.NewCallback(sizeFirst),
		},
	}, {
		name: "29.0.1", lacking: lacking29_0_1,
		limit: func(l uintptr) *uint32 { return word(l, 148) },
		size:  func(d uintptr) *uint32 { return word(d, 40) },
		setters: map[string]uintptr{
			"wgpuComputePassEncoderSetImmediates": purego.NewCallback(dataFirst),
			"wgpuRenderPassEncoderSetImmediates":  purego.NewCallback(dataFirst),
		},
	}} {
		t.Run(c.name, func(t *testing.T) {
			functions := c.setters
			functions["wgpuAdapterGetLimits"] = purego.NewCallback(func(_, limits uintptr) uintptr {
				*c.limit(limits) = 128
				return uintptr(StatusSuccess)
			})
			// The size comes back as the layout's handle.
			functions["wgpuDeviceCreatePipelineLayout"] = purego.NewCallback(func(_, descriptor uintptr) uintptr {
				return uintptr(*c.size(descriptor))
			})
			if err := bindMock(t, 0, c.lacking, functions); err != nil {
				t.Fatal(err)
			}
			if got := Adapter(1).GetLimits().MaxImmediateSize; got != 128 {
				t.Errorf("the limit is %d, want 128", got)
			}
			if got := Device(1).CreatePipelineLayout(nil, 64, ShaderStageCompute); got != 64 {
				t.Errorf("the layout has %d bytes of immediates, want 64", got)
			}
			sent = nil
			ComputePass(1).SetImmediates([]byte("four"))
			RenderPass(1).SetImmediates([]byte("and four"))
			if want := []string{"four", "and four"}; !slices.Equal(sent, want) {
				t.Errorf("the passes got %q, want %q", sent, want)
			}
		})
	}
}
