package cpu

import (
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/texture"
	"github.com/glint/glint/runtime/internal/driver"
)

// An extent is a part of a resource: bytes of a buffer, queries of a set, or images of a
// texture. The zero value is no part of anything.
type extent struct {
	*resource
	start, end uint64
}

func (r *resource) extent(first, count uint64) extent { return extent{r, first, first + count} }

// A damage is a part of a resource that a shader should have written, and may not have.
type damage struct {
	start, end uint64
	fault      *fault
}

// fault returns what damaged some part of x, or nil. A stop comes before other faults,
// since its damage lasts longer.
func (x extent) fault() (found *fault) {
	if x.resource == nil {
		return nil
	}
	for _, d := range x.damage {
		if d.start < x.end && x.start < d.end && d.fault.damages() {
			found = worse(found, d.fault)
		}
	}
	return found
}

// worse picks a stop before another fault, and otherwise the first that is not nil.
func worse(f, g *fault) *fault {
	if f == nil || g != nil && g.stopped && !f.stopped {
		return g
	}
	return f
}

// spoil marks x as damaged by f, unless f is nil.
func (x extent) spoil(f *fault) {
	if f == nil || x.start == x.end {
		return
	}
	x.damage = slices.DeleteFunc(x.damage, func(d damage) bool { return !d.fault.damages() })
	for _, d := range x.damage {
		if d.start <= x.start && x.end <= d.end && worse(d.fault, f) == d.fault {
			return
		}
	}
	x.damage = append(x.damage, damage{x.start, x.end, f})
}

// heal notes that all of x has been overwritten.
//
//go:noinline // Inlined at each of its many calls, it would add kilobytes to a web page.
func (x extent) heal() {
	if x.resource == nil || len(x.damage) == 0 {
		return
	}
	var rest []damage
	for _, d := range x.damage {
		if d.start < x.start {
			rest = append(rest, damage{d.start, min(d.end, x.start), d.fault})
		}
		if d.end > x.end {
			rest = append(rest, damage{max(d.start, x.end), d.end, d.fault})
		}
	}
	x.damage = rest
}

// overwrite notes that all of x now holds data that f damaged, or sound data if f is nil.
func (x extent) overwrite(f *fault) {
	x.heal()
	x.spoil(f)
}

// copyFrom gives x the damage of an extent of the same length in another resource, part for part.
func (x extent) copyFrom(src extent) {
	x.heal()
	for _, d := range src.damage {
		start, end := max(d.start, src.start), min(d.end, src.end)
		if start < end && d.fault.damages() {
			x.extent(x.start+start-src.start, end-start).spoil(d.fault)
		}
	}
}

// images returns the extents of some layers in some levels of a texture. The images are
// numbered by aspect, level and layer, and a level of a 3D texture is one image.
func (t *deviceTexture) images(r texture.Range) []extent {
	layers := uint64(t.shape.Size.DepthOrArrayLayers)
	if t.shape.Dimension == gpu.Texture3D {
		layers, r.BaseLayer, r.Layers = 1, 0, 1
	}
	aspects := []uint64{0}
	if info := t.shape.Format.Info(); info.Depth && info.Stencil {
		switch r.Aspect {
		case gpu.AspectStencilOnly:
			aspects = []uint64{1}
		case gpu.AspectAll:
			aspects = []uint64{0, 1}
		}
	}
	var all []extent
	for _, aspect := range aspects {
		for level := range r.Levels {
			first := (aspect*uint64(t.shape.Levels) + uint64(r.BaseLevel+level)) * layers
			all = append(all, t.extent(first+uint64(r.BaseLayer), uint64(r.Layers)))
		}
	}
	return all
}

// copied returns the images that one end of a copy touches, and whether it covers them.
func copied(at driver.TextureLocation, size gpu.Extent3D) (images []extent, whole bool) {
	t := at.Texture.(*deviceTexture)
	level := (&driver.TextureDescriptor{Size: t.shape.Size, Dimension: t.shape.Dimension}).MipSize(at.MipLevel)
	whole = size.Width >= level.Width && size.Height >= level.Height &&
		(t.shape.Dimension != gpu.Texture3D || size.DepthOrArrayLayers == level.DepthOrArrayLayers)
	return t.images(texture.Range{
		Aspect: at.Aspect, BaseLevel: at.MipLevel, Levels: 1, BaseLayer: at.Origin.Z, Layers: size.DepthOrArrayLayers,
	}), whole
}

// linearRows returns the bytes of a copy's buffer that hold texels of one end. Rows with
// no padding between them are one extent.
func linearRows(c *driver.TextureCopy, at driver.TextureLocation) []extent {
	format := at.Texture.(*deviceTexture).shape.Format.Aspect(at.Aspect).Info()
	rowBytes := uint64(c.Size.Width/format.BlockWidth) * uint64(format.BlockSize)
	var rows []extent
	for z := range uint64(c.Size.DepthOrArrayLayers) {
		for y := range uint64(c.Size.Height / format.BlockHeight) {
			start := c.Offset + (z*uint64(c.RowsPerImage)+y)*uint64(c.BytesPerRow)
			if last := len(rows) - 1; last >= 0 && rows[last].end == start {
				rows[last].end += rowBytes
			} else {
				rows = append(rows, c.Buffer.(*buffer).extent(start, rowBytes))
			}
		}
	}
	return rows
}

// faultIn returns what damaged any of the extents, or nil.
func faultIn(extents []extent) (found *fault) {
	for _, x := range extents {
		found = worse(found, x.fault())
	}
	return found
}
