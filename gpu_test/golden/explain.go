package golden

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/glint/glint/runtime"
)

// drawLogs maps the names of running tests to the log of the cpu device that each opened last.
var drawLogs sync.Map

// logDraws gives the options of a test's cpu device a log, so that a picture that fails can
// be explained. A log of the test's own is left to it, and a benchmark pays for none.
func logDraws(t testing.TB, o *runtime.Options) {
	_, isBenchmark := t.(*testing.B)
	onCPU := o.Driver == cpuDriver || o.Driver == "" && (o.Sanitize || o.TrapNaN)
	if isBenchmark || !onCPU || o.Draws != nil {
		return
	}
	o.Draws = new(runtime.DrawLog)
	drawLogs.Store(t.Name(), o.Draws)
	t.Cleanup(func() { drawLogs.Delete(t.Name()) })
}

// takeDraws returns the draws since the last comparison of a picture, on the device of t
// or of a test around it.
func takeDraws(t testing.TB) []runtime.DrawReport {
	for name := t.Name(); name != ""; name = name[:max(strings.LastIndexByte(name, '/'), 0)] {
		if log, ok := drawLogs.Load(name); ok {
			return log.(*runtime.DrawLog).Take()
		}
	}
	return nil
}

// isFlat reports whether all pixels, of so many channels, are the same.
func isFlat[T comparable](values []T, channels int) bool {
	return slices.Equal(values[channels:], values[:len(values)-channels])
}

// explain returns what draws say about a picture that has failed, as lines to append.
func explain(draws []runtime.DrawReport, flat bool) string {
	const maxExplained = 3
	blank := slices.DeleteFunc(slices.Clone(draws), func(d runtime.DrawReport) bool { return d.Cause == "" })
	var text string
	switch {
	case len(blank) > 0:
		text = fmt.Sprintf("\nthe likely cause: %d of %d draws left no mark", len(blank), len(draws))
		for _, d := range blank[:min(len(blank), maxExplained)] {
			text += "\n" + d.String()
		}
	case flat && len(draws) > 0:
		text = "\nthe picture is one color, though fragments passed every test: check the fragment shader's output and the blending"
	}
	return text
}
