package runtime

import (
	"errors"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/shader"
)

func TestPrintWhereVerticesCannotWrite(t *testing.T) {
	d, err := Open(Options{Driver: "cpu"})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	d.output.fromVertices = false
	m, err := shader.Compile("t.wgsl", `enable glint_debug;
		@vertex fn loud() -> @builtin(position) vec4f { print(); return vec4f(); }
		@vertex fn quiet() -> @builtin(position) vec4f { return vec4f(); }
		@fragment fn fs() -> @location(0) vec4f { print(); return vec4f(); }`)
	if err != nil {
		t.Fatal(err)
	}
	create := func(vertex string) error {
		_, err := d.CreateRenderPipeline(RenderPipelineDescriptor{
			Vertex: ProgrammableStage{Module: m, Entry: vertex}, Fragment: ProgrammableStage{Module: m},
			Targets: []gpu.ColorTargetState{{Format: gpu.FormatRGBA8Unorm}},
		})
		return err
	}
	if err := create("loud"); !errors.Is(err, ErrUnsupported) || !strings.Contains(err.Error(), "print and assert in a vertex shader") {
		t.Errorf("got %v, want ErrUnsupported for the vertex shader's print", err)
	}
	if err := create("quiet"); err != nil {
		t.Errorf("with a print in the fragment shader alone: %v", err)
	}
}
