package glint

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/glint/glint/internal/testenv"
)

// linked returns the symbols that the linker keeps in a program, without the module's path.
func linked(t *testing.T, program string) map[string]bool {
	t.Helper()
	build := exec.CommandContext(t.Context(), testenv.Tool(t, "go"), "build", "-ldflags=-dumpdep", "-o", os.DevNull, program)
	output, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("building %s: %v\n%s", program, err, output)
	}
	symbols := map[string]bool{}
	for line := range strings.Lines(string(output)) {
		_, symbol, _ := strings.Cut(strings.TrimSpace(line), " -> ")
		symbols[strings.TrimPrefix(symbol, modulePath)] = true
	}
	return symbols
}

// One name in an init function, or one call that is never made, can keep much code alive.
func TestProgramsLinkOnlyWhatTheyUse(t *testing.T) {
	const (
		pass       = "internal/ir/pass.hideOperand"
		linker     = "internal/front.Load"
		rendering  = "runtime.(*CommandEncoder).BeginRenderPass"
		rasterizer = "runtime/internal/cpu/raster.(*Renderer).Draw"
		regexp     = "regexp/syntax.parse"
	)
	unused := map[string][]string{
		"./testdata/compile": {pass, linker},
		"./examples/compute": {linker, rendering, rasterizer, regexp},
	}
	for program, symbols := range unused {
		has := linked(t, program)
		for _, symbol := range symbols {
			if has[symbol] {
				t.Errorf("%s links %s; go build -ldflags=-dumpdep shows why", program, symbol)
			}
		}
	}
	has := linked(t, "./examples/scene")
	for _, symbol := range []string{pass, linker, rendering, rasterizer} {
		if !has[symbol] {
			t.Errorf("a program that uses %s does not link it: has its name changed?", symbol)
		}
	}
}
