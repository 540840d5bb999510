package raster

import (
	"math"
	"math/bits"

	"github.com/glint/glint/internal/ir"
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
		w.test(q, nil)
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
	for lane := range 4 * len(quads) {
		r.Helper[lane] = quads[lane>>2].coverage[lane&3] == 0
	}
	for _, b := range w.Pipeline.builtins {
		if b == ir.BuiltinPosition {
			w.setPositions(quads)
		} else if row := r.BuiltinInput(b, 0); row != nil {
			for lane := range 4 * len(quads) {
				row[lane] = quads[lane>>2].builtin(b, lane&3)
			}
		}
	}
}

// builtin returns a scalar input of fragment i.
func (q *quad) builtin(b ir.Builtin, i int) uint32 {
	switch {
	case b == ir.BuiltinPrimitiveIndex:
		return q.shape.primitive
	case b == ir.BuiltinSampleIndex:
		return uint32(q.sample)
	case b == ir.BuiltinSampleMask:
		return uint32(q.rasterized[i])
	case b == ir.BuiltinFrontFacing && q.shape.front:
		return 1
	}
	return 0
}

func (w *worker) setPositions(quads []quad) {
	position := rowsOf(func(c int) []uint32 { return w.runner.BuiltinInput(ir.BuiltinPosition, c) })
	for n := range quads {
		q, s := &quads[n], quads[n].shape
		within := w.shadedAt(q, 0, ir.SamplingSample)
		x, y := q.offset(0, within)
		divisor := plane{}
		for _, share := range s.shares {
			divisor = plane{divisor.at0 + share.at0, divisor.dx + share.dx, divisor.dy + share.dy}
		}
		planes := [4]plane{{at0: s.originX, dx: 1}, {at0: s.originY, dy: 1}, s.depth, divisor}
		for c := range planes {
			if p, row := &planes[c], position[c]; row != nil {
				first, out := p.at(x, y), (*[4]uint32)(row[4*n:])
				out[0], out[1], out[2], out[3] = word(first), word(first+p.dx), word(first+p.dy), word(first+p.dx+p.dy)
			}
		}
	}
}

func word(x float64) uint32 { return math.Float32bits(float32(x)) }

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
				out[i] = word(a + weight[0]*b + weight[1]*c)
			}
		}
	}
}

// weigh finds each lane's barycentric coordinates for one kind of interpolation.
func (w *worker) weigh(quads []quad, how ir.IO) {
	for lane := range 4 * len(quads) {
		q := &quads[lane>>2]
		s := q.shape
		x, y := q.offset(lane&3, w.shadedAt(q, lane&3, how.Sampling))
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
		q, i := &quads[lane>>2], lane&3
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
	}
	for n := range quads {
		if depth != nil {
			w.test(&quads[n], depth[4*n:])
		} else {
			w.test(&quads[n], nil)
		}
	}
}
