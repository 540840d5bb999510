package lane

import "math"

// KernelLanes is the number of lanes of a [Kernel].
const KernelLanes = 256

// A Value is a word for each lane, in a kernel that is being built. The zero Value is absent.
type Value int32

// A Builder makes a [Kernel]: straight-line code for the driver's own work on many
// fragments or texels at once. The zero Builder is ready to use.
type Builder struct {
	nodes []node // Value v is nodes[v-1]
	known map[node]Value
}

// A node is how a Value is made.
type node struct {
	source  source
	uniform bool
	op      Op
	args    [3]Value
	imm     uint32 // the word of a constant, or the offset of a load
}

type source uint8

const (
	computed source = iota
	constant
	given // by the caller, before each run
)

func (b *Builder) node(v Value) *node { return &b.nodes[v-1] }

//go:noinline // Inlined at each of its many calls, it would add kilobytes to a web page.
func (b *Builder) add(n node) Value {
	b.nodes = append(b.nodes, n)
	return Value(len(b.nodes))
}

// shared is add, unless an equal node is there already.
//
//go:noinline // Inlined at each of its many calls, it would add kilobytes to a web page.
func (b *Builder) shared(n node) Value {
	if b.known == nil {
		b.known = map[node]Value{}
	}
	if b.known[n] == 0 {
		b.known[n] = b.add(n)
	}
	return b.known[n]
}

// Input returns a value that the caller gives for each lane, through [Machine.Row].
func (b *Builder) Input() Value { return b.add(node{source: given}) }

// Param returns a value that the caller gives once for all lanes, through [Machine.Set].
func (b *Builder) Param() Value { return b.add(node{source: given, uniform: true}) }

// Word returns a constant.
func (b *Builder) Word(word uint32) Value {
	return b.shared(node{source: constant, uniform: true, imm: word})
}

// Float returns a constant f32.
func (b *Builder) Float(x float32) Value { return b.Word(math.Float32bits(x)) }

// Op returns the result of an operation before [Index].
func (b *Builder) Op(op Op, args ...Value) Value {
	n := node{op: op, uniform: true}
	var words [3]uint32
	allConstant := true
	for i, arg := range args {
		n.args[i] = arg
		n.uniform = n.uniform && b.node(arg).uniform
		allConstant = allConstant && b.node(arg).source == constant
		words[i] = b.node(arg).imm
	}
	if allConstant {
		return b.Word(op.Eval(words[0], words[1], words[2]))
	}
	return b.shared(n)
}

// Load returns the word at address+offset in one of the machine's memories.
func (b *Builder) Load(memory uint32, address Value, offset uint32) Value {
	return b.shared(node{op: Load, args: [3]Value{address, 0, b.Word(memory)}, imm: offset, uniform: b.node(address).uniform})
}

// Output returns v in a form that [Machine.Row] can give: one that has a word for each lane.
func (b *Builder) Output(v Value) Value {
	if b.node(v).uniform {
		return b.shared(node{op: Move, args: [3]Value{v}})
	}
	return v
}

// A Kernel is code that is ready to run on a [Machine]. It is safe for concurrent use.
type Kernel struct {
	code      Code
	words     int       // of its registers
	places    []Operand // for each Value
	needed    []bool    // likewise
	constants []preset
}

type preset struct {
	place Operand
	word  uint32
}

// Build returns the kernel that computes the results of [Builder.Output].
func (b *Builder) Build(outputs ...Value) *Kernel {
	k := &Kernel{places: make([]Operand, len(b.nodes)+1), needed: make([]bool, len(b.nodes)+1)}
	lastUse := b.lastUses(outputs)
	var instrs []Instr
	var free []Operand // varying registers; the last is the likeliest to be in the cache
	for i, n := range b.nodes {
		v := Value(i + 1)
		if lastUse[v] == 0 {
			continue
		}
		k.needed[v] = true
		// An operation may overwrite its operands. What the caller gave stays, for another run.
		for _, arg := range n.args {
			if arg != 0 && lastUse[arg] == v && b.node(arg).source == computed && !b.node(arg).uniform {
				free = append(free, k.places[arg])
				lastUse[arg] = -1 // in case it is named twice
			}
		}
		switch {
		case n.uniform:
			k.places[v] = Uniform(uint32(k.words))
			k.words += Granule
		case n.source == computed && len(free) > 0:
			k.places[v] = free[len(free)-1]
			free = free[:len(free)-1]
		default:
			k.places[v] = Varying(uint32(k.words))
			k.words += KernelLanes
		}
		switch n.source {
		case constant:
			k.constants = append(k.constants, preset{k.places[v], n.imm})
		case computed:
			instrs = append(instrs, Instr{
				Op: n.op, Imm: n.imm, Dst: k.places[v], A: k.places[n.args[0]], B: k.places[n.args[1]], C: k.places[n.args[2]],
			})
		}
	}
	k.code = Assemble(instrs)
	return k
}

