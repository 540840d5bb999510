package driver

import "image"

// A DrawWatcher is told what became of each draw. Only the cpu driver is given one.
type DrawWatcher struct {
	Pixel  *image.Point // whose fragments to list, if any
	Report func(DrawReport)
}

// A DrawReport is documented as runtime.DrawReport.
type DrawReport struct {
	Pipeline string
	DrawCounts
	Cause string
	Pixel []Fragment
}

// DrawCounts is documented as runtime.DrawCounts.
type DrawCounts struct {
	Primitives, Clipped, Culled                              int64
	Fragments, Discarded, FailedStencil, FailedDepth, Passed int64
}

// A Fragment is documented as runtime.Fragment.
type Fragment struct {
	Primitive          int
	FrontFacing        bool
	Depth, StoredDepth float32
	Inputs, Outputs    map[string][]float64
	Fate               Fate
}

// A Fate is what became of a fragment.
type Fate uint8

// The fates, which runtime.Fate repeats.
const (
	Passed Fate = iota
	Discarded
	FailedStencil
	FailedDepth
)
