//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"slices"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/shader"
)

var wholeDepthRange = [2]float32{0, 1}

// clampedPipelines are the variants of a pipeline whose fragment shader clamps
// frag_depth to a viewport's range. WebGPU does that, and wgpu-native does not.
type clampedPipelines struct {
	desc     *native.RenderPipelineDescriptor // holds a reference to its vertex module
	fragment *shader.Stage
	byRange  map[[2]float32]native.RenderPipeline
}

// newClampedPipelines returns nil if the pipeline needs none.
func newClampedPipelines(desc *native.RenderPipelineDescriptor, fragment *shader.Stage) *clampedPipelines {
	if fragment == nil {
		return nil
	}
	outputs := (*ir.StageHandle)(fragment).Stage().Function().Outputs()
	if !slices.ContainsFunc(outputs, func(p ir.Port) bool { return p.Builtin == ir.BuiltinFragDepth }) {
		return nil
	}
	desc.Vertex.Module.AddRef()
	return &clampedPipelines{desc, fragment, map[[2]float32]native.RenderPipeline{}}
}

// forRange returns null on failure, which is then the encoder's.
func (c *clampedPipelines) forRange(e *encoder, depthRange [2]float32) native.RenderPipeline {
	const maxKept = 16
	if p, ok := c.byRange[depthRange]; ok {
		return p
	}
	d := e.device
	// wgpu-native has already refused a pipeline with both frag_depth and two blend sources.
	code, err := d.translate(c.fragment, pass.FixedFunction{DepthRange: &depthRange})
	if err != nil {
		e.fail(err)
		return 0
	}
	c.desc.Fragment.Module = temporary(e, d.handle.CreateWGSLModule("", code))
	p := d.handle.CreateRenderPipeline(c.desc)
	if e.err() != nil || len(c.byRange) == maxKept {
		return temporary(e, p)
	}
	c.byRange[depthRange] = p
	return p
}

func (c *clampedPipelines) destroy(q *queue) {
	c.desc.Vertex.Module.Release()
	for _, p := range c.byRange {
		q.retire(p)
	}
}
