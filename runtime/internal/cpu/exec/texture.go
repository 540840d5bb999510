package exec

import (
	"fmt"
	"math"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/lane"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

// The positions of the operands of a texture builtin's native. Absent ones are zero.
const (
	argTexture = iota
	argSampler
	argComponent
	argLayer
	argLevel // or the sample, or the bias
	argDepth
	argCoords
	argOffset = argCoords + 3
	argDDX    = argOffset + 3
	argDDY    = argDDX + 3
	argTexel  = argDDY + 3
	numArgs   = argTexel + 4
)

// textureQueries holds the builtins that read no texel.
var textureQueries = map[ir.Op]*wordFunc{
	ir.OpTextureDimensions: new(wordFunc(func(r *Runner, t, level, axis uint32) uint32 {
		return r.bindings[t].View.Size(int32(level))[axis]
	})),
	ir.OpTextureNumLayers:  new(wordFunc(func(r *Runner, t, _, _ uint32) uint32 { return r.bindings[t].View.Layers() })),
	ir.OpTextureNumLevels:  new(wordFunc(func(r *Runner, t, _, _ uint32) uint32 { return r.bindings[t].View.Levels() })),
	ir.OpTextureNumSamples: new(wordFunc(func(r *Runner, t, _, _ uint32) uint32 { return r.bindings[t].View.Samples() })),
}

var implicitLevelOps = ir.OpsWhere(ir.Op.HasImplicitLevel)

// samplesInPartOfQuad reports whether a stage may find a level of detail where only some of
// a quad's lanes are active. It then takes differences from the others all the same. WGSL
// leaves the result open, but goldens hold it, so those lanes must keep their variables.
func samplesInPartOfQuad(stage *ir.Stage) bool {
	return stage.Module.Relaxed&ir.DerivativeUniformity != 0 && stage.Reach.Ops.Meets(implicitLevelOps)
}

// texture translates a texture builtin.
func (c *compiler) texture(f *frame, v ir.Value) []reg {
	op := f.Insts[v].Op
	result := f.Type(v)
	in := c.textureOperands(f, v)
	if query := textureQueries[op]; query != nil {
		return generate(result.Count, func(axis uint32) reg { return c.call(query, in[argTexture], in[argLevel], c.word(axis)) })
	}
	if op.IsSampling() {
		return c.invoke(native{in: in, run: sampler(op)}, int(result.Count))
	}
	if c.program.sanitize {
		c.checkTexel(op, in, int(f.Type(f.TextureArgs(v).Coords).Count))
		c.watchTexel(op, f.Type(f.TextureArgs(v).Texture), in)
	}
	if op == ir.OpTextureStore {
		c.effect(storeTexels, in...)
		return nil
	}
	return c.invoke(native{in: in, run: loadTexels}, int(result.Count))
}

// textureOperands puts the arguments of a texture builtin in their positions.
func (c *compiler) textureOperands(f *frame, v ir.Value) []reg {
	in := generate(numArgs, func(uint32) reg { return c.word(0) })
	args := f.TextureArgs(v)
	for _, arg := range []struct {
		position int
		value    ir.Value
	}{
		{argTexture, args.Texture}, {argSampler, args.Sampler}, {argComponent, args.Component}, {argLayer, args.Layer},
		{argLevel, args.Level}, {argLevel, args.Sample}, {argLevel, args.Bias}, {argDepth, args.Depth},
		{argCoords, args.Coords}, {argOffset, args.Offset}, {argDDX, args.DDX}, {argDDY, args.DDY}, {argTexel, args.Texel},
	} {
		if arg.value != ir.NoValue {
			copy(in[arg.position:], f.values[arg.value].regs)
		}
	}
	// Layers are read as signed, where a huge u32 would clamp to the first and not the last.
	if args.Layer != ir.NoValue && f.Type(args.Layer) == ir.U32 {
		in[argLayer] = c.op(lane.MinU, in[argLayer], c.word(math.MaxInt32))
	}
	if f.Insts[v].Op == ir.OpTextureSampleLevel {
		in[argLevel] = c.convert(in[argLevel], f.Type(args.Level).Scalar, ir.ScalarF32)
	}
	return in
}

// textureCall describes a native's call. It is valid until the next one.
func (r *Runner) textureCall(in, out []lane.Operand) *texture.Call {
	r.call = texture.Call{
		Unit: &r.unit, View: r.bindings[r.unit.At(in[argTexture], 0)].View, Results: out,
		Coord: [3]lane.Operand(in[argCoords:]), Offset: [3]lane.Operand(in[argOffset:]),
		Ddx: [3]lane.Operand(in[argDDX:]), Ddy: [3]lane.Operand(in[argDDY:]),
		Layer: in[argLayer], Level: in[argLevel], Ref: in[argDepth],
	}
	return &r.call
}

// reader returns the runner's own, which it makes only if its shader reads textures.
func (r *Runner) reader() *texture.Reader {
	if r.textures == nil {
		r.textures = new(texture.Reader)
	}
	return r.textures
}

func loadTexels(r *Runner, in, out []lane.Operand) { r.reader().Load(r.textureCall(in, out)) }

func storeTexels(r *Runner, in, _ []lane.Operand) {
	call := r.textureCall(in, nil)
	for i := range r.unit.Active() {
		if r.Helper[i] {
			continue
		}
		var v texel.Value
		for k := range v {
			v[k] = r.unit.At(in[argTexel+k], i)
		}
		coords, layer, _ := call.Place(i)
		call.View.Store(coords, layer, v)
	}
}

// sampler returns the native for a builtin that takes a sampler.
func sampler(op ir.Op) func(r *Runner, in, out []lane.Operand) {
	gradient := texture.NoGradient
	if op.HasImplicitLevel() {
		gradient = texture.QuadGradient
	} else if op == ir.OpTextureSampleGrad {
		gradient = texture.GivenGradient
	}
	return func(r *Runner, in, out []lane.Operand) { r.sample(op, gradient, in, out) }
}

func (r *Runner) sample(op ir.Op, gradient texture.Gradient, in, out []lane.Operand) {
	u := &r.unit
	call := r.textureCall(in, out)
	call.Sampler = r.bindings[u.At(in[argSampler], 0)].Sampler
	call.Gradient = gradient
	switch op {
	case ir.OpTextureGather, ir.OpTextureGatherCompare:
		component := int(u.At(in[argComponent], 0))
		for i := range u.Active() {
			q := call.Query(i)
			call.SetResult(i, call.View.Gather(call.Sampler, &q, component))
		}
	case ir.OpTextureSampleBaseClampToEdge:
		for i := range u.Active() {
			q := call.Query(i)
			call.SetResult(i, call.View.SampleClamped(call.Sampler, &q))
		}
	default:
		r.reader().Sample(call)
	}
}

// checkTexel has the sanitizer check a textureLoad or textureStore.
func (c *compiler) checkTexel(op ir.Op, in []reg, axes int) {
	span := c.span
	verb := "read of"
	if op == ir.OpTextureStore {
		verb = "write to"
	}
	c.effect(func(r *Runner, in, _ []lane.Operand) {
		call := r.textureCall(in, nil)
		view := call.View
		for i := range r.unit.Active() {
			coords, layer, level := call.Place(i)
			if !r.Helper[i] && !view.Contains(coords, layer, level) {
				size := view.Size(0)
				r.outOfBounds(span, verb, r.program.stage.Globals[r.unit.At(in[argTexture], 0)].Name, i, fmt.Sprintf(
					"there is no texel %s in layer %d at level or sample %d; the texture's size is %s",
					tuple(coords[:axes]), layer, level, tuple(size[:axes])))
				return
			}
		}
	}, in...)
}
