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
	depths := map[label]int{}
	for i := range code {
		in, top := &code[i], nest[len(nest)-1]
		varying := false
		for _, r := range in.args {
			varying = varying || b.regs[r].varying
		}
		switch dst := &b.regs[in.dst]; in.kind {
		case compute, read:
			dst.varying = dst.varying || varying && dst.class == temporary
		case write:
			in.masked = dst.end > top.rejoin
			if (varying || in.masked) && !dst.varying {
				dst.varying, again = true, true
			}
		case beginIf, beginBlock, beginLoop:
			top.marker, depths[in.label] = in, len(nest)
			if varying || in.divergent {
				top.depth, top.rejoin = len(nest), in.until
			}
			nest = append(nest, top)
		case beginElse:
			if top.depth == len(nest)-1 {
				nest[top.depth].rejoin = in.until
			}
		case end:
			nest = nest[:len(nest)-1]
		case exit:
			depth := depths[in.label]
			if to := nest[depth].marker; (varying || top.depth > depth) && !to.divergent {
				to.divergent, again = true, true
			}
		}
	}
	return again
}
