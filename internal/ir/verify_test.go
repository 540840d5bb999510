package ir

import (
	"strings"
	"testing"
)

// A builder writes the body of fn f() for a test.
type builder struct{ *Function }

func (b builder) op(op Op, t *Type, args ...Value) Value { return b.Emit(op, t, 0, Span{}, args...) }

func (b builder) marks(ops ...Op) {
	for _, op := range ops {
		b.op(op, nil)
	}
}

func (b builder) zero(t *Type) Value { return b.EmitConst(Const{Type: t}, Span{}) }

func TestVerify(t *testing.T) {
	var ts Types
	vec2, vec3, matrix := Vector(ScalarF32, 2), Vector(ScalarF32, 3), Matrix(ScalarF32, 2, 3)
	local := ts.Pointer(SpaceFunction, F32, ReadWrite)
	for name, c := range map[string]struct {
		build func(b builder)
		want  string
	}{
		"products": {func(b builder) {
			b.op(OpMul, vec3, b.zero(matrix), b.zero(vec2))
			b.op(OpMul, vec2, b.zero(vec3), b.zero(matrix))
			b.op(OpMul, Matrix(ScalarF32, 3, 3), b.zero(matrix), b.zero(Matrix(ScalarF32, 3, 2)))
			b.op(OpMul, matrix, b.zero(F32), b.zero(matrix))
		}, ""},
		"the body's value in continuing": {func(b builder) {
			b.marks(OpLoop)
			done := b.zero(Bool)
			b.marks(OpContinuing)
			b.op(OpBreakIf, nil, done)
			b.marks(OpEnd)
		}, ""},
		"a value after its block": {func(b builder) {
			b.op(OpIf, nil, b.zero(Bool))
			v := b.zero(F32)
			b.marks(OpElse)
			b.op(OpNeg, F32, v)
			b.marks(OpEnd)
		}, "not a value in scope"},
		"code after a terminator":   {func(b builder) { b.marks(OpReturn, OpDiscard) }, "follows return"},
		"an open block":             {func(b builder) { b.marks(OpLoop) }, "does not end in a return"},
		"a loop with no continuing": {func(b builder) { b.marks(OpLoop, OpEnd) }, "out of place"},
		"a break outside a loop":    {func(b builder) { b.marks(OpBreak) }, "out of place"},
		"a continue in continuing":  {func(b builder) { b.marks(OpLoop, OpContinuing, OpContinue, OpEnd) }, "out of place"},
		"a switch with no default": {func(b builder) {
			b.Cases = []Case{{Values: []uint32{1}}}
			b.op(OpSwitch, nil, b.zero(U32))
			b.marks(OpCase, OpEnd)
		}, "out of place"},
		"an abstract type":        {func(b builder) { b.zero(AbstractInt) }, "abstract"},
		"mixed scalars":           {func(b builder) { b.op(OpAdd, F32, b.zero(F32), b.zero(I32)) }, "cannot make f32 from [f32 i32]"},
		"a signed shift count":    {func(b builder) { b.op(OpShl, I32, b.zero(I32), b.zero(I32)) }, "cannot make"},
		"a misshapen product":     {func(b builder) { b.op(OpMul, vec3, b.zero(matrix), b.zero(vec3)) }, "cannot make"},
		"a store of another type": {func(b builder) { b.op(OpStore, nil, b.op(OpVar, local), b.zero(U32)) }, "cannot make"},
		"a let of a pointer":      {func(b builder) { b.op(OpLet, local, b.op(OpVar, local)) }, "cannot make"},
		"a short vector":          {func(b builder) { b.op(OpConstruct, vec3, b.zero(vec2)) }, "cannot make"},
		"a constant index outside": {func(b builder) {
			b.op(OpIndex, F32, b.zero(vec2), b.EmitConst(IntConst(I32, 2), Span{}))
		}, "cannot make"},
	} {
		f := &Function{Name: "f"}
		c.build(builder{f})
		builder{f}.marks(OpReturn)
		err := Verify(&Stage{Functions: []*Function{f}, Reach: Reach{Functions: []uint32{0}}})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
