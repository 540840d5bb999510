package raster

import (
	"math"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/exec"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// A fragmentStage is a worker's scratch memory for fragments. Quads of many
// shapes wait in it, so that small shapes also fill the shader's lanes.
type fragmentStage struct {
	runner            *exec.Runner
	scanned, queued   [exec.Lanes / 4]quad // before the early tests, and after them
	nScanned, nQueued int
	weights           [exec.Lanes / 4]weights
	ports
	depth   depthTest // prepared along with the first test of a draw
	mergers []merger  // for each target; prepared along with the runner
	machine lane.Machine
}

// ports holds the runner's rows that every batch needs, which are slow to look up.
type ports struct {
	position rows
	inputs   [][]uint32 // for each varying, or nil
}

func (p *ports) find(r *exec.Runner, pipeline *Pipeline) {
	p.position = rowsOf(func(c int) []uint32 { return r.BuiltinInput(ir.BuiltinPosition, c) })
	p.inputs = p.inputs[:0]
	for _, v := range pipeline.varyings {
		p.inputs = append(p.inputs, r.Input(v.Location, v.component))
	}
}

// admit runs the early tests on the scanned quads, and queues what is left of them.
func (w *worker) admit() {
	p := w.Pipeline
	quads := w.scanned[:w.nScanned]
	w.nScanned = 0
	if !p.lateTests && len(quads) > 0 {
		w.test(quads, nil)
	}
	if p.fragment == nil {
		return
	}
	if p.perSample {
		w.enqueueSamples(quads)
		return
	}
	// Whole stretches of quads tend to pass, and each is queued at once.
	first := 0
	for n := range quads {
		if quads[n].coverage == 0 {
			w.enqueue(quads[first:n])
			first = n + 1
		}
	}
	w.enqueue(quads[first:])
}

// enqueueSamples queues each quad once for each sample that it covers.
func (w *worker) enqueueSamples(quads []quad) {
	for i := range quads {
		for n := range w.pattern {
			one := quads[i]
			one.sample = uint8(n)
			one.rasterized &= inEachFragment(1 << n)
			one.coverage &= inEachFragment(1 << n)
			if one.coverage != 0 {
				w.enqueue([]quad{one})
			}
		}
	}
}

func (w *worker) enqueue(quads []quad) {
	for len(quads) > 0 {
		taken := copy(w.queued[w.nQueued:], quads)
		quads = quads[taken:]
		w.nQueued += taken
		if w.nQueued == len(w.queued) {
			w.flush()
		}
	}
}

// flush shades the waiting quads, and writes them in order.
func (w *worker) flush() {
	quads := w.queued[:w.nQueued]
	w.nQueued = 0
	if len(quads) == 0 || w.err != nil {
		return
	}
	if w.runner == nil {
		w.runner = w.Pipeline.fragment.Acquire()
		w.find(w.runner, w.Pipeline)
		w.prepareMergers()
	}
	// With early tests, a shader has no effect that a helper would have to be kept from.
	if w.Pipeline.lateTests || w.Pipeline.fragment.Observed() {
		w.markHelpers(quads)
	}
	w.setBuiltins(quads)
	w.setVaryings(quads)
	w.err = w.runner.Run(w.ctx, &w.FragmentResources, 4*len(quads))
	if w.err != nil {
		return
	}
	if w.Pipeline.lateTests {
		if w.Watcher != nil {
			w.tally.Fragments += samplesIn(quads)
		}
		w.testShaded(quads)
	}
	for i := range w.mergers {
		w.mergers[i].merge(quads, w.BlendConstant)
	}
}

// markHelpers makes helper invocations of the fragments that cover no sample.
func (w *worker) markHelpers(quads []quad) {
	for n := range quads {
		m := quads[n].coverage
		helper := (*[4]bool)(w.runner.Helper[4*n:])
		if m&firstSamples == firstSamples {
			*helper = [4]bool{}
			continue
		}
		helper[0], helper[1], helper[2], helper[3] = m.of(0) == 0, m.of(1) == 0, m.of(2) == 0, m.of(3) == 0
	}
}

func (w *worker) setBuiltins(quads []quad) {
	r := w.runner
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
	position := &w.position
	if position[0] == nil && position[1] == nil && position[2] == nil && position[3] == nil {
		return // Most shaders have it only because the vertex shader's structure does.
	}
	setPlane := func(row []uint32, n int, p plane) {
		first := p.at(quads[n].offset(0, center))
		out := (*[4]uint32)(row[4*n:])
		out[0], out[1], out[2], out[3] = word(first), word(first+p.dx), word(first+p.dy), word(first+p.dx+p.dy)
	}
	centers := func(first int32) (uint32, uint32) {
		return math.Float32bits(float32(first) + 0.5), math.Float32bits(float32(first) + 1.5)
	}
	for n := range quads {
		q := &quads[n]
		if row := position[0]; row != nil {
			left, right := centers(q.x)
			out := (*[4]uint32)(row[4*n:])
			out[0], out[1], out[2], out[3] = left, right, left, right
		}
		if row := position[1]; row != nil {
			top, bottom := centers(q.y)
			out := (*[4]uint32)(row[4*n:])
			out[0], out[1], out[2], out[3] = top, top, bottom, bottom
		}
		if row := position[2]; row != nil {
			setPlane(row, n, q.shape.depth)
		}
		if row := position[3]; row != nil {
			setPlane(row, n, q.shape.divisor)
		}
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
		q := &quads[lane>>2]
		i := lane & 3
		switch {
		case r.Helper[lane]: // from the start, or by discard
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
