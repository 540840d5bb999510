package raster

import (
	"encoding/binary"
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/exec"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

// write merges the covered samples into one color attachment.
func (w *worker) write(t *target, quads []quad) {
	output := func(blendSrc uint8) rows {
		return rowsOf(func(c int) []uint32 { return w.runner.Output(uint32(t.location), blendSrc, c) })
	}
	g := gridOf(&w.Colors[t.location])
	codec := w.Colors[t.location].Codec
	src := output(0)
	if format := codec.Bytes; format != nil && (t.replaces() || t.byAlpha) {
		// Validation gives a shader an output for each channel of its target.
		if format.BGR {
			src[0], src[2] = src[2], src[0]
		}
		if t.byAlpha {
			t.blendBytes(&g, format, &src, quads)
		} else {
			format.PackRows(w.texels[:4*len(quads)], (*[4][]uint32)(&src))
			storeWords(&g, &w.texels, quads)
		}
		return
	}
	src1 := output(1)
	k := w.BlendConstant
	in := terms{constant: t.clamp(texel.Color{R: k[0], G: k[1], B: k[2], A: k[3]})}
	for lane := range 4 * len(quads) {
		q := &quads[lane>>2]
		covered := q.coverage & fragmentMask(lane&3)
		if covered == 0 {
			continue
		}
		in.src = src.color(lane)
		if t.blends {
			in.src = t.clamp(in.src)
			if src1[0] != nil {
				in.src1 = t.clamp(src1.color(lane))
			}
		}
		var encoded []byte // the first sample written, which the others can copy
		start := g.start(q)
		for left := covered; left != 0; left = left.rest() {
			sample := g.data[start+g.samples[left.first()]:][:codec.Size]
			switch {
			case !t.replaces():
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

// storeWords writes each lane's texel to the samples that it covers.
func storeWords(g *grid, texels *[exec.Lanes]uint32, quads []quad) {
	data := g.data
	for n := range quads {
		q := &quads[n]
		words := (*[4]uint32)(texels[4*n:])
		start := g.start(q)
		if g.pixel == 4 && q.coverage == inEachFragment(1) {
			binary.LittleEndian.PutUint64(data[start:], uint64(words[0])|uint64(words[1])<<32)
			binary.LittleEndian.PutUint64(data[start+g.row:], uint64(words[2])|uint64(words[3])<<32)
			continue
		}
		for left := q.coverage; left != 0; left = left.rest() {
			at := start + g.samples[left.first()]
			binary.LittleEndian.PutUint32(data[at:at+4], words[left.first()/maxSamples])
		}
	}
}

// blendBytes is write for a target of four bytes that blends by alpha.
func (t *target) blendBytes(g *grid, format *texel.Bytes, src *rows, quads []quad) {
	type row = [exec.Lanes]uint32
	first, second, third, alpha := (*row)(src[0]), (*row)(src[1]), (*row)(src[2]), (*row)(src[3])
	unit := func(word uint32) float32 { return texel.Saturate(math.Float32frombits(word)) }
	for n := range quads {
		start := g.start(&quads[n])
		for left := quads[n].coverage; left != 0; left = left.rest() {
			at := start + g.samples[left.first()]
			sample := g.data[at : at+4]
			lane := uint(4*n+left.first()/maxSamples) % exec.Lanes // The remainder spares bounds checks.
			c := texel.Color{R: unit(first[lane]), G: unit(second[lane]), B: unit(third[lane]), A: unit(alpha[lane])}
			stored := format.Unpack(binary.LittleEndian.Uint32(sample))
			binary.LittleEndian.PutUint32(sample, format.Pack(c.Mul(t.src.at(c.A)).Add(stored.Mul(t.dst.at(c.A)))))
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
		from, to := src.At(0, y, 0), dst.At(0, y, 0)
		for x := range src.Width {
			samples := from[x*src.CellSize:][:src.CellSize]
			pixel := to[x*size:]
			if size == 4 && uniformWords((*[4 * maxSamples]byte)(samples)) {
				*(*[4]byte)(pixel) = [4]byte(samples)
			} else {
				resolvePixel(pixel, dst.Codec, samples, src.Codec)
			}
		}
	})
}

// uniformWords reports whether four samples of four bytes are all equal.
func uniformWords(b *[4 * maxSamples]byte) bool { return [12]byte(b[:]) == [12]byte(b[4:]) }

func resolvePixel(dst []byte, to *texel.Codec, samples []byte, from *texel.Codec) {
	if size := from.Size; string(samples[size:]) == string(samples[:len(samples)-size]) { // all are equal
		copy(dst, samples[:size])
		return
	}
	var sum texel.Color
	for n := range maxSamples {
		sum = sum.Add(from.DecodeColor(samples[n*from.Size:]))
	}
	to.EncodeColor(dst, sum.Mul(texel.Gray(1.0/maxSamples)))
}
