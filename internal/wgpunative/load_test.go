//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glint/glint/internal/testenv"
)

func TestMissingLibraryIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent")
	if err := open(path); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v, want an error that names %s", err, path)
	}
}

func TestCallbackConventions(t *testing.T) {
	var a, b uintptr
	var message string
	id := register(func(x, y uintptr, m string) { a, b, message = x, y, m })
	defer unregister(id)
	text := StringOf("lost")
	for name, c := range map[string]struct {
		call func() uintptr
		b    uintptr
	}{
		"inRegisters1": {func() uintptr { return inRegisters1(3, text.data, text.length, id, 0) }, 0},
		"inRegisters2": {func() uintptr { return inRegisters2(3, 4, text.data, text.length, id, 0) }, 4},
		"byAddress1":   {func() uintptr { return byAddress1(3, &text, id, 0) }, 0},
		"byAddress2":   {func() uintptr { return byAddress2(3, 4, &text, id, 0) }, 4},
	} {
		a, b, message = 0, 0, ""
		c.call()
		if a != 3 || b != c.b || message != "lost" {
			t.Errorf("%s: got %d, %d, %q; want 3, %d, \"lost\"", name, a, b, message, c.b)
		}
	}
}

type errorLog []string

func (l *errorLog) UncapturedError(_ ErrorType, message string) { *l = append(*l, message) }
func (l *errorLog) DeviceLost(message string)                   { *l = append(*l, message) }

func openDevice(t *testing.T) (Device, *errorLog) {
	t.Helper()
	if err := Load(); err != nil {
		testenv.Missing(t, "%v", err)
	}
	instance := CreateInstance(InstanceBackendVulkan | InstanceBackendMetal | InstanceBackendDX12)
	adapters := instance.EnumerateAdapters()
	if len(adapters) == 0 {
		testenv.Missing(t, "wgpu-native has no adapter")
	}
	var info AdapterInfo
	if !adapters[0].GetInfo(&info) || info.Device.String() == "" {
		t.Error("the adapter has no name")
	}
	info.FreeMembers()
	log := new(errorLog)
	device, forget, err := adapters[0].RequestDevice(DeviceDescriptor{}, log)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(forget)
	t.Cleanup(device.Release)
	return device, log
}

func TestErrorsReachTheHandler(t *testing.T) {
	device, log := openDevice(t)
	device.CreateWGSLModule("broken", "fn f() { missing(); }").Release()
	if len(*log) != 1 || !strings.Contains((*log)[0], "missing") {
		t.Errorf("got errors %q, want one about the missing function", *log)
	}
}

func TestBufferRoundTrip(t *testing.T) {
	device, log := openDevice(t)
	queue := device.GetQueue()
	defer queue.Release()
	buffer := device.CreateBuffer(&BufferDescriptor{Usage: BufferUsageMapRead | BufferUsageCopyDst, Size: 8})
	defer buffer.Release()
	want := []byte("12345678")
	queue.WriteBuffer(buffer, 0, want)
	queue.SubmitForIndex(nil)
	var results []error
	buffer.MapAsync(MapModeRead, 0, 8, func(err error) { results = append(results, err) })
	device.Poll(true)
	if len(results) != 1 || results[0] != nil || len(*log) != 0 {
		t.Fatalf("mapping gave %v, and the device %q; want one success", results, *log)
	}
	if got := buffer.GetMappedRange(0, 8); !bytes.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	buffer.Unmap()
}

func TestRecordingDoesNotAllocate(t *testing.T) {
	device, _ := openDevice(t)
	encoder := device.CreateCommandEncoder()
	defer encoder.Release()
	pass := encoder.BeginComputePass(nil)
	defer pass.Release()
	if allocs := testing.AllocsPerRun(100, func() { pass.DispatchWorkgroups(1, 1, 1) }); allocs != 0 {
		t.Errorf("a dispatch makes %v allocations, want none", allocs)
	}
}
