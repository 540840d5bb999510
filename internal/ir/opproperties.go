package ir

// properties is a set of facts about an operation. The predicates of Op say
// what each one means.
type properties uint32

const (
	unaryOp properties = 1 << iota
	binaryOp
	arithmetic
	comparison
	shortCircuit
	foldable
	writes
	calls

	control
	opens
	closes
	terminator

	builtinFunc
	packing
	bufferFunc
	derivative
	textureFunc
	sampling
	implicitLevel
	atomicFunc
	barrier
	subgroupFunc
	tileFunc
)

func (op Op) has(some properties) bool { return opTable[op].properties&some != 0 }

// IsUnary reports whether op is a unary operator.
func (op Op) IsUnary() bool { return op.has(unaryOp) }

// IsBinary reports whether op is a binary operator.
func (op Op) IsBinary() bool { return op.has(binaryOp) }

// IsArithmetic reports whether op is one of + - * / %, which may mix a vector with a scalar.
func (op Op) IsArithmetic() bool { return op.has(arithmetic) }

// IsComparison reports whether op is a comparison operator.
func (op Op) IsComparison() bool { return op.has(comparison) }

// IsShortCircuit reports whether op is && or ||.
func (op Op) IsShortCircuit() bool { return op.has(shortCircuit) }

// IsFoldable reports whether op makes a const-expression of operands that all are.
func (op Op) IsFoldable() bool { return op.has(foldable) }

// Writes reports whether op may change the memory or texture that its first operand names.
func (op Op) Writes() bool { return op.has(writes) }

// HasEffect reports whether op must run even if its result is not used.
func (op Op) HasEffect() bool { return op.has(writes | calls | control | atomicFunc | barrier) }

// IsControl reports whether op is a marker of control flow, a terminator or a discard.
func (op Op) IsControl() bool { return op.has(control) }

// Opens reports whether op starts a statement that an End will finish.
func (op Op) Opens() bool { return op.has(opens) }

// Closes reports whether op finishes the block before it. All but End start another.
func (op Op) Closes() bool { return op.has(closes) }

// IsTerminator reports whether op must be the last of its block.
func (op Op) IsTerminator() bool { return op.has(terminator) }

// IsBuiltin reports whether op is a builtin function.
func (op Op) IsBuiltin() bool { return op.has(builtinFunc) }

// IsConstBuiltin reports whether op is a builtin function that const-expressions may call.
func (op Op) IsConstBuiltin() bool { return op.has(builtinFunc) && op.has(foldable) }

// IsPacking reports whether op is a data packing or unpacking builtin.
func (op Op) IsPacking() bool { return op.has(packing) }

// IsBufferBuiltin reports whether op measures or views a runtime-sized array or a buffer.
func (op Op) IsBufferBuiltin() bool { return op.has(bufferFunc) }

// IsDerivative reports whether op is one of dpdx, dpdy and fwidth, in any precision.
func (op Op) IsDerivative() bool { return op.has(derivative) }

// HasImplicitLevel reports whether op samples at a level that it finds from the
// derivatives of its coordinates.
func (op Op) HasImplicitLevel() bool { return op.has(implicitLevel) }

// TakesDerivatives reports whether op compares values across a quad of fragments.
// It then needs the fragment stage, and uniform control flow.
func (op Op) TakesDerivatives() bool { return op.has(derivative | implicitLevel) }

// IsTexture reports whether op is a texture builtin.
func (op Op) IsTexture() bool { return op.has(textureFunc) }

// IsSampling reports whether op is a texture builtin that takes a sampler.
func (op Op) IsSampling() bool { return op.has(sampling) }

// IsAtomic reports whether op is an atomic builtin.
func (op Op) IsAtomic() bool { return op.has(atomicFunc) }

// IsBarrier reports whether op is a synchronization builtin.
func (op Op) IsBarrier() bool { return op.has(barrier) }

// IsSubgroup reports whether op is a subgroup or quad builtin.
func (op Op) IsSubgroup() bool { return op.has(subgroupFunc) }

// BuiltinFuncs lists the builtin functions. It is an array so that the front end
// can size its tables by a constant; a test checks that the length is right.
var BuiltinFuncs = func() (list [149]Op) {
	n := 0
	for op := range NumOps {
		if op.IsBuiltin() {
			list[n] = op
			n++
		}
	}
	return list
}()
