package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/glint/glint/runtime/internal/driver"
)

// SetBindGroup binds a group for the dispatches or draws that follow; nil unbinds.
// It takes an offset for each binding that has a dynamic one, in the order of the bindings.
func (p *pass) SetBindGroup(index uint32, g *BindGroup, dynamicOffsets ...uint32) {
	// The shortcut is for a group that the pass has had before. See do.
	if p.isOpen() && g != nil && len(dynamicOffsets) == 0 && len(g.dynamic) == 0 {
		r := p.encoder.rec
		if s := &r.bound; g.boundIn.Load() == r.scope.id && s.canSwap(index, g) && g != s.groups[index] {
			s.staleGroups |= 1 << index
			s.groups[index] = g
			return
		}
	}
	p.do("SetBindGroup", func(r *recording) error {
		if err := r.checkGroup(index, g, dynamicOffsets); err != nil {
			return err
		}
		r.bound.setGroup(index, g, dynamicOffsets)
		return nil
	})
}

func (r *recording) checkGroup(index uint32, g *BindGroup, offsets []uint32) error {
	switch most := r.dev.limits.MaxBindGroups; {
	case index >= most:
		return fmt.Errorf("the index is %d, but MaxBindGroups is %d: %w", index, most, ErrUnsupported)
	case g == nil && len(offsets) > 0:
		return errors.New("dynamic offsets are given for a nil bind group")
	case g == nil:
		return nil
	}
	if g.boundIn.Load() != r.scope.id {
		if err := r.useGroup(g); err != nil {
			return err
		}
	}
	if len(offsets) != len(g.dynamic) {
		return fmt.Errorf("%s takes %d dynamic offsets, not %d", g.name, len(g.dynamic), len(offsets))
	}
	for i, b := range g.dynamic {
		offset := uint64(offsets[i])
		err := r.dev.checkBindingOffset("dynamic offset", b.entry, offset)
		if offset > b.slack {
			err = fmt.Errorf("dynamic offset %d moves the binding past the end of %s; the most is %d", offset, b.resource.name, b.slack)
		}
		if err != nil {
			return fmt.Errorf("%s: %s: %w", g.name, g.layout.describe(b.entry.Binding), err)
		}
	}
	return nil
}

// useGroup checks a group that the pass has not had before, and retains it.
func (r *recording) useGroup(g *BindGroup) error {
	if err := r.use("bind group", g.object); err != nil {
		return err
	}
	g.boundIn.Store(r.scope.id)
	// A render pass is one usage scope, of all that is ever bound in it. In a compute pass
	// each dispatch is a scope, of only the groups that its pipeline takes: see boundState.check.
	if r.draw.active {
		return r.scope.addGroup(g)
	}
	return nil
}

// SetImmediates sets bytes of the shaders' var<immediate>, from offset on, for the
// dispatches or draws that follow. The offset and the length are multiples of 4.
func (p *pass) SetImmediates(offset uint32, data []byte) {
	p.do("SetImmediates", func(r *recording) error {
		start, size := uint64(offset), uint64(len(data))
		err := cmp.Or(checkMultiple("offset", start, 4), checkMultiple("size", size, 4),
			checkLimit("the end of the data", start+size, "MaxImmediateSize", r.dev.limits.MaxImmediateSize))
		if err != nil {
			return err
		}
		s := &r.bound
		copy(s.immediates[offset:], data)
		s.immediateSlots |= slotMask(start, size)
		s.staleImmediates = true
		s.uncheck()
		return nil
	})
}

// boundState is the pipeline, bind groups and immediates of a pass. They are checked
// against each other, and sent on, when a dispatch or draw needs them.
type boundState struct {
	pipeline       *pipeline
	groups         [driver.MaxBindGroups]*BindGroup
	offsets        [driver.MaxBindGroups][]uint32
	immediates     [driver.MaxImmediateSize]byte
	immediateSlots uint64 // a bit for each 4 bytes that have been set

	checked   bool   // the verdict of the last flush still stands
	swappable uint32 // a bit for each group that another can replace with no new check: see canSwap

	// What the command list has been told.
	sent            *pipeline // the last one
	staleGroups     uint32    // a bit for each group that it lacks
	staleImmediates bool
}

