package texture

import (
	"encoding/binary"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
)

// A Region is a box of texels in one mip level. In a compressed texture it is
// made of whole blocks.
type Region struct {
	Level  uint32
	Aspect gpu.TextureAspect
	Origin gpu.Origin3D
	Size   gpu.Extent3D
}

// Linear is the texels or blocks of a region in a buffer.
type Linear struct {
	Data                      []byte // from the first texel on
	BytesPerRow, RowsPerImage uint32
}

func (l Linear) row(y, z int) []byte {
	return l.Data[(z*int(l.RowsPerImage)+y)*int(l.BytesPerRow):]
}

// A box is a region of one image, in cells.
type box struct {
	image                *Image
	x, y, z              int
	width, height, depth int
}

func (t *Texture) box(p plane, r Region) box {
	info := t.shape.Format.Info()
	return box{
		&t.planes[p][r.Level],
		int(r.Origin.X / info.BlockWidth), int(r.Origin.Y / info.BlockHeight), int(r.Origin.Z),
		int(r.Size.Width / info.BlockWidth), int(r.Size.Height / info.BlockHeight), int(r.Size.DepthOrArrayLayers),
	}
}

// rows calls f with each row of the box, and its place in the box.
func (b box) rows(f func(row []byte, y, z int)) {
	for z := range b.depth {
		for y := range b.height {
			f(b.image.At(b.x, b.y+y, b.z+z)[:b.width*b.image.CellSize], y, z)
		}
	}
}

// copied returns the planes that a copy of the given aspect moves.
func (t *Texture) copied(aspect gpu.TextureAspect) []plane {
	switch info := t.shape.Format.Aspect(aspect).Info(); {
	case info.BlockWidth > 1:
		return []plane{blockPlane}
	case info.Depth && info.Stencil:
		return []plane{mainPlane, stencilPlane}
	case info.Stencil:
		return []plane{stencilPlane}
	}
	return []plane{mainPlane}
}

// Read copies a region of one aspect to dst.
func (t *Texture) Read(r Region, dst Linear) {
	t.box(t.copied(r.Aspect)[0], r).rows(func(row []byte, y, z int) { copy(dst.row(y, z), row) })
}

// Write fills a region of one aspect from src.
func (t *Texture) Write(r Region, src Linear) {
	t.fill(t.copied(r.Aspect)[0], r, src.row)
}

// Copy fills a region from one of the same size in src.
func (t *Texture) Copy(r Region, src *Texture, from Region) {
	for _, p := range t.copied(r.Aspect) {
		b := src.box(p, from)
		t.fill(p, r, func(y, z int) []byte { return b.image.At(b.x, b.y+y, b.z+z) })
	}
}

func (t *Texture) fill(p plane, r Region, source func(y, z int) []byte) {
	b := t.box(p, r)
	b.rows(func(row []byte, y, z int) {
		copy(row, source(y, z))
		if p != blockPlane {
			return
		}
		var block texel.Block
		for x := range b.width {
			block.Decompress(t.shape.Format, row[x*b.image.CellSize:])
			t.planes[mainPlane][r.Level].putBlock(&block, 4*(b.x+x), 4*(b.y+y), b.z+z)
		}
	})
}

// decompressZeros gives a level the texels of all-zero blocks, which are opaque
// in most formats.
func (t *Texture) decompressZeros(level int) {
	var block texel.Block
	block.Decompress(t.shape.Format, make([]byte, t.shape.Format.Info().BlockSize))
	m := &t.planes[mainPlane][level]
	m.putBlock(&block, 0, 0, 0)
	Fill(m.Data, m.Data[:m.CellSize])
}

// putBlock stores the part of a block that lies inside the image.
func (m *Image) putBlock(block *texel.Block, x, y, z int) {
	for dy := range min(4, m.Height-y) {
		for dx := range min(4, m.Width-x) {
			dst := m.At(x+dx, y+dy, z)
			for c, field := range block[4*dy+dx] {
				if m.CellSize == 4 {
					dst[c] = byte(field)
				} else {
					binary.LittleEndian.PutUint16(dst[2*c:], field)
				}
			}
		}
	}
}

// Fill repeats the bytes of one texel or sample over all of data.
func Fill(data, pattern []byte) {
	const cached = 16 << 10 // bytes to copy from
	size := 0
	for n := copy(data, pattern); n < len(data); n += copy(data[n:], data[:size]) {
		if size < cached {
			size = n
		}
	}
}
