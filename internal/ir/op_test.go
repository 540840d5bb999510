package ir

import (
	"slices"
	"testing"
)

func TestEveryOperationHasItsRow(t *testing.T) {
	names := map[string]bool{}
	for op := range NumOps {
		if op.String() == "" {
			t.Errorf("operation %d has no name", op)
		}
		if op.IsBuiltin() && names[op.String()] {
			t.Errorf("two builtin functions are named %s", op)
		}
		names[op.String()] = true
		if listed := slices.Contains(BuiltinFuncs[:], op); listed != op.IsBuiltin() {
			t.Errorf("%s: listed in BuiltinFuncs is %v, want %v: correct the length of the array", op, listed, op.IsBuiltin())
		}
	}
}

func TestPropertiesAgree(t *testing.T) {
	for _, rule := range []struct{ some, need properties }{
		{arithmetic | comparison | shortCircuit, binaryOp},
		{unaryOp | binaryOp | packing, foldable},
		{opens | closes | terminator, control},
		{packing | bufferFunc | derivative | textureFunc | atomicFunc | barrier | subgroupFunc, builtinFunc},
		{sampling, textureFunc},
		{implicitLevel, sampling},
	} {
		for op := range NumOps {
			if op.has(rule.some) && !op.has(rule.need) {
				t.Errorf("%s has properties %b, want %b among them", op, opTable[op].properties, rule.need)
			}
		}
	}
}

func TestEveryExtensionHasItsRow(t *testing.T) {
	var named Extensions
	for _, name := range AllExtensions.Names() {
		named |= EnabledBy(name)
	}
	if named != AllExtensions {
		t.Errorf("the table names the extensions %b, want %b", named, AllExtensions)
	}
}

// No concrete scalar is wider than a word yet, so an abstract one stands in.
func TestWideConstantsKeepAllTheirBits(t *testing.T) {
	var b Body
	for _, want := range []Const{IntConst(AbstractInt, -1<<40|1), FloatConst(AbstractFloat, 0.1)} {
		if got := b.Const(b.EmitConst(want, Span{})); got.Type != want.Type || got.Bits != want.Bits {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
