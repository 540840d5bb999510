// Package golden tests GPU code with plain go test. [Each] runs a test on every
// adapter of the machine, the CPU driver among them, and [Image], [Texture] and [Values]
// compare its results with files under testdata.
//
// The flag -update rewrites those files. Under Each they are written from the CPU
// driver, which gives the same result everywhere, and the other adapters are then
// compared with them. This package defines the flag, so a test that also wants it
// calls flag.Lookup("update").
//
// The flag -shadercover=FILE writes a coverage profile of the WGSL that runs on the CPU
// driver, for go tool cover -html.
package golden

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/glint/glint/runtime"
)

const cpuDriver = "cpu"

var listAdapters = sync.OnceValue(runtime.Adapters)

// Each runs f in a subtest for each adapter, named after its driver. The device is
// new, and closed when the subtest ends.
//
// The CPU driver always runs, and first. The environment variables GLINT_DRIVER and
// GLINT_ADAPTER choose among the others. Unless one of them is set, the subtest of an
// adapter that is known to give wrong results is skipped, with the reason.
func Each(t *testing.T, f func(t *testing.T, dev *runtime.Device)) {
	t.Helper()
	EachWith(t, runtime.Options{}, f)
}

// EachWith is [Each] with options for the devices. Driver and Adapter choose among
// the adapters besides the CPU driver's, Sanitize, TrapNaN and Draws apply to that one alone,
// and an adapter that lacks one of the Features is skipped.
func EachWith(t *testing.T, o runtime.Options, f func(t *testing.T, dev *runtime.Device)) {
	t.Helper()
	all := listAdapters()
	chosen := slices.DeleteFunc(slices.Clone(all), func(a runtime.AdapterInfo) bool { return a.Driver != cpuDriver })
	others, err := choose(all, o)
	if err != nil {
		t.Fatal(err)
	}
	run(t, append(chosen, others...), o, f)
}

// Hardware is [Each] for real GPUs only; -update writes from the first. Where there
// is no sound one it skips the test and says why, or fails it if the environment variable
// GLINT_REQUIRE_HARDWARE is 1 or true.
func Hardware(t *testing.T, f func(t *testing.T, dev *runtime.Device)) {
	t.Helper()
	run(t, hardware(t, listAdapters()), runtime.Options{}, f)
}

func hardware(t testing.TB, all []runtime.AdapterInfo) []runtime.AdapterInfo {
	t.Helper()
	chosen, err := choose(all, runtime.Options{})
	if err != nil {
		t.Fatal(err)
	}
	chosen = slices.DeleteFunc(chosen, func(a runtime.AdapterInfo) bool { return !a.Hardware || distrusted(a, runtime.Options{}) })
	if len(chosen) == 0 {
		reason := "no hardware GPU to test on; the adapters are " + describe(all)
		if required, _ := strconv.ParseBool(os.Getenv("GLINT_REQUIRE_HARDWARE")); required {
			t.Fatal("GLINT_REQUIRE_HARDWARE is set, but there is " + reason)
		}
		t.Skip(reason)
	}
	return chosen
}

// Open opens one device, which is closed when the test ends. It fails the test if
// either step does. What shaders print goes to the test's log, unless o.Print is set.
func Open(t testing.TB, o runtime.Options) *runtime.Device {
	t.Helper()
	if o.Print == nil {
		o.Print = new(func(line string) { fmt.Fprintln(t.Output(), line) })
	}
	logDraws(t, &o)
	dev, err := runtime.Open(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := dev.Close(); err != nil {
			t.Errorf("closing the device: %v", err)
		}
	})
	return dev
}

// asked returns the driver and the adapter that the options or the environment name.
func asked(o runtime.Options) (driver, adapter string) {
	return cmp.Or(o.Driver, os.Getenv("GLINT_DRIVER")), cmp.Or(o.Adapter, os.Getenv("GLINT_ADAPTER"))
}

// distrusted reports whether a chosen adapter is unsound, and was not asked for by name.
func distrusted(a runtime.AdapterInfo, o runtime.Options) bool {
	driver, name := asked(o)
	return a.Unsound != "" && driver == "" && name == ""
}

// choose returns the adapters, besides the CPU driver's, that the options or the
// environment ask for. To ask for one that is not there is an error.
func choose(all []runtime.AdapterInfo, o runtime.Options) ([]runtime.AdapterInfo, error) {
	driver, name := asked(o)
	chosen := slices.DeleteFunc(slices.Clone(all), func(a runtime.AdapterInfo) bool {
		return driver != "" && a.Driver != driver || !strings.Contains(strings.ToLower(a.Name), strings.ToLower(name))
	})
	if len(chosen) == 0 {
		dev, err := runtime.Open(runtime.Options{Driver: driver, Adapter: name})
		if err == nil {
			err = errors.Join(runtime.ErrNoAdapter, dev.Close())
		}
		return nil, err
	}
	return slices.DeleteFunc(chosen, func(a runtime.AdapterInfo) bool { return a.Driver == cpuDriver }), nil
}

func describe(adapters []runtime.AdapterInfo) string {
	var names []string
	for _, a := range adapters {
		about := a.Driver
		if a.Unsound != "" {
			about += "; unsound: " + a.Unsound
		}
		names = append(names, fmt.Sprintf("%q (%s)", a.Name, about))
	}
	return strings.Join(names, ", ")
}

func run(t *testing.T, adapters []runtime.AdapterInfo, o runtime.Options, f func(*testing.T, *runtime.Device)) {
	t.Helper()
	perDriver := map[string]int{}
	for _, a := range adapters {
		perDriver[a.Driver]++
	}
	for i, a := range adapters {
		name := a.Driver
		if perDriver[a.Driver] > 1 {
			name += "-" + strings.Join(strings.FieldsFunc(a.Name, isPunctuation), "-")
		}
		t.Run(name, func(t *testing.T) {
			if distrusted(a, o) {
				t.Skipf("%s is unsound: %s; GLINT_DRIVER=%s tests it anyway", a.Name, a.Unsound, a.Driver)
			}
			if missing := o.Features &^ a.Features; missing != 0 {
				t.Skipf("%s lacks the feature %v", a.Name, missing)
			}
			subtests.Store(t.Name(), subtest{adapter: name, follows: i > 0})
			t.Cleanup(func() { subtests.Delete(t.Name()) })
			o := o
			o.Driver, o.Adapter = a.Driver, a.Name
			if a.Driver != cpuDriver {
				o.Sanitize, o.TrapNaN, o.Draws = false, false, nil
			}
			f(t, Open(t, o))
		})
	}
}

// isPunctuation reports whether r is best kept out of the name of a test or file.
func isPunctuation(r rune) bool {
	return (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
}

// A subtest is what comparisons know about the adapter that they are run under.
type subtest struct {
	adapter string
	follows bool // whether another adapter writes the goldens
}

// subtests maps the names of running subtests to a subtest.
var subtests sync.Map

// enclosing returns the subtest that t is or is inside, or else the zero subtest.
func enclosing(t testing.TB) subtest {
	for name := t.Name(); name != ""; name = name[:max(strings.LastIndexByte(name, '/'), 0)] {
		if s, ok := subtests.Load(name); ok {
			return s.(subtest)
		}
	}
	return subtest{}
}
