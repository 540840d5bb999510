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
	scoped
	names, callable int
}

// scoped holds the expressions that are in scope: of type u32, and of type Row.
type scoped struct {
	values, variables, rows, rowVariables []string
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
	test := func() string { return fmt.Sprintf("%s %% 3 %s 0", g.expression(1), pickOne(g, "==", "!=")) }
	if g.IntN(4) == 0 {
		return test() + pickOne(g, " && ", " || ") + test()
	}
	return test()
}

// block returns statements, the last of which may be one of exits.
func (g *generator) block(depth int, exits []string) string {
	defer func(outer scoped) { g.scoped = outer }(g.scoped)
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
	if g.IntN(4) == 0 {
		return g.memoryStatement(name)
	}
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

// memoryStatement declares or copies an array, or uses a pointer.
func (g *generator) memoryStatement(name string) string {
	add := func(list *[]string, text string) { *list = append(slices.Clip(*list), text) }
	row := fmt.Sprintf(pickOne(g, "%s", "%s", "turned(%s)", "array(Row(), %s)[x %% 2]"), pickOne(g, g.rows...))
	element := name + pickOne(g, "[0]", "[x % 3]", "[lane % 3]")
	switch g.IntN(5) {
	case 0:
		add(&g.rows, name)
		add(&g.values, element)
		return fmt.Sprintf("let %s = %s;", name, row)
	case 1:
		add(&g.rows, name)
		add(&g.rowVariables, name)
		add(&g.variables, element)
		return "var " + name + pickOne(g, ": Row;", " = "+row+";")
	case 2:
		return fmt.Sprintf("%s = %s;", pickOne(g, g.rowVariables...), row)
	case 3:
		defer add(&g.variables, "(*"+name+")")
		return fmt.Sprintf("let %s = &%s;", name, pickOne(g, g.variables...))
	default:
		return fmt.Sprintf("mix(&b, %s);", g.expression(1))
	}
}

// randomProgram returns a shader that lacks the type Row: an array of three u32 or more.
func randomProgram(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 3))}
	source := outDecl + `var<private> trace: u32; var<private> lane: u32; var<private> mutual: u32; var<private> kept: Row;
		fn mix(p: ptr<function, u32>, x: u32) { if x % 2 == 0 { return; } *p = *p * 3 + x; }
		fn turned(r: Row) -> Row { if r[0] % 2 == 1 { return r; } var t = r; t[lane % 3] += r[0] + 1; return t; }
	`
	for ; g.callable < 2; g.callable++ {
		g.values, g.variables = []string{"x", "lane", "zero", "(zero + 2)"}, []string{"a", "b", "mutual", "row[x % 3]"}[:2+g.IntN(3)]
		g.rows, g.rowVariables = []string{"kept", "row"}, []string{"kept", "row"}
		source += fmt.Sprintf("fn f%d(x: u32) -> u32 { let zero = arrayLength(&out) / 1000; var a = x; var b = 1u; var row: Row;\n{%s}\n{%s} return %s; }\n",
			g.callable, g.block(3-g.callable%2, []string{"return b;", "", "", ""}), g.block(1, []string{""}), g.expression(1))
	}
	return source + "@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) { lane = id.x; out[id.x] = f1(1) + 7 * f0(id.x) + trace; }"
}

// Under the sanitizer each of these invocations runs alone, where masks and uniform
// values cannot go wrong. Otherwise all of them run together, and with arrays that
// are too large for registers.
func TestDivergence(t *testing.T) {
	const invocations = 70
	for seed := range *programs {
		source := randomProgram(seed)
		run := func(m mode, length int) []uint32 {
			stage := stageOf(t, fmt.Sprintf("alias Row = array<u32, %d>;\n%s", length, source))
			return m.run(t, stage, [3]uint32{invocations, 1, 1}, make([]uint32, invocations))
		}
		want := run(mode{sanitize: true}, 3)
		for _, m := range []mode{modes[0], modes[2]} {
			for _, length := range []int{3, maxScalars + 1} {
				if got := run(m, length); !slices.Equal(got, want) {
					t.Fatalf("seed %d, %s, rows of %d:\ngot  %v\nwant %v\n%s", seed, m.name, length, got, want, source)
				}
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
