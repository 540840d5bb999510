//go:build js && !glint_cpu

package browser

import (
	"cmp"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/shader"
)

// stageOf describes a stage by its code, which the script compiles. That has one entry
// point, which therefore needs no name.
func stageOf(stage *shader.Stage) (dict, error) {
	lowered, err := pass.ForBrowser((*ir.StageHandle)(stage).Stage())
	if err != nil {
		return nil, fmt.Errorf("%w: %w", driver.ErrUnsupported, err)
	}
	return dict{"code": (*shader.Stage)(ir.NewStageHandle(lowered)).WGSL()}, nil
}

// pipeline waits for the browser to compile one. The runtime has found it valid, so
// a refusal means that this browser lacks something, such as a language feature.
func (d *device) pipeline(method string, descriptor dict) (driver.Pipeline, error) {
	handle, err := await(d.script.Call("pipeline", method, descriptor))
	if err != nil {
		return nil, cmp.Or(d.lost, fmt.Errorf("%w: the browser says: %w", driver.ErrUnsupported, err))
	}
	return d.adopt(handle), nil
}

func (d *device) CreateComputePipeline(desc *driver.ComputePipelineDescriptor) (driver.Pipeline, error) {
	compute, err := stageOf(desc.Stage)
	if err != nil {
		return nil, err
	}
	return d.pipeline("createComputePipelineAsync", dict{"label": desc.Label, "layout": handleOf(desc.Layout), "compute": compute})
}

func (d *device) CreateRenderPipeline(desc *driver.RenderPipelineDescriptor) (driver.Pipeline, error) {
	vertex, err := stageOf(desc.Vertex)
	if err != nil {
		return nil, err
	}
	vertex["buffers"] = vertexBuffers(desc.Buffers)
	converted := dict{
		"label":     desc.Label,
		"layout":    handleOf(desc.Layout),
		"vertex":    vertex,
		"primitive": primitive(desc.Primitive),
		"multisample": dict{
			"count": desc.Multisample.Count, "mask": desc.Multisample.Mask, "alphaToCoverageEnabled": desc.Multisample.AlphaToCoverage,
		},
	}
	if desc.DepthStencil.Format != gpu.FormatUndefined {
		converted["depthStencil"] = depthStencil(&desc.DepthStencil)
	}
	if desc.Fragment != nil {
		fragment, err := stageOf(desc.Fragment)
		if err != nil {
			return nil, err
		}
		fragment["targets"] = colorTargets(desc.Targets)
		converted["fragment"] = fragment
	}
	return d.pipeline("createRenderPipelineAsync", converted)
}

// vertexBuffers leaves an unused slot null.
func vertexBuffers(layouts []gpu.VertexBufferLayout) list {
	buffers := make(list, len(layouts))
	for slot, l := range layouts {
		if len(l.Attributes) == 0 {
			continue
		}
		attributes := make(list, len(l.Attributes))
		for i, a := range l.Attributes {
			attributes[i] = dict{"format": a.Format.String(), "offset": a.Offset, "shaderLocation": a.ShaderLocation}
		}
		buffers[slot] = dict{"arrayStride": l.ArrayStride, "stepMode": l.StepMode.String(), "attributes": attributes}
	}
	return buffers
}

func primitive(s gpu.PrimitiveState) dict {
	converted := dict{
		"topology": s.Topology.String(), "frontFace": s.FrontFace.String(), "cullMode": s.CullMode.String(),
		"unclippedDepth": s.UnclippedDepth,
	}
	if s.StripIndexFormat != gpu.IndexUndefined {
		converted["stripIndexFormat"] = s.StripIndexFormat.String()
	}
	return converted
}

func depthStencil(s *gpu.DepthStencilState) dict {
	face := func(f gpu.StencilFaceState) dict {
		return dict{"compare": f.Compare.String(), "failOp": f.FailOp.String(), "depthFailOp": f.DepthFailOp.String(), "passOp": f.PassOp.String()}
	}
	return dict{
		"format":              s.Format.String(),
		"depthWriteEnabled":   s.DepthWrite,
		"depthCompare":        s.DepthCompare.String(),
		"stencilFront":        face(s.StencilFront),
		"stencilBack":         face(s.StencilBack),
		"stencilReadMask":     s.StencilReadMask,
		"stencilWriteMask":    s.StencilWriteMask,
		"depthBias":           s.DepthBias,
		"depthBiasSlopeScale": s.DepthBiasSlopeScale,
		"depthBiasClamp":      s.DepthBiasClamp,
	}
}

// colorTargets leaves an unused location null.
func colorTargets(states []gpu.ColorTargetState) list {
	component := func(c gpu.BlendComponent) dict {
		return dict{"operation": c.Operation.String(), "srcFactor": c.SrcFactor.String(), "dstFactor": c.DstFactor.String()}
	}
	targets := make(list, len(states))
	for i, s := range states {
		if s.Format == gpu.FormatUndefined {
			continue
		}
		target := dict{"format": s.Format.String(), "writeMask": uint32(s.WriteMask & gpu.WriteAll)}
		if s.Blend != (gpu.BlendState{}) {
			target["blend"] = dict{"color": component(s.Blend.Color), "alpha": component(s.Blend.Alpha)}
		}
		targets[i] = target
	}
	return targets
}
