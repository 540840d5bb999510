package raster

import (
	"math"
	"math/bits"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/exec"
)

// A fragmentStage is a worker's scratch memory for fragments. Quads of many
// shapes wait in it, so that small shapes also fill the shader's lanes.
type fragmentStage struct {
	runner  *exec.Runner
	queued  [exec.Lanes / 4]quad
	n       int
	weights [exec.Lanes][2]float64 // of the second and third corner
}

// add takes a quad from the rasterizer.
func (w *worker) add(q *quad) {
	p := w.Pipeline
	if !p.lateTests {
		for i := range q.coverage {
			w.test(q, i, nil)
		}
	}
	switch {
	case p.fragment == nil:
	case p.perSample:
		for n := range w.pattern {
			one := *q
			one.sample = n
			for i := range one.coverage {
				one.rasterized[i] &= 1 << n
				one.coverage[i] &= 1 << n
			}
			w.enqueue(&one)
		}
	default:
		w.enqueue(q)
	}
}

func (w *worker) enqueue(q *quad) {
	if q.coverage == [4]uint8{} {
		return
	}
	w.queued[w.n] = *q
	if w.n++; w.n == len(w.queued) {
		w.flush()
	}
}

// flush shades the waiting quads, and writes them in order.
func (w *worker) flush() {
	quads := w.queued[:w.n]
	if w.n = 0; len(quads) == 0 || w.err != nil {
		return
	}
	if w.runner == nil {
		w.runner = w.Pipeline.fragment.Acquire()
	}
	w.setBuiltins(quads)
	w.setVaryings(quads)
	if w.err = w.runner.Run(w.ctx, &w.FragmentResources, 4*len(quads)); w.err != nil {
		return
	}
	if w.Pipeline.lateTests {
		w.testShaded(quads)
	}
	for i := range w.Pipeline.targets {
		w.write(&w.Pipeline.targets[i], quads)
	}
}

func (w *worker) setBuiltins(quads []quad) {
	r := w.runner
	position := rowsOf(func(c int) []uint32 { return r.BuiltinInput(ir.BuiltinPosition, c) })
	front, primitive := r.BuiltinInput(ir.BuiltinFrontFacing, 0), r.BuiltinInput(ir.BuiltinPrimitiveIndex, 0)
	sample, mask := r.BuiltinInput(ir.BuiltinSampleIndex, 0), r.BuiltinInput(ir.BuiltinSampleMask, 0)
	for lane := range 4 * len(quads) {
		q, i := &quads[lane/4], lane%4
		s := q.shape
		r.Helper[lane] = q.coverage[i] == 0
		if set(front, lane, 0); s.front {
			set(front, lane, 1)
		}
		set(primitive, lane, s.primitive)
		set(sample, lane, uint32(q.sample))
		set(mask, lane, uint32(q.rasterized[i]))
		if position[0] != nil {
			x, y := q.offset(i, w.shadedAt(q, i, ir.SamplingSample))
			divisor := s.shares[0].at(x, y) + s.shares[1].at(x, y) + s.shares[2].at(x, y)
			position.set(lane, texel.FromFloats(color{
				float32(x + s.originX), float32(y + s.originY), float32(s.depth.at(x, y)), float32(divisor),
			}))
		}
	}
}

// shadedAt returns where in its pixel a fragment's input is interpolated.
func (w *worker) shadedAt(q *quad, i int, sampling ir.Sampling) subpixel {
	switch covered := q.rasterized[i]; {
	case sampling == ir.SamplingCenter:
	case w.Pipeline.perSample:
		return w.pattern[q.sample]
	case sampling == ir.SamplingCentroid && covered != 0 && bits.OnesCount8(covered) < len(w.pattern):
		return w.pattern[bits.TrailingZeros8(covered)]
	}
	return center
}

