package lower_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/snapshot"
	"github.com/glint/glint/shader"
)

func lowered(t *testing.T, source string) *ir.Stage {
	t.Helper()
	m, err := shader.Compile("test.wgsl", source)
	if err != nil {
		t.Fatal(err)
	}
	s, err := m.Specialize("", nil)
	if err != nil {
		t.Fatal(err)
	}
	stage := (*ir.StageHandle)(s).Stage()
	if err := ir.Verify(stage); err != nil {
		t.Fatalf("%v\n%s", err, stage)
	}
	return stage
}

func TestSnapshots(t *testing.T) {
	for _, name := range []string{"expressions", "control"} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("testdata", name)
			source, err := os.ReadFile(path + ".wgsl")
			if err != nil {
				t.Fatal(err)
			}
			snapshot.Check(t, path+".ir", lowered(t, string(source)).Module.String())
		})
	}
}

func TestLongElseIfChainStaysShallow(t *testing.T) {
	const clauses = 5000
	var source strings.Builder
	source.WriteString("@fragment fn main(@location(0) x: f32) -> @location(0) f32 {\n")
	for i := range clauses {
		fmt.Fprintf(&source, "if x < %d { return %[1]d; } else ", i)
	}
	source.WriteString("{ return -1; } }")

	var depth, deepest, returns int
	for _, in := range lowered(t, source.String()).Function().Insts {
		switch in.Op {
		case ir.OpIf:
			depth++
			deepest = max(deepest, depth)
		case ir.OpEnd:
			depth--
		case ir.OpReturn:
			returns++
		}
	}
	if deepest > 64 || returns != clauses+1 {
		t.Errorf("got depth %d and %d returns, want at most 64 and %d", deepest, returns, clauses+1)
	}
}
