package texture

import (
	"encoding/binary"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
)

// Plain gives the results of [View.Sample] faster for the commonest textures: flat
// ones of four bytes a texel, without anisotropy. It chooses levels apart from
// sampling them, so that a quad can share the choice.
type Plain struct {
	view    *View
	sampler *Sampler
	bytes   *texel.Bytes
	offset  [3]int32
	detail
}

// Plain reports false if the view or the sampler is of another kind.
func (v *View) Plain(s *Sampler, offset [3]int32) (Plain, bool) {
	flat := v.dimension == gpu.View2D || v.dimension == gpu.View2DArray
	return Plain{view: v, sampler: s, bytes: v.codec.Bytes, offset: offset}, flat && v.codec.Bytes != nil && s.MaxAnisotropy <= 1
}

// Choose selects the levels that a query's Level and derivatives call for.
func (p *Plain) Choose(q *Query) {
	lod := q.Level
	if p.view.needsGradient(p.sampler, q) {
		long := p.view.span(&q.Ddx)
		if other := p.view.span(&q.Ddy); other > long {
			long = other
		}
		lod = biased(long, q.Level)
	}
	p.detail = p.view.detail(p.sampler, lod)
}

// Sample filters the chosen levels.
func (p *Plain) Sample(u, v float32, layer int32) texel.Color {
	z := p.view.layer(layer)
	c := p.filtered(p.finer, u, v, z)
	if p.coarser != nil {
		c = mix(c, p.filtered(p.coarser, u, v, z), p.between)
	}
	return p.bytes.Reorder(c)
}

func (p *Plain) filtered(m *Image, u, v float32, z int) texel.Color {
	var shift float32
	if p.filter == gpu.FilterLinear {
		shift = 0.5
	}
	x, u := split(u, m.Width, shift)
	y, v := split(v, m.Height, shift)
	x, y = x+int(p.offset[0]), y+int(p.offset[1])
	x1, y1 := x+1, y+1
	if uint(x) >= uint(m.Width-1) || uint(y) >= uint(m.Height-1) {
		s := p.sampler
		x, x1 = wrap(x, m.Width, s.AddressModeU), wrap(x1, m.Width, s.AddressModeU)
		y, y1 = wrap(y, m.Height, s.AddressModeV), wrap(y1, m.Height, s.AddressModeV)
	}
	b := p.bytes
	data := m.Data
	top, bottom := (z*m.Height+y)*m.Width, (z*m.Height+y1)*m.Width
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(data[4*i : 4*i+4]) }
	if p.filter == gpu.FilterNearest {
		return b.Unpack(word(top + x))
	}
	upper := mix(b.Unpack(word(top+x)), b.Unpack(word(top+x1)), u)
	lower := mix(b.Unpack(word(bottom+x)), b.Unpack(word(bottom+x1)), u)
	return mix(upper, lower, v)
}
