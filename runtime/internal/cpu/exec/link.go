package exec

import "github.com/glint/glint/runtime/internal/cpu/lane"

// A step is a piece of a compiled function. It starts with some lane active.
type step func(r *Runner)

// run runs steps for as long as a lane is active.
func (r *Runner) run(steps []step) {
	for _, step := range steps {
		if r.unit.Idle() {
			return
		}
		step(r)
	}
}

// link turns the code of a function into steps.
func (b *builder) link(code []inst) []step {
	if b.err != nil {
		return nil
	}
	code = b.prune(code)
	b.fuse(code)
	code = b.prune(code)
	if b.readsInactive {
		b.analyze(code)
	} else {
		code = b.unmask(code)
	}
	b.coalesce(code)
	b.allocate(code)
	return b.steps(code, 0, int32(len(code)))
}

// analyze finds the live ranges and the divergence of code, afresh.
func (b *builder) analyze(code []inst) {
	for i := range code {
		in := &code[i]
		in.divergent = false
		for _, r := range in.outputs() {
			if defined := &b.regs[r]; defined.class != fixed {
				defined.end = 0
				defined.varying = in.native != nil
			}
		}
	}
	matchMarkers(code)
	b.findLiveRanges(code)
	b.findVarying(code)
}

// steps links code[from:to].
func (b *builder) steps(code []inst, from, to int32) []step {
	var steps []step
	var straight stretch
	flush := func() {
		if len(straight.instrs) > 0 {
			steps = append(steps, straight.step())
			straight = stretch{}
		}
	}
	for i := from; i < to; i++ {
		in := &code[i]
		if in.kind == declare {
			continue // It only marks the start of a live range.
		}
		if !in.isControl() && in.native == nil && in.fn == nil {
			instr := b.instr(in)
			coalesced := instr.Op == lane.Move && instr.Dst == instr.A
			if !coalesced {
				straight.instrs = append(straight.instrs, instr)
			}
			continue
		}
		var next step
		next, i = b.step(code, i)
		conditionalExit := in.kind == exit && in.args[0] != none
		lacksElse := in.kind == beginIf && code[in.until].kind == end
		if (conditionalExit || lacksElse) && len(straight.instrs) > 0 {
			straight.guard(b.operand(in.args[0]), in.negated, next)
			continue
		}
		flush()
		steps = append(steps, next)
	}
	flush()
	return steps
}

// A stretch is vector instructions that run as one step. It goes on past each branch or exit
// that no lane takes, which spares a return to Go.
type stretch struct {
	instrs  []lane.Instr
	guarded []step // at the position of each guard, what to do if a lane takes it
}

// guard adds a step that does nothing unless cond, or its negation, holds in some lane.
func (s *stretch) guard(cond lane.Operand, negated bool, taken step) {
	op := lane.StopIfTrue
	if negated {
		op = lane.StopIfFalse
	}
	s.guarded = append(s.guarded, make([]step, len(s.instrs)-len(s.guarded))...)
	s.guarded = append(s.guarded, taken)
	s.instrs = append(s.instrs, lane.Instr{Op: op, A: cond})
}

func (s *stretch) step() step {
	code := lane.Assemble(s.instrs)
	guarded := s.guarded
	return func(r *Runner) {
		for at := r.unit.Run(code, 0); at < len(guarded); at = r.unit.Run(code, at+1) {
			guarded[at](r)
			if r.unit.Idle() {
				return
			}
		}
	}
}

// step links what starts at position i and is not a vector instruction. It returns the
// position of the last instruction that it has taken.
func (b *builder) step(code []inst, i int32) (step, int32) {
	in := &code[i]
	switch in.kind {
	case compute:
		return wordStep(*in.fn, b.instr(in)), i
	case invoke:
		run := in.native.run
		inputs, outputs := b.operands(in.native.in), b.operands(in.native.out)
		return func(r *Runner) { run(r, inputs, outputs) }, i
	case exit:
		return b.exitStep(in), i
	case beginBlock:
		return blockStep(in.label, b.steps(code, i+1, in.until)), in.until
	case beginLoop:
		return loopStep(in.label, b.steps(code, i+1, in.until)), in.until
	}
	then := b.steps(code, i+1, in.until)
	closer := &code[in.until]
	if closer.kind != beginElse {
		return b.ifStep(in, then, nil), in.until
	}
	return b.ifStep(in, then, b.steps(code, in.until+1, closer.until)), closer.until
}

// instr returns the vector instruction for a compute, read or write.
func (b *builder) instr(in *inst) lane.Instr {
	instr := lane.Instr{
		Op: in.op, Imm: in.imm, Dst: b.operand(in.dst),
		A: b.operand(in.args[0]), B: b.operand(in.args[1]), C: b.operand(in.args[2]),
	}
	switch {
	case in.masked:
		instr.Op = lane.Blend
	case in.kind != compute:
		instr.Op = lane.Move
	}
	return instr
}

// wordStep calls fn for each active lane, or once if its result is uniform.
func wordStep(fn wordFunc, in lane.Instr) step {
	// The work is a method's, because Go would not inline its loop over lanes in a closure here.
	return func(r *Runner) { r.applyWords(fn, &in) }
}

func (r *Runner) applyWords(fn wordFunc, in *lane.Instr) {
	u := &r.unit
	if in.Dst.IsUniform() {
		u.Set(in.Dst, fn(r, u.At(in.A, 0), u.At(in.B, 0), u.At(in.C, 0)))
		return
	}
	dst := u.Row(in.Dst)
	for i := range u.Active() {
		dst[i] = fn(r, u.At(in.A, i), u.At(in.B, i), u.At(in.C, i))
	}
}

// taking returns the verdict with which every active lane takes a branch or an exit.
func (in *inst) taking() lane.Verdict {
	if in.negated {
		return lane.AllFalse
	}
	return lane.AllTrue
}

func (b *builder) exitStep(in *inst) step {
	to := in.label
	if in.args[0] == none {
		return func(r *Runner) { r.unit.Park(&r.parked[to]) }
	}
	cond := b.operand(in.args[0])
	negated := in.negated
	taken := in.taking()
	return func(r *Runner) {
		if r.unit.Split(cond, negated, &r.parked[to]) == taken {
			r.unit.Park(&r.parked[to])
		}
	}
}

// ifStep runs one arm if the active lanes agree. Otherwise it runs each in turn, with
// the lanes of the other parked.
func (b *builder) ifStep(in *inst, then, otherwise []step) step {
	cond := b.operand(in.args[0])
	negated := in.negated
	taken := in.taking()
	own := in.label
	return func(r *Runner) {
		parked := &r.parked[own]
		switch r.unit.Split(cond, !negated, parked) {
		case taken:
			r.run(then)
		case lane.Mixed:
			r.run(then)
			if len(otherwise) > 0 {
				r.unit.Swap(parked)
				r.run(otherwise)
			}
			r.unit.Resume(parked)
		default:
			r.run(otherwise)
		}
	}
}

func blockStep(own label, body []step) step {
	return func(r *Runner) {
		r.run(body)
		r.unit.Resume(&r.parked[own])
	}
}

func loopStep(own label, body []step) step {
	return func(r *Runner) {
		passes := uint64(0)
		for ; !r.unit.Idle(); passes++ {
			r.poll()
			r.run(body)
		}
		r.leaveLoop(own, passes)
		r.unit.Resume(&r.parked[own])
	}
}
