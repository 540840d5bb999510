package parallel

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

// A rig is a device under test, and a seeded source of data.
type rig struct {
	*testing.T
	*rand.Rand
	dev    *runtime.Device
	tuning tuning
}

func newRig(t *testing.T, dev *runtime.Device) rig {
	return rig{T: t, Rand: rand.New(rand.NewPCG(1, 2)), dev: dev, tuning: stateOf(dev).tuning}
}

// retune gives a device that has not been used another tuning.
func retune(t *testing.T, dev *runtime.Device, to tuning) rig {
	to.subgroups = to.subgroups && dev.Features().Has(gpu.FeatureSubgroups)
	stateOf(dev).tuning = to
	return newRig(t, dev)
}

// smallTuning takes a GPU's paths, with tiles so small that short inputs have many.
var smallTuning = tuning{
	subgroups: true, staged: true, spins: 2,
	reduce: tile{32, 16}, scan: tile{64, 4}, sort: tile{128, 2}, count: tile{32, 8},
	side: 2, depth: 4, thin: thinTuning{16, 4, 2},
}

func openCPU(t *testing.T, o runtime.Options, c debug.Compute) *runtime.Device {
	switches := debug.Current()
	switches.Compute = c
	defer debug.Set(switches)()
	o.Driver = "cpu"
	return golden.Open(t, o)
}

func reversed(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = n - 1 - i
	}
	return order
}

func shuffled() func(int) []int { return rand.New(rand.NewPCG(3, 4)).Perm }

// onEachDriver runs a test with each driver's own tuning.
func onEachDriver(t *testing.T, test func(rig)) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) { test(newRig(t, dev)) })
}

var all = flag.Bool("all", false, "run every variant of the kernels on every driver")

// onCPUOrAll is for tests of further variants, each of which takes a software Vulkan device
// seconds to compile. They run on the cpu driver, and with -all on each driver.
func onCPUOrAll(t *testing.T, o runtime.Options, test func(*testing.T, *runtime.Device)) {
	if !*all {
		o.Driver = "cpu"
	}
	golden.EachWith(t, o, test)
}

// onAwkwardDevices runs a test under the sanitizer, on the cpu driver as it mimics what GPUs may do.
func onAwkwardDevices(t *testing.T, test func(rig)) {
	for i, size := range []uint32{4, 8, 16, 32, 64, 128} {
		name, order := "reversed", reversed
		if i%2 == 1 {
			name, order = "shuffled", shuffled()
		}
		t.Run(fmt.Sprintf("subgroups of %d, %s", size, name), func(t *testing.T) {
			test(retune(t, openCPU(t, runtime.Options{Sanitize: true, TrapNaN: true}, debug.Compute{SubgroupSize: size, Order: order}), smallTuning))
		})
	}
	t.Run("no subgroups, small bindings", func(t *testing.T) {
		plain := smallTuning
		plain.subgroups = false
		plain.staged = false
		plain.tickets = true
		r := retune(t, openCPU(t, runtime.Options{Sanitize: true, TrapNaN: true}, debug.Compute{Order: shuffled()}), plain)
		stateOf(r.dev).bindingSize = 3100
		test(r)
	})
}

func everywhere(t *testing.T, test func(rig)) {
	onEachDriver(t, test)
	onAwkwardDevices(t, test)
}

// lengths returns those around the edges of a tile, and one of several tiles.
func lengths(t tile) []int {
	return []int{0, 1, 3, t.size() - 1, t.size(), t.size() + 1, 5*t.size() + 37}
}

func (r rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func upload[T any](r rig, data []T) *pipeline.Buffer[T] {
	r.Helper()
	b, err := pipeline.NewBuffer(r.dev, data)
	r.check(err)
	return b
}

func empty[T any](r rig, n int) *pipeline.Buffer[T] { return upload(r, make([]T, n)) }

func read[T any](r rig, b *pipeline.Buffer[T]) []T {
	r.Helper()
	data, err := b.Read(r.Context())
	r.check(err)
	return data
}

// expect compares as text, in which NaNs are equal and the two zeros are not.
func expect[T comparable](r rig, what string, b *pipeline.Buffer[T], want []T) {
	r.Helper()
	got := read(r, b)
	if len(got) != len(want) {
		r.Fatalf("%s: got %d elements, want %d", what, len(got), len(want))
	}
	var zero T
	for i := range want {
		if (got[i] != want[i] || got[i] == zero) && fmt.Sprint(got[i]) != fmt.Sprint(want[i]) {
			r.Fatalf("%s: element %d of %d is %v, want %v", what, i, len(want), got[i], want[i])
		}
	}
}

func generate[T any](n int, next func() T) []T {
	data := make([]T, n)
	for i := range data {
		data[i] = next()
	}
	return data
}

func indexes(n int) []uint32 {
	data := make([]uint32, n)
	for i := range data {
		data[i] = uint32(i)
	}
	return data
}

// skewed returns a number of which small ones are far more likely.
func (r rig) skewed() uint32 { return r.Uint32() >> r.IntN(33) }

// small returns a whole number, so that sums of floats are exact in any order.
func (r rig) small() float32 { return float32(r.IntN(9) - 4) }

var oddFloats = []float64{math.NaN(), -math.NaN(), 0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), 1e-40, -1e-40, 5e-324}

// anyFloat returns an odd float as often as an ordinary one.
func (r rig) anyFloat() float64 {
	if r.IntN(2) == 0 {
		return oddFloats[r.IntN(len(oddFloats))]
	}
	return r.NormFloat64() * 100
}

func halves(floats []float32) []float16.Float16 {
	var converted []float16.Float16
	for _, x := range floats {
		converted = append(converted, float16.Fromfloat32(x))
	}
	return converted
}

// amid uploads data as a slice that begins at an odd element. The function checks that its neighbors are unchanged.
func amid[T comparable](r rig, data []T, neighbor T) (*pipeline.Buffer[T], func()) {
	margin := slices.Repeat([]T{neighbor}, 3)
	whole := upload(r, slices.Concat(margin, data, margin))
	return whole.Slice(3, 3+len(data)), func() {
		r.Helper()
		all := read(r, whole)
		if !slices.Equal(all[:3], margin) || !slices.Equal(all[3+len(data):], margin) {
			r.Fatalf("the neighbors of a slice are %v and %v, want %v", all[:3], all[3+len(data):], margin)
		}
	}
}
