package exec

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var programs = flag.Uint64("programs", 60, "how many random programs TestDivergence runs")

// A generator writes functions whose control flow depends on a mix of uniform and
// varying values.
type generator struct {
	*rand.Rand
	values, variables []string // in scope
	names, callable   int
}

func pickOne[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }

func (g *generator) expression(depth int) string {
	switch n := g.IntN(12); {
	case n < 2:
		return fmt.Sprint(g.IntN(5), "u")
	case n < 5:
		return pickOne(g, g.variables...)
	case n < 7 || depth == 0:
		return pickOne(g, g.values...)
	case n == 7 && g.callable > 0:
		return fmt.Sprintf("f%d(%s)", g.IntN(g.callable), g.expression(depth-1))
	default:
		return fmt.Sprintf("(%s %s (%s + zero))", g.expression(depth-1), pickOne(g, "+", "*", "^", "-"), g.expression(depth-1))
	}
}

func (g *generator) condition() string {
	return fmt.Sprintf("%s %% 3 %s 0", g.expression(1), pickOne(g, "==", "!="))
}

// block returns statements, the last of which may be one of exits.
func (g *generator) block(depth int, exits []string) string {
	defer func(values, variables []string) { g.values, g.variables = values, variables }(g.values, g.variables)
	var text strings.Builder
	for range 1 + g.IntN(4) {
		text.WriteString(g.statement(depth, exits) + "\n")
	}
	if g.IntN(3) == 0 {
		text.WriteString(pickOne(g, exits...))
	}
	return text.String()
}

func (g *generator) statement(depth int, exits []string) string {
	g.names++
	name := fmt.Sprint("n", g.names)
	switch n := g.IntN(6 + min(depth, 1)*6); n {
	case 0:
		defer func() { g.values = append(slices.Clip(g.values), name) }()
		return fmt.Sprintf("let %s = %s;", name, g.expression(2))
	case 1:
		defer func() { g.variables = append(slices.Clip(g.variables), name) }()
		return fmt.Sprintf("var %s = %s;", name, g.expression(1))
	case 2:
		return fmt.Sprintf("trace = trace * 31 + %s;", g.expression(1))
	case 3, 4, 5:
		return fmt.Sprintf("%s %s %s;", pickOne(g, g.variables...), pickOne(g, "=", "+="), g.expression(n-3))
	case 6, 7:
		return fmt.Sprintf("if %s {\n%s}", g.condition(), g.block(depth-1, exits))
	case 8:
		return fmt.Sprintf("if %s {\n%s} else {\n%s}", g.condition(), g.block(depth-1, exits), g.block(depth-1, exits))
	case 9:
		exits = append(slices.Clip(exits), "break;")
		return fmt.Sprintf("switch %s %% 4 { case 1 {\n%s} default {\n%s} case 0, 2 {\n%s} }",
			g.expression(1), g.block(depth-1, exits), g.block(depth-1, exits), g.block(depth-1, exits))
	default:
		g.values = append(slices.Clip(g.values), name)
		return fmt.Sprintf("var %[1]s = 0u; loop { if %[1]s >= 1 + %s %% 4 { break; } {\n%s} continuing { %[1]s++; %[4]s += 1; } }",
			name, g.expression(0), g.block(depth-1, append(slices.Clip(exits), "break;", "continue;")), pickOne(g, g.variables...))
	}
}

func randomProgram(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 3))}
	source := outDecl + "var<private> trace: u32; var<private> lane: u32; var<private> mutual: u32;\n"
	for ; g.callable < 2; g.callable++ {
		g.values, g.variables = []string{"x", "lane", "zero", "(zero + 2)"}, []string{"a", "b", "mutual", "row[x % 5]"}[:2+g.IntN(3)]
		source += fmt.Sprintf("fn f%d(x: u32) -> u32 { let zero = arrayLength(&out) / 1000; var a = x; var b = 1u; var row: array<u32, 5>;\n{%s}\n{%s} return %s; }\n",
			g.callable, g.block(3-g.callable%2, []string{"return b;", "", "", ""}), g.block(1, []string{""}), g.expression(1))
	}
	return source + "@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) { lane = id.x; out[id.x] = f1(1) + 7 * f0(id.x) + trace; }"
}

// Under the sanitizer each of these invocations runs alone, where masks and uniform
// values cannot go wrong. Otherwise all of them run together.
func TestDivergence(t *testing.T) {
	const invocations = 70
	for seed := range *programs {
		source := randomProgram(seed)
		stage, groups := stageOf(t, source), [3]uint32{invocations, 1, 1}
		want := mode{sanitize: true}.run(t, stage, groups, make([]uint32, invocations))
		for _, m := range []mode{modes[0], modes[2]} {
			if got := m.run(t, stage, groups, make([]uint32, invocations)); !slices.Equal(got, want) {
				t.Fatalf("seed %d, %s:\ngot  %v\nwant %v\n%s", seed, m.name, got, want, source)
			}
		}
	}
}

// Each variable here turns varying one round of the analysis after the next one.
func TestLongChainOfVariables(t *testing.T) {
	const n = 3 * hopefulRounds
	var decls, shifts string
	for i := range n {
		decls += fmt.Sprintf("var v%d = 0u; ", i)
		shifts += fmt.Sprintf("v%d = v%d; ", i, i+1)
	}
	stage := stageOf(t, outDecl+fmt.Sprintf(`@compute @workgroup_size(3) fn main(@builtin(local_invocation_index) v%d: u32) {
		%s for (var k = 0; k < %[1]d; k++) { %[3]s } out[v%[1]d] = v0; }`, n, decls, shifts))
	if got, want := modes[0].run(t, stage, [3]uint32{1, 1, 1}, make([]uint32, 3)), []uint32{0, 1, 2}; !slices.Equal(got, want) {
		t.Errorf("got %d, want %d", got, want)
	}
}
