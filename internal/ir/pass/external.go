package pass

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// wgpu-native has no external textures, so each becomes a texture_2d<f32>.
var externalPass = pass{
	name:    "external",
	ops:     []ir.Op{ir.OpGlobal, ir.OpTextureLoad},
	rule:    loadBaseLevel,
	prepare: retypeExternalGlobals,
	walk:    retypeExternalParams,
}

func isExternal(t *ir.Type) bool {
	return t.Kind == ir.KindTexture && t.Texture.Class == ir.TextureExternal
}

func (r *rewriter) plainTexture() *ir.Type {
	return r.stage.Types.Texture(ir.Texture{Class: ir.TextureSampled, Dim: gpu.View2D, Sampled: ir.ScalarF32})
}

func retypeExternalGlobals(r *rewriter) bool {
	found := false
	for _, index := range r.stage.Reach.Globals {
		if g := &r.stage.Globals[index]; isExternal(g.Type) {
			g.Type = r.plainTexture()
			found = true
		}
	}
	return found
}

func retypeExternalParams(r *rewriter) {
	for _, index := range r.stage.Reach.Functions {
		f := r.stage.Functions[index]
		r.begin(f)
		for i, p := range f.Params {
			if isExternal(p.Type) {
				p.Type = r.plainTexture()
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
		in.typ = r.plainTexture()
	case in.op == ir.OpTextureLoad && isExternal(r.src.Type(r.src.Arg(r.at, 0))):
		return r.emit(in.op, in.typ, in.aux, in.args[0], in.args[1], r.u32(0))
	}
	return r.keep(in)
}
