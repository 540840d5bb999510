package exec

import (
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// A reg names a scalar with a value in each lane. A bool is 0 or lane.True, and an
// f16 is held as the f32 of the same value.
type reg int32

// none stands for an absent operand.
const none reg = 0

// A class says how a register gets its value.
type class uint8

const (
	// A fixed register keeps its place for the whole program: an input, an output, or
	// a parameter or result of a function that is not inlined.
	fixed class = iota
	constant
	temporary // defined once
	variable  // reached only by declare, read and write
)

// A register is what is known about a reg.
type register struct {
	class   class
	varying bool   // whether active lanes may hold different values
	word    uint32 // of a constant
	level   int32  // the number of loops around its definition

	// scope is where a temporary can be used. For a variable, it is where current
	// holds the same value.
	scope   scope
	current reg

	def        int32 // 1 + the position of the last instruction that defines it
	uses       int32
	start, end int32 // the positions between which it is live
	home       reg   // the variable whose place a temporary shares, if any

	placed  bool
	operand lane.Operand
}

// A kind is what an instruction is.
type kind uint8

// The markers nest as
//
//	beginIf ... [beginElse ...] end
//	beginBlock ... end
//	beginLoop ... end
const (
	nothing kind = iota
	compute      // dst = op or fn of args
	invoke       // runs native
	declare      // starts the life of the variable dst
	read         // dst = the variable args[0]
	write        // the variable dst = args[0]

	beginIf // on args[0]
	beginElse
	beginBlock
	beginLoop // repeats while any lane is active
	end
	exit // parks the active lanes, or those where args[0] holds, until the end of label
)

// An operation is what a compute instruction does.
type operation struct {
	fn   *wordFunc // if not nil, it replaces op
	op   lane.Op
	imm  uint32
	args [3]reg
}

// An inst is an instruction over scalars, between the IR and the steps.
type inst struct {
	operation
	native *native
	kind   kind
	dst    reg
	label  label

	negated   bool  // whether a condition counts when it is false
	masked    bool  // whether a write must spare inactive lanes
	divergent bool  // whether some lanes may leave a block or loop before others
	until     int32 // the position of the marker that closes this one
	loops     int32 // the number of loops around an opening marker
}

// copying returns a read or a write.
func copying(k kind, dst, src reg) inst {
	return inst{kind: k, operation: operation{args: [3]reg{src}}, dst: dst}
}

// A label names a branch, block or loop, and with it a Runner's mask of parked lanes.
type label int32

// A wordFunc is an operation that Go does one lane at a time.
type wordFunc func(r *Runner, a, b, c uint32) uint32

// A native is an instruction that sees all lanes at once. Its results are varying.
type native struct {
	in, out []reg
	effect  bool // whether it must run even if its results are unused
	run     func(r *Runner, in, out []lane.Operand)
}

// inputs returns the registers that in reads, among which may be none.
func (in *inst) inputs() []reg {
	if in.native != nil {
		return in.native.in
	}
	return in.args[:]
}

// outputs returns the registers that in defines.
func (in *inst) outputs() []reg {
	switch {
	case in.native != nil:
		return in.native.out
	case in.dst == none:
		return nil
	default:
		return []reg{in.dst}
	}
}

// opens reports whether in is a marker that a later one closes.
func (in *inst) opens() bool {
	return in.kind == beginIf || in.kind == beginElse || in.kind == beginBlock || in.kind == beginLoop
}

func (in *inst) isControl() bool { return in.opens() || in.kind == end || in.kind == exit }

// storage is what a Runner needs to hold a program's state.
type storage struct {
	words   int       // in the register file
	initial []preset  // registers that never change
	labels  []ir.Span // of each label; set only for the loops that the shader's text has
}

// A preset gives a register its value: one word if it is uniform, else one a lane.
type preset struct {
	reg   lane.Operand
	words []uint32
}
