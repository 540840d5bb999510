package eval

import (
	"testing"

	"github.com/glint/glint/internal/ir"
)

func TestScalarsDoNotAllocate(t *testing.T) {
	x, n := ir.FloatConst(ir.F32, 1.5), ir.IntConst(ir.AbstractInt, 3)
	var got ir.Const
	allocs := testing.AllocsPerRun(10, func() {
		got, _ = Convert(n, ir.F32)
		got, _ = Apply(ir.OpMul, ir.F32, got, x)
		got, _ = Apply(ir.OpClamp, ir.F32, got, x, got)
		got, _ = Apply(ir.OpFloor, ir.F32, got)
	})
	if allocs != 0 || got.Float() != 4 {
		t.Errorf("got %v with %v allocations, want 4 with none", got, allocs)
	}
}

func TestConversionKeepsCompactForms(t *testing.T) {
	var types ir.Types
	from, to := types.Array(ir.AbstractInt, 1<<30), types.Array(ir.F16, 1<<30)
	got, err := Apply(ir.OpConvert, to, ir.Splat(from, ir.IntConst(ir.AbstractInt, 2)))
	if err != nil || len(got.Elems) != 1 || got.At(7).String() != "2.0h" {
		t.Errorf("got %v, %v; want a splat of 2.0h", got, err)
	}
}

func TestRuntimeOperationIsAnError(t *testing.T) {
	if got, err := Apply(ir.OpDpdx, ir.F32, ir.Const{Type: ir.F32}); err == nil {
		t.Errorf("got %v, want an error", got)
	}
}
