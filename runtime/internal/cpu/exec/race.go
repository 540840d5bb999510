package exec

import (
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// A raceDetector finds two accesses to one scalar, by different invocations and not
// both reads, that nothing orders. It takes the workgroups of a dispatch in turn, or
// the batches of a draw's fragments.
//
// Only a barrier for the right address space orders accesses, and only within a
// workgroup. WGSL's atomics are relaxed, so they order nothing else; and their own
// memory is reached in no other way, so it is not watched.
type raceDetector struct {
	runner *Runner
	groups [3]uint32
	group  uint32 // the running one's place in the grid, from 1

	// The number of barriers so far that order each space.
	workgroupEpoch, storageEpoch, textureEpoch uint32

	pixels [][][2]uint16 // in a draw: for each batch, the pixel of each lane

	shadows []map[uint32]*shadowPage // for each global, by page number
}

// An access is one read or write. The zero access is none.
type access struct {
	group  uint32
	epoch  uint32
	source uint32 // the start of its span
	lane   uint16
	action action
}

type action uint8

const (
	reading action = iota
	writing
	writingBeside // to another component of the same vector, which may touch them all
)

// A shadow is what matters of the past of one scalar. Two readers are enough: any
// writer differs from one of them.
type shadow struct {
	write access
	reads [2]access
}

type shadowPage [256]shadow

func newRaceDetector(r *Runner, groups [3]uint32) *raceDetector {
	return &raceDetector{runner: r, groups: groups, shadows: make([]map[uint32]*shadowPage, len(r.program.stage.Globals))}
}

func (d *raceDetector) beginWorkgroup() {
	id := d.runner.group
	d.group = 1 + id[0] + d.groups[0]*(id[1]+d.groups[1]*id[2])
}

// barrier tells the sanitizer of a barrier. Lanes run in lock step, so there is
// nothing else to do.
func (c *compiler) barrier(space ir.Space) {
	if c.program.sanitize {
		c.effect(func(r *Runner, _, _ []lane.Operand) { *r.races.epoch(space)++ })
	}
}

func (d *raceDetector) epoch(space ir.Space) *uint32 {
	switch space {
	case ir.SpaceWorkgroup:
		return &d.workgroupEpoch
	case ir.SpaceHandle:
		return &d.textureEpoch
	default:
		return &d.storageEpoch
	}
}

// watch tells the sanitizer, and a test that counts traffic, of an access to the scalar at p.
func (c *compiler) watch(p pointer, a action) {
	c.countTraffic(p, a)
	if !c.program.sanitize || c.stage.Entry.Stage == gpu.StageVertex || p.layout != host || p.readOnly {
		return
	}
	c.program.watches = true
	source := c.span.Start
	offset, size := p.offset, uint32(p.typ.Size)
	c.effect(func(r *Runner, in, _ []lane.Operand) {
		u := &r.unit
		global := u.At(in[0], 0)
		for i := range u.Active() {
			address := u.At(in[1], i)
			if r.Helper[i] || lane.Bytes(u.Memory[global], address, offset, size) == nil {
				continue // What a helper reads has no effect, and an access out of bounds touches nothing.
			}
			if !r.races.record(global, address+offset, size, access{source: source, lane: uint16(i), action: a}) {
				return
			}
		}
	}, p.memory, p.address)
}

// record notes an access to size bytes, or fails the run and returns false.
func (d *raceDetector) record(global, offset, size uint32, now access) bool {
	g := &d.runner.program.stage.Globals[global]
	now.group = d.group
	now.epoch = *d.epoch(g.Space)
	unordered := func(earlier access) bool {
		if earlier.group != now.group {
			// Each workgroup has its own workgroup memory, and all share the rest.
			return earlier.group != 0 && g.Space != ir.SpaceWorkgroup
		}
		return earlier.epoch == now.epoch && earlier.lane != now.lane
	}
	grain := uint32(4) // the size of the smallest scalar that the variable can hold
	if g.Type.Is(ir.HasF16) || g.Type.Kind == ir.KindBuffer {
		grain = 2
	}
	for at := offset; at < offset+size; at += grain {
		s := d.shadow(global, at/grain)
		if unordered(s.write) {
			d.report(global, offset, now, s.write)
			return false
		}
		if now.action == reading {
			// Keep a second reader beside the first, or replace one that a barrier has passed.
			if unordered(s.reads[0]) {
				s.reads[1] = now
			} else if s.reads[0].group != now.group || s.reads[0].epoch != now.epoch {
				s.reads = [2]access{now}
			}
			continue
		}
		for _, read := range s.reads {
			if unordered(read) {
				d.report(global, offset, now, read)
				return false
			}
		}
		// A store to a component is reported as that, not as its effect on the whole vector.
		sameStore := now
		sameStore.action = writing
		if now.action == writing || s.write != sameStore {
			s.write = now
		}
	}
	return true
}

func (d *raceDetector) shadow(global, cell uint32) *shadow {
	const pageSize = uint32(len(shadowPage{}))
	if d.shadows[global] == nil {
		d.shadows[global] = map[uint32]*shadowPage{}
	}
	page := d.shadows[global][cell/pageSize]
	if page == nil {
		page = new(shadowPage)
		d.shadows[global][cell/pageSize] = page
	}
	return &page[cell%pageSize]
}

func (d *raceDetector) report(global, offset uint32, now, earlier access) {
	r := d.runner
	g := &r.program.stage.Globals[global]
	verbs := [...]string{reading: "read by ", writing: "written by ", writingBeside: "overwritten, along with another component, by "}
	describe := func(a access) (position, what string) {
		return r.program.position(ir.Span{Start: a.source}), verbs[a.action] + d.author(a)
	}
	space, place := g.Space.String(), describePlace(g, uint64(offset))
	if g.Space == ir.SpaceHandle {
		space, place = "texture", d.describeTexel(global, offset)
	}
	why := fmt.Sprintf("with no %sBarrier() between", space)
	if d.pixels != nil {
		why = "and nothing orders the fragments of a draw"
	} else if earlier.group != now.group {
		why = "and no barrier can order different workgroups"
	}
	here, this := describe(now)
	there, that := describe(earlier)
	r.fail(fmt.Errorf("%s: data race on %v variable '%s': %s is %s\n%s: note: it is also %s, %s",
		here, space, g.Name, place, this, there, that, why))
}
