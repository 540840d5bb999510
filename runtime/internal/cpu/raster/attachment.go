package raster

import (
	"runtime"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

// Clear sets every sample of an attachment.
func (r *Renderer) Clear(a texture.Attachment, value gpu.Color) {
	r.clearing.data = a.Data
	r.clearing.size = a.Codec.Size
	a.Codec.Encode(r.clearing.sample[:a.Codec.Size], texel.ClearValue(value, a.Format.Info().Kind))
	r.crew.spread(&r.clearing, (len(a.Data)+clearPart-1)/clearPart, runtime.GOMAXPROCS(0))
	r.clearing = clearTask{}
}

// clearPart is how many bytes are worth a goroutine. The size of every sample divides it.
const clearPart = 512 << 10

// A clearTask repeats a sample over some data.
type clearTask struct {
	data   []byte
	sample [16]byte
	size   int
}

func (t *clearTask) do(_, part int) {
	rest := t.data[part*clearPart:]
	texture.Fill(rest[:min(len(rest), clearPart)], t.sample[:t.size])
}

// Resolve sets each pixel of dst to the mean of its samples in src.
func (r *Renderer) Resolve(dst, src texture.Attachment) {
	r.resolving = resolveTask{dst: dst, src: src}
	r.crew.spread(&r.resolving, src.Height, helpers(int64(src.Width*src.Height)))
	r.resolving = resolveTask{}
}

// A resolveTask has a part for each row.
type resolveTask struct{ dst, src texture.Attachment }

func (t *resolveTask) do(_, y int) {
	dst, src := &t.dst, &t.src
	size := src.Codec.Size
	from, to := src.At(0, y, 0), dst.At(0, y, 0)
	for x := range src.Width {
		samples := from[x*src.CellSize:][:src.CellSize]
		pixel := to[x*size:]
		// Inside a primitive all samples are equal. The two commonest sizes find that without a call.
		switch {
		case size == 4 && [12]byte(samples) == [12]byte(samples[4:]):
			*(*[4]byte)(pixel) = [4]byte(samples)
		case size == 8 && [16]byte(samples) == [16]byte(samples[8:]) && [8]byte(samples) == [8]byte(samples[24:]):
			*(*[8]byte)(pixel) = [8]byte(samples)
		default:
			resolvePixel(pixel, dst.Codec, samples, src.Codec)
		}
	}
}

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
