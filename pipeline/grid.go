package pipeline

import (
	"fmt"
	"iter"
	"math"

	"github.com/glint/glint/runtime"
)

// A Grid says how many invocations a compute shader runs. One past the device's
// limit is run as several dispatches, which the shader sees as one.
type Grid struct {
	size       [3]int
	dimensions int
	inThreads  bool
	args       *region // of an indirect grid
}

// Threads returns a grid of at least so many invocations in x, and in y and z if
// they are given. It is rounded up to whole workgroups. The extra invocations
// can do no harm past the end of an array, where stores are dropped.
func Threads(size ...int) Grid {
	g := Workgroups(size...)
	g.inThreads = true
	return g
}

// Workgroups returns a grid of so many workgroups in x, and in y and z if they
// are given.
func Workgroups(size ...int) Grid {
	g := Grid{size: [3]int{1, 1, 1}, dimensions: len(size)}
	copy(g.size[:], size)
	return g
}

// Indirect returns a grid whose numbers of workgroups in x, y and z are the first three
// elements of args when the dispatch runs, so an earlier shader may write them. Such a grid
// is never cut: if a number is above MaxComputeWorkgroupsPerDimension, nothing runs.
func Indirect(args *Buffer[uint32]) Grid { return Grid{args: args.region()} }

// checkIndirect checks the buffer of an indirect dispatch or draw, which takes so many words.
func checkIndirect(args *region, words int) error {
	if err := args.check(); err != nil {
		return fmt.Errorf("the indirect arguments: %w", err)
	}
	if args.length < words {
		return fmt.Errorf("the indirect arguments are %d numbers, but they are given as %s", words, *args)
	}
	return nil
}

// A box is a size or a place in x, y and z.
type box [3]uint32

func (b box) empty() bool { return b[0] == 0 || b[1] == 0 || b[2] == 0 }

// maxDispatches bounds the parts of one grid.
const maxDispatches = 1 << 16

// workgroups returns the grid's size in workgroups, and into how many dispatches
// it must be cut so that none is over limit in any dimension.
func (g Grid) workgroups(workgroup box, limit uint32) (groups box, dispatches int, err error) {
	if g.args != nil {
		return box{1, 1, 1}, 1, checkIndirect(g.args, 3) // of an unknown size, which is not empty
	}
	if g.dimensions < 1 || g.dimensions > 3 {
		return box{}, 0, fmt.Errorf("the grid has %d dimensions, but needs 1 to 3, as in Threads(n)", g.dimensions)
	}
	parts := 1.0
	for axis, size := range g.size {
		if size < 0 {
			return box{}, 0, fmt.Errorf("the grid's size in %c is %d, which is negative", "xyz"[axis], size)
		}
		n, each := uint64(size), uint64(workgroup[axis])
		if g.inThreads {
			n = (n + each - 1) / each
		}
		if n > math.MaxUint32/each {
			return box{}, 0, fmt.Errorf("the grid has %d workgroups of %d in %c, too many invocations for a u32 to count: %w", n, each, "xyz"[axis], runtime.ErrUnsupported)
		}
		groups[axis] = uint32(n)
		parts *= math.Ceil(float64(n) / float64(limit))
	}
	if parts > maxDispatches {
		return box{}, 0, fmt.Errorf("a grid of %v workgroups would take more than %d dispatches: %w", groups, maxDispatches, runtime.ErrUnsupported)
	}
	return groups, int(parts), nil
}

// cut yields the corner and size of each part of b, none over limit in any dimension.
func (b box) cut(limit uint32) iter.Seq2[box, box] {
	return func(yield func(corner, size box) bool) {
		step := func(axis int, from uint32) uint32 { return min(b[axis]-from, limit) }
		for z := uint32(0); z < b[2]; z += step(2, z) {
			for y := uint32(0); y < b[1]; y += step(1, y) {
				for x := uint32(0); x < b[0]; x += step(0, x) {
					if !yield(box{x, y, z}, box{step(0, x), step(1, y), step(2, z)}) {
						return
					}
				}
			}
		}
	}
}
