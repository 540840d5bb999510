package pass

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// FixedFunction is what a shader must do in place of the stages around it.
type FixedFunction struct {
	BGRA       []uint32    // the locations of vertex inputs that arrive with red and blue swapped
	DepthRange *[2]float32 // what frag_depth is clamped to, or nil
	DualSource bool        // whether blending uses a second source; if not, that output is dropped
}

// Downlevel readies a stage to be written as WGSL for a compiler that lacks
// some of the language. Unlike the WGSL writer, it may change the stage's
// interface:
//
//   - Buffer views, uniforms without extended alignment, and immediates with f16
//     become arrays of words. Such a uniform's size is rounded up to 16 bytes.
//   - Fragment outputs of f16 become f32.
//   - An external texture becomes a texture_2d<f32>.
//   - A workgroup becomes one-dimensional if the shader asks for its place in a subgroup.
//
// It also spells out what such a compiler gets wrong: zeroed workgroup memory,
// discard as demotion, the position of a sample, and builtins at the edges of their domains.
func Downlevel(s *ir.Stage, fixed FixedFunction) (*ir.Stage, error) {
	var p Runner
	s, err := p.run(s, Options{PackedDot: true}, named("pointers", "words", "builtins", "discard", "position", "workgroup"))
	if err != nil {
		return nil, err
	}
	r := &p.r
	r.active = 0
	switch {
	case s.Entry.Stage == gpu.StageCompute:
		r.tidyComputeInputs()
	case s.Entry.Stage == gpu.StageFragment:
		r.adaptOutputs(fixed)
	case len(fixed.BGRA) > 0:
		r.swapRedAndBlue(fixed.BGRA)
	}
	r.internalizeTextures()
	return s, nil
}

func isExternal(t *ir.Type) bool {
	return t != nil && t.Kind == ir.KindTexture && t.Texture.Class == ir.TextureExternal
}

// only makes one rule the only active pass.
func (r *rewriter) only(rule func(*rewriter, inst) ir.Value, ops ...ir.Op) {
	r.passes, r.interest, r.active = []pass{{rule: rule}}, new([ir.NumOps]passSet), 1
	for _, op := range ops {
		r.interest[op] = 1
	}
}

func (r *rewriter) internalizeTextures() {
	plain := r.stage.Types.Texture(ir.Texture{Class: ir.TextureSampled, Dim: gpu.View2D, Sampled: ir.ScalarF32})
	found := false
	for _, index := range r.stage.Reach.Globals {
		if g := &r.stage.Globals[index]; isExternal(g.Type) {
			g.Type, found = plain, true
		}
	}
	if !found {
		return
	}
	r.only(loadBaseLevel, ir.OpGlobal, ir.OpTextureLoad)
	for _, index := range r.stage.Reach.Functions {
		f := r.stage.Functions[index]
		r.begin(f)
		for i, p := range f.Params {
			if isExternal(p.Type) {
				p.Type = plain
			}
			r.values[i] = r.param(p)
		}
		r.stage.Functions[index] = r.finish()
	}
}

// loadBaseLevel gives a former external texture its new type, and its loads a level.
func loadBaseLevel(r *rewriter, in inst) ir.Value {
	switch {
	case isExternal(in.typ):
		in.typ = r.stage.Globals[in.aux].Type
	case in.op == ir.OpTextureLoad && isExternal(r.src.Type(r.src.Arg(r.at, 0))):
		return r.emit(in.op, in.typ, in.aux, in.args[0], in.args[1], r.u32(0))
	}
	return r.keep(in)
}
