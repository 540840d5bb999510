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
	runner            *exec.Runner
	scanned, queued   [exec.Lanes / 4]quad // before the early tests, and after them
	nScanned, nQueued int
	weights           [exec.Lanes / 4]weights
	texels            [exec.Lanes]uint32
}

// weights holds, for each fragment of a quad, those of the second and third corner.
type weights struct{ second, third [4]float64 }

// admit runs the early tests on the scanned quads, and queues what is left of them.
func (w *worker) admit() {
	p, quads := w.Pipeline, w.scanned[:w.nScanned]
	if w.nScanned = 0; !p.lateTests && len(quads) > 0 {
		w.test(quads, nil)
	}
	if p.fragment == nil {
		return
	}
	for i := range quads {
		if !p.perSample {
			w.enqueue(&quads[i])
			continue
		}
		for n := range w.pattern {
			one, only := quads[i], inEachFragment(1<<n)
			one.sample, one.rasterized, one.coverage = uint8(n), one.rasterized&only, one.coverage&only
			w.enqueue(&one)
		}
	}
}

func (w *worker) enqueue(q *quad) {
	if q.coverage == 0 {
		return
	}
	w.queued[w.nQueued] = *q
	if w.nQueued++; w.nQueued == len(w.queued) {
		w.flush()
	}
}

// flush shades the waiting quads, and writes them in order.
func (w *worker) flush() {
	quads := w.queued[:w.nQueued]
	if w.nQueued = 0; len(quads) == 0 || w.err != nil {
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
	for n := range quads {
		m, helper := quads[n].coverage, (*[4]bool)(r.Helper[4*n:])
		helper[0], helper[1], helper[2], helper[3] = m.of(0) == 0, m.of(1) == 0, m.of(2) == 0, m.of(3) == 0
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
		return uint32(q.rasterized.of(i))
	case b == ir.BuiltinFrontFacing && q.shape.front:
		return 1
	}
	return 0
}

// setPositions gives the position of the pixel's center, even when each sample is shaded.
func (w *worker) setPositions(quads []quad) {
	position := rowsOf(func(c int) []uint32 { return w.runner.BuiltinInput(ir.BuiltinPosition, c) })
	for c, row := range position {
		for n := 0; n < len(quads) && row != nil; n++ {
			q := &quads[n]
			s := q.shape
			p := s.divisor
			switch c {
			case 0:
				p = plane{at0: s.originX, dx: 1}
			case 1:
				p = plane{at0: s.originY, dy: 1}
			case 2:
				p = s.depth
			}
			first, out := p.at(q.offset(0, center)), (*[4]uint32)(row[4*n:])
			out[0], out[1], out[2], out[3] = word(first), word(first+p.dx), word(first+p.dy), word(first+p.dx+p.dy)
		}
	}
}

func word(x float64) uint32 { return math.Float32bits(float32(x)) }

// shadedAt returns where in its pixel a fragment's input is interpolated.
func (w *worker) shadedAt(q *quad, i int, sampling ir.Sampling) subpixel {
	switch covered := q.rasterized.of(i); {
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
		if v.Interpolation == ir.Flat {
			for n := range quads {
				first, out := quads[n].shape.varyings[0][k], (*[4]uint32)(row[4*n:])
				out[0], out[1], out[2], out[3] = first, first, first, first
			}
		} else {
			interpolate(row, quads, w.weights[:len(quads)], k)
		}
	}
}

// interpolate sets a row to varying k.
func interpolate(row []uint32, quads []quad, weights []weights, k int) {
	var s *shape
	var first uint32
	var a, b, c float64
	var constant bool // and so exact, even if it is infinite
	for n := range weights {
		if s != quads[n].shape {
			s = quads[n].shape
			first = s.varyings[0][k]
			second, third := s.varyings[1][k], s.varyings[2][k]
			a, constant = float64(math.Float32frombits(first)), first == second && first == third
			b, c = float64(math.Float32frombits(second))-a, float64(math.Float32frombits(third))-a
		}
		out, u, v := (*[4]uint32)(row[4*n:]), &weights[n].second, &weights[n].third
		if constant {
			out[0], out[1], out[2], out[3] = first, first, first, first
			continue
		}
		out[0], out[1] = word(a+u[0]*b+v[0]*c), word(a+u[1]*b+v[1]*c)
		out[2], out[3] = word(a+u[2]*b+v[2]*c), word(a+u[3]*b+v[3]*c)
	}
}

// weigh finds each lane's barycentric coordinates for one kind of interpolation.
func (w *worker) weigh(quads []quad, how ir.IO) {
	linear := how.Interpolation == ir.Linear
	for n := range quads {
		q, out := &quads[n], &w.weights[n]
		s := q.shape
		second, third, divisor := &s.second, &s.third, &s.divisor
		affine := linear || s.w[0] == s.w[1] && s.w[0] == s.w[2]
		set := func(i int, b, c, sum float64) {
			if affine {
				out.second[i], out.third[i] = b*s.w[1], c*s.w[2]
			} else {
				scale := 1 / sum
				out.second[i], out.third[i] = b*scale, c*scale
			}
		}
		if how.Sampling == ir.SamplingCentroid { // each fragment has a place of its own
			for i := range 4 {
				x, y := q.offset(i, w.shadedAt(q, i, how.Sampling))
				set(i, second.at(x, y), third.at(x, y), divisor.at(x, y))
			}
			continue
		}
		x, y := q.offset(0, w.shadedAt(q, 0, how.Sampling))
		b, c, sum := second.at(x, y), third.at(x, y), divisor.at(x, y)
		set(0, b, c, sum)
		set(1, b+second.dx, c+third.dx, sum+divisor.dx)
		b, c, sum = b+second.dy, c+third.dy, sum+divisor.dy
		set(2, b, c, sum)
		set(3, b+second.dx, c+third.dx, sum+divisor.dx)
	}
}

// dither staggers, across a quad, the alpha at which each further sample is covered.
var dither = [4]float32{0.125, 0.625, 0.875, 0.375}

// testShaded applies what the shader decided about coverage and depth, and then the tests.
func (w *worker) testShaded(quads []quad) {
	r := w.runner
	samples := r.BuiltinOutput(ir.BuiltinSampleMask, 0)
	var alpha []uint32
	if w.Pipeline.multisample.AlphaToCoverage {
		alpha = r.Output(0, 0, 3)
	}
	for lane := range 4 * len(quads) {
		q, i := &quads[lane>>2], lane&3
		switch {
		case r.Helper[lane]:
			q.coverage &^= fragmentMask(i)
		case samples != nil:
			q.coverage &^= fragmentMask(i) &^ inEachFragment(samples[lane])
		case alpha != nil:
			for n := range w.pattern {
				if !(math.Float32frombits(alpha[lane])*float32(len(w.pattern)) > float32(n)+dither[i]) {
					q.coverage &^= 1 << (maxSamples*i + n)
				}
			}
		}
	}
	w.test(quads, r.BuiltinOutput(ir.BuiltinFragDepth, 0))
}