// reset unbinds everything, and keeps the memory of the offsets.
func (s *boundState) reset() { *s = boundState{offsets: s.offsets} }

// forgetSent makes the next flush send everything, after commands that went around the state.
func (s *boundState) forgetSent() {
	s.sent = nil
	s.uncheck()
}

// uncheck makes the next flush check everything.
func (s *boundState) uncheck() {
	s.checked = false
	s.swappable = 0
}

func (s *boundState) setPipeline(p *pipeline) {
	if p != s.pipeline {
		s.uncheck()
	}
	s.pipeline = p
}

// canSwap reports whether the last verdict would stand with g at an index.
func (s *boundState) canSwap(index uint32, g *BindGroup) bool {
	return s.swappable&(1<<index) != 0 && g.layout.groupLayout == s.groups[index].layout.groupLayout && !g.repeats
}

func (s *boundState) setGroup(index uint32, g *BindGroup, offsets []uint32) {
	if g == s.groups[index] && slices.Equal(offsets, s.offsets[index]) {
		return
	}
	if g == nil || !s.canSwap(index, g) {
		s.uncheck()
	}
	s.groups[index] = g
	s.offsets[index] = append(s.offsets[index][:0], offsets...)
	s.staleGroups |= 1 << index
}

// flush checks the state, and records what has changed.
func (s *boundState) flush(r *recording) error {
	if !s.checked {
		return s.checkAndFlush(r)
	}
	if s.staleGroups != 0 {
		s.flushSwapped(&r.list)
	}
	return nil
}

// flushSwapped records the groups that have been swapped, of which there is at least one.
func (s *boundState) flushSwapped(commands *driver.CommandList) {
	for {
		i := bits.TrailingZeros32(s.staleGroups)
		commands.SetBindGroup(uint32(i), s.groups[i].raw, s.offsets[i])
		s.staleGroups &^= 1 << i
		if s.staleGroups == 0 {
			return
		}
	}
}

func (s *boundState) checkAndFlush(r *recording) error {
	commands := &r.list
	p := s.pipeline
	if p == nil {
		return errors.New("no pipeline is set")
	}
	if err := s.check(); err != nil {
		return fmt.Errorf("%s: %w", p.name, err)
	}
	if s.sent != p {
		commands.SetPipeline(p.raw)
		if s.sent == nil || s.sent.driverLayout != p.driverLayout {
			// Under another layout, Vulkan may forget what is bound.
			s.staleGroups = math.MaxUint32
			s.staleImmediates = true
		}
		s.sent = p
	}
	for i, layout := range p.groups {
		if s.staleGroups&(1<<i) == 0 {
			continue
		}
		if len(layout.entries) == 0 {
			// WebGPU needs no group for an empty layout, but drivers are promised one.
			commands.SetBindGroup(uint32(i), p.layout.emptyGroup.raw, nil)
		} else {
			commands.SetBindGroup(uint32(i), s.groups[i].raw, s.offsets[i])
		}
	}
	if size := p.layout.immediateSize; s.staleImmediates && size > 0 {
		commands.SetImmediates(s.immediates[:size])
	}
	s.staleGroups = 0
	s.staleImmediates = false
	if p.probes != nil { // Each dispatch or draw binds the log anew, so each comes here.
		s.staleGroups = 1 << p.probes.index
		return r.bindLog(p.probes)
	}
	s.checked = true
	return nil
}

