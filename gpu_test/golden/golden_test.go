package golden

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"

	"github.com/x448/float16"

	"github.com/glint/glint/runtime"
)

// A recorder notes how a test would have ended.
type recorder struct {
	testing.TB
	report string
}

func (r *recorder) Errorf(format string, args ...any) { r.report += fmt.Sprintf(format, args...) }
func (r *recorder) Fatal(args ...any)                 { r.end("fatal: ", args) }
func (r *recorder) Skip(args ...any)                  { r.end("skip: ", args) }

func (r *recorder) end(how string, args []any) {
	r.report += how + fmt.Sprint(args...)
	goruntime.Goexit()
}

// expect requires f to report each of want, or with none, nothing.
func expect(t *testing.T, f func(testing.TB), want ...string) {
	t.Helper()
	r, done := &recorder{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		f(r)
	}()
	<-done
	if len(want) == 0 && r.report != "" {
		t.Errorf("got the report %q, want none", r.report)
	}
	for _, part := range want {
		if !strings.Contains(r.report, part) {
			t.Errorf("got the report %q, want one with %q", r.report, part)
		}
	}
}

// withUpdate runs f with the flag -update set to on.
func withUpdate(t *testing.T, on bool, f func()) {
	t.Helper()
	update := flag.Lookup("update").Value
	before := update.String()
	if err := update.Set(fmt.Sprint(on)); err != nil {
		t.Fatal(err)
	}
	f()
	if err := update.Set(before); err != nil {
		t.Fatal(err)
	}
}

func picture(r image.Rectangle, corner uint8) image.Image {
	m := image.NewNRGBA(r)
	m.SetNRGBA(r.Min.X+1, r.Min.Y, color.NRGBA{R: corner})
	return m
}

func TestImage(t *testing.T) {
	t.Chdir(t.TempDir())
	square := image.Rect(0, 0, 2, 2)
	compare := func(m image.Image, options ...Option) func(testing.TB) {
		return func(t testing.TB) { Image(t, "sub/p", m, options...) }
	}
	pictures := func() (n int) {
		for _, name := range []string{"got", "diff"} {
			if _, err := os.Stat("testdata/sub/p." + name + ".png"); err == nil {
				n++
			}
		}
		return n
	}
	withUpdate(t, false, func() {
		expect(t, compare(picture(square, 100)), "p.png does not exist", "go test -run '^TestImage$' -update")
		withUpdate(t, true, func() { expect(t, compare(picture(square, 100))) })
		expect(t, compare(picture(image.Rect(5, 5, 7, 7), 100)))
		expect(t, compare(picture(square, 102), Tolerance(1)), "1 of 4 pixels differ", "at (1, 0): got RGBA [102 0 0 0], want [100 0 0 0]", "p.diff.png")
		if n := pictures(); n != 2 {
			t.Errorf("a failure left %d pictures, want 2", n)
		}
		expect(t, compare(picture(square, 102), Tolerance(2)))
		if n := pictures(); n != 0 {
			t.Errorf("a pass left %d pictures", n)
		}
		expect(t, compare(picture(square, 0), Outliers(0.25)))
		expect(t, compare(picture(square, 0), Outliers(0.24)), "and 0 may")
		expect(t, compare(picture(image.Rect(0, 0, 3, 2), 100)), "is 3×2, want 2×2")
		expect(t, compare(nil), "empty")
		expect(t, func(t testing.TB) { Image(t, "../p", picture(square, 0)) }, "not a path inside testdata")
	})
}

// compareValues writes a golden, requires it to be text, and compares got with it.
func compareValues[T Number](t *testing.T, golden []T, text string, got []T, options ...Option) func(testing.TB) {
	t.Helper()
	withUpdate(t, true, func() { Values(t, "v", golden) })
	if written, _ := os.ReadFile("testdata/v.txt"); text != "" && string(written) != text {
		t.Errorf("%v was written as %q, want %q", golden, written, text)
	}
	return func(r testing.TB) { withUpdate(t, false, func() { Values(r, "v", got, options...) }) }
}

func TestValues(t *testing.T) {
	t.Chdir(t.TempDir())
	nan, inf, tiny := float32(math.NaN()), float32(math.Inf(1)), float32(math.SmallestNonzeroFloat32)
	next := math.Nextafter32(0.1, 1)
	expect(t, compareValues(t, []float32{0.1, nan, inf}, "0.1\nNaN\n+Inf\n", []float32{0.1, nan, inf}))
	expect(t, compareValues(t, []float32{0.1}, "", []float32{next}), "[0]: got 0.10000001, want 0.1")
	expect(t, compareValues(t, []float32{0.1, tiny}, "", []float32{next, -tiny}, ULP(2)))
	expect(t, compareValues(t, []float32{0.1, tiny}, "", []float32{next, -tiny}, ULP(1)), "1 of 2 values", "[1]")
	expect(t, compareValues(t, []float32{1, math.MaxFloat32}, "", []float32{nan, inf}, ULP(9), Tolerance(1e30)), "2 of 2 values")
	expect(t, compareValues(t, []float64{1}, "", []float64{1 + 0x1p-51}, ULP(1)), "[0]")
	expect(t, compareValues(t, []float16.Float16{0x3c00}, "1\n", []float16.Float16{0x3c01}, ULP(1)))
	expect(t, compareValues(t, []uint32{math.MaxUint32}, "4294967295\n", []uint32{math.MaxUint32 - 1}, ULP(1)), "got 4294967294")
	expect(t, compareValues(t, []int32{-5, 5}, "-5\n5\n", []int32{-7, 7}, Tolerance(2)))
	expect(t, compareValues(t, []int32{1}, "", []int32{3, 2}), "got 2 values, want 1", "[0]: got 3, want 1")
	expect(t, compareValues(t, make([]uint8, 12), "", []uint8("twelve bytes")), "[9]", "...")
}

