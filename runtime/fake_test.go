package runtime

import (
	"errors"
	"strings"
	"testing"

	"github.com/glint/glint/runtime/internal/cpu"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/shader"
)

// A fakeAdapter opens the cpu driver under another description, and lets a test change the device.
type fakeAdapter struct {
	info    driver.AdapterInfo
	wrap    func(driver.Device) driver.Device
	failure error
}

func cpuAdapter() driver.Adapter { return must(cpu.Adapters())[0] }

func newFakeAdapter(name string, kind driver.AdapterKind) *fakeAdapter {
	a := &fakeAdapter{info: cpuAdapter().Info(), wrap: func(d driver.Device) driver.Device { return d }}
	a.info.Name, a.info.Kind = name, kind
	return a
}

func (a *fakeAdapter) Info() driver.AdapterInfo { return a.info }

func (a *fakeAdapter) Open(desc driver.DeviceDescriptor) (driver.Device, error) {
	if a.failure != nil {
		return nil, a.failure
	}
	return a.wrap(must(cpuAdapter().Open(desc))), nil
}

func fakeDriver(name string, adapters ...driver.Adapter) driverEntry {
	return driverEntry{name, func() ([]driver.Adapter, error) { return adapters, nil }}
}

// useDrivers replaces the drivers for a test, and hides the environment's choice.
func useDrivers(t testing.TB, entries ...driverEntry) {
	t.Setenv("GLINT_DRIVER", "")
	t.Setenv("GLINT_ADAPTER", "")
	saved := drivers
	drivers = entries
	t.Cleanup(func() { drivers = saved })
}

// openWrapped opens the cpu driver behind a wrapper.
func openWrapped(t testing.TB, wrap func(driver.Device) driver.Device) *Device {
	a := newFakeAdapter("fake", driver.Software)
	a.wrap = wrap
	useDrivers(t, fakeDriver("fake", a))
	d := must(Open(Options{}))
	t.Cleanup(func() { ok(t, d.Close()) })
	return d
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantError checks that err has the text, and wraps target unless that is nil.
func wantError(t testing.TB, err, target error, text string) {
	t.Helper()
	if err == nil || target != nil && !errors.Is(err, target) || !strings.Contains(err.Error(), text) {
		t.Errorf("want an error that wraps %v and has %q, got: %v", target, text, err)
	}
}

func stageOf(source string) ProgrammableStage {
	return ProgrammableStage{Module: must(shader.Compile("test.wgsl", source))}
}
