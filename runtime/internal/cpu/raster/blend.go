package raster

import (
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

type color = [4]float32

// A target is how a pipeline writes one color attachment.
type target struct {
	gpu.ColorTargetState
	location  int
	blends    bool
	low, high float32 // what the terms of a blend are clamped to
}

func newTarget(location int, state gpu.ColorTargetState) target {
	t := target{ColorTargetState: state, location: location, blends: state.Blend != gpu.BlendState{}, high: 1}
	switch state.Format.Info().Kind {
	case gpu.KindSnorm:
		t.low = -1
	case gpu.KindFloat:
		t.low, t.high = float32(math.Inf(-1)), float32(math.Inf(1))
	}
	return t
}

func (t *target) clamp(c color) color {
	for i, x := range c {
		if x > t.high {
			c[i] = t.high
		} else if x < t.low {
			c[i] = t.low
		}
	}
	return c
}

// replaces reports whether what was stored makes no difference.
func (t *target) replaces() bool { return !t.blends && t.WriteMask&gpu.WriteAll == gpu.WriteAll }

// merge combines the shader's outputs for a target with one stored sample.
func (t *target) merge(sample []byte, codec *texel.Codec, src, src1 texel.Value, constant color) {
	dst := codec.Decode(sample)
	if t.blends {
		terms := blendTerms{t.clamp(texel.Floats(src)), t.clamp(texel.Floats(src1)), texel.Floats(dst), constant}
		for c := range 3 {
			src[c] = math.Float32bits(terms.blend(t.Blend.Color, c))
		}
		src[3] = math.Float32bits(terms.blend(t.Blend.Alpha, 3))
	}
	for c := range dst {
		if t.WriteMask>>c&1 != 0 {
			dst[c] = src[c]
		}
	}
	codec.Encode(sample, dst)
}

type blendTerms struct{ src, src1, dst, constant color }

func (b *blendTerms) blend(how gpu.BlendComponent, c int) float32 {
	src, dst := b.weigh(b.src[c], how.SrcFactor, c), b.weigh(b.dst[c], how.DstFactor, c)
	switch how.Operation {
	case gpu.BlendSubtract:
		return src - dst
	case gpu.BlendReverseSubtract:
		return dst - src
	case gpu.BlendMin:
		return min(src, dst)
	case gpu.BlendMax:
		return max(src, dst)
	}
	return src + dst
}

// weigh multiplies x by channel c of a factor.
func (b *blendTerms) weigh(x float32, f gpu.BlendFactor, c int) float32 {
	var factor float32
	switch f {
	case gpu.BlendZero:
		return 0 // even of infinity
	case gpu.BlendOne:
		return x
	case gpu.BlendSrcAlphaSaturated:
		if factor = 1; c < 3 {
			factor = min(b.src[3], 1-b.dst[3])
		}
	case gpu.BlendSrc, gpu.BlendOneMinusSrc:
		factor = oneMinusIf(f != gpu.BlendSrc, b.src[c])
	case gpu.BlendSrcAlpha, gpu.BlendOneMinusSrcAlpha:
		factor = oneMinusIf(f != gpu.BlendSrcAlpha, b.src[3])
	case gpu.BlendDst, gpu.BlendOneMinusDst:
		factor = oneMinusIf(f != gpu.BlendDst, b.dst[c])
	case gpu.BlendDstAlpha, gpu.BlendOneMinusDstAlpha:
		factor = oneMinusIf(f != gpu.BlendDstAlpha, b.dst[3])
	case gpu.BlendConstant, gpu.BlendOneMinusConstant:
		factor = oneMinusIf(f != gpu.BlendConstant, b.constant[c])
	case gpu.BlendSrc1, gpu.BlendOneMinusSrc1:
		factor = oneMinusIf(f != gpu.BlendSrc1, b.src1[c])
	case gpu.BlendSrc1Alpha, gpu.BlendOneMinusSrc1Alpha:
		factor = oneMinusIf(f != gpu.BlendSrc1Alpha, b.src1[3])
	}
	return float32(x * factor)
}

func oneMinusIf(invert bool, x float32) float32 {
	if invert {
		return 1 - x
	}
	return x
}

// Clear sets every sample of an attachment.
func Clear(a texture.Attachment, value gpu.Color) {
	sample := make([]byte, a.Codec.Size)
	a.Codec.Encode(sample, texel.FromColor(value, a.Format.Info().Kind))
	a.Fill(sample)
}

// Resolve sets each pixel of dst to the mean of its samples in src.
func Resolve(dst, src texture.Attachment) {
	size := src.Codec.Size
	spread(src.Height, helpers(int64(src.Width*src.Height)), func(_, y int) {
		for x := range src.Width {
			samples, pixel := src.At(x, y, 0)[:src.CellSize], dst.At(x, y, 0)
			if string(samples[size:]) == string(samples[:len(samples)-size]) { // all are equal
				copy(pixel, samples[:size])
				continue
			}
			var mean color
			for n := range src.Samples {
				for c, v := range texel.Floats(src.Codec.Decode(samples[n*size:])) {
					mean[c] += v / float32(src.Samples)
				}
			}
			dst.Codec.Encode(pixel, texel.FromFloats(mean))
		}
	})
}
