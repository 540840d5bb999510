package pass

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

var texturesPass = pass{name: "textures", ops: []ir.Op{ir.OpTextureDimensions, ir.OpTextureLoad, ir.OpTextureStore}, rule: checkTexture}

// checkTexture clamps the address of a textureLoad and the level of a
// textureDimensions, and drops a textureStore outside its texture.
func checkTexture(r *rewriter, in inst) ir.Value {
	if r.opts.NoBoundsChecks {
		return r.keep(in)
	}
	texture := in.args[0]
	kind := r.typeOf(texture).Texture
	// What follows the texture is [coords [layer]] [level, sample or texel].
	rest := in.args[1:]
	var level []ir.Value
	if in.op != ir.OpTextureStore && kind.Class != ir.TextureStorage && kind.Class != ir.TextureExternal && len(rest) > 0 {
		last := &rest[len(rest)-1]
		if kind.Multisampled {
			*last = r.below(*last, ir.OpTextureNumSamples, texture)
		} else {
			// Robust image access does not cover the level.
			*last = r.below(*last, ir.OpTextureNumLevels, texture)
			level = []ir.Value{*last}
		}
	}
	if in.op == ir.OpTextureDimensions || r.opts.RobustImages {
		return r.keep(in)
	}

	coords := r.unsigned(rest[0])
	size := r.emit(ir.OpTextureDimensions, r.typeOf(coords), 0, slices.Insert(level, 0, texture)...)
	if in.op == ir.OpTextureLoad {
		rest[0] = r.op(ir.OpMin, coords, r.op(ir.OpSub, size, r.number(r.typeOf(size), 1)))
		if kind.Arrayed() {
			rest[1] = r.below(rest[1], ir.OpTextureNumLayers, texture)
		}
		return r.keep(in)
	}
	inside := r.emit(ir.OpAll, ir.Bool, 0, r.compare(ir.OpLt, coords, size))
	if kind.Arrayed() {
		inside = r.both(inside, r.compare(ir.OpLt, r.unsigned(rest[1]), r.emit(ir.OpTextureNumLayers, ir.U32, 0, texture)))
	}
	return r.keepWhen(inside, in)
}

// below clamps an index to the number of levels, layers or samples of a texture.
func (r *rewriter) below(index ir.Value, count ir.Op, texture ir.Value) ir.Value {
	if r.allOf(index, func(n int64) bool { return n == 0 }) {
		return index
	}
	return r.op(ir.OpMin, r.unsigned(index), r.op(ir.OpSub, r.emit(count, ir.U32, 0, texture), r.u32(1)))
}
