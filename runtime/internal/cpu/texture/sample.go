package texture

import (
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/elementary"
)

// A Sampler is a sampler's state with its defaults filled in.
type Sampler gpu.SamplerState

// A Query holds the arguments of a sampling function. Those that it lacks are zero.
type Query struct {
	Coord  [3]float32
	Offset [3]int32
	Layer  int32
	Ref    float32 // what a comparison sampler compares with

	// Level is the level of detail. With Grad it is a bias, added to the level
	// that the derivatives of Coord give.
	Level    float32
	Grad     bool
	Ddx, Ddy [3]float32
}

// A lookup is a query that is reduced to one layer or cube face.
type lookup struct {
	view    *View
	sampler *Sampler
	coord   [3]float32
	offset  [3]int32
	layer   int
	ref     float32
}

// lookup returns the reduced query, and the derivatives of its coordinates.
func (v *View) lookup(s *Sampler, q *Query) (l lookup, ddx, ddy [3]float32) {
	l = lookup{view: v, sampler: s, coord: q.Coord, offset: q.Offset, layer: v.layer(q.Layer), ref: q.Ref}
	if v.clampsRef(s) {
		l.ref = clamp(q.Ref, 0, 1)
	}
	if !v.isCube() {
		return l, q.Ddx, q.Ddy
	}
	face := faceOf(q.Coord)
	l.layer = cubeFaces*l.layer + face
	l.coord, ddx, ddy = project(face, q)
	return l, ddx, ddy
}

// clampsRef reports whether a reference is compared with a normalized depth, and so is
// first brought into that range.
func (v *View) clampsRef(s *Sampler) bool {
	return s.Compare != gpu.CompareUndefined && v.format != gpu.FormatDepth32Float
}

// layer clamps an array index.
func (v *View) layer(i int32) int {
	if i <= 0 {
		return 0
	}
	return int(min(uint32(i), v.Layers()-1))
}

// Sample is textureSample and its Bias, Level, Grad, Compare and CompareLevel forms.
func (v *View) Sample(s *Sampler, q *Query) texel.Value { return v.swizzled(v.sample(s, q).Value()) }

func (v *View) sample(s *Sampler, q *Query) texel.Color {
	l, ddx, ddy := v.lookup(s, q)
	if !q.Grad || !v.needsGradient(s) {
		return l.mipmapped(q.Level)
	}
	long, short := v.span(&ddx), v.span(&ddy)
	axis := ddx // the longer derivative
	if short > long {
		long, short = short, long
		axis = ddy
	}
	// An anisotropic footprint is covered by a row of taps in a finer level.
	taps := float32(1)
	if s.MaxAnisotropy > 1 && long > 1 {
		taps = float32(math.Ceil(float64(clamp(long/max(short, 1), 1, float32(min(s.MaxAnisotropy, 16))))))
	}
	level := biased(long/taps, q.Level)
	if taps == 1 {
		return l.mipmapped(level)
	}
	var mean texel.Color
	center := l.coord
	for i := float32(0); i < taps; i++ {
		for c := range center {
			l.coord[c] = center[c] + float32(axis[c]*((i+0.5)/taps-0.5))
		}
		mean = mean.Add(l.mipmapped(level).Mul(texel.Gray(1 / taps)))
	}
	return mean
}

// needsGradient reports whether a query's derivatives would bear on its result.
func (v *View) needsGradient(s *Sampler) bool {
	return len(v.levels) > 1 || s.MinFilter != s.MagFilter || s.MaxAnisotropy > 1
}

// levelOfDetail returns the one that sample uses if it takes a single tap.
func (v *View) levelOfDetail(s *Sampler, q *Query) float32 {
	if !q.Grad || !v.needsGradient(s) {
		return q.Level
	}
	_, ddx, ddy := v.lookup(s, q)
	return biased(longer(v.squaredSpan(&ddx), v.squaredSpan(&ddy)), q.Level)
}

// biased returns the level of detail at which a pixel spans so many texels.
func biased(span, bias float32) float32 {
	return float32(elementary.Log2(float64(span))) + clamp(bias, -16, 15.99)
}

