package exec

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// A builder makes the instructions of a program's functions.
type builder struct {
	storage
	*body
	lanes    int
	regs     []register
	literals map[uint32]reg
	open     []bool // for each scope
	emitted  int
	err      error // the first limit that was passed

	// readsInactive says that a result can depend on what inactive lanes hold.
	readsInactive bool
}

// A scope is a stretch of code that runs from its start, so that what is computed
// in it can be used until it closes. Later scopes have greater numbers.
type scope int32

// A body is a function that is being built.
type body struct {
	// levels holds the code outside any loop, then that of each open loop so far.
	// Appending to an outer level puts an instruction just before a loop.
	levels   []level
	nest     []construct
	scope    scope
	computed map[operation]reg
}

type level struct {
	code  []inst
	first scope // the loop's own
	last  scope // the innermost one around the next level
}

// A construct is an open branch, block or loop.
type construct struct {
	start  int // of its marker in its level's code
	outer  scope
	exited bool
}

// A target is an open block or loop.
type target struct {
	label label
	depth int // in nest
}

func newBuilder(lanes int) builder {
	return builder{lanes: lanes, regs: []register{none: {placed: true}}, literals: map[uint32]reg{}, open: []bool{false}}
}

func (b *builder) fail(format string, args ...any) {
	if b.err == nil {
		b.err = fmt.Errorf(format, args...)
	}
}

// function returns the code that build emits. It can be called within another.
func (b *builder) function(build func()) []inst {
	outer := b.body
	defer func() { b.body = outer }()
	b.body = &body{levels: make([]level, 1), computed: map[operation]reg{}}
	b.openScope()
	build()
	return b.levels[0].code
}

func (b *builder) openScope() {
	b.scope = scope(len(b.open))
	b.open = append(b.open, true)
}

func (b *builder) depth() int32 { return int32(len(b.levels) - 1) }

func (b *builder) emit(in inst) { b.emitAt(b.depth(), in) }

func (b *builder) emitAt(depth int32, in inst) {
	b.emitted++
	if b.emitted > maxInstructions {
		b.fail("the shader needs more than the CPU driver's limit of %d instructions", maxInstructions)
	}
	b.levels[depth].code = append(b.levels[depth].code, in)
}

//go:noinline // Inlined at each of its many calls, it would add kilobytes to a web page.
func (b *builder) newReg(r register) reg {
	b.regs = append(b.regs, r)
	return reg(len(b.regs) - 1)
}

func (b *builder) temporary() reg {
	return b.newReg(register{class: temporary, level: b.depth(), scope: b.scope})
}

// fixed returns a new register that has its place already.
func (b *builder) fixed(varying bool) reg {
	return b.newReg(register{class: fixed, varying: varying, placed: true, operand: b.reserve(varying)})
}

// table returns a register that holds a number that depends on the lane alone.
func (b *builder) table(f func(lane uint32) uint32) reg {
	words := make([]uint32, b.lanes)
	same := true
	for i := range words {
		words[i] = f(uint32(i))
		same = same && words[i] == words[0]
	}
	if same {
		return b.word(words[0])
	}
	r := b.fixed(true)
	b.initial = append(b.initial, preset{b.regs[r].operand, words})
	return r
}

// word returns the register of a constant.
//
//go:noinline // Inlined at each of its many calls, it would add kilobytes to a web page.
func (b *builder) word(word uint32) reg {
	r, ok := b.literals[word]
	if !ok {
		r = b.newReg(register{class: constant, word: word})
		b.literals[word] = r
	}
	return r
}

func (b *builder) float(x float32) reg { return b.word(math.Float32bits(x)) }

// literal returns the value of r if it is a constant.
func (b *builder) literal(r reg) (uint32, bool) { return b.regs[r].word, b.regs[r].class == constant }

// is reports whether r is the given constant.
func (b *builder) is(r reg, word uint32) bool {
	w, ok := b.literal(r)
	return ok && w == word
}

// op returns the result of an operation that package lane can evaluate.
func (b *builder) op(op lane.Op, args ...reg) reg {
	o := operation{op: op}
	copy(o.args[:], args)
	var words [3]uint32 // 0 for an operand that is not a constant
	known := true
	for i, a := range args {
		w, ok := b.literal(a)
		words[i] = w
		known = known && ok
	}
	x, y := o.args[0], o.args[1]
	switch {
	case known:
		return b.word(op.Eval(words[0], words[1], words[2]))
	case op == lane.AddI && b.is(x, 0): // Only integers have identities: -0.0 + 0.0 is not -0.0.
		return y
	case (op == lane.AddI || op == lane.SubI) && b.is(y, 0), op == lane.MulI && b.is(y, 1):
		return x
	case op == lane.DivU && bits.OnesCount32(words[1]) == 1:
		return b.op(lane.ShrU, x, b.word(uint32(bits.TrailingZeros32(words[1]))))
	}
	return b.pure(o)
}

// call returns the result of a function of its arguments alone.
func (b *builder) call(fn *wordFunc, args ...reg) reg {
	o := operation{fn: fn}
	copy(o.args[:], args)
	return b.pure(o)
}

