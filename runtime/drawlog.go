package runtime

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/glint/glint/runtime/internal/driver"
)

// A DrawLog collects what became of a device's draws; see [Options.Draws]. The zero value
// is ready to use, and it is safe for concurrent use.
type DrawLog struct {
	// Pixel, if it is not nil, is the one whose fragments each report lists. It counts from
	// the top left of the attachments, and is read when the device is opened.
	Pixel *image.Point

	mu      sync.Mutex
	reports []driver.DrawReport // a ring
	total   int                 // since the last Take
}

const maxDrawReports = 1024

// Take returns the reports of the draws that have finished since it was last called, in
// order. Of more than 1024 it returns the latest.
func (l *DrawLog) Take() []DrawReport {
	l.mu.Lock()
	defer l.mu.Unlock()
	var taken []DrawReport
	for i := max(l.total-maxDrawReports, 0); i < l.total; i++ {
		raw := l.reports[i%maxDrawReports]
		report := DrawReport{Pipeline: raw.Pipeline, DrawCounts: DrawCounts(raw.DrawCounts), Cause: raw.Cause}
		for _, f := range raw.Pixel {
			report.Pixel = append(report.Pixel, Fragment{
				Primitive: f.Primitive, FrontFacing: f.FrontFacing, Depth: f.Depth, StoredDepth: f.StoredDepth,
				Inputs: f.Inputs, Outputs: f.Outputs, Fate: Fate(f.Fate),
			})
		}
		taken = append(taken, report)
	}
	clear(l.reports)
	l.total = 0
	return taken
}

// watcher returns the driver's side of the log, or nil if l is.
func (l *DrawLog) watcher() *driver.DrawWatcher {
	if l == nil {
		return nil
	}
	w := &driver.DrawWatcher{Report: l.add}
	if l.Pixel != nil {
		w.Pixel = new(*l.Pixel)
	}
	return w
}

func (l *DrawLog) add(report driver.DrawReport) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.reports == nil {
		l.reports = make([]driver.DrawReport, maxDrawReports)
	}
	l.reports[l.total%maxDrawReports] = report
	l.total++
}

// A DrawReport says what became of one draw.
type DrawReport struct {
	Pipeline string // its label, or else the name of its vertex entry point
	DrawCounts
	// Cause says why the draw left no mark, for people to read. It is empty if it left one.
	Cause string
	// Pixel lists the fragments at [DrawLog.Pixel], in the order that they were drawn.
	Pixel []Fragment
}

// DrawCounts follow the primitives and fragments of a draw through the fixed stages.
type DrawCounts struct {
	// Of the Primitives, which are triangles, lines or points, the Clipped ones lie wholly
	// outside the clip volume, viewport or scissor rectangle. Culled ones face the wrong way.
	Primitives, Clipped, Culled int64
	// Fragments is the sum of the four that follow it, one for each [Fate]. With
	// multisampling, each covered sample counts as a fragment.
	Fragments, Discarded, FailedStencil, FailedDepth, Passed int64
}

// String returns the report as lines of text.
func (r DrawReport) String() string {
	text := fmt.Sprintf("draw with '%s': primitives %d (clipped %d, culled %d), fragments %d (discarded %d, failed stencil %d, failed depth %d, passed %d)",
		r.Pipeline, r.Primitives, r.Clipped, r.Culled, r.Fragments, r.Discarded, r.FailedStencil, r.FailedDepth, r.Passed)
	if r.Cause != "" {
		text += "\n  nothing was drawn: " + r.Cause
	}
	for _, f := range r.Pixel {
		text += "\n  " + strings.ReplaceAll(f.String(), "\n", "\n  ")
	}
	return text
}

// A Fragment is the part of a primitive that covers one pixel. Where the pixel has several
// samples, its depths are those of the first that is covered, and it has passed if any has.
type Fragment struct {
	Primitive   int // as primitive_index, which starts again in each instance
	FrontFacing bool
	// Depth is the fragment's own, and StoredDepth what the attachment held before it, or 0 without one.
	Depth, StoredDepth float32
	// Inputs holds the components of each @location of the fragment shader, by name.
	// Outputs holds its results before blending, which are none if it was discarded; one
	// without a name is "result".
	Inputs, Outputs map[string][]float64
	Fate            Fate
}

// String returns the fragment as lines of text.
func (f Fragment) String() string {
	face := "back"
	if f.FrontFacing {
		face = "front"
	}
	text := fmt.Sprintf("primitive %d, %s face, depth %v over %v: %v", f.Primitive, face, f.Depth, f.StoredDepth, f.Fate)
	list := func(direction string, values map[string][]float64) {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			text += fmt.Sprintf("\n  %s %s = %v", direction, name, values[name])
		}
	}
	list("in ", f.Inputs)
	list("out", f.Outputs)
	return text
}

// A Fate is what became of a fragment.
type Fate uint8

// The fates of a fragment.
const (
	FatePassed        = Fate(driver.Passed)    // it went on to blending
	FateDiscarded     = Fate(driver.Discarded) // by discard, sample_mask or alpha to coverage
	FateFailedStencil = Fate(driver.FailedStencil)
	FateFailedDepth   = Fate(driver.FailedDepth)
)

// String returns a phrase such as "failed the depth test".
func (f Fate) String() string {
	switch f {
	case FatePassed:
		return "passed"
	case FateDiscarded:
		return "discarded"
	case FateFailedStencil:
		return "failed the stencil test"
	case FateFailedDepth:
		return "failed the depth test"
	}
	return fmt.Sprintf("Fate(%d)", uint8(f))
}
