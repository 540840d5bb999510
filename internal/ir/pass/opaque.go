package pass

import (
	"math"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval"
)

// WGSL raises some errors, such as that of a zero divisor, only for an operand
// that is a const-expression. naga raises them also for a let that holds one. It
// does not look through a var, so such an operand is put in one.
var opaquePass = pass{name: "opaque", where: eval.Checked, rule: hideOperand}

func hideOperand(r *rewriter, in inst) ir.Value {
	known := make([]eval.Operand, 0, 8)
	for _, arg := range in.args {
		for r.out.Insts[arg].Op == ir.OpLet {
			arg = r.out.Arg(arg, 0)
		}
		known = append(known, eval.Operand{Type: r.stage.Resolved(r.typeOf(arg)), Value: r.stage.Const(&r.out.Body, arg)})
	}
	guilty, err := eval.Check(in.op, in.typ, known)
	// naga also refuses some indexes past the greatest i32, even into a runtime-sized array.
	if err != nil || in.op == ir.OpIndex && known[1].Value.Int() > math.MaxInt32 {
		in.args[guilty] = r.load(r.variable(r.typeOf(in.args[guilty]), in.args[guilty]))
	}
	return r.keep(in)
}
