package raster

import (
	"math"
	"math/bits"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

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
		if c = in.blend(t.Blend.Color); t.Blend.Alpha != t.Blend.Color {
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

// write merges the covered samples into one color attachment.
func (w *worker) write(t *target, quads []quad) {
	output := func(blendSrc uint8) rows {
		return rowsOf(func(c int) []uint32 { return w.runner.Output(uint32(t.location), blendSrc, c) })
	}
	a, src, src1 := &w.Colors[t.location], output(0), output(1)
	codec, replaces := a.Codec, t.replaces()
	k := w.BlendConstant
	in := terms{constant: t.clamp(texel.Color{R: k[0], G: k[1], B: k[2], A: k[3]})}
	for lane := range 4 * len(quads) {
		q, i := &quads[lane>>2], lane&3
		if q.coverage[i] == 0 {
			continue
		}
		if in.src = src.color(lane); t.blends {
			if in.src = t.clamp(in.src); src1[0] != nil {
				in.src1 = t.clamp(src1.color(lane))
			}
		}
		x, y := q.pixel(i)
		pixel := a.At(x, y, 0)
		var encoded []byte
		for covered := q.coverage[i]; covered != 0; covered &= covered - 1 {
			switch sample := pixel[bits.TrailingZeros8(covered)*codec.Size:][:codec.Size]; {
			case !replaces:
				in.dst = codec.DecodeColor(sample)
				codec.EncodeColor(sample, t.merge(&in))
			case encoded == nil:
				codec.EncodeColor(sample, in.src)
				encoded = sample
			default:
				copy(sample, encoded)
			}
		}
	}
}

// Clear sets every sample of an attachment.
func Clear(a texture.Attachment, value gpu.Color) {
	sample := make([]byte, a.Codec.Size)
	a.Codec.Encode(sample, texel.ClearValue(value, a.Format.Info().Kind))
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
			var sum texel.Color
			for n := range src.Samples {
				sum = sum.Add(src.Codec.DecodeColor(samples[n*size:]))
			}
			dst.Codec.EncodeColor(pixel, sum.Mul(texel.Gray(1/float32(src.Samples))))
		}
	})
}
