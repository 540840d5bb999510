package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	goreflect "reflect"
	"slices"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/few"
	"github.com/glint/glint/runtime/internal/cpu"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/runtime/internal/quirk"
)

// Options choose an adapter, and what its device offers. The zero value picks the
// best adapter, with all of its features and limits.
type Options struct {
	// Driver is "browser" (under js/wasm), "vulkan", "wgpu" or "cpu". A named driver that
	// cannot start is an error. If it is empty, and so is the environment variable GLINT_DRIVER,
	// Open prefers hardware to software, and otherwise takes the drivers in that order. An
	// adapter that is [AdapterInfo.Unsound] comes last of all.
	Driver string

	// Adapter is the name of an adapter, or a part of it in any case. If it is
	// empty, the environment variable GLINT_ADAPTER is used.
	Adapter string

	// Sanitize selects the cpu driver, and has it report out-of-bounds accesses and
	// data races in shaders. Each is the error of the call that waits for that work, or
	// reads its results.
	Sanitize bool

	// TrapNaN selects the cpu driver, and has it report, in the same way, an operation that
	// makes a NaN or an infinity from finite operands, or whose result WGSL leaves open. It
	// does so only if what comes of that value is stored or output.
	TrapNaN bool

	// Draws, if it is not nil, selects the cpu driver, and is told what became of each draw.
	Draws *DrawLog

	// Portable gives the device no more than [gpu.DefaultLimits], and no features but
	// those in Features: what runs on it runs on every WebGPU implementation with those.
	Portable bool

	// Features are required: an adapter that lacks one is passed over.
	Features gpu.Features

	// MaxInFlight bounds the calls of [Device.Run] and [Device.Start] whose work is on the
	// device at once. Others wait for their turn. Zero stands for 64; and whatever the bound,
	// work waits while it would miss its deadline on the device, so few programs need to set it.
	MaxInFlight int

	// TransferQueue has writes and reads go on a queue of their own, so that they overlap
	// kernels on a discrete GPU. Only the vulkan driver heeds it, on an adapter that has such
	// a queue. It has run only on a software device.
	TransferQueue bool

	// Print gets each line that a shader prints, without a line break. If it is nil, lines go to
	// standard error. It is called from the device's methods, one call at a time, and must not
	// call them itself. It is a pointer so that options can be compared:
	//
	//	runtime.Options{Print: new(func(line string) { log.Print(line) })}
	Print *func(line string)

	// NoDebug leaves print and assert out of all shaders, which then cost nothing.
	NoDebug bool
}

// AdapterInfo describes a GPU, or a stand-in for one, as one driver reaches it.
type AdapterInfo struct {
	Driver   string // for [Options.Driver]
	Name     string // for [Options.Adapter]; unique within the driver
	Backend  string // the API and system driver underneath, for people to read
	Hardware bool   // false if it runs on the CPU
	Features gpu.Features
	Limits   gpu.Limits

	SubgroupMinSize, SubgroupMaxSize uint32 // with FeatureSubgroups

	// Unsound is empty, or says how the adapter is known to give wrong results. Such an
	// adapter ranks below the cpu driver's, so it is opened only if it or its driver is named.
	Unsound string

	matrices driver.MatrixAdapter // or nil; the list itself would not be comparable
}

// The ranks of adapters, best first.
const (
	rankHardware = iota
	rankSoftware
	rankUnsound
)

func (a AdapterInfo) rank() int {
	switch {
	case a.Unsound != "":
		return rankUnsound
	case a.Hardware:
		return rankHardware
	}
	return rankSoftware
}

// A driverEntry is a driver's name and its entry point.
type driverEntry struct {
	name     string
	adapters func() ([]driver.Adapter, error)
}

// drivers is in order of preference. Only the last one has a sanitizer.
var drivers = []driverEntry{{"vulkan", vulkanAdapters}, {"wgpu", wgpuAdapters}, {"cpu", cpu.Adapters}}