func (w *worker) setVaryings(quads []quad) {
	weighed := ir.IO{Interpolation: ir.Flat}
	for k, v := range w.Pipeline.varyings {
		row := w.runner.Input(v.Location, v.component)
		if row == nil {
			continue
		}
		if v.Interpolation != ir.Flat && (v.Interpolation != weighed.Interpolation || v.Sampling != weighed.Sampling) {
			weighed = v.IO
			w.weigh(quads, v.IO)
		}
		for n := range quads {
			corners, out := &quads[n].shape.varyings, (*[4]uint32)(row[4*n:])
			first, second, third := corners[0][k], corners[1][k], corners[2][k]
			if v.Interpolation == ir.Flat || first == second && first == third {
				*out = [4]uint32{first, first, first, first}
				continue
			}
			a := float64(math.Float32frombits(first))
			b, c := float64(math.Float32frombits(second))-a, float64(math.Float32frombits(third))-a
			for i, weight := range (*[4][2]float64)(w.weights[4*n:]) {
				out[i] = math.Float32bits(float32(a + weight[0]*b + weight[1]*c))
			}
		}
	}
}

// weigh finds each lane's barycentric coordinates for one kind of interpolation.
func (w *worker) weigh(quads []quad, how ir.IO) {
	for lane := range 4 * len(quads) {
		q := &quads[lane/4]
		s := q.shape
		x, y := q.offset(lane%4, w.shadedAt(q, lane%4, how.Sampling))
		a, b, c := s.shares[0].at(x, y), s.shares[1].at(x, y), s.shares[2].at(x, y)
		if how.Interpolation == ir.Linear {
			w.weights[lane] = [2]float64{b * s.w[1], c * s.w[2]}
		} else {
			scale := 1 / (a + b + c)
			w.weights[lane] = [2]float64{b * scale, c * scale}
		}
	}
}

// dither staggers, across a quad, the alpha at which each further sample is covered.
var dither = [4]float32{0.125, 0.625, 0.875, 0.375}

// testShaded applies what the shader decided about coverage and depth, and then the tests.
func (w *worker) testShaded(quads []quad) {
	r := w.runner
	mask, depth := r.BuiltinOutput(ir.BuiltinSampleMask, 0), r.BuiltinOutput(ir.BuiltinFragDepth, 0)
	var alpha []uint32
	if w.Pipeline.multisample.AlphaToCoverage {
		alpha = r.Output(0, 0, 3)
	}
	for lane := range 4 * len(quads) {
		q, i := &quads[lane/4], lane%4
		switch {
		case r.Helper[lane]:
			q.coverage[i] = 0
		case mask != nil:
			q.coverage[i] &= uint8(mask[lane])
		case alpha != nil:
			for n := range w.pattern {
				if !(math.Float32frombits(alpha[lane])*float32(len(w.pattern)) > float32(n)+dither[i]) {
					q.coverage[i] &^= 1 << n
				}
			}
		}
		if depth != nil {
			w.test(q, i, &depth[lane])
		} else {
			w.test(q, i, nil)
		}
	}
}

// write merges the covered samples into one color attachment.
func (w *worker) write(t *target, quads []quad) {
	a, constant := &w.Colors[t.location], t.clamp(w.BlendConstant)
	src := rowsOf(func(c int) []uint32 { return w.runner.Output(uint32(t.location), 0, c) })
	src1 := rowsOf(func(c int) []uint32 { return w.runner.Output(uint32(t.location), 1, c) })
	size, replaces := a.Codec.Size, t.replaces()
	for lane := range 4 * len(quads) {
		q, i := &quads[lane/4], lane%4
		if q.coverage[i] == 0 {
			continue
		}
		x, y := q.pixel(i)
		pixel := a.At(x, y, 0)
		var encoded []byte
		for covered := q.coverage[i]; covered != 0; covered &= covered - 1 {
			switch sample := pixel[bits.TrailingZeros8(covered)*size:][:size]; {
			case !replaces:
				t.merge(sample, a.Codec, src.get(lane), src1.get(lane), constant)
			case encoded == nil:
				a.Codec.Encode(sample, src.get(lane))
				encoded = sample
			default:
				copy(sample, encoded)
			}
		}
	}
}
