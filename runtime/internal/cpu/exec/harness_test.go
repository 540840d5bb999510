package exec

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/shader"
)

const outDecl = "@group(0) @binding(0) var<storage, read_write> out: array<u32>;\n"

func stageOf(t testing.TB, source string) *ir.Stage {
	t.Helper()
	module, err := shader.Compile("test.wgsl", source)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	stage, err := module.Specialize("", nil)
	if err != nil {
		t.Fatal(err)
	}
	return (*ir.StageHandle)(stage).Stage()
}

// A mode is a way to compile that must not change what a sound shader computes.
type mode struct {
	name              string
	sanitize, outline bool
}

var modes = []mode{{name: "plain"}, {name: "sanitized", sanitize: true}, {name: "outlined", outline: true}}

func (m mode) compile(t testing.TB, stage *ir.Stage) *Program {
	t.Helper()
	outlined := chooseOutlined(stage)
	for _, f := range stage.Reach.Functions {
		if m.outline && f != stage.Entry.Function {
			outlined[f] = true
		}
	}
	p, err := compile(stage, Options{Sanitize: m.sanitize}, outlined)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// resources binds variables by name.
func resources(stage *ir.Stage, bindings map[string]Binding) *Resources {
	res := &Resources{Bindings: make([]Binding, len(stage.Globals))}
	for i, g := range stage.Globals {
		res.Bindings[i] = bindings[g.Name]
	}
	return res
}

func bytesOf(words []uint32) []byte {
	b, _ := binary.Append(nil, binary.LittleEndian, words)
	return b
}

func wordsOf(b []byte) (words []uint32) {
	for word := range slices.Chunk(b, 4) {
		words = append(words, binary.LittleEndian.Uint32(word))
	}
	return words
}

// run dispatches a shader whose one buffer, out, starts as initial, and returns that.
func (m mode) run(t testing.TB, stage *ir.Stage, groups [3]uint32, initial []uint32) []uint32 {
	t.Helper()
	out := bytesOf(initial)
	if err := m.compile(t, stage).Dispatch(t.Context(), resources(stage, map[string]Binding{"out": {Bytes: out}}), groups); err != nil {
		t.Fatalf("%s: %v", m.name, err)
	}
	return wordsOf(out)
}
