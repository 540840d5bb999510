package raster

import (
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
)

// A target is how a pipeline writes one color attachment.
type target struct {
	gpu.ColorTargetState
	location  int
	blends    bool
	low, high float32 // what the terms of a blend are clamped to

	// byAlpha is set if all channels become the sum of the source and the
	// destination, weighed by src and dst. Nearly all blends are.
	byAlpha  bool
	src, dst alphaFactor
}

// An alphaFactor is a pair of blend factors that are linear in the source's alpha.
type alphaFactor struct{ color, alpha ramp }

// A ramp is the factor base + slope × alpha.
type ramp struct{ base, slope float32 }

func (r ramp) at(alpha float32) float32 { return r.base + float32(r.slope*alpha) }

var ramps = map[gpu.BlendFactor]ramp{
	gpu.BlendZero: {0, 0}, gpu.BlendOne: {1, 0}, gpu.BlendSrcAlpha: {0, 1}, gpu.BlendOneMinusSrcAlpha: {1, -1},
}

func (f *alphaFactor) at(alpha float32) texel.Color {
	color := f.color.at(alpha)
	return texel.Color{R: color, G: color, B: color, A: f.alpha.at(alpha)}
}

// rampsOf reports false if the blend is not a sum weighed by alpha.
func rampsOf(c gpu.BlendComponent) (src, dst ramp, ok bool) {
	src, srcOK := ramps[c.SrcFactor]
	dst, dstOK := ramps[c.DstFactor]
	return src, dst, srcOK && dstOK && c.Operation == gpu.BlendAdd
}

func newTarget(location int, state gpu.ColorTargetState) target {
	t := target{ColorTargetState: state, location: location, blends: state.Blend != gpu.BlendState{}, high: 1}
	switch state.Format.Info().Kind {
	case gpu.KindSnorm:
		t.low = -1
	case gpu.KindFloat:
		t.low, t.high = float32(math.Inf(-1)), float32(math.Inf(1))
	}
	var colorIsRamp, alphaIsRamp bool
	t.src.color, t.dst.color, colorIsRamp = rampsOf(state.Blend.Color)
	t.src.alpha, t.dst.alpha, alphaIsRamp = rampsOf(state.Blend.Alpha)
	t.byAlpha = t.blends && colorIsRamp && alphaIsRamp && t.WriteMask&gpu.WriteAll == gpu.WriteAll
	return t
}

// clamp limits a term of a blend to the range of a normalized format. NaN stays.
func (t *target) clamp(c texel.Color) texel.Color {
	one := func(x float32) float32 {
		switch {
		case x > t.high:
			return t.high
		case x < t.low:
			return t.low
		}
		return x
	}
	return texel.Color{R: one(c.R), G: one(c.G), B: one(c.B), A: one(c.A)}
}

// replaces reports whether what was stored makes no difference.
func (t *target) replaces() bool { return !t.blends && t.WriteMask&gpu.WriteAll == gpu.WriteAll }

// terms are the inputs of a blend. Integer formats do not blend, and their bits
// pass through a Color intact.
type terms struct{ src, src1, dst, constant texel.Color }

// merge returns what a sample becomes.
func (t *target) merge(in *terms) texel.Color {
	c := in.src
	if t.blends {
		c = in.blend(t.Blend.Color)
		if t.Blend.Alpha != t.Blend.Color {
			c.A = in.blend(t.Blend.Alpha).A
		}
	}
	if t.WriteMask&gpu.WriteAll == gpu.WriteAll {
		return c
	}
	merged, written := in.dst.Value(), c.Value()
	for channel, word := range written {
		if t.WriteMask>>channel&1 != 0 {
			merged[channel] = word
		}
	}
	return texel.ColorOf(merged)
}

// blend applies one component's operation to all four channels. Validation has made
// both factors one for min and max.
func (in *terms) blend(how gpu.BlendComponent) texel.Color {
	s, d := in.weigh(in.src, how.SrcFactor), in.weigh(in.dst, how.DstFactor)
	switch how.Operation {
	case gpu.BlendSubtract:
		return s.Sub(d)
	case gpu.BlendReverseSubtract:
		return d.Sub(s)
	case gpu.BlendMin:
		return texel.Color{R: min(s.R, d.R), G: min(s.G, d.G), B: min(s.B, d.B), A: min(s.A, d.A)}
	case gpu.BlendMax:
		return texel.Color{R: max(s.R, d.R), G: max(s.G, d.G), B: max(s.B, d.B), A: max(s.A, d.A)}
	}
	return s.Add(d)
}

// weigh multiplies c by a factor.
func (in *terms) weigh(c texel.Color, f gpu.BlendFactor) texel.Color {
	var factor texel.Color
	switch f {
	case gpu.BlendZero:
		return texel.Color{} // even of infinity
	case gpu.BlendOne:
		return c
	case gpu.BlendSrcAlphaSaturated:
		factor = texel.Gray(min(in.src.A, 1-in.dst.A))
		factor.A = 1
	case gpu.BlendSrc, gpu.BlendOneMinusSrc:
		factor = oneMinusIf(f != gpu.BlendSrc, in.src)
	case gpu.BlendSrcAlpha, gpu.BlendOneMinusSrcAlpha:
		factor = oneMinusIf(f != gpu.BlendSrcAlpha, texel.Gray(in.src.A))
	case gpu.BlendDst, gpu.BlendOneMinusDst:
		factor = oneMinusIf(f != gpu.BlendDst, in.dst)
	case gpu.BlendDstAlpha, gpu.BlendOneMinusDstAlpha:
		factor = oneMinusIf(f != gpu.BlendDstAlpha, texel.Gray(in.dst.A))
	case gpu.BlendConstant, gpu.BlendOneMinusConstant:
		factor = oneMinusIf(f != gpu.BlendConstant, in.constant)
	case gpu.BlendSrc1, gpu.BlendOneMinusSrc1:
		factor = oneMinusIf(f != gpu.BlendSrc1, in.src1)
	case gpu.BlendSrc1Alpha, gpu.BlendOneMinusSrc1Alpha:
		factor = oneMinusIf(f != gpu.BlendSrc1Alpha, texel.Gray(in.src1.A))
	}
	return c.Mul(factor)
}

func oneMinusIf(invert bool, c texel.Color) texel.Color {
	if invert {
		return texel.Gray(1).Sub(c)
	}
	return c
}
