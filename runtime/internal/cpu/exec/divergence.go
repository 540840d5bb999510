package exec

import "math"

// hopefulRounds bounds the search for uniform variables, each round of which may
// rule out only one, and so keeps its cost linear.
const hopefulRounds = 8

// findVarying marks the registers in which active lanes may differ, and the writes
// that must be masked. It needs live ranges.
//
// Lanes that diverge wait at a later position. A write needs a mask only if its
// variable lives beyond the nearest such place, and only then does it make the
// variable varying by itself. So the counter of a loop is uniform even if lanes
// leave the loop at different times, as long as nothing reads it afterwards.
func (b *builder) findVarying(code []inst) {
	for round := 0; b.spreadVarying(code); round++ {
		if round < hopefulRounds {
			continue
		}
		// Give up: take every construct to be divergent, and every variable to vary.
		for i := range code {
			in := &code[i]
			in.divergent = true
			if in.kind == declare {
				b.regs[in.dst].varying = true
			}
		}
	}
}

// A region is an open construct as the analysis sees it.
type region struct {
	marker *inst
	// depth and rejoin are those of the innermost region, this one included, at
	// whose end other lanes may be waiting.
	depth  int
	rejoin int32
}

// spreadVarying makes one pass, and reports whether an earlier instruction may
// need another.
func (b *builder) spreadVarying(code []inst) (again bool) {
	nest := []region{{rejoin: math.MaxInt32}}
	depths := map[label]int{} // where each open construct is in nest
	for i := range code {
		in := &code[i]
		top := nest[len(nest)-1]
		varying := false
		for _, r := range in.args {
			varying = varying || b.regs[r].varying
		}
		dst := &b.regs[in.dst]
		switch in.kind {
		case compute, read:
			if varying && dst.class == temporary {
				dst.varying = true
			}
		case write:
			in.masked = dst.end > top.rejoin
			if (varying || in.masked) && !dst.varying {
				dst.varying = true
				again = true // A loop may have read it already.
			}
		case beginIf, beginBlock, beginLoop:
			depths[in.label] = len(nest)
			inner := region{marker: in, depth: top.depth, rejoin: top.rejoin}
			if varying || in.divergent {
				inner.depth = len(nest)
				inner.rejoin = in.until
			}
			nest = append(nest, inner)
		case beginElse:
			// If the branch diverged, the lanes of its first arm now wait at its end.
			if top.depth == len(nest)-1 {
				nest[top.depth].rejoin = in.until
			}
		case end:
			nest = nest[:len(nest)-1]
		case exit:
			// Only some lanes leave if the condition varies, or if others are waiting inside.
			depth := depths[in.label]
			target := nest[depth].marker
			if (varying || top.depth > depth) && !target.divergent {
				target.divergent = true
				again = true
			}
		}
	}
	return again
}
