package conformance

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/runtime"
)

// A setup is a way to open a device.
type setup struct {
	name, driver string
	noRobust     bool

	// The percentage of the execution vectors, and of the traces, that may need a
	// feature which the device lacks.
	lackingRuns, lackingTraces float64
}

var setups = []setup{
	{name: "cpu", driver: "cpu"},
	{name: "vulkan", driver: "vulkan", lackingRuns: 0.5, lackingTraces: 1},
	{name: "norobust", driver: "vulkan", noRobust: true, lackingRuns: 0.5, lackingTraces: 1},
	{name: "wgpu", driver: "wgpu", lackingRuns: 0.5, lackingTraces: 1},
}

// apply makes the devices that are opened until the test ends follow the setup.
func (s setup) apply(t *testing.T) {
	switches := debug.Current()
	switches.NoRobust = switches.NoRobust || s.noRobust
	t.Cleanup(debug.Set(switches))
}

// open applies the setup, and opens a device for the rest of the test.
func (s setup) open(t *testing.T) *runtime.Device {
	t.Helper()
	s.apply(t)
	device, err := runtime.Open(runtime.Options{Driver: s.driver})
	if errors.Is(err, runtime.ErrNoAdapter) {
		testenv.Missing(t, "%v", err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := device.Close(); err != nil { // the validation layer's messages, if it is on
			t.Error(err)
		}
	})
	if why := device.Adapter().Unsound; why != "" && os.Getenv("GLINT_DRIVER") != s.driver {
		t.Skipf("the adapter is unsound: %s; GLINT_DRIVER=%s tests it anyway", why, s.driver)
	}
	return device
}

// knownFailures names the list of the cases of a test that fail on an adapter.
// SwiftShader has faults of its own, which other adapters of its driver lack.
func knownFailures(test string, adapter runtime.AdapterInfo) string {
	list := test + "-" + adapter.Driver
	if strings.Contains(strings.ToLower(adapter.Name), "swiftshader") {
		list += "-swiftshader"
	}
	return list
}
