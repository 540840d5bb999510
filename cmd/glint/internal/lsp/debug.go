package lsp

import "github.com/glint/glint/internal/ir"

// debugFunctions describes those of 'enable glint_debug'. They are neither predeclared nor in
// the table of builtins, since they take any number of arguments and plain WGSL lacks them.
var debugFunctions = []struct {
	name string
	signature
}{
	{ir.OpPrint.String(), signature{Label: "print(values...)", Parameters: []parameter{anyValues}}},
	{ir.OpAssert.String(), signature{Label: "assert(condition: bool, values...)", Parameters: []parameter{{"condition: bool"}, anyValues}}},
}

// anyValues is a last parameter that stands for all further arguments.
var anyValues = parameter{"values..."}

func (v *view) debugs() bool { return v.Tree.Enables&ir.EnableDebug != 0 }

// debugSignature returns the signature of print or assert, if the module has enabled that name.
func (v *view) debugSignature(name string) (signature, bool) {
	for _, f := range debugFunctions {
		if f.name == name && v.debugs() {
			return f.signature, true
		}
	}
	return signature{}, false
}
