package random

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// These programs copy, pass and change arrays that are large enough for the
// compiler to read in place. Only the first two elements of each are ever used.
const (
	largeWords = 65

	largePrelude = `
alias A = array<u32, 65>;
struct Memory { sum: u32, a: A }
@group(0) @binding(0) var<storage, read_write> memory: Memory;
var<private> private_: A;
var<workgroup> workgroup_: A;

fn at() -> u32 { return memory.sum % 2; }
fn note(x: u32) { memory.sum = memory.sum * 31 + x; }
fn stir() -> u32 { private_[at()]++; memory.a[at()] += 2; workgroup_[at()] += 3; return at(); }
fn peek(a: A) -> u32 { return a[at()]; }
fn relay(a: A) -> u32 { let b = a; return peek(b); }
fn stirThenPeek(a: A) -> u32 { return a[stir()]; }
fn pokeThenPeek(p: ptr<function, A>, a: A) -> u32 { p[at()] += 5; return a[at()]; }
`
)

// A largeMaker knows which arrays are in scope.
type largeMaker struct {
	dice
	variables []string // those that may be written
	arrays    []string // all of them
	names     int
}

func (m *largeMaker) statement(depth int) string {
	array, variable := pick(m.dice, m.arrays...), pick(m.dice, m.variables...)
	m.names++
	name := fmt.Sprint("x", m.names)
	switch m.IntN(8) {
	case 0:
		m.arrays = append(slices.Clip(m.arrays), name)
		return fmt.Sprintf("let %s = %s;\n", name, array)
	case 1:
		m.arrays = append(slices.Clip(m.arrays), name)
		if m.chance(3) {
			m.variables = append(slices.Clip(m.variables), name)
		}
		return fmt.Sprintf("var %s = %s;\n", name, array)
	case 2:
		return variable + "[at()] += 7;\n"
	case 3:
		if depth > 0 {
			return fmt.Sprintf("for (var %s = 0; %[1]s < 2; %[1]s++) {\n%s}\n", name, m.block(3, depth-1))
		}
	}
	read := pick(m.dice, "%s[at()]", "%s[at()]", "%s[stir()]", "peek(%s)", "relay(%s)", "stirThenPeek(%s)", "pokeThenPeek(&function_, %s)")
	return "note(" + fmt.Sprintf(read, array) + ");\n"
}

// block returns n statements, whose declarations end with it.
func (m *largeMaker) block(n, depth int) string {
	defer func(variables, arrays []string) { m.variables, m.arrays = variables, arrays }(m.variables, m.arrays)
	var text strings.Builder
	for range n {
		text.WriteString(m.statement(depth))
	}
	return text.String()
}

// afterPasses returns a program as the wgpu driver would hand it on, which is still WGSL.
func afterPasses(t *testing.T, source string) string {
	t.Helper()
	module, err := shader.Compile("random.wgsl", source)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	stage, err := module.Specialize("", nil)
	if err != nil {
		t.Fatal(err)
	}
	ready, err := pass.ForNaga((*ir.StageHandle)(stage).Stage(), 29, pass.FixedFunction{})
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll((*shader.Stage)(ir.NewStageHandle(ready)).WGSL(), "memory_", "memory")
}

// TestLargeValues takes as right what the cpu driver, which runs no passes, makes of
// a program. That driver is itself given the program that the passes have made.
func TestLargeValues(t *testing.T) {
	reference, err := runtime.Open(runtime.Options{Driver: "cpu"})
	if err != nil {
		t.Fatal(err)
	}
	defer reference.Close()
	eachSeed(t, func(t *testing.T, device *runtime.Device, d dice) {
		variables := []string{"memory.a", "private_", "workgroup_", "function_"}
		m := largeMaker{dice: d, variables: variables, arrays: variables}
		source := largePrelude + "@compute @workgroup_size(1) fn main() {\nvar function_: A;\n" + m.block(8, 2) + "}"
		words := make([]uint32, 1+largeWords)
		for i := range words {
			words[i] = d.Uint32()
		}
		want := run(t, reference, source, words)
		if device.Adapter().Driver == "cpu" {
			source = afterPasses(t, source)
		}
		if got := run(t, device, source, words); !t.Failed() && !slices.Equal(got, want) {
			t.Errorf("got %#x, want %#x\n%s", got[:3], want[:3], source)
		}
	})
}
