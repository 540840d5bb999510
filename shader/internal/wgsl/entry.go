package wgsl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// isInterface reports whether the entry point takes or returns the structure t.
func (w *writer) isInterface(t *ir.Type) bool {
	entry := w.stage.Function()
	return t == entry.Result || slices.ContainsFunc(entry.Params, func(p ir.Param) bool { return p.Type == t })
}

// stageAttributes returns the line that makes a function the entry point.
func (w *writer) stageAttributes() string {
	s := w.stage
	text := "@" + s.Entry.Stage.String()
	if s.Entry.Stage == gpu.StageCompute {
		size := []string{count(s.Workgroup[0]), count(s.Workgroup[1]), count(s.Workgroup[2])}
		for len(size) > 1 && size[len(size)-1] == "1" {
			size = size[:len(size)-1]
		}
		text += " @workgroup_size(" + strings.Join(size, ", ") + ")"
	}
	if s.SubgroupSize != 0 {
		w.enables |= ir.EnableSubgroups | ir.EnableSubgroupSizeControl
		text += fmt.Sprintf(" @subgroup_size(%s)", count(s.SubgroupSize))
	}
	return text + "\n"
}

// A handle is a parameter of a function, or without a function a global.
type handle struct {
	function *ir.Function
	index    uint32
}

// markSampled notes that the text samples a texture. Callees are written first, so
// a caller can pass the mark on from a parameter to its argument.
func (f *function) markSampled(texture ir.Value) {
	h := handle{index: f.Insts[texture].Aux}
	if f.Insts[texture].Op == ir.OpParam {
		h.function = f.Function
	}
	f.sampled[h] = true
}

// origins holds the coordinates, and any layer, of a texel in each kind of texture.
var origins = [...]string{
	gpu.View1D:        "0f",
	gpu.View2D:        "vec2(0f)",
	gpu.View2DArray:   "vec2(0f), 0i",
	gpu.View3D:        "vec3(0f)",
	gpu.ViewCube:      "vec3(0f)",
	gpu.ViewCubeArray: "vec3(0f), 0i",
}

// keepSamplings returns statements that sample each texture which only dead
// code sampled, so that the default layout still asks for a filterable one.
func (w *writer) keepSamplings() (text string) {
	for _, s := range w.stage.Reach.Samples {
		h := handle{index: s.Texture.Index}
		t := w.stage.Globals[h.index].Type.Texture
		if w.sampled[h] || t.Class != ir.TextureSampled || t.Sampled != ir.ScalarF32 {
			continue
		}
		w.sampled[h] = true
		w.mentioned[h.index] = true
		w.mentioned[s.Sampler.Index] = true
		text += fmt.Sprintf("%s_ = %s(%s, %s, %s, 0f);\n", indent, w.word(ir.OpTextureSampleLevel.String()),
			w.globals[h.index], w.globals[s.Sampler.Index], origins[t.Dim])
	}
	return text
}

// keepResources returns statements that name each variable of the interface
// which only dead code used, so that the pipeline layout stays the same.
func (w *writer) keepResources() (text string) {
	for _, i := range w.stage.Reach.Globals {
		if g := &w.stage.Globals[i]; !w.mentioned[i] && (g.IsResource() || g.Space == ir.SpaceImmediate) {
			w.mentioned[i] = true
			if g.Space == ir.SpaceHandle || g.Space == ir.SpaceImmediate {
				text += indent + "_ = " + w.globals[i] + ";\n"
			} else {
				text += indent + "_ = &" + w.globals[i] + ";\n"
			}
		}
	}
	return text
}
