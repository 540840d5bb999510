package exec

import "github.com/glint/glint/runtime/internal/cpu/exec/lane"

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
	matchMarkers(code)
	b.findLiveRanges(code)
	b.findVarying(code)
	b.coalesce(code)
	b.allocate(code)
	return b.steps(code, 0, int32(len(code)))
}

// steps links code[from:to].
func (b *builder) steps(code []inst, from, to int32) []step {
	var steps []step
	var run []lane.Instr
	flush := func() {
		if len(run) > 0 {
			assembled := lane.Assemble(run)
			steps, run = append(steps, func(r *Runner) { r.unit.Run(assembled) }), run[:0]
		}
	}
	for i := from; i < to; i++ {
		in := &code[i]
		if in.kind == declare {
			continue
		}
		if !in.isControl() && in.native == nil && in.fn == nil {
			if instr := b.instr(in); instr.Op != lane.Move || instr.Dst != instr.A {
				run = append(run, instr)
			}
			continue
		}
		flush()
		var next step
		switch in.kind {
		case compute:
			next = wordStep(*in.fn, b.instr(in))
		case invoke:
			run, in, out := in.native.run, b.operands(in.native.in), b.operands(in.native.out)
			next = func(r *Runner) { run(r, in, out) }
		case exit:
			next = b.exitStep(in)
		case beginBlock:
			next, i = blockStep(in.label, b.steps(code, i+1, in.until)), in.until
		case beginLoop:
			next, i = loopStep(in.label, b.steps(code, i+1, in.until)), in.until
		default:
			then, otherwise := b.steps(code, i+1, in.until), []step(nil)
			if i = in.until; code[i].kind == beginElse {
				otherwise, i = b.steps(code, i+1, code[i].until), code[i].until
			}
			next = b.ifStep(in, then, otherwise)
		}
		steps = append(steps, next)
	}
	flush()
	return steps
}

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

func wordStep(fn wordFunc, in lane.Instr) step {
	if in.Dst.IsUniform() {
		return func(r *Runner) {
			u := &r.unit
			u.Set(in.Dst, fn(r, u.At(in.A, 0), u.At(in.B, 0), u.At(in.C, 0)))
		}
	}
	return func(r *Runner) {
		u := &r.unit
		dst := u.Row(in.Dst)
		for i := range u.Active() {
			dst[i] = fn(r, u.At(in.A, i), u.At(in.B, i), u.At(in.C, i))
		}
	}
}

func (b *builder) exitStep(in *inst) step {
	cond, negated, to := b.operand(in.args[0]), in.negated, in.label
	switch {
	case in.args[0] == none:
		return func(r *Runner) { r.unit.Park(&r.parked[to]) }
	case cond.IsUniform():
		return func(r *Runner) {
			if (r.unit.At(cond, 0) == 0) == negated {
				r.unit.Park(&r.parked[to])
			}
		}
	default:
		return func(r *Runner) { r.unit.Split(cond, negated, &r.parked[to]) }
	}
}

func (b *builder) ifStep(in *inst, then, otherwise []step) step {
	cond, negated, own := b.operand(in.args[0]), in.negated, in.label
	if cond.IsUniform() {
		return func(r *Runner) {
			if (r.unit.At(cond, 0) == 0) == negated {
				r.run(then)
			} else {
				r.run(otherwise)
			}
		}
	}
	return func(r *Runner) {
		parked := &r.parked[own]
		r.unit.Split(cond, !negated, parked)
		r.run(then)
		if len(otherwise) > 0 {
			r.unit.Swap(parked)
			r.run(otherwise)
		}
		r.unit.Resume(parked)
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
