package graphics

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

var everyDriver = flag.Bool("real.all", false, "make the pipelines of all real shaders on every adapter, not a sample on those other than cpu")

// Every entry point of the real shaders makes a pipeline, with nothing written by hand.
func TestRealShadersMakePipelines(t *testing.T) {
	shaders := corpus.Real(t)
	rig.Each(t, func(r rig.Rig) {
		made, unsupported := 0, 0
		for i, s := range shaders {
			if !*everyDriver && r.Adapter().Driver != "cpu" && i%32 != 0 {
				continue
			}
			module, err := shader.Compile(s.Name, s.WGSL)
			r.OK(err)
			for _, e := range reflect.Of(module).EntryPoints {
				switch err := makePipeline(r, module, e); {
				case err == nil:
					made++
				case errors.Is(err, runtime.ErrUnsupported) && r.Adapter().Driver != "cpu":
					unsupported++
					r.T.Logf("%s: %s: %v", s.Name, e.Name, err)
				default:
					r.T.Errorf("%s: %s: %v", s.Name, e.Name, err)
				}
			}
		}
		r.T.Logf("%d pipelines made; %d need what the adapter lacks", made, unsupported)
	})
}

func makePipeline(r rig.Rig, module *shader.Module, e reflect.EntryPoint) (err error) {
	stage := runtime.ProgrammableStage{Module: module, Entry: e.Name, Overrides: shader.Overrides{}}
	for _, o := range e.Overrides {
		if o.Required && o.HasID {
			stage.Overrides[strconv.Itoa(int(o.ID))] = 4
		} else if o.Required {
			stage.Overrides[o.Name] = 4
		}
	}
	desc := runtime.RenderPipelineDescriptor{DepthStencil: gpu.DepthStencilState{Format: gpu.FormatDepth32Float}}
	switch e.Stage {
	case gpu.StageCompute:
		_, err = r.CreateComputePipeline(runtime.ComputePipelineDescriptor{Compute: stage})
		return err
	case gpu.StageVertex:
		desc.Vertex, desc.Buffers = stage, buffersFor(e.Inputs)
		desc.Fragment = r.Stage(interfaceSource(e.Outputs) + "@fragment fn fs(in: Stage) -> @location(0) vec4f { return in.position; }")
		desc.Targets = []gpu.ColorTargetState{{Format: gpu.FormatRGBA8Unorm}}
	default:
		desc.Vertex = r.Stage(interfaceSource(e.Inputs) + "@vertex fn vs() -> Stage { return Stage(); }")
		desc.Fragment, desc.Targets = stage, targetsFor(e.Outputs)
	}
	_, err = r.CreateRenderPipeline(desc)
	return err
}

// interfaceSource declares a structure Stage with the variables that pass between two stages.
func interfaceSource(variables []reflect.Variable) string {
	source := "struct Stage { @builtin(position) position: vec4f,\n"
	for _, v := range variables {
		if v.Builtin == "" {
			source += fmt.Sprintf("@location(%d) @interpolate(%s, %s) v%[1]d: %[4]s,\n", v.Location, v.Interpolation, v.Sampling, v.Type)
		}
	}
	if strings.Contains(source, "f16") {
		source = "enable f16;\n" + source
	}
	return source + "}\n"
}

func buffersFor(inputs []reflect.Variable) []gpu.VertexBufferLayout {
	formats := map[reflect.Kind]gpu.VertexFormat{reflect.I32: gpu.VertexSint32x4, reflect.U32: gpu.VertexUint32x4}
	var layout gpu.VertexBufferLayout
	for _, v := range inputs {
		if v.Builtin == "" {
			format := cmp.Or(formats[v.Type.Scalar()], gpu.VertexFloat32x4)
			layout.Attributes = append(layout.Attributes, gpu.VertexAttribute{Format: format, Offset: layout.ArrayStride, ShaderLocation: v.Location})
			layout.ArrayStride += 16
		}
	}
	return []gpu.VertexBufferLayout{layout}
}

// targetsFor gives each output a format of one channel, which any output can fill.
func targetsFor(outputs []reflect.Variable) (targets []gpu.ColorTargetState) {
	formats := map[reflect.Kind]gpu.TextureFormat{reflect.I32: gpu.FormatR32Sint, reflect.U32: gpu.FormatR32Uint}
	for _, v := range outputs {
		if v.Builtin == "" {
			targets = append(targets, make([]gpu.ColorTargetState, max(0, int(v.Location)+1-len(targets)))...)
			targets[v.Location].Format = cmp.Or(formats[v.Type.Scalar()], gpu.FormatR32Float)
		}
	}
	return targets
}