// browserDriver comes before the others under js/wasm.
const browserDriver = "browser"

type adapter struct {
	AdapterInfo
	raw driver.Adapter
}

func byRank(a, b adapter) int { return cmp.Compare(a.rank(), b.rank()) }

// list starts the driver and returns its adapters, discrete GPUs first and software last.
func (e driverEntry) list() ([]adapter, error) {
	raws, err := e.adapters()
	if err != nil {
		return nil, err
	}
	if len(raws) == 0 {
		return nil, errors.New("it finds no adapter")
	}
	raws = slices.Clone(raws)
	few.Sort(raws, func(a, b driver.Adapter) int { return cmp.Compare(b.Info().Kind, a.Info().Kind) })
	var all []adapter
	namesakes := map[string]int{}
	for _, raw := range raws {
		info := raw.Info()
		namesakes[info.Name]++
		if namesakes[info.Name] > 1 {
			info.Name = fmt.Sprintf("%s #%d", info.Name, namesakes[info.Name])
		}
		matrices, _ := raw.(driver.MatrixAdapter)
		// A browser offers SwiftShader only if it was started with a flag that asks for it.
		device := quirk.Described(info.Name + " " + info.Backend)
		if e.name != browserDriver || device.Driver != quirk.SwiftShader {
			info.Unsound = cmp.Or(info.Unsound, device.Unsound())
		}
		all = append(all, adapter{raw: raw, AdapterInfo: AdapterInfo{
			Driver: e.name, Name: info.Name, Backend: info.Backend, Hardware: info.Kind != driver.Software,
			Features: info.Features, Limits: offered(info.Limits),
			SubgroupMinSize: info.SubgroupMinSize, SubgroupMaxSize: info.SubgroupMaxSize, matrices: matrices,
			Unsound: info.Unsound,
		}})
	}
	return all, nil
}

// Adapters lists the adapters of every driver that starts, best first. Only unsound
// ones follow the cpu driver's. To learn why a driver is missing, [Open] it by name.
func Adapters() []AdapterInfo {
	var all []adapter
	for _, e := range drivers {
		found, _ := e.list() // a driver that cannot start has no adapters
		all = append(all, found...)
	}
	few.Sort(all, byRank)
	var infos []AdapterInfo
	for _, a := range all {
		infos = append(infos, a.AdapterInfo)
	}
	return infos
}

// Open opens a device on the best adapter that fits the options. It starts no
// more drivers than it needs to decide. The caller closes the device.
func Open(o Options) (*Device, error) {
	if o.MaxInFlight < 0 {
		return nil, fmt.Errorf("MaxInFlight is %d, which is negative", o.MaxInFlight)
	}
	candidates, err := o.drivers()
	if err != nil {
		return nil, err
	}
	var reasons []error
	if name := os.Getenv("GLINT_ADAPTER"); name != "" && o.Adapter == "" && !o.needsCPU() {
		o.Adapter = name
		reasons = append(reasons, fmt.Errorf("GLINT_ADAPTER is %q", name))
	}
	try := func(a adapter) *Device {
		d, err := a.open(o)
		if err != nil {
			reasons = append(reasons, fmt.Errorf("driver %s: adapter %q: %w", a.Driver, a.Name, err))
		}
		return d
	}
	var fallbacks []adapter // for when no driver has sound hardware
	for _, e := range candidates {
		all, err := e.matching(o.Adapter)
		if err != nil {
			reasons = append(reasons, fmt.Errorf("driver %s: %w", e.name, err))
		}
		for _, a := range all {
			if a.rank() != rankHardware {
				fallbacks = append(fallbacks, a)
			} else if d := try(a); d != nil {
				return d, nil
			}
		}
	}
	few.Sort(fallbacks, byRank)
	for _, a := range fallbacks {
		if d := try(a); d != nil {
			return d, nil
		}
	}
	return nil, fmt.Errorf("%w: %w", ErrNoAdapter, errors.Join(reasons...))
}