// span returns the length of a derivative in texels of the first level.
func (v *View) span(d *[3]float32) float32 { return float32(math.Sqrt(v.squaredSpan(d))) }

// longer returns the greater of two spans from their squares, or the first if one is NaN.
func longer(first, second float64) float32 {
	if second > first {
		first = second
	}
	return float32(math.Sqrt(first))
}

func (v *View) squaredSpan(d *[3]float32) float64 {
	m := &v.levels[0]
	x, y, z := float64(d[0])*float64(m.Width), float64(d[1])*float64(m.Height), 0.0
	if v.dimension == gpu.View3D {
		z = float64(d[2]) * float64(m.Depth)
	}
	return float64(x*x) + float64(y*y) + float64(z*z)
}

// SampleClamped is textureSampleBaseClampToEdge.
func (v *View) SampleClamped(s *Sampler, q *Query) texel.Value {
	l, _, _ := v.lookup(s, q)
	m := &v.levels[0]
	for c, size := range [2]int{m.Width, m.Height} {
		half := 0.5 / float32(size)
		l.coord[c] = clamp(l.coord[c], half, 1-half)
	}
	return v.swizzled(l.mipmapped(0).Value())
}

// Gather is textureGather and textureGatherCompare.
func (v *View) Gather(s *Sampler, q *Query, component int) texel.Value {
	l, _, _ := v.lookup(s, q)
	var t [4]texel.Color
	l.footprint(&v.levels[0], l.layer, &t)
	word := func(i int) uint32 { return v.swizzled(t[i].Value())[component] }
	// WGSL's order is (umin, vmax), (umax, vmax), (umax, vmin), (umin, vmin).
	return texel.Value{word(2), word(3), word(1), word(0)}
}

// A detail is the one or two levels to sample.
type detail struct {
	level   int
	between float32 // the weight of the next level, or 0
	filter  gpu.FilterMode
}

// detail chooses levels and their filter. A level of detail up to 0 magnifies.
func (v *View) detail(s *Sampler, lod float32) detail {
	lod = clamp(lod, s.LODMinClamp, s.LODMaxClamp)
	if lod <= 0 {
		return detail{filter: s.MagFilter}
	}
	lod = clamp(lod, 0, float32(len(v.levels)-1))
	level := int(lod)
	between := lod - float32(level)
	if s.MipmapFilter == gpu.FilterLinear {
		return detail{level: level, between: between, filter: s.MinFilter}
	}
	if between > 0.5 {
		level++
	}
	return detail{level: level, filter: s.MinFilter}
}

// mipmapped filters at a level of detail.
func (l *lookup) mipmapped(lod float32) texel.Color {
	d := l.view.detail(l.sampler, lod)
	c := l.filtered(&l.view.levels[d.level], d.filter)
	if d.between != 0 {
		c = mix(c, l.filtered(&l.view.levels[d.level+1], d.filter), d.between)
	}
	return c
}

// filtered filters within one level.
func (l *lookup) filtered(m *Image, filter gpu.FilterMode) texel.Color {
	volume := l.view.dimension == gpu.View3D
	if filter == gpu.FilterNearest {
		z := l.layer
		if volume {
			z = l.nearest(2, m.Depth)
		}
		return l.fetch(m, l.nearest(0, m.Width), l.nearest(1, m.Height), z)
	}
	if !volume {
		return l.bilinear(m, l.layer)
	}
	z, between := l.split(2, m.Depth, 0.5)
	mode := l.sampler.AddressModeW
	return mix(l.bilinear(m, wrap(z, m.Depth, mode)), l.bilinear(m, wrap(z+1, m.Depth, mode)), between)
}

func (l *lookup) bilinear(m *Image, z int) texel.Color {
	var t [4]texel.Color
	u, v := l.footprint(m, z, &t)
	if u == 0 && v == 0 {
		return t[0] // even beside an infinite neighbor
	}
	return mix(mix(t[0], t[1], u), mix(t[2], t[3], u), v)
}