func TestOptions(t *testing.T) {
	t.Chdir(t.TempDir())
	zeros := make([]uint8, 100)
	ones := func(n int) []uint8 { return append(slices.Repeat([]uint8{1}, n), zeros[n:]...) }
	expect(t, compareValues(t, zeros, "", ones(29), Outliers(0.29)))
	expect(t, compareValues(t, zeros, "", ones(30), Outliers(0.29)), "30 of 100 values differ, and 29 may")
	expect(t, compareValues(t, zeros, "", ones(100), Outliers(2)), "Outliers(2): want a share from 0 to 1")
	expect(t, compareValues(t, zeros, "", zeros, Tolerance(-1)), "Tolerance(-1)")
	expect(t, func(t testing.TB) { Image(t, "p", picture(image.Rect(0, 0, 2, 2), 0), Tolerance(math.NaN())) }, "Tolerance(NaN)")
}

func TestGoldensFromOtherEditors(t *testing.T) {
	t.Chdir(t.TempDir())
	for text, want := range map[string][]string{
		"\ufeff1.5\r\n-2\r\n": nil,
		"1.50\n-2e0":          nil,
		"1.5\n<<<<<<<\n":      {"value 1", `"<<<<<<<"`},
	} {
		if err := writeFile("testdata/a b/größe #1.txt", []byte(text)); err != nil {
			t.Fatal(err)
		}
		withUpdate(t, false, func() {
			expect(t, func(t testing.TB) { Values(t, "a b/größe #1", []float32{1.5, -2}) }, want...)
		})
	}
}

func TestEach(t *testing.T) {
	t.Chdir(t.TempDir())
	var drivers []string
	var last *runtime.Device
	withUpdate(t, true, func() {
		Each(t, func(t *testing.T, dev *runtime.Device) {
			drivers, last = append(drivers, dev.Adapter().Driver), dev
			t.Run("inner", func(t *testing.T) {
				var want []string
				if len(drivers) > 1 {
					want = append(want, "want 1") // only the CPU driver writes
				}
				expect(t, func(t testing.TB) { Values(t, "v", []int32{int32(len(drivers))}) }, want...)
			})
		})
	})
	if drivers[0] != "cpu" {
		t.Errorf("the drivers ran in the order %q", drivers)
	}
	if err := last.Wait(t.Context()); !errors.Is(err, runtime.ErrClosed) {
		t.Errorf("after its subtest the device gives %v, want ErrClosed", err)
	}
}

func TestChoiceOfAdapters(t *testing.T) {
	t.Setenv("GLINT_DRIVER", "")
	t.Setenv("GLINT_ADAPTER", "")
	t.Setenv("GLINT_REQUIRE_HARDWARE", "")
	all := []runtime.AdapterInfo{{Driver: "vulkan", Name: "Card", Hardware: true}, {Driver: "wgpu", Name: "soft"}, {Driver: "cpu", Name: "Go"}}
	if got := describe(hardware(t, all)); got != `"Card" (vulkan)` {
		t.Errorf("the hardware is %s", got)
	}
	if got, err := choose(all, runtime.Options{Adapter: "SOF"}); err != nil || describe(got) != `"soft" (wgpu)` {
		t.Errorf("choosing by name gives %s, %v", describe(got), err)
	}
	if _, err := choose(all, runtime.Options{Driver: "metal"}); !errors.Is(err, runtime.ErrNoAdapter) {
		t.Errorf("choosing a missing driver gives %v", err)
	}
	none := func(t testing.TB) { hardware(t, all[1:]) }
	expect(t, none, "skip: no hardware GPU", `"soft" (wgpu)`)
	for _, on := range []string{"1", "true"} {
		t.Setenv("GLINT_REQUIRE_HARDWARE", on)
		expect(t, none, "fatal: GLINT_REQUIRE_HARDWARE is set")
	}
}

func TestUnsoundAdaptersRunOnlyByName(t *testing.T) {
	t.Setenv("GLINT_ADAPTER", "")
	t.Setenv("GLINT_REQUIRE_HARDWARE", "")
	unsound := []runtime.AdapterInfo{{Driver: cpuDriver, Hardware: true, Unsound: "it miscounts"}}
	for _, c := range []struct {
		variable string
		options  runtime.Options
		want     bool
	}{{"", runtime.Options{}, false}, {cpuDriver, runtime.Options{}, true}, {"", runtime.Options{Driver: cpuDriver}, true}} {
		t.Setenv("GLINT_DRIVER", c.variable)
		ran := false
		run(t, unsound, c.options, func(*testing.T, *runtime.Device) { ran = true })
		if ran != c.want {
			t.Errorf("with GLINT_DRIVER=%q and %+v, the test ran: %v, want %v", c.variable, c.options, ran, c.want)
		}
	}
	unsound[0].Driver = "vulkan"
	expect(t, func(t testing.TB) { hardware(t, unsound) }, "skip: no hardware GPU", "unsound: it miscounts")
}
