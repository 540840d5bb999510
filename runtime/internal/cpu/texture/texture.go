// Package texture holds the CPU driver's textures in Go memory, and gives
// WGSL's texture built-in functions over them. A [View] defines each for one
// invocation, and a [Reader] does the commonest for many at once.
//
// Descriptors and copies are taken to be valid. What a shader passes is not:
// any coordinate, level or layer is safe.
//
// A conversion stands between each product and a sum, so that no processor fuses them.
package texture

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
)

// A Shape is what decides a texture's memory. No count in it is zero.
type Shape struct {
	Format          gpu.TextureFormat
	Dimension       gpu.TextureDimension
	Size            gpu.Extent3D
	Levels, Samples uint32
}

// A Texture is a chain of mip levels for each of its planes.
type Texture struct {
	shape  Shape
	planes [numPlanes][]Image
	memory [numPlanes][]byte // each holds the levels of a plane, one after another
}

// A plane is a part of a texture that has memory of its own.
type plane int

const (
	mainPlane    plane = iota // color or depth; of a compressed texture, decompressed
	stencilPlane              // a byte per sample
	blockPlane                // the blocks of a compressed texture, kept for copies
	numPlanes
)

// planeFormat returns how a plane of f is stored, or FormatUndefined if f lacks it.
func planeFormat(f gpu.TextureFormat, p plane) gpu.TextureFormat {
	info := f.Info()
	switch compressed := info.BlockWidth > 1; {
	case p == stencilPlane:
		return f.Aspect(gpu.AspectStencilOnly)
	case p == blockPlane && compressed:
		return f
	case p == blockPlane || f == gpu.FormatStencil8:
		return gpu.FormatUndefined
	case compressed:
		return texel.Decompressed(f)
	case info.Depth && f != gpu.FormatDepth16Unorm:
		return gpu.FormatDepth32Float // which WebGPU allows for depth24plus
	}
	return f
}

// An Image is one mip level of one plane. Its cells are texels, whose samples
// are adjacent, or compressed blocks.
type Image struct {
	Data                 []byte
	Width, Height, Depth int // in cells; Depth counts array layers too
	CellSize             int
}

// At returns the memory from a cell on.
func (m *Image) At(x, y, z int) []byte {
	return m.Data[((z*m.Height+y)*m.Width+x)*m.CellSize:]
}

// slices returns n layers or depth slices, which share m's memory.
func (m *Image) slices(first, n int) Image {
	part := *m
	part.Data = m.At(0, 0, first)[:n*m.Height*m.Width*m.CellSize]
	part.Depth = n
	return part
}

// images yields the levels of each plane, without memory, and their sizes in bytes.
func (s Shape) images(yield func(p plane, m Image, bytes uint64)) {
	for p := range numPlanes {
		format := planeFormat(s.Format, p)
		if format == gpu.FormatUndefined {
			continue
		}
		info := format.Info()
		for level := range s.Levels {
			cells := func(texels, block uint32) int { return int((max(texels>>level, 1) + block - 1) / block) }
			m := Image{
				Width:    cells(s.Size.Width, info.BlockWidth),
				Height:   cells(s.Size.Height, info.BlockHeight),
				Depth:    int(s.Size.DepthOrArrayLayers),
				CellSize: int(info.BlockSize * s.Samples),
			}
			if s.Dimension == gpu.Texture3D {
				m.Depth = cells(s.Size.DepthOrArrayLayers, 1)
			}
			yield(p, m, uint64(m.Width)*uint64(m.Height)*uint64(m.Depth)*uint64(m.CellSize))
		}
	}
}

// Bytes returns how much memory [New] allocates.
func (s Shape) Bytes() (total uint64) {
	s.images(func(_ plane, _ Image, bytes uint64) { total += bytes })
	return total
}

// New returns a texture whose bytes are all zero.
func New(s Shape) *Texture {
	t := &Texture{shape: s}
	var sizes, used [numPlanes]uint64
	s.images(func(p plane, _ Image, bytes uint64) { sizes[p] += bytes })
	s.images(func(p plane, m Image, bytes uint64) {
		if t.memory[p] == nil {
			// A kernel reads a whole word for the last texel, even if that is one byte.
			t.memory[p] = make([]byte, sizes[p]+3)
		}
		m.Data = t.memory[p][used[p]:][:bytes]
		used[p] += bytes
		t.planes[p] = append(t.planes[p], m)
	})
	for level := range t.planes[blockPlane] {
		t.decompressZeros(level)
	}
	return t
}
