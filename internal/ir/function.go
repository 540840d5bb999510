package ir

import "slices"

// A Value names the result of an instruction by its index in Function.Insts.
type Value int32

// NoValue stands for an absent operand.
const NoValue Value = -1

// An Inst is one instruction.
type Inst struct {
	Type *Type // of its result, or nil; never abstract
	Span Span  // the expression or statement that it came from
	Aux  uint32
	// The operands are Function.Operands[first:first+count].
	first, count uint32
	Op           Op
}

// SwizzleAt returns the source component of component i of a Swizzle.
func (in *Inst) SwizzleAt(i uint32) uint32 { return in.Aux >> (2 * i) & 3 }

// Swizzle returns the Aux of a Swizzle that selects these components.
func Swizzle(components ...uint32) (aux uint32) {
	for i, c := range components {
		aux |= c << (2 * i)
	}
	return aux
}

// A Case is one clause of a switch.
type Case struct {
	Values  []uint32 // as Const.Word gives them
	Default bool
}

// A Param is a formal parameter.
type Param struct {
	Name string
	Type *Type
	IO   IO // of an entry point's parameter that is not a structure
	Span Span
}

// A Function is a user-declared function, or one that a pass has made.
type Function struct {
	Name     string
	Span     Span // of the name
	Params   []Param
	Result   *Type // or nil
	ResultIO IO    // of an entry point's result that is not a structure

	Body

	// Uses and Samples hold what the function's own text names, in code that is
	// dead or folded away too; Module.Reach follows them through calls.
	Uses    Uses
	Samples []Sample
}

// A Body is a list of instructions with the tables that they index.
type Body struct {
	Insts    []Inst
	Operands []Value
	Consts   []Const // those that are not InWord
	Names    []string
	Cases    []Case
	// Ops holds at least the operations of Insts, so that a pass can skip a
	// function that has nothing for it.
	Ops OpSet
}

// Args returns the operands of v.
func (b *Body) Args(v Value) []Value {
	in := &b.Insts[v]
	return b.Operands[in.first : in.first+in.count : in.first+in.count]
}

// Arg returns operand i of v.
func (b *Body) Arg(v Value, i int) Value { return b.Operands[int(b.Insts[v].first)+i] }

// Type returns the type of v.
func (b *Body) Type(v Value) *Type { return b.Insts[v].Type }

// Const returns the value of v if it is an OpConst, and else the zero Const.
func (b *Body) Const(v Value) Const {
	switch in := &b.Insts[v]; {
	case in.Op != OpConst:
		return Const{}
	case in.Type.InWord():
		return WordConst(in.Type, in.Aux)
	default:
		return b.Consts[in.Aux]
	}
}

// Root returns the Var, Global or Param that the pointer v points into.
func (b *Body) Root(v Value) Value {
	for b.Insts[v].Op != OpVar && b.Insts[v].count > 0 {
		v = b.Arg(v, 0)
	}
	return v
}

// Written reports, for each Var, Global and Param, whether the body may write
// through it. A callee is taken to write through every pointer that it is passed.
func (b *Body) Written() []bool {
	written := make([]bool, len(b.Insts))
	for v := range Value(len(b.Insts)) {
		if op := b.Insts[v].Op; op != OpCall && !op.Writes() {
			continue
		}
		for _, arg := range b.Args(v) {
			if b.Type(arg).Kind == KindPointer {
				written[b.Root(arg)] = true
			}
		}
	}
	return written
}

// Named returns the value that v names if it is a Let, and else v. So as to take
// constant time, it may stop short in a long chain of lets.
func (b *Body) Named(v Value) Value {
	for steps := 0; steps < 8 && b.Insts[v].Op == OpLet; steps++ {
		v = b.Arg(v, 0)
	}
	return v
}

// Emit appends an instruction.
func (b *Body) Emit(op Op, t *Type, aux uint32, span Span, args ...Value) Value {
	if len(b.Insts) == cap(b.Insts) || len(b.Operands)+len(args) > cap(b.Operands) {
		b.grow(len(args))
	}
	b.Ops.Add(op)
	// Filled in place, field by field: copying a literal stalls the CPU, and while the
	// collector is marking, even clearing a whole Inst costs a search of it for pointers.
	v := len(b.Insts)
	b.Insts = b.Insts[:v+1]
	in := &b.Insts[v]
	in.Op = op
	in.Type = t
	in.Span = span
	in.Aux = aux
	first := len(b.Operands)
	in.first, in.count = uint32(first), uint32(len(args))
	b.Operands = b.Operands[:first+len(args)]
	operands := b.Operands
	for i, a := range args { // for the usual one or two, quicker than a call to memmove
		operands[first+i] = a
	}
	return Value(v)
}

// grow makes room for an instruction with so many operands.
func (b *Body) grow(operands int) {
	b.Insts = slices.Grow(b.Insts, 1)
	b.Operands = slices.Grow(b.Operands, operands)
}

// EmitCopy appends the instruction v of another body, whose values are at moved in
// this one. The tables that its Aux may index must be the same in both.
func (b *Body) EmitCopy(from *Body, v Value, moved []Value) Value {
	in := &from.Insts[v]
	b.Ops.Add(in.Op)
	b.Insts = append(b.Insts, *in)
	b.Insts[len(b.Insts)-1].first = uint32(len(b.Operands))
	for _, arg := range from.Operands[in.first : in.first+in.count] {
		b.Operands = append(b.Operands, moved[arg])
	}
	return Value(len(b.Insts) - 1)
}

// EmitConst appends an OpConst for a value of a concrete type.
func (b *Body) EmitConst(c Const, span Span) Value {
	if c.Type.InWord() {
		return b.Emit(OpConst, c.Type, c.Word(), span)
	}
	b.Consts = append(b.Consts, c)
	return b.Emit(OpConst, c.Type, uint32(len(b.Consts)-1), span)
}

// AddName returns the Aux of a Let or Var with this name. Names need not be
// unique, and a temporary's is "".
func (b *Body) AddName(name string) uint32 {
	b.Names = append(b.Names, name)
	return uint32(len(b.Names) - 1)
}

// Truncate removes v and every instruction after it.
func (b *Body) Truncate(v Value) {
	if int(v) < len(b.Insts) {
		b.Operands = b.Operands[:b.Insts[v].first]
		b.Insts = b.Insts[:v]
	}
}

// EmitLinearIndex appends the number of a point in a grid, both vec3<u32>:
// at.x + size.x*(at.y + size.y*at.z). That defines workgroup_index and
// global_invocation_index.
func (b *Body) EmitLinearIndex(at, size Value, span Span) Value {
	index := b.Emit(OpMember, U32, 2, span, at)
	for _, axis := range [...]uint32{1, 0} {
		index = b.Emit(OpMul, U32, 0, span, index, b.Emit(OpMember, U32, axis, span, size))
		index = b.Emit(OpAdd, U32, 0, span, index, b.Emit(OpMember, U32, axis, span, at))
	}
	return index
}

// Reset empties the body and keeps its memory.
func (b *Body) Reset() {
	*b = Body{Insts: b.Insts[:0], Operands: b.Operands[:0], Consts: b.Consts[:0], Names: b.Names[:0], Cases: b.Cases[:0]}
}