// check applies WebGPU's "validate encoder bind groups" and "validate immediate data".
// It sets swappable.
func (s *boundState) check() error {
	p := s.pipeline
	var taken uint32
	writes := false
	for i, want := range p.groups {
		if len(want.entries) == 0 {
			continue
		}
		g := s.groups[i]
		if g == nil {
			return fmt.Errorf("no bind group is set at index %d, for %s", i, want.describe(want.entries[0].Binding))
		}
		if g.layout.groupLayout != want.groupLayout {
			return fmt.Errorf("%s does not fit @group(%d): %s", g.name, i, want.difference(g.layout.groupLayout))
		}
		if err := s.checkAliasing(i); err != nil {
			return err
		}
		taken |= 1 << i
		writes = writes || g.writes
	}
	// Whether a group writes follows from its layout. So the layouts decide all, unless
	// two groups could clash, or the sizes of buffers matter.
	s.swappable = taken
	if writes && bits.OnesCount32(taken) > 1 || len(p.sizeChecks) > 0 {
		s.swappable = 0
	}
	if missing := p.immediateSlots &^ s.immediateSlots; missing != 0 {
		return fmt.Errorf("the immediate '%s' is not set at offset %d", p.immediateName, 4*bits.TrailingZeros64(missing))
	}
	return s.checkSizes()
}

// checkAliasing checks group i against the earlier ones that the pipeline takes, and
// against itself. It passes over those that cannot clash, which is nearly all.
func (s *boundState) checkAliasing(i int) error {
	g := s.groups[i]
	for j, earlier := range s.groups[:i] {
		taken := len(s.pipeline.groups[j].entries) > 0
		if taken && (g.writes || earlier.writes) {
			if err := s.checkClashes(j, i); err != nil {
				return err
			}
		}
	}
	if g.repeats {
		return s.checkClashes(i, i)
	}
	return nil
}

// checkSizes checks the buffers whose layout has no MinBindingSize against what the shaders need.
func (s *boundState) checkSizes() error {
	for _, c := range s.pipeline.sizeChecks {
		g := s.groups[c.group]
		for i := range g.bindings {
			if b := &g.bindings[i]; b.entry.Binding == c.binding && b.bytes.count < c.least {
				return fmt.Errorf("%s needs at least %d bytes, but %s binds %d of %s",
					s.describe(int(c.group), b), c.least, g.name, b.bytes.count, b.resource.name)
			}
		}
	}
	return nil
}

// checkClashes checks the bindings of group i against those of group j, which may be the same.
func (s *boundState) checkClashes(i, j int) error {
	first, second := s.groups[i].bindings, s.groups[j].bindings
	for m := range first {
		a := &first[m]
		if i == j {
			second = first[m+1:]
		}
		for n := range second {
			b := &second[n]
			if !a.clashes(&b.use) {
				continue
			}
			err := b.checkCompatible(&a.use)
			// Two writable uses are compatible, but one stage must not reach the same memory through both.
			oneStage := a.entry.Visibility&b.entry.Visibility != 0
			sameMemory := a.view != nil || s.bytes(i, a).overlaps(s.bytes(j, b)) // clashes has compared the views
			if err == nil && oneStage && sameMemory {
				err = fmt.Errorf("they are writable, and overlap in %s", a.resource.name)
			}
			if err != nil {
				return fmt.Errorf("%s and %s: %w", s.describe(i, a), s.describe(j, b), err)
			}
		}
	}
	return nil
}

// checkIndirect checks the arguments of a dispatch against its bindings, after flush.
func (s *boundState) checkIndirect(arguments use) error {
	for i, layout := range s.pipeline.groups {
		if len(layout.entries) == 0 {
			continue
		}
		for j := range s.groups[i].bindings {
			b := &s.groups[i].bindings[j]
			if err := arguments.checkCompatible(&b.use); err != nil {
				return fmt.Errorf("%s: %w", s.describe(i, b), err)
			}
		}
	}
	return nil
}

// bytes returns the range of a buffer binding, with its dynamic offset.
func (s *boundState) bytes(group int, b *binding) interval {
	r := b.bytes
	if b.entry.HasDynamicOffset {
		r.start += uint64(s.offsets[group][b.dynamic])
	}
	return r
}

func (s *boundState) describe(group int, b *binding) string {
	return fmt.Sprintf("%s of group %d", s.pipeline.groups[group].describe(b.entry.Binding), group)
}
