package syntax

import "github.com/glint/glint/internal/ir"

// DebugOp returns the operation of the function that 'enable glint_debug' gives a
// name, or OpInvalid. Those names are not predeclared, since in plain WGSL they are
// ordinary ones. So they are looked for only where a name has no other meaning.
func (t *Tree) DebugOp(s Symbol) ir.Op {
	switch t.Name(s) {
	case ir.OpPrint.String():
		return ir.OpPrint
	case ir.OpAssert.String():
		return ir.OpAssert
	default:
		return ir.OpInvalid
	}
}

// Debugs reports whether some extensions make s the name of print or assert.
func (t *Tree) Debugs(enabled ir.Extensions, s Symbol) bool {
	return enabled&ir.EnableDebug != 0 && t.DebugOp(s) != ir.OpInvalid
}