// pure computes o outside as many loops as its operands allow, unless its result
// is at hand already.
func (b *builder) pure(o operation) reg {
	if r, ok := b.computed[o]; ok && b.open[b.regs[r].scope] {
		return r
	}
	var depth int32
	for _, a := range o.args {
		depth = max(depth, b.regs[a].level)
	}
	scope := b.scope
	if depth < b.depth() {
		scope = b.levels[depth].last
	}
	r := b.newReg(register{class: temporary, level: depth, scope: scope})
	b.emitAt(depth, inst{kind: compute, operation: o, dst: r})
	b.computed[o] = r
	return r
}

// here computes o at this point, because its operands or their memory may change.
func (b *builder) here(o operation) reg {
	r := b.temporary()
	b.emit(inst{kind: compute, operation: o, dst: r})
	return r
}

// assign copies to a fixed register, of which only the active lanes matter after.
func (b *builder) assign(dst, src reg) {
	b.emit(inst{kind: compute, operation: operation{op: lane.Move, args: [3]reg{src}}, dst: dst})
}

// invoke emits a native with so many results, and returns them.
func (b *builder) invoke(n native, results int) []reg {
	for range results {
		n.out = append(n.out, b.temporary())
	}
	b.emit(inst{kind: invoke, native: &n})
	return n.out
}

// effect emits a native that has no results.
func (b *builder) effect(run func(r *Runner, in, _ []lane.Operand), in ...reg) {
	b.invoke(native{in: in, effect: true, run: run}, 0)
}

// declare returns a new variable, which has no value until it is written.
func (b *builder) declare() reg {
	v := b.newReg(register{class: variable, level: b.depth()})
	b.emit(inst{kind: declare, dst: v})
	return v
}

// read returns the value of a variable. It emits nothing if that is at hand.
func (b *builder) read(v reg) reg {
	// What was known before a loop may not be so on its second pass.
	if known := &b.regs[v]; b.open[known.scope] && known.scope >= b.levels[b.depth()].first {
		return known.current
	}
	r := b.temporary()
	b.emit(copying(read, r, v))
	b.remember(v, r)
	return r
}

func (b *builder) write(v, src reg) {
	b.emit(copying(write, v, src))
	b.remember(v, src)
}

// remember notes that a variable holds a value, for as long as this scope is open.
func (b *builder) remember(v, value reg) {
	b.regs[v].scope = b.scope
	b.regs[v].current = value
}

func (b *builder) newLabel(span ir.Span) label {
	b.labels = append(b.labels, span)
	return label(len(b.labels) - 1)
}

// begin opens a branch on cond, a block or a loop.
func (b *builder) begin(k kind, cond reg, span ir.Span) target {
	t := target{label: b.newLabel(span), depth: len(b.nest)}
	outer := b.scope
	b.openScope()
	if k == beginLoop {
		b.levels[b.depth()].last = outer
		b.levels = append(b.levels, level{first: b.scope})
	}
	b.nest = append(b.nest, construct{start: len(b.levels[b.depth()].code), outer: outer})
	b.emit(inst{kind: k, operation: operation{args: [3]reg{cond}}, label: t.label})
	return t
}

func (b *builder) beginIf(cond reg)              { b.begin(beginIf, cond, ir.Span{}) }
func (b *builder) beginBlock() target            { return b.begin(beginBlock, none, ir.Span{}) }
func (b *builder) beginLoop(span ir.Span) target { return b.begin(beginLoop, none, span) }

func (b *builder) beginElse() {
	b.open[b.scope] = false
	b.openScope()
	b.emit(inst{kind: beginElse})
}

// exit sends to the end of t the lanes where cond holds, or all if it is none.
func (b *builder) exit(t target, cond reg) {
	b.nest[t.depth].exited = true
	b.emit(inst{kind: exit, operation: operation{args: [3]reg{cond}}, label: t.label})
}

// end closes the innermost construct.
func (b *builder) end() {
	c := b.nest[len(b.nest)-1]
	b.nest = b.nest[:len(b.nest)-1]
	b.open[b.scope] = false
	b.scope = c.outer

	top := &b.levels[b.depth()]
	marker := &top.code[c.start]
	inside := top.code[c.start+1:]
	onlyElse := len(inside) > 0 && inside[0].kind == beginElse
	if onlyElse {
		inside = inside[1:]
	}
	onlyExits := len(inside) == 1 && inside[0].kind == exit && inside[0].args[0] == none

	switch {
	case marker.kind == beginBlock && !c.exited:
		// No lane leaves the block early, so it needs no markers.
		marker.kind = nothing
	case marker.kind == beginIf && onlyExits:
		// "if c { break; }" becomes one conditional exit.
		marker.kind = exit
		marker.label = inside[0].label
		marker.negated = onlyElse
		top.code = top.code[:c.start+1]
	case marker.kind == beginLoop:
		// The loop joins the level around it, after whatever was moved out of it.
		loop := top.code
		b.levels = b.levels[:b.depth()]
		b.levels[b.depth()].code = append(b.levels[b.depth()].code, loop...)
		b.emit(inst{kind: end})
	default:
		b.emit(inst{kind: end})
	}
}