// footprint fetches the 2×2 texels around the coordinates, row by row, and
// returns the weights of the second column and the second row.
func (l *lookup) footprint(m *Image, z int, t *[4]texel.Color) (u, v float32) {
	x, u := l.split(0, m.Width, 0.5)
	y, v := l.split(1, m.Height, 0.5)
	if l.view.isCube() {
		l.seamless(m, x, y, t)
		return u, v
	}
	s := l.sampler
	x0, x1 := wrap(x, m.Width, s.AddressModeU), wrap(x+1, m.Width, s.AddressModeU)
	y0, y1 := wrap(y, m.Height, s.AddressModeV), wrap(y+1, m.Height, s.AddressModeV)
	t[0], t[1], t[2], t[3] = l.fetch(m, x0, y0, z), l.fetch(m, x1, y0, z), l.fetch(m, x0, y1, z), l.fetch(m, x1, y1, z)
	return u, v
}

// farTexel bounds a coordinate in texels, so that it fits an int32 with room for an offset.
const farTexel = 1 << 30

// split returns the whole and the fractional part of a coordinate in texels, less shift.
func split(coord float32, size int, shift float32) (int, float32) {
	x := clamp(float32(coord*float32(size))-shift, -farTexel, farTexel)
	whole := int(x)
	if float32(whole) > x {
		whole--
	}
	return whole, x - float32(whole)
}

func (l *lookup) split(axis, size int, shift float32) (int, float32) {
	whole, part := split(l.coord[axis], size, shift)
	return whole + int(l.offset[axis]), part
}

func (l *lookup) nearest(axis, size int) int {
	i, _ := l.split(axis, size, 0)
	if l.view.isCube() {
		return wrap(i, size, gpu.AddressClampToEdge)
	}
	s := l.sampler
	return wrap(i, size, [3]gpu.AddressMode{s.AddressModeU, s.AddressModeV, s.AddressModeW}[axis])
}

// fetch reads one texel. A comparison sampler compares before it filters.
// Integers are only gathered, and pass through a Color with their bits intact.
func (l *lookup) fetch(m *Image, x, y, z int) texel.Color {
	t := l.view.codec.DecodeColor(m.At(x, y, z))
	switch compare := l.sampler.Compare; {
	case compare == gpu.CompareUndefined:
		return t
	case Passes(compare, l.ref, t.R):
		return texel.Color{R: 1}
	}
	return texel.Color{}
}

func wrap(i, size int, mode gpu.AddressMode) int {
	if uint(i) < uint(size) {
		return i
	}
	return wrapOutside(i, size, mode)
}

// wrapOutside is apart so that wrap can be inlined.
func wrapOutside(i, size int, mode gpu.AddressMode) int {
	switch mode {
	case gpu.AddressRepeat:
		if size&(size-1) == 0 {
			return i & (size - 1)
		}
		return (i%size + size) % size
	case gpu.AddressMirrorRepeat:
		i = wrap(i, 2*size, gpu.AddressRepeat)
		return min(i, 2*size-1-i)
	}
	return min(max(i, 0), size-1)
}

// Passes reports whether a new value passes a comparison with a stored one.
func Passes[T float32 | uint8](f gpu.CompareFunction, value, stored T) bool {
	switch f {
	case gpu.CompareNever:
		return false
	case gpu.CompareLess:
		return value < stored
	case gpu.CompareEqual:
		return value == stored
	case gpu.CompareLessEqual:
		return value <= stored
	case gpu.CompareGreater:
		return value > stored
	case gpu.CompareNotEqual:
		return value != stored
	case gpu.CompareGreaterEqual:
		return value >= stored
	}
	return true
}

// clamp gives low for NaN.
func clamp(x, low, high float32) float32 {
	switch {
	case x > high:
		return high
	case x > low:
		return x
	}
	return low
}

func mix(a, b texel.Color, t float32) texel.Color {
	return texel.Color{
		R: a.R + float32((b.R-a.R)*t), G: a.G + float32((b.G-a.G)*t), B: a.B + float32((b.B-a.B)*t), A: a.A + float32((b.A-a.A)*t),
	}
}
