//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strconv"

	"github.com/glint/glint/runtime"
)

var allocationsPerOp = regexp.MustCompile(`(\d+) allocs/op`)

// examples counts the allocations of the two large examples. They are programs, which
// cannot be imported, so it runs their own benchmarks. That needs Go and the source.
func (b *bench) examples(*runtime.Device) error {
	if !b.only.MatchString("examples") {
		return nil
	}
	const examples = "github.com/glint/glint/examples/"
	if err := exec.Command("go", "list", examples+"scene").Run(); err != nil {
		log.Printf("bench: leaving out the examples, which need Go and glint's source: %v", err)
		return nil
	}
	for _, e := range []struct{ name, work string }{{"scene", "a steady frame"}, {"transformer", "a token"}} {
		test := exec.Command("go", "test", "-run", "^$", "-bench", ".", "-benchtime", "60x", examples+e.name)
		test.Env = append(os.Environ(), "GLINT_DRIVER="+b.adapter.Driver, "GLINT_ADAPTER="+b.adapter.Name)
		output, err := test.CombinedOutput()
		if err != nil {
			return fmt.Errorf("examples/%s: %w: %s", e.name, err, output)
		}
		match := allocationsPerOp.FindSubmatch(output)
		if match == nil {
			return fmt.Errorf("examples/%s reports no allocations: %s", e.name, output)
		}
		n, err := strconv.ParseUint(string(match[1]), 10, 64)
		if err != nil {
			return err
		}
		b.table.addAllocations(fmt.Sprintf("allocations in %s of examples/%s", e.work, e.name), n, 50)
	}
	return nil
}
