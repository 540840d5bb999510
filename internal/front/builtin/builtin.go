// Package builtin describes WGSL's builtin functions. One table of overloads
// drives overload resolution and the list of candidates in an error.
//
// It deals in types only: arguments arrive with the load rule applied, and
// their values are the business of package eval. Operators and value
// constructors are typed by the checker.
package builtin

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// MaxParams is the most parameters that a builtin function has.
const MaxParams = 7

// A Func is a builtin function.
type Func struct {
	Op        ir.Op
	Const     bool            // const-expressions may call it
	MustUse   bool            // a call cannot be a statement
	Template  bool            // it takes one type as a template argument
	Subgroups bool            // it needs "enable subgroups"
	Stages    gpu.ShaderStage // the stages that may call it
}

var funcs, byName = describeAll()

func describeAll() (*[ir.NumOps]Func, map[string]*Func) {
	all := new([ir.NumOps]Func)
	names := make(map[string]*Func, len(ir.BuiltinFuncs))
	for _, op := range ir.BuiltinFuncs {
		result := overloads[op][0].result
		all[op] = Func{
			Op:        op,
			Const:     op.IsConstBuiltin(),
			MustUse:   result != void && !op.IsAtomic(),
			Template:  result == cast || result == view,
			Subgroups: op.IsSubgroup(),
			Stages:    stages(op),
		}
		names[op.String()] = &all[op]
	}
	return all, names
}

func stages(op ir.Op) gpu.ShaderStage {
	switch {
	case op.TakesDerivatives():
		return gpu.StageFragment
	case op.IsBarrier():
		return gpu.StageCompute
	case op.IsAtomic(), op.IsSubgroup():
		return gpu.StageFragment | gpu.StageCompute
	default:
		return gpu.StageVertex | gpu.StageFragment | gpu.StageCompute
	}
}

// Lookup returns the builtin function with this name, or nil.
func Lookup(name string) *Func { return byName[name] }

// Of returns the function for op, which must be a builtin.
func Of(op ir.Op) *Func { return &funcs[op] }
