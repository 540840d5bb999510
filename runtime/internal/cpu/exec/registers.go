package exec

import (
	"slices"

	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// matchMarkers tells each opening marker where it closes, and how many loops it is in.
func matchMarkers(code []inst) {
	var open []*inst
	var loops int32
	for i := range code {
		in := &code[i]
		if in.kind == beginElse || in.kind == end {
			opening := open[len(open)-1]
			open = open[:len(open)-1]
			opening.until = int32(i)
			loops = opening.loops
		}
		if in.opens() {
			in.loops = loops
			open = append(open, in)
		}
		if in.kind == beginLoop {
			loops++
		}
	}
}

// findLiveRanges gives each register the positions between which it may be needed.
// One that a loop uses but does not define lives to the end of the loop.
func (b *builder) findLiveRanges(code []inst) {
	var loopEnds []int32 // of the open loops, the outermost first
	for i := range code {
		in := &code[i]
		at := int32(i)
		touch := func(r *register) {
			r.end = max(r.end, at)
			if int(r.level) < len(loopEnds) {
				r.end = loopEnds[r.level]
			}
		}
		for _, r := range in.inputs() {
			touch(&b.regs[r])
		}
		for _, r := range in.outputs() {
			if in.kind != write { // A variable starts where it is declared.
				b.regs[r].start = at
			}
			touch(&b.regs[r])
		}
		if n := len(loopEnds); n > 0 && loopEnds[n-1] == at {
			loopEnds = loopEnds[:n-1]
		} else if in.kind == beginLoop {
			loopEnds = append(loopEnds, in.until)
		}
	}
}

// A history is what coalesce knows about a variable.
type history struct {
	writes     []int32 // all of their positions
	lastAccess int32
	sharedTo   int32 // the last position at which a temporary needs its place
}

// writtenIn reports whether there is a write strictly between two positions.
func (h *history) writtenIn(from, to int32) bool {
	i, _ := slices.BinarySearch(h.writes, from+1)
	return i < len(h.writes) && h.writes[i] < to
}

// coalesce removes most copies from and to variables, by letting a temporary share
// a variable's place while they hold the same value.
func (b *builder) coalesce(code []inst) {
	histories := map[reg]*history{}
	for i := range code {
		switch in := &code[i]; in.kind {
		case declare:
			histories[in.dst] = &history{lastAccess: -1}
		case write:
			histories[in.dst].writes = append(histories[in.dst].writes, int32(i))
		}
	}
	share := func(t *register, v reg) {
		t.home = v
		b.regs[v].start = min(b.regs[v].start, t.start)
		b.regs[v].end = max(b.regs[v].end, t.end)
		histories[v].sharedTo = max(histories[v].sharedTo, t.end)
	}
	var straightFrom int32 // the position of the latest marker
	for i := range code {
		in := &code[i]
		at := int32(i)
		switch {
		case in.isControl():
			straightFrom = at
		case in.kind == read:
			// The variable stands for the value that is read, unless it changes too soon.
			h := histories[in.args[0]]
			t := &b.regs[in.dst]
			if !h.writtenIn(at, t.end) {
				share(t, in.args[0])
			}
			h.lastAccess = at
		case in.kind == write:
			// The instruction that computes the value writes the variable in its stead.
			h := histories[in.dst]
			t := &b.regs[in.args[0]]
			movable := t.class == temporary && t.home == none && code[t.start].kind == compute
			sameLanes := !in.masked && t.varying == b.regs[in.dst].varying && t.start >= straightFrom
			oldValueIsDead := t.start > h.lastAccess && t.start >= h.sharedTo
			if movable && sameLanes && oldValueIsDead && !h.writtenIn(at, t.end) {
				share(t, in.dst)
			}
			h.lastAccess = at
		}
	}
}

// reserve adds a register to the file.
func (b *builder) reserve(varying bool) lane.Operand {
	at, size := lane.Uniform(uint32(b.words)), lane.Granule
	if varying {
		at, size = lane.Varying(uint32(b.words)), b.lanes
	}
	if 4*(b.words+size) > maxMemory {
		b.fail("the shader's values need more than the CPU driver's limit of %d MiB", maxMemory>>20)
		return at
	}
	b.words += size
	return at
}

// allocate places the registers of a function. It reuses the place that was freed
// last, which is the likeliest to be in the cache.
func (b *builder) allocate(code []inst) {
	free := map[bool][]lane.Operand{}  // by whether they are varying
	ending := make([][]reg, len(code)) // the registers that are last needed at each position
	release := func(at int) {
		for _, r := range ending[at] {
			free[b.regs[r].varying] = append(free[b.regs[r].varying], b.regs[r].operand)
		}
		ending[at] = nil
	}
	for i := range code {
		if code[i].kind == compute {
			release(i) // it may overwrite its operands, lane by lane
		}
		for _, r := range code[i].outputs() {
			if home := b.regs[r].home; home != none {
				r = home
			}
			placing := &b.regs[r]
			if placing.placed {
				continue
			}
			if list := free[placing.varying]; len(list) > 0 {
				placing.operand = list[len(list)-1]
				free[placing.varying] = list[:len(list)-1]
			} else {
				placing.operand = b.reserve(placing.varying)
			}
			placing.placed = true
			ending[placing.end] = append(ending[placing.end], r)
		}
		release(i)
	}
}

// operand returns the place of a register. Constants get theirs on first use.
func (b *builder) operand(r reg) lane.Operand {
	at := &b.regs[r]
	switch {
	case at.home != none:
		return b.regs[at.home].operand
	case !at.placed:
		at.operand = b.reserve(false)
		at.placed = true
		b.initial = append(b.initial, preset{at.operand, []uint32{at.word}})
	}
	return at.operand
}

func (b *builder) operands(regs []reg) []lane.Operand {
	operands := make([]lane.Operand, len(regs))
	for i, r := range regs {
		operands[i] = b.operand(r)
	}
	return operands
}
