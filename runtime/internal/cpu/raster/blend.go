package raster

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/lane"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

// A color is red, green, blue and alpha in a kernel. Integer formats do not blend, and
// their bits pass through intact.
type color = [4]lane.Value

// A target is how a pipeline writes one color attachment: by a kernel that gives the
// words of the new texel, from the shader's outputs and the words of the old one.
type target struct {
	location int
	// packed is set if the kernel converts the format. If not, its words are the four
	// channels, which the attachment's codec converts.
	packed   bool
	encoding texture.Encoding
	replaces bool // whether what was stored makes no difference

	kernel *lane.Kernel
	memory [][]byte
	terms
	stored, merged []lane.Value
}

// terms are the inputs of a blend.
type terms struct{ src, src1, dst, constant color }

func newTarget(location int, state gpu.ColorTargetState) target {
	encoding, packed := texture.EncodingOf(state.Format)
	if !packed {
		encoding = texture.Unpacked
	}
	t := target{location: location, packed: packed, encoding: encoding}
	t.build(state)
	return t
}

// build makes the kernel.
func (t *target) build(state gpu.ColorTargetState) {
	var b lane.Builder
	for c := range 4 {
		t.src[c], t.src1[c], t.constant[c] = b.Input(), b.Input(), b.Param()
	}
	t.stored = make([]lane.Value, t.encoding.Words())
	for i := range t.stored {
		t.stored[i] = b.Input()
	}
	t.dst = t.encoding.Decode(&b, t.stored)

	blends := state.Blend != gpu.BlendState{}
	t.replaces = !blends && state.WriteMask&gpu.WriteAll == gpu.WriteAll
	result := t.src
	if blends {
		result = t.clamped(&b, state.Format).blend(&b, state.Blend)
	}
	for c := range result {
		if state.WriteMask>>c&1 == 0 {
			result[c] = t.dst[c]
		}
	}
	t.merged = t.encoding.Encode(&b, result)
	for i, word := range t.merged {
		t.merged[i] = b.Output(word)
	}
	t.kernel = b.Build(t.merged...)
	t.memory = [][]byte{texture.SRGBMemory: t.encoding.SRGBTables()}
}

// clamped returns the terms in the range of a normalized format, as a blend takes them.
func (in terms) clamped(b *lane.Builder, format gpu.TextureFormat) terms {
	var low float32
	switch format.Info().Kind {
	case gpu.KindFloat:
		return in
	case gpu.KindSnorm:
		low = -1
	}
	for _, term := range []*color{&in.src, &in.src1, &in.constant} {
		for c, x := range term {
			term[c] = b.Op(lane.Limit, x, b.Float(low), b.Float(1))
		}
	}
	return in
}

// blend applies WebGPU's blend equation. Validation has made both factors one for min and max.
func (in terms) blend(b *lane.Builder, state gpu.BlendState) (result color) {
	for c, how := range [4]gpu.BlendComponent{state.Color, state.Color, state.Color, state.Alpha} {
		src := in.weigh(b, in.src[c], how.SrcFactor, c)
		dst := in.weigh(b, in.dst[c], how.DstFactor, c)
		switch how.Operation {
		case gpu.BlendSubtract:
			result[c] = b.Op(lane.SubF, src, dst)
		case gpu.BlendReverseSubtract:
			result[c] = b.Op(lane.SubF, dst, src)
		case gpu.BlendMin:
			result[c] = b.Op(lane.MinF, src, dst)
		case gpu.BlendMax:
			result[c] = b.Op(lane.MaxF, src, dst)
		default:
			result[c] = b.Op(lane.AddF, src, dst)
		}
	}
	return result
}

// weigh multiplies x by channel c of a factor.
func (in terms) weigh(b *lane.Builder, x lane.Value, f gpu.BlendFactor, c int) lane.Value {
	const alpha = 3
	oneMinus := func(x lane.Value) lane.Value { return b.Op(lane.SubF, b.Float(1), x) }
	var factor lane.Value
	switch f {
	case gpu.BlendZero:
		return b.Float(0) // even of infinity
	case gpu.BlendSrcAlphaSaturated:
		if c == alpha {
			return x
		}
		factor = b.Op(lane.MinF, in.src[alpha], oneMinus(in.dst[alpha]))
	case gpu.BlendSrc:
		factor = in.src[c]
	case gpu.BlendOneMinusSrc:
		factor = oneMinus(in.src[c])
	case gpu.BlendSrcAlpha:
		factor = in.src[alpha]
	case gpu.BlendOneMinusSrcAlpha:
		factor = oneMinus(in.src[alpha])
	case gpu.BlendDst:
		factor = in.dst[c]
	case gpu.BlendOneMinusDst:
		factor = oneMinus(in.dst[c])
	case gpu.BlendDstAlpha:
		factor = in.dst[alpha]
	case gpu.BlendOneMinusDstAlpha:
		factor = oneMinus(in.dst[alpha])
	case gpu.BlendConstant:
		factor = in.constant[c]
	case gpu.BlendOneMinusConstant:
		factor = oneMinus(in.constant[c])
	case gpu.BlendSrc1:
		factor = in.src1[c]
	case gpu.BlendOneMinusSrc1:
		factor = oneMinus(in.src1[c])
	case gpu.BlendSrc1Alpha:
		factor = in.src1[alpha]
	case gpu.BlendOneMinusSrc1Alpha:
		factor = oneMinus(in.src1[alpha])
	default:
		return x // times one
	}
	return b.Op(lane.MulF, x, factor)
}
