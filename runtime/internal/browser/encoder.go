//go:build js && !glint_cpu

package browser

import (
	"encoding/binary"
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// An encoder writes the stream that replay in driver.js reads. A command is its op, and then
// the arguments of WebGPU's method in their order. A 64-bit number has its low word first.
type encoder struct {
	words     []uint32
	discarded []driver.ColorAttachment // slices of volumes, to clear after the pass
}

// The ops, which driver.js has as numbers.
const (
	opCopyBufferToBuffer = iota
	opClearBuffer
	opCopyBufferToTexture
	opCopyTextureToBuffer
	opCopyTextureToTexture
	opResolveQuerySet
	opBeginComputePass
	opBeginRenderPass
	opEndPass
	opSetPipeline
	opSetBindGroup
	opSetBindGroupWithOffsets
	opSetImmediates
	opDispatch
	opDispatchIndirect
	opSetVertexBuffer
	opSetIndexBuffer
	opSetViewport
	opSetScissorRect
	opSetBlendConstant
	opSetStencilReference
	opBeginOcclusionQuery
	opEndOcclusionQuery
	opDraw
	opDrawIndexed
	opDrawIndirect
	opDrawIndexedIndirect
)

// none stands for an argument that is left out.
const none = driver.NoQuery

func (e *encoder) put(words ...uint32) { e.words = append(e.words, words...) }

func (e *encoder) putWide(numbers ...uint64) {
	for _, n := range numbers {
		e.words = append(e.words, uint32(n), uint32(n>>32))
	}
}

func (e *encoder) putFloats(numbers ...float32) {
	for _, n := range numbers {
		e.words = append(e.words, math.Float32bits(n))
	}
}

// putPlace writes a buffer and an offset in it.
func (e *encoder) putPlace(b driver.Buffer, offset uint64) {
	e.words = append(e.words, idOf(b), uint32(offset), uint32(offset>>32))
}

func (e *encoder) putBufferSide(c *driver.TextureCopy) {
	e.putPlace(c.Buffer, c.Offset)
	e.put(c.BytesPerRow, c.RowsPerImage)
}

func (e *encoder) putTextureSide(at driver.TextureLocation) {
	e.put(idOf(at.Texture), at.MipLevel, at.Origin.X, at.Origin.Y, at.Origin.Z, uint32(at.Aspect))
}

func (e *encoder) putExtent(size gpu.Extent3D) {
	e.put(size.Width, size.Height, size.DepthOrArrayLayers)
}

func (e *encoder) putTimestamps(t *driver.Timestamps) {
	e.put(idOf(t.QuerySet))
	if t.QuerySet != nil {
		e.put(t.Begin, t.End)
	}
}

func (e *encoder) CopyBufferToBuffer(src driver.Buffer, srcOffset uint64, dst driver.Buffer, dstOffset, size uint64) {
	e.put(opCopyBufferToBuffer)
	e.putPlace(src, srcOffset)
	e.putPlace(dst, dstOffset)
	e.putWide(size)
}

func (e *encoder) ClearBuffer(b driver.Buffer, offset, size uint64) {
	e.put(opClearBuffer, idOf(b))
	e.putWide(offset, size)
}

func (e *encoder) CopyBufferToTexture(c *driver.TextureCopy) {
	e.put(opCopyBufferToTexture)
	e.putBufferSide(c)
	e.putTextureSide(c.Dst)
	e.putExtent(c.Size)
}

func (e *encoder) CopyTextureToBuffer(c *driver.TextureCopy) {
	e.put(opCopyTextureToBuffer)
	e.putTextureSide(c.Src)
	e.putBufferSide(c)
	e.putExtent(c.Size)
}

func (e *encoder) CopyTextureToTexture(c *driver.TextureCopy) {
	e.put(opCopyTextureToTexture)
	e.putTextureSide(c.Src)
	e.putTextureSide(c.Dst)
	e.putExtent(c.Size)
}

func (e *encoder) ResolveQuerySet(q driver.QuerySet, first, count uint32, dst driver.Buffer, offset uint64) {
	e.put(opResolveQuerySet, idOf(q), first, count)
	e.putPlace(dst, offset)
}

func (e *encoder) BeginComputePass(t *driver.Timestamps) {
	e.put(opBeginComputePass)
	e.putTimestamps(t)
}

func (e *encoder) EndComputePass()               { e.put(opEndPass) }
func (e *encoder) SetPipeline(p driver.Pipeline) { e.put(opSetPipeline, idOf(p)) }

// The commands that come with every draw append for themselves, which is quicker than put.

func (e *encoder) SetBindGroup(index uint32, g driver.BindGroup, offsets []uint32) {
	if len(offsets) == 0 {
		e.words = append(e.words, opSetBindGroup, index, idOf(g))
		return
	}
	e.words = append(e.words, opSetBindGroupWithOffsets, index, idOf(g), uint32(len(offsets)))
	e.words = append(e.words, offsets...)
}

func (e *encoder) SetImmediates(data []byte) {
	e.words = append(e.words, opSetImmediates, uint32(len(data)/4))
	for ; len(data) > 0; data = data[4:] {
		e.words = append(e.words, binary.LittleEndian.Uint32(data))
	}
}

func (e *encoder) Dispatch(x, y, z uint32) { e.words = append(e.words, opDispatch, x, y, z) }

func (e *encoder) DispatchIndirect(b driver.Buffer, offset uint64) {
	e.put(opDispatchIndirect)
	e.putPlace(b, offset)
}
