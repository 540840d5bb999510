//go:build js && !glint_cpu

package browser

import (
	"math"
	"slices"
	"unsafe"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// A stream is the command lists of a submission, as replay in driver.js reads them.
//
// It starts with the commands of all lists as they lie in memory, so no Go code runs for a
// command. Then each list has the number of its commands, and its other tables in the order of
// [driver.Tables], each after its length in words. There an object becomes its id, and a
// 64-bit number has its low word first.
type stream struct {
	commands [][]byte // each list's own memory
	words    []uint32 // what follows them
}

// none stands for a value that is left out.
const none = driver.NoQuery

// viewAs returns the memory of a slice with another type of element. Neither type has pointers.
func viewAs[To, From any](s []From) []To {
	length := uintptr(len(s)) * unsafe.Sizeof(s[0]) / unsafe.Sizeof(*new(To))
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), length)
}

func (s *stream) putList(l *driver.CommandList) {
	t := l.Tables()
	s.commands = append(s.commands, viewAs[byte](t.Commands))
	s.put(uint32(len(t.Commands)))
	s.putTable(func() { s.putObjects(t.Objects) })
	s.putTable(func() { s.put(t.Words...) })
	s.putTable(func() { s.put(viewAs[uint32](t.Bytes)...) })
	s.putTable(func() {
		for i := range t.Copies {
			s.putCopy(&t.Copies[i])
		}
	})
	s.putTable(func() {
		for i := range t.Passes {
			s.putRenderPass(&t.Passes[i])
		}
	})
	s.putTable(func() {
		for _, timestamps := range t.Timestamps {
			s.putTimestamps(timestamps)
		}
	})
}

//go:noinline // Inlined at each of its many calls, it would add kilobytes to a web page.
func (s *stream) put(words ...uint32) { s.words = append(s.words, words...) }

// putTable writes the number of words that putRows writes, and then those.
func (s *stream) putTable(putRows func()) {
	s.put(0)
	start := len(s.words)
	putRows()
	s.words[start-1] = uint32(len(s.words) - start)
}

func (s *stream) putObjects(objects []driver.Object) {
	start := len(s.words)
	s.words = slices.Grow(s.words, len(objects))[:start+len(objects)]
	ids := s.words[start:][:len(objects)]
	for i, o := range objects {
		ids[i] = o.(*object).id // A command names no view, which would have another type.
	}
}

// putCopy writes all three sides, of which a copy uses two.
func (s *stream) putCopy(c *driver.TextureCopy) {
	for _, side := range []*driver.TextureLocation{&c.Src, &c.Dst} {
		s.put(idOf(side.Texture), side.MipLevel, side.Origin.X, side.Origin.Y, side.Origin.Z, uint32(side.Aspect))
	}
	s.put(idOf(c.Buffer), uint32(c.Offset), uint32(c.Offset>>32), c.BytesPerRow, c.RowsPerImage)
	s.put(c.Size.Width, c.Size.Height, c.Size.DepthOrArrayLayers)
}

func (s *stream) putTimestamps(t driver.Timestamps) {
	s.put(idOf(t.QuerySet))
	if t.QuerySet != nil {
		s.put(t.Begin, t.End)
	}
}

func (s *stream) putRenderPass(p *driver.RenderPass) {
	s.put(uint32(len(p.Colors)))
	for i := range p.Colors {
		s.putColor(&p.Colors[i], p.SampleCount)
	}
	s.putDepthStencil(&p.DepthStencil)
	s.put(idOf(p.OcclusionQuerySet))
	s.putTimestamps(p.Timestamps)
}

func (s *stream) putColor(c *driver.ColorAttachment, samples uint32) {
	s.put(idOf(c.View))
	if c.View == nil {
		return
	}
	v := c.View.(*view)
	slice := none
	if v.volume {
		slice = c.DepthSlice
	}
	s.put(slice, idOf(c.ResolveTarget), uint32(c.LoadOp), uint32(c.StoreOp))
	s.put(viewAs[uint32]([]gpu.Color{c.ClearValue})...)

	// Dawn clamps this format's clear value to 255, so the script draws a larger one. A pass can
	// neither blend nor resolve integers, so it does not matter where the attachment is discarded.
	value := c.ClearValue
	if v.format == gpu.FormatRGB10A2Uint && c.LoadOp == gpu.LoadClear && c.StoreOp == gpu.StoreKeep && max(value.R, value.G, value.B) > 255 {
		s.put(samples)
	} else {
		s.put(none)
	}
}

func (s *stream) putDepthStencil(a *driver.DepthStencilAttachment) {
	s.put(idOf(a.View))
	if a.View == nil {
		return
	}
	format := a.View.(*view).format
	s.put(math.Float32bits(a.DepthClearValue), a.StencilClearValue)
	s.putAspect(format.Aspect(gpu.AspectDepthOnly), a.DepthReadOnly, a.DepthLoadOp, a.DepthStoreOp)
	s.putAspect(format.Aspect(gpu.AspectStencilOnly), a.StencilReadOnly, a.StencilLoadOp, a.StencilStoreOp)
}

// putAspect leaves out the ops of an aspect that is read-only or absent, as WebGPU requires.
func (s *stream) putAspect(format gpu.TextureFormat, readOnly bool, load gpu.LoadOp, store gpu.StoreOp) {
	switch {
	case readOnly:
		s.put(1, none, none)
	case format == gpu.FormatUndefined:
		s.put(0, none, none)
	default:
		s.put(0, uint32(load), uint32(store))
	}
}