// lastUses returns the last Value that needs each one, or 0 if no output does.
func (b *Builder) lastUses(outputs []Value) []Value {
	last := make([]Value, len(b.nodes)+1)
	for _, v := range outputs {
		last[v] = math.MaxInt32
	}
	for v := Value(len(b.nodes)); v > 0; v-- {
		if last[v] == 0 {
			continue
		}
		for _, arg := range b.node(v).args {
			last[arg] = max(last[arg], v)
		}
	}
	return last
}

// A Machine runs one kernel after another. It belongs to one goroutine, and its zero
// value is ready to use.
type Machine struct {
	unit   Unit
	kernel *Kernel
}

// Use makes k the kernel at hand. Its inputs and parameters are then unset.
func (m *Machine) Use(k *Kernel) {
	if m.kernel == k {
		return
	}
	m.kernel = k
	if len(m.unit.regs) < max(k.words, KernelLanes) {
		m.unit = NewUnit(k.words, KernelLanes)
	}
	for _, c := range k.constants {
		m.unit.Set(c.place, c.word)
	}
}

// Row returns the words of an input or output, or nil if the kernel has no use for it.
func (m *Machine) Row(v Value) []uint32 {
	if !m.kernel.needed[v] {
		return nil
	}
	return m.unit.Row(m.kernel.places[v])
}

// Set gives a parameter its value.
func (m *Machine) Set(v Value, word uint32) {
	if m.kernel.needed[v] {
		m.unit.Set(m.kernel.places[v], word)
	}
}

// Run runs the kernel in the first n lanes, of which there must be some.
func (m *Machine) Run(n int, memory [][]byte) {
	m.unit.Activate(n)
	m.run(memory)
}

func (m *Machine) run(memory [][]byte) {
	m.unit.Memory = memory
	m.unit.Run(m.kernel.code, 0)
	m.unit.Memory = nil
}

// A Strip is up to [KernelLanes] adjacent lanes of a unit, for a machine to work on. Lane
// i of the machine is lane First+i of the unit, and those from Lo to Hi take in the active ones.
type Strip struct {
	Unit          *Unit
	First, Lo, Hi int
}

// Strips yields the strips that cover the unit's active lanes.
func (u *Unit) Strips(yield func(Strip) bool) {
	lo, hi := int(u.lo), int(u.hi)
	for first := lo / KernelLanes * KernelLanes; first < hi; first += KernelLanes {
		if !yield(Strip{Unit: u, First: first, Lo: max(lo-first, 0), Hi: min(hi-first, KernelLanes)}) {
			return
		}
	}
}

// Get copies a register of the unit to a row of a machine, unless that is nil.
func (s Strip) Get(row []uint32, from Operand) {
	switch {
	case row == nil:
		return
	case from.IsUniform():
		for i := s.Lo; i < s.Hi; i += Granule {
			*(*granule)(row[i:]) = *s.Unit.granule(from, 0)
		}
	default:
		copy(row[s.Lo:s.Hi], s.Unit.Row(from)[s.First+s.Lo:])
	}
}

// Put copies a row of a machine to a varying register of the unit.
func (s Strip) Put(to Operand, row []uint32) { copy(s.Unit.Row(to)[s.First+s.Lo:], row[s.Lo:s.Hi]) }

// Run runs the machine's kernel in the strip's active lanes.
func (s Strip) Run(m *Machine, memory [][]byte) {
	copy(m.unit.active[:KernelLanes/64], s.Unit.active[s.First/64:])
	m.unit.lo, m.unit.hi = uint32(s.Lo), uint32(s.Hi)
	m.run(memory)
}

// Quad returns the words of a register for the four lanes from a multiple of 4.
func (u *Unit) Quad(o Operand, first int) *[4]uint32 {
	return (*[4]uint32)(u.regs[o.at(uint32(first)):])
}
