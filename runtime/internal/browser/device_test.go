//go:build js && !glint_cpu

package browser

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/runtime/internal/driver"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func open(t *testing.T) *device {
	t.Helper()
	all, err := Adapters()
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	d := must(all[0].Open(driver.DeviceDescriptor{Limits: gpu.DefaultLimits()}))
	t.Cleanup(func() { _ = d.Close() })
	return d.(*device)
}

// startRead makes a buffer with the contents, and submits a read of it all.
func startRead(d *device, contents []byte) driver.Readback {
	size := uint64(len(contents)+3) &^ 3
	b := must(d.CreateBuffer(&driver.BufferDescriptor{Size: size, Usage: gpu.BufferCopySrc | gpu.BufferCopyDst, Contents: contents}))
	defer b.Destroy()
	reads := []driver.Read{{Buffer: b, Size: size}}
	must(d.Submit(nil, reads))
	return reads[0].Result
}

func TestContentsOfSeveralStepsAndAPartOfAWord(t *testing.T) {
	contents := make([]byte, 2*writeStep+7)
	for i := range contents {
		contents[i] = byte(i % 251)
	}
	r := startRead(open(t), contents)
	if err := r.Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(must(r.Bytes()), slices.Concat(contents, []byte{0})) {
		t.Error("the bytes that were read differ from the contents")
	}
}

func TestAnEndedWaitHarmsNoOther(t *testing.T) {
	d := open(t)
	abandoned, kept := startRead(d, []byte{1}), startRead(d, []byte{2})
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := abandoned.Wait(ended); !errors.Is(err, context.Canceled) {
		t.Errorf("Wait returned %v, want the context's error", err)
	}
	abandoned.Destroy()
	if err := kept.Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	if got := must(kept.Bytes()); got[0] != 2 {
		t.Errorf("read %v, want 2 first", got)
	}
}

func TestTheBrowsersErrorEndsTheNextWait(t *testing.T) {
	d := open(t)
	must(d.CreateBuffer(&driver.BufferDescriptor{Label: "too large", Size: 1 << 40, Usage: gpu.BufferCopyDst}))
	err := d.Wait(t.Context(), must(d.Submit(nil, nil)))
	if !errors.Is(err, driver.ErrDeviceLost) || !strings.Contains(err.Error(), "too large") {
		t.Errorf("Wait returned %v, want a lost device and the buffer's label", err)
	}
}

func TestLossEndsAWait(t *testing.T) {
	d := open(t)
	d.handle.Call("destroy")
	if err := d.Wait(t.Context(), 1); !errors.Is(err, driver.ErrDeviceLost) {
		t.Errorf("Wait returned %v, want a lost device", err)
	}
	if _, err := d.Submit(nil, nil); !errors.Is(err, driver.ErrDeviceLost) {
		t.Errorf("Submit returned %v, want a lost device", err)
	}
}

func TestARefusedShaderLeavesTheDeviceUsable(t *testing.T) {
	d := open(t)
	_, err := d.pipeline("createComputePipelineAsync", dict{"layout": "auto", "compute": dict{"code": "requires no_such_feature;"}})
	if !errors.Is(err, driver.ErrUnsupported) || !strings.Contains(err.Error(), "no_such_feature") {
		t.Errorf("got %v, want ErrUnsupported with the feature's name", err)
	}
	if err := startRead(d, []byte{1}).Wait(t.Context()); err != nil {
		t.Error(err)
	}
}
