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

func (r *Runner) view(in []lane.Operand) *texture.View {
	return r.bindings[r.unit.At(in[argTexture], 0)].View
}

func (r *Runner) ints(in []lane.Operand, i int) [3]int32 {
	u := &r.unit
	return [3]int32{int32(u.At(in[0], i)), int32(u.At(in[1], i)), int32(u.At(in[2], i))}
}

func (r *Runner) float(o lane.Operand, i int) float32 { return math.Float32frombits(r.unit.At(o, i)) }

func (r *Runner) floats(in []lane.Operand, i int) [3]float32 {
	return [3]float32{r.float(in[0], i), r.float(in[1], i), r.float(in[2], i)}
}

// texelAt returns the place that lane i loads from or stores to.
func (r *Runner) texelAt(in []lane.Operand, i int) (coords [3]int32, layer, level int32) {
	return r.ints(in[argCoords:], i), int32(r.unit.At(in[argLayer], i)), int32(r.unit.At(in[argLevel], i))
}

func (r *Runner) setTexel(out []lane.Operand, i int, v texel.Value) {
	for k, o := range out {
		r.unit.Row(o)[i] = v[k]
	}
}

func loadTexels(r *Runner, in, out []lane.Operand) {
	view := r.view(in)
	for i := range r.unit.Active() {
		r.setTexel(out, i, view.Load(r.texelAt(in, i)))
	}
}

func storeTexels(r *Runner, in, _ []lane.Operand) {
	view := r.view(in)
	for i := range r.unit.Active() {
		if r.Helper[i] {
			continue
		}
		var v texel.Value
		for k := range v {
			v[k] = r.unit.At(in[argTexel+k], i)
		}
		coords, layer, _ := r.texelAt(in, i)
		view.Store(coords, layer, v)
	}
}

// sampler returns the native for a builtin that takes a sampler.
func sampler(op ir.Op) func(r *Runner, in, out []lane.Operand) {
	implicit := op.HasImplicitLevel()
	sharesLevels := op == ir.OpTextureSample || op == ir.OpTextureSampleBias || op == ir.OpTextureSampleLevel
	return func(r *Runner, in, out []lane.Operand) {
		u := &r.unit
		coords := in[argCoords:]
		view := r.view(in)
		s := r.bindings[u.At(in[argSampler], 0)].Sampler
		q := texture.Query{Offset: r.ints(in[argOffset:], 0), Grad: implicit || op == ir.OpTextureSampleGrad}
		if plain, ok := view.Plain(s, q.Offset); ok && sharesLevels {
			r.samplePlain(&plain, &q, in, out)
			return
		}
		quad := -1 // the first lane of the one whose derivatives q has
		for i := range u.Active() {
			q.Coord = r.floats(coords, i)
			q.Layer = int32(u.At(in[argLayer], i))
			q.Level = r.float(in[argLevel], i)
			q.Ref = r.float(in[argDepth], i)
			if op == ir.OpTextureSampleGrad {
				q.Ddx, q.Ddy = r.floats(in[argDDX:], i), r.floats(in[argDDY:], i)
			} else if implicit && quad != i&^3 {
				quad = i &^ 3
				r.derive(&q, coords[:3], quad)
			}
			switch op {
			case ir.OpTextureGather, ir.OpTextureGatherCompare:
				r.setTexel(out, i, view.Gather(s, &q, int(u.At(in[argComponent], 0))))
			case ir.OpTextureSampleBaseClampToEdge:
				r.setTexel(out, i, view.SampleClamped(s, &q))
			default:
				r.setTexel(out, i, view.Sample(s, &q))
			}
		}
	}
}

// derive sets a query's derivatives from the quad that starts at a lane.
func (r *Runner) derive(q *texture.Query, coords []lane.Operand, quad int) {
	for k, coord := range coords {
		origin := r.float(coord, quad)
		q.Ddx[k], q.Ddy[k] = r.float(coord, quad+1)-origin, r.float(coord, quad+2)-origin
	}
}

// samplePlain chooses levels again only where the level, the bias or the quad changes.
func (r *Runner) samplePlain(p *texture.Plain, q *texture.Query, in, out []lane.Operand) {
	u := &r.unit
	coords := in[argCoords:][:2]
	quad := -1
	red, green, blue, alpha := u.Row(out[0]), u.Row(out[1]), u.Row(out[2]), u.Row(out[3])
	for i := range u.Active() {
		level := r.float(in[argLevel], i)
		if quad < 0 || level != q.Level || q.Grad && quad != i&^3 {
			q.Level = level
			quad = i &^ 3
			if q.Grad {
				r.derive(q, coords, quad)
			}
			p.Choose(q)
		}
		c := p.Sample(r.float(coords[0], i), r.float(coords[1], i), int32(u.At(in[argLayer], i)))
		red[i], green[i], blue[i], alpha[i] = math.Float32bits(c.R), math.Float32bits(c.G), math.Float32bits(c.B), math.Float32bits(c.A)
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
		view := r.view(in)
		for i := range r.unit.Active() {
			coords, layer, level := r.texelAt(in, i)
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
