package texture

import (
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// A Call is a texture builtin in all the active lanes of a unit. Its operands are those
// of a [Query]; one that the builtin lacks is a register of zeros.
type Call struct {
	Unit    *lane.Unit
	View    *View
	Sampler *Sampler

	Coord, Ddx, Ddy, Offset [3]lane.Operand
	Layer, Level, Ref       lane.Operand
	Gradient                Gradient

	Results []lane.Operand
}

// A Gradient says where a call gets the derivatives of its coordinates.
type Gradient uint8

// The values of Gradient.
const (
	NoGradient Gradient = iota
	GivenGradient
	QuadGradient // from the differences within the lane's quad
)

func (c *Call) float(o lane.Operand, i int) float32 { return math.Float32frombits(c.Unit.At(o, i)) }

func (c *Call) floats(o *[3]lane.Operand, i int) [3]float32 {
	return [3]float32{c.float(o[0], i), c.float(o[1], i), c.float(o[2], i)}
}

func (c *Call) ints(o *[3]lane.Operand, i int) [3]int32 {
	u := c.Unit
	return [3]int32{int32(u.At(o[0], i)), int32(u.At(o[1], i)), int32(u.At(o[2], i))}
}

// Query returns the arguments of lane i, for a builtin that takes a sampler.
func (c *Call) Query(i int) Query {
	q := Query{
		Coord: c.floats(&c.Coord, i), Offset: c.ints(&c.Offset, i), Layer: int32(c.Unit.At(c.Layer, i)),
		Ref: c.float(c.Ref, i), Level: c.float(c.Level, i), Grad: c.Gradient != NoGradient,
	}
	switch c.Gradient {
	case GivenGradient:
		q.Ddx, q.Ddy = c.floats(&c.Ddx, i), c.floats(&c.Ddy, i)
	case QuadGradient:
		first := i &^ 3
		for axis, coord := range c.Coord {
			q.Ddx[axis] = c.float(coord, first+1) - c.float(coord, first)
			q.Ddy[axis] = c.float(coord, first+2) - c.float(coord, first)
		}
	}
	return q
}

// Place returns the texel that lane i loads or stores.
func (c *Call) Place(i int) (coord [3]int32, layer, levelOrSample int32) {
	return c.ints(&c.Coord, i), int32(c.Unit.At(c.Layer, i)), int32(c.Unit.At(c.Level, i))
}

// SetResult gives lane i its result.
func (c *Call) SetResult(i int, v texel.Value) {
	for channel, o := range c.Results {
		c.Unit.Row(o)[i] = v[channel]
	}
}

// A Reader makes calls, by a kernel where one fits and otherwise a lane at a time. It
// belongs to one goroutine, and its zero value is ready to use.
type Reader struct {
	machine lane.Machine
	memory  [numMemories][]byte

	// The latest kernels are kept at hand, since a shader uses the same few in each run.
	recipes [8]recipe
	kernels [8]*kernel
	oldest  int

	// The levels that each lane of a strip samples, as the kernel takes them.
	level, between, isLinear [lane.KernelLanes]uint32
	spans                    [lane.KernelLanes / 4]float32 // scratch for chooseLevels
}

// use puts the kernel for a recipe on the machine.
func (r *Reader) use(want recipe) *kernel {
	for i, k := range r.kernels {
		if k != nil && r.recipes[i] == want {
			r.machine.Use(k.Kernel)
			return k
		}
	}
	k := kernelFor(want)
	r.recipes[r.oldest] = want
	r.kernels[r.oldest] = k
	r.oldest = (r.oldest + 1) % len(r.kernels)
	r.machine.Use(k.Kernel)
	return k
}

// run runs the kernel at hand, and stores its results.
func (r *Reader) run(c *Call, s lane.Strip, k *kernel) {
	r.memory = [numMemories][]byte{SRGBMemory: c.View.encoding.SRGBTables(), texelMemory: c.View.texels, levelMemory: c.View.records}
	s.Run(&r.machine, r.memory[:])
	r.memory = [numMemories][]byte{} // An idle reader must keep no texture alive.
	for channel, o := range c.Results {
		s.Put(o, r.machine.Row(k.results[channel]))
	}
}

// Load is [View.Load] in each lane.
func (r *Reader) Load(c *Call) {
	v := c.View
	if v.records == nil {
		for i := range c.Unit.Active() {
			c.SetResult(i, v.Load(c.Place(i)))
		}
		return
	}
	third := c.Layer
	if v.dimension == gpu.View3D {
		third = c.Coord[2]
	}
	k := r.use(recipe{
		encoding: v.encoding, swizzle: v.swizzle, results: uint8(len(c.Results)), loads: true,
		layered: v.dimension == gpu.View3D || v.dimension == gpu.View2DArray, varyingLevel: !c.Level.IsUniform(),
	})
	m := &r.machine
	for s := range c.Unit.Strips {
		s.Get(m.Row(k.coord[0]), c.Coord[0])
		s.Get(m.Row(k.coord[1]), c.Coord[1])
		s.Get(m.Row(k.coord[2]), third)
		if c.Level.IsUniform() {
			m.Set(k.level, c.Unit.At(c.Level, 0))
		} else {
			s.Get(m.Row(k.level), c.Level)
		}
		r.run(c, s, k)
	}
}

// Sample is [View.Sample] in each lane.
func (r *Reader) Sample(c *Call) {
	v := c.View
	anisotropic := c.Sampler.MaxAnisotropy > 1 && c.Gradient != NoGradient
	if v.records == nil || anisotropic || v.dimension == gpu.View1D || v.dimension == gpu.View3D {
		for i := range c.Unit.Active() {
			c.sampleLane(i)
		}
		return
	}
	for s := range c.Unit.Strips {
		r.sampleStrip(c, s)
	}
}

func (c *Call) sampleLane(i int) {
	q := c.Query(i)
	c.SetResult(i, c.View.Sample(c.Sampler, &q))
}

// recipe returns the part of a sampling kernel's recipe that all lanes share.
func (c *Call) recipe() recipe {
	v, s := c.View, c.Sampler
	width, height := v.levels[0].Width, v.levels[0].Height
	r := recipe{
		encoding: v.encoding, swizzle: v.swizzle, results: uint8(len(c.Results)),
		cube: v.isCube(), layered: v.Layers() > 1, offset: c.ints(&c.Offset, 0) != [3]int32{},
		compare: s.Compare, clampsRef: v.clampsRef(s),
	}
	if !r.cube { // whose faces are clamped
		r.modes = [2]gpu.AddressMode{s.AddressModeU, s.AddressModeV}
		r.powerOfTwo = [2]bool{width&(width-1) == 0, height&(height-1) == 0}
	}
	return r
}

func (r *Reader) sampleStrip(c *Call, s lane.Strip) {
	want := c.recipe()
	r.chooseLevels(c, s, &want)
	k := r.use(want)
	m := &r.machine

	for axis, coord := range k.coord {
		s.Get(m.Row(coord), c.Coord[axis])
	}
	s.Get(m.Row(k.layer), c.Layer)
	s.Get(m.Row(k.ref), c.Ref)
	m.Set(k.offset[0], c.Unit.At(c.Offset[0], 0))
	m.Set(k.offset[1], c.Unit.At(c.Offset[1], 0))
	m.Set(k.lastLayer, c.View.Layers()-1)
	m.Set(k.lastLevel, (c.View.Levels()-1)*levelRecord)
	if want.varyingLevel {
		copy(m.Row(k.level), r.level[:])
	} else {
		m.Set(k.level, r.level[s.Lo])
	}
	copy(m.Row(k.between), r.between[:])
	copy(m.Row(k.isLinear), r.isLinear[:])
	r.run(c, s, k)

	if k.atSeam != 0 {
		for i, atSeam := range m.Row(k.atSeam)[s.Lo:s.Hi] {
			if at := s.First + s.Lo + i; atSeam != 0 && c.Unit.IsActive(at) {
				c.sampleLane(at)
			}
		}
	}
}

// chooseLevels sets the reader's rows for a strip, and tells the recipe what they need.
// An inactive lane takes the choice of another, so that it adds no need of its own.
func (r *Reader) chooseLevels(c *Call, s lane.Strip, want *recipe) {
	v := c.View
	derived := c.Gradient != NoGradient && v.needsGradient(c.Sampler)
	from := s.Lo // the first lane that has no choice yet
	choose := func(lod float32, to int) {
		d := v.detail(c.Sampler, lod)
		level := uint32(d.level) * levelRecord
		isLinear := d.filter == gpu.FilterLinear
		fill(r.level[from:to], level)
		fill(r.between[from:to], math.Float32bits(d.between))
		if c.Sampler.MinFilter != c.Sampler.MagFilter {
			fill(r.isLinear[from:to], lane.Bool(isLinear))
		}
		from = to
		want.linear = want.linear || isLinear
		want.nearest = want.nearest || !isLinear
		want.twoLevels = want.twoLevels || d.between != 0
		want.varyingLevel = want.varyingLevel || level != r.level[s.Lo]
	}

	switch {
	case c.Level.IsUniform() && !derived:
		// Of one level, the kernel reads only the first lane's.
		lod := c.float(c.Level, 0)
		if v.detail(c.Sampler, lod).between == 0 {
			choose(lod, s.Lo+1)
		} else {
			choose(lod, s.Hi)
		}
	case c.Level.IsUniform() && c.Gradient == QuadGradient && !v.isCube():
		// A quad shares its derivatives, which come from all of its lanes, active or not.
		bias := c.float(c.Level, 0)
		var span float32 // of the latest quads, which share a choice until it changes
		end := s.Lo      // of those
		spans := r.spans[:(s.Hi-s.Lo)/4]
		c.findSpans(spans, s.First+s.Lo)
		for n, next := range spans {
			i := s.Lo + 4*n
			if !c.Unit.AnyInQuad(s.First + i) {
				continue
			}
			if end > from && next != span {
				choose(biased(span, bias), end)
			}
			span = next
			end = i + 4
		}
		choose(biased(span, bias), end)
	default:
		for i := s.Lo; i < s.Hi; i++ {
			if c.Unit.IsActive(s.First + i) {
				q := c.Query(s.First + i)
				choose(v.levelOfDetail(c.Sampler, &q), i+1)
			}
		}
	}
}

// findSpans sets how many texels of a flat texture a pixel spans, in each quad from a lane on.
func (c *Call) findSpans(spans []float32, first int) {
	m := &c.View.levels[0]
	width, height := float64(m.Width), float64(m.Height)
	unit, across, down := c.Unit, c.Coord[0], c.Coord[1]
	for n := range spans {
		u, v := unit.Quad(across, first+4*n), unit.Quad(down, first+4*n)
		squared := func(i int) float64 {
			x := float64(math.Float32frombits(u[i])-math.Float32frombits(u[0])) * width
			y := float64(math.Float32frombits(v[i])-math.Float32frombits(v[0])) * height
			return float64(x*x) + float64(y*y)
		}
		spans[n] = longer(squared(1), squared(2))
	}
}

// fill repeats a word over a row, in ever longer copies if the row is long.
func fill(row []uint32, word uint32) {
	start := row[:min(len(row), lane.Granule)]
	for i := range start {
		start[i] = word
	}
	for n := len(start); n < len(row); n *= 2 {
		copy(row[n:], row[:n])
	}
}