// needsCPU reports whether the options ask for a check that only the cpu driver has.
func (o Options) needsCPU() bool { return o.Sanitize || o.TrapNaN || o.Draws != nil }

// drivers returns those that the options allow.
func (o Options) drivers() ([]driverEntry, error) {
	if o.needsCPU() {
		last := drivers[len(drivers)-1:]
		if o.Driver != "" && o.Driver != last[0].name {
			return nil, fmt.Errorf("only the %s driver can sanitize, trap NaNs or log draws, not %q: %w", last[0].name, o.Driver, ErrUnsupported)
		}
		return last, nil
	}
	want := cmp.Or(o.Driver, os.Getenv("GLINT_DRIVER"))
	if want == "" {
		return drivers, nil
	}
	var names []string
	for _, e := range drivers {
		if e.name == want {
			return []driverEntry{e}, nil
		}
		names = append(names, e.name)
	}
	origin := ""
	if o.Driver == "" {
		origin = " in GLINT_DRIVER"
	}
	return nil, fmt.Errorf("%w: unknown driver %q%s; the drivers are %s", ErrNoAdapter, want, origin, strings.Join(names, ", "))
}

// matching returns the adapter with the name, or else those that have it as a part.
func (e driverEntry) matching(want string) ([]adapter, error) {
	all, err := e.list()
	if err != nil {
		return nil, err
	}
	var found []adapter
	var others []string
	for _, a := range all {
		switch {
		case a.Name == want:
			return []adapter{a}, nil
		case strings.Contains(strings.ToLower(a.Name), strings.ToLower(want)):
			found = append(found, a)
		default:
			others = append(others, a.Name)
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("no adapter matches %q; it has %q", want, others)
	}
	return found, nil
}

func (a adapter) open(o Options) (*Device, error) {
	if missing := o.Features &^ a.Features; missing != 0 {
		return nil, fmt.Errorf("feature %s: %w", missing, ErrUnsupported)
	}
	desc := driver.DeviceDescriptor{Features: a.Features, Limits: a.Limits, Sanitize: o.Sanitize, TransferQueue: o.TransferQueue}
	desc.TrapNaN = o.TrapNaN
	desc.Draws = o.Draws.watcher()
	if o.Portable {
		desc.Features = withImplied(o.Features) & a.Features
		desc.Limits = stricter(gpu.DefaultLimits(), a.Limits)
	}
	raw, err := a.raw.Open(desc)
	if err != nil {
		return nil, err
	}
	d := newDevice(raw, a.AdapterInfo, desc, cmp.Or(o.MaxInFlight, defaultMaxInFlight))
	d.portable = o.Portable
	d.output.configure(o, a.raw.Info())
	return d, nil
}

// stricter returns the limits that both a and b allow.
func stricter(a, b gpu.Limits) gpu.Limits {
	for field, value := range goreflect.ValueOf(&a).Elem().Fields() {
		x, y := value.Uint(), goreflect.ValueOf(b).FieldByIndex(field.Index).Uint()
		if strings.HasPrefix(field.Name, "Min") {
			value.SetUint(max(x, y))
		} else {
			value.SetUint(min(x, y))
		}
	}
	return a
}

// withImplied adds the features that WebGPU enables along with those of f.
func withImplied(f gpu.Features) gpu.Features {
	for _, implies := range [][2]gpu.Features{
		{gpu.FeatureTextureFormatsTier2, gpu.FeatureTextureFormatsTier1},
		{gpu.FeatureTextureFormatsTier1, gpu.FeatureRG11B10UfloatRenderable},
		{gpu.FeatureSubgroupSizeControl, gpu.FeatureSubgroups},
		{gpu.FeatureTextureCompressionBCSliced3D, gpu.FeatureTextureCompressionBC},
	} {
		if f.Has(implies[0]) {
			f |= implies[1]
		}
	}
	return f
}
