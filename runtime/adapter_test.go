package runtime

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

func TestOpenChooses(t *testing.T) {
	broken := newFakeAdapter("Broken", driver.Discrete)
	broken.failure = errors.New("it is unplugged")
	plain := newFakeAdapter("Plain", driver.Integrated)
	plain.info.Features = 0
	useDrivers(t,
		fakeDriver("first", newFakeAdapter("Soft", driver.Software)),
		fakeDriver("second", plain, broken, newFakeAdapter("Twin", driver.Integrated), newFakeAdapter("Twin", driver.Integrated)),
		driverEntry{"missing", func() ([]driver.Adapter, error) { return nil, errors.New("install it") }},
		fakeDriver("empty"),
		fakeDriver("last", newFakeAdapter("Go", driver.Software)))

	var names []string
	for _, a := range Adapters() {
		names = append(names, a.Name)
	}
	if want := []string{"Broken", "Plain", "Twin", "Twin #2", "Soft", "Go"}; !slices.Equal(names, want) {
		t.Errorf("want the adapters %q, got %q", want, names)
	}

	opens := func(o Options, want string) {
		t.Helper()
		d, err := Open(o)
		ok(t, err)
		if got := d.Adapter().Name; got != want {
			t.Errorf("%+v: want %s, got %s", o, want, got)
		}
		ok(t, d.Close())
	}
	opens(Options{}, "Plain")
	opens(Options{Features: gpu.FeatureShaderF16}, "Twin")
	opens(Options{Driver: "first"}, "Soft")
	opens(Options{Adapter: "Twin #2"}, "Twin #2")
	opens(Options{Adapter: "O"}, "Soft")
	for _, c := range []struct {
		options Options
		target  error
		text    string
	}{
		{Options{Driver: "missing"}, ErrNoAdapter, "driver missing: install it"},
		{Options{Driver: "empty"}, ErrNoAdapter, "finds no adapter"},
		{Options{Driver: "metal"}, ErrNoAdapter, "the drivers are first, second"},
		{Options{Adapter: "broken"}, ErrNoAdapter, "unplugged"},
		{Options{Driver: "first", Adapter: "Twin"}, ErrNoAdapter, `it has ["Soft"]`},
		{Options{Adapter: "Plain", Features: gpu.FeatureShaderF16}, ErrUnsupported, "shader-f16"},
		{Options{Driver: "first", Sanitize: true}, ErrUnsupported, "only the last driver can sanitize"},
	} {
		_, err := Open(c.options)
		wantError(t, err, c.target, c.text)
	}

	t.Setenv("GLINT_DRIVER", "second")
	t.Setenv("GLINT_ADAPTER", "twin")
	opens(Options{}, "Twin")
	opens(Options{Driver: "first", Adapter: "Soft"}, "Soft")
	opens(Options{Sanitize: true}, "Go")
	_, err := Open(Options{Driver: "first"})
	wantError(t, err, ErrNoAdapter, `GLINT_ADAPTER is "twin"`)
	t.Setenv("GLINT_DRIVER", "metal")
	_, err = Open(Options{})
	wantError(t, err, ErrNoAdapter, `"metal" in GLINT_DRIVER`)
}

func TestUnsoundAdaptersRankLast(t *testing.T) {
	uncertified := newFakeAdapter("Card", driver.Discrete)
	uncertified.info.Unsound = "it is untested"
	old := newFakeAdapter("llvmpipe (LLVM 15.0.6, 256 bits)", driver.Software)
	old.info.Backend = "wgpu-native 27 on Vulkan, llvmpipe Mesa 22.3.6 (LLVM 15.0.6)"
	useDrivers(t, fakeDriver("first", uncertified), fakeDriver("second", old), fakeDriver("last", newFakeAdapter("Go", driver.Software)))

	all := Adapters()
	if all[0].Name != "Go" || all[1].Unsound != "it is untested" || !strings.Contains(all[2].Unsound, "65,535") {
		t.Errorf("want Go, and then the unsound adapters with their reasons; got %+v", all)
	}
	for o, want := range map[Options]string{{}: "Go", {Driver: "first"}: "Card", {Adapter: "llvmpipe"}: old.info.Name} {
		d := must(Open(o))
		if got := d.Adapter().Name; got != want {
			t.Errorf("%+v: want %s, got %s", o, want, got)
		}
		ok(t, d.Close())
	}
}

func TestOpenStartsNoDriverAfterHardware(t *testing.T) {
	useDrivers(t, fakeDriver("first", newFakeAdapter("GPU", driver.Integrated)), driverEntry{"second", func() ([]driver.Adapter, error) {
		t.Error("the second driver was started")
		return nil, nil
	}})
	ok(t, must(Open(Options{})).Close())
}

func TestPortable(t *testing.T) {
	d := must(Open(Options{Driver: "cpu", Portable: true, Features: gpu.FeatureTextureFormatsTier2}))
	defer d.Close()
	if want := gpu.FeatureTextureFormatsTier2 | gpu.FeatureTextureFormatsTier1 | gpu.FeatureRG11B10UfloatRenderable; d.Features() != want {
		t.Errorf("want the features %s, got %s", want, d.Features())
	}
	if d.Limits() != gpu.DefaultLimits() {
		t.Errorf("want the default limits, got %+v", d.Limits())
	}
}

func TestPortableStaysWithinAWeakAdapter(t *testing.T) {
	weak, want := newFakeAdapter("Weak", driver.Integrated), gpu.DefaultLimits()
	weak.info.Limits.MaxComputeInvocationsPerWorkgroup, weak.info.Limits.MinUniformBufferOffsetAlignment = 128, 512
	want.MaxComputeInvocationsPerWorkgroup, want.MinUniformBufferOffsetAlignment = 128, 512
	want.MaxComputeWorkgroupSizeX, want.MaxComputeWorkgroupSizeY = 128, 128 // no side is longer than the whole
	useDrivers(t, fakeDriver("fake", weak))
	d := must(Open(Options{Portable: true}))
	defer d.Close()
	if d.Limits() != want {
		t.Errorf("want the limits %+v, got %+v", want, d.Limits())
	}
}
