package random

import (
	"fmt"
	"slices"
	"strings"
)

// A program is made as WGSL text and as Go closures at once. Its data are
// instances of Outer, one for each address space and invocation, held in Go as
// their words. Invocations share nothing, but their control flow diverges.
const (
	invocations = 8
	innerWords  = 5
	outerWords  = 5 + 3*innerWords

	prelude = `
struct Inner { x: i32, ys: array<u32, 4> }
struct Outer { v: vec4i, a: u32, inners: array<Inner, 3> }
@group(0) @binding(0) var<storage, read_write> memory: array<array<Outer, 4>>;
var<private> private_: Outer;
var<workgroup> workgroup_: array<Outer, 8>;
`
	entryPoint = `
@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) id: u32) {
  var function_ = memory[id][1];
  private_ = memory[id][2];
  workgroup_[id] = memory[id][3];
  %s
  memory[id][1] = function_;
  memory[id][2] = private_;
  memory[id][3] = workgroup_[id];
}
`
)

type space struct{ name, variable, access string }

var spaces = []space{
	{"storage", "memory[id][0]", ", read_write"},
	{"function", "function_", ""},
	{"private", "private_", ""},
	{"workgroup", "workgroup_[id]", ""},
}

// A frame is the state of one call.
type frame struct {
	memory []uint32 // what the function may reach: every Outer in main, one Inner elsewhere
	locals map[string]*uint32
	result uint32
}

// A function is fn(p: ptr<space, Inner>, n: u32) -> u32. As it reaches memory
// only through p, no call breaks the rules on aliasing.
type function struct {
	name  string
	space int
	body  statement
}

type program struct {
	source string
	main   statement
}

func (p program) evaluate(memory []uint32) {
	p.main.run(&frame{memory: memory, locals: map[string]*uint32{}})
}

// A generator knows what is in scope where it is writing.
type generator struct {
	dice
	functions []function
	wide      bool // whether expressions may go by way of 64 bits
	names     int
	calls     int // how many more the function may make; drivers inline them all
	scope
}

type scope struct {
	pointer             int // the space of p, or -1 in main
	locals              []local
	mayBreak, mayRepeat bool // whether break and continue are allowed
	mayReturn           bool
}

type local struct {
	name     string
	kind     kind
	variable bool
	below    uint32 // if it is a loop's counter, its bound
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func newProgram(d dice, wide bool) program {
	g := &generator{dice: d, wide: wide}
	var source strings.Builder
	if wide {
		source.WriteString(enableWide)
	}
	source.WriteString(prelude)
	for range 3 {
		g.calls = 1
		g.scope = scope{pointer: g.IntN(len(spaces)), locals: []local{{name: "n", kind: u32}}, mayReturn: true}
		f := function{g.name("f"), g.pointer, sequence(g.statement(1), g.assign(), g.leave())}
		fmt.Fprintf(&source, "fn %s(p: ptr<%s, Inner%s>, n: u32) -> u32 {\n%s}\n", f.name, spaces[f.space].name, spaces[f.space].access, f.body.text)
		g.functions = append(g.functions, f)
	}
	g.scope = scope{pointer: -1}
	g.calls = 3
	var list []statement
	for range 3 {
		list = append(list, g.statement(2))
	}
	main := sequence(list...)
	fmt.Fprintf(&source, entryPoint, main.text)
	return program{source.String(), main}
}

// A place is a reference to words of memory.
type place struct {
	text  string
	words func(*frame) []uint32
}

func (p place) member(name string, offset int) place {
	return place{p.text + "." + name, func(f *frame) []uint32 { return p.words(f)[offset:] }}
}

// element indexes p in range, for WGSL lets devices differ outside it.
func (g *generator) element(p place, count uint32, stride, depth int) place {
	index := literal(u32, g.Uint32N(count))
	counter := slices.IndexFunc(g.locals, func(l local) bool { return l.below != 0 && l.below <= count })
	switch {
	case counter >= 0 && g.chance(2):
		index = g.locals[counter].load()
	case depth > 0:
		index = apply(u32, "(%s %% %s)", remainder, g.expr(u32, depth-1), literal(u32, count))
	}
	return place{p.text + "[" + index.text + "]", func(f *frame) []uint32 {
		words := p.words(f)
		return words[int(index.eval(f))*stride:]
	}}
}

func outer(space int) place {
	return place{spaces[space].variable, func(f *frame) []uint32 { return f.memory[space*outerWords:] }}
}

// inner returns an Inner in an address space, which outside main is always *p.
func (g *generator) inner(space, depth int) place {
	if g.pointer >= 0 {
		return place{"(*p)", func(f *frame) []uint32 { return f.memory }}
	}
	return g.element(outer(space).member("inners", 5), 3, innerWords, depth)
}

// scalar returns a place of type i32 or u32.
func (g *generator) scalar(k kind, depth int) place {
	space := g.IntN(len(spaces))
	switch direct := g.pointer < 0 && g.chance(3); {
	case direct && k == i32:
		return g.element(outer(space).member("v", 0), 4, 1, depth)
	case direct:
		return outer(space).member("a", 4)
	case k == i32:
		return g.inner(space, depth).member("x", 0)
	default:
		return g.element(g.inner(space, depth).member("ys", 1), 4, 1, depth)
	}
}
