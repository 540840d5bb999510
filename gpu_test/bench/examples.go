//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"time"

	"github.com/glint/glint/runtime"
)

// The two large examples are programs, which cannot be imported, so their own benchmarks
// are run. That needs Go and the source.
const examplesPath = "github.com/glint/glint/examples/"

func haveExamples() bool {
	err := exec.Command("go", "list", examplesPath+"scene").Run()
	if err != nil {
		log.Printf("bench: leaving out the examples, which need Go and glint's source: %v", err)
	}
	return err == nil
}

// benchmarkExample returns the figure that an example's benchmark gives in a unit, such as ns/op.
func benchmarkExample(name string, adapter runtime.AdapterInfo, times, unit string) (uint64, error) {
	test := exec.Command("go", "test", "-run", "^$", "-bench", ".", "-benchtime", times, examplesPath+name)
	test.Env = append(os.Environ(), "GLINT_DRIVER="+adapter.Driver, "GLINT_ADAPTER="+adapter.Name)
	output, err := test.CombinedOutput()
	if err != nil {
		return 0, fmt.Errorf("examples/%s: %w: %s", name, err, output)
	}
	match := regexp.MustCompile(`(\d+) ` + unit).FindSubmatch(output)
	if match == nil {
		return 0, fmt.Errorf("examples/%s reports no %s: %s", name, unit, output)
	}
	return strconv.ParseUint(string(match[1]), 10, 64)
}

// examples counts the allocations of the two.
func (b *bench) examples(*runtime.Device) error {
	if !b.only.MatchString("examples") || !haveExamples() {
		return nil
	}
	for _, e := range []struct{ name, work string }{{"scene", "a steady frame"}, {"transformer", "a token"}} {
		n, err := benchmarkExample(e.name, b.adapter, "60x", "allocs/op")
		if err != nil {
			return err
		}
		b.table.addAllocations(fmt.Sprintf("allocations in %s of examples/%s", e.work, e.name), n, 50)
	}
	return nil
}

// sceneFrame times a frame of examples/scene on the cpu driver against a software device,
// by the wall clock. The example's tests check its pictures.
func (b *bench) sceneFrame() error {
	if !b.only.MatchString("frame/scene") || !haveExamples() {
		return nil
	}
	on := func(adapter runtime.AdapterInfo) trial {
		return func() (time.Duration, error) {
			nanoseconds, err := benchmarkExample("scene", adapter, "10x", "ns/op")
			return time.Duration(nanoseconds), err
		}
	}
	times, err := interleave(min(b.rounds, 3), on(runtime.AdapterInfo{Driver: "cpu"}), on(b.adapter))
	if err != nil {
		return err
	}
	b.table.addTimes("cpu driver against vulkan, drawing: examples/scene", times[0], times[1], 1, target{most: 1.5})
	return nil
}
