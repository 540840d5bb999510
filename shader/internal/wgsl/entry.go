package wgsl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// isDerived reports whether an input is computed from others, because naga
// lacks it. It gives a lane's id only to a workgroup that is one row.
func (w *writer) isDerived(p ir.Port) bool {
	return p.Builtin == ir.BuiltinGlobalInvocationIndex || p.Builtin == ir.BuiltinWorkgroupIndex ||
		p.Builtin == ir.BuiltinSubgroupInvocationID && w.stage.Workgroup[1]*w.stage.Workgroup[2] > 1
}

// derivedParams returns the parameters of an entry point that has derived
// inputs, one for each builtin that it needs, and writes lets that rebuild the
// original parameters from them.
func (f *function) derivedParams() (params []string) {
	var have [ir.NumBuiltins]string
	input := func(b ir.Builtin, t *ir.Type) string {
		if have[b] == "" {
			have[b] = f.local(b.String())
			params = append(params, f.io(ir.IO{Builtin: b})+have[b]+": "+f.typeName(t))
		}
		return have[b]
	}
	linear := func(b ir.Builtin, width, height uint32) string {
		triple := ir.Vector(ir.ScalarU32, 3)
		return fmt.Sprintf("%[1]s.x + %[2]s.x * %[3]du * (%[1]s.y + %[2]s.y * %[4]du * %[1]s.z)",
			input(b, triple), input(ir.BuiltinNumWorkgroups, triple), width, height)
	}
	parts := make([][]string, len(f.Params))
	for _, p := range f.Inputs() {
		var value string
		switch {
		case !f.isDerived(p):
			value = input(p.Builtin, p.Type)
		case p.Builtin == ir.BuiltinGlobalInvocationIndex:
			value = linear(ir.BuiltinGlobalInvocationID, f.stage.Workgroup[0], f.stage.Workgroup[1])
		case p.Builtin == ir.BuiltinWorkgroupIndex:
			value = linear(ir.BuiltinWorkgroupID, 1, 1)
		default: // every lane is still active
			value = f.apply(ir.OpSubgroupExclusiveAdd, "1u").text
		}
		parts[p.Param] = append(parts[p.Param], value)
	}
	for i, p := range f.Params {
		text := strings.Join(parts[i], ", ")
		if p.Type.Kind == ir.KindStruct {
			text = f.typeName(p.Type) + "(" + text + ")"
		}
		f.bind(ir.Value(i), p.Name, expr{text: text})
	}
	return params
}

// isInterface reports whether the entry point, as written, takes or returns the structure t.
func (w *writer) isInterface(t *ir.Type) bool {
	entry := w.stage.Function()
	return t == entry.Result || !w.derivesInputs && slices.ContainsFunc(entry.Params, func(p ir.Param) bool { return p.Type == t })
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

func (f *function) markSampled(texture ir.Value) {
	h := handle{index: f.Insts[texture].Aux}
	if f.Insts[texture].Op == ir.OpParam {
		h.function = f.Function
	}
	f.sampled[h] = true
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
		w.sampled[h], w.mentioned[h.index], w.mentioned[s.Sampler.Index] = true, true, true
		place := map[gpu.ViewDimension]string{
			gpu.View1D: "0f", gpu.View2D: "vec2(0f)", gpu.View2DArray: "vec2(0f), 0i",
			gpu.View3D: "vec3(0f)", gpu.ViewCube: "vec3(0f)", gpu.ViewCubeArray: "vec3(0f), 0i",
		}[t.Dim]
		text += indent + "_ = " + w.apply(ir.OpTextureSampleLevel, w.globals[h.index], w.globals[s.Sampler.Index], place, "0f").text + ";\n"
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
