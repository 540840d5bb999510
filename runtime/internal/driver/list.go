package driver

import (
	"math"
	"slices"

	"github.com/glint/glint/gpu"
)

// A CommandList is an Encoder that records, to replay later. The zero value is
// empty. Once it has grown, a list that is reset and filled again allocates nothing.
type CommandList struct {
	commands []command

	// What does not fit in a command lies in these, in the order of the commands.
	objects    []Object
	words      []uint32
	bytes      []byte
	copies     []TextureCopy
	passes     []RenderPass
	timestamps []Timestamps
	labels     []string
}

var _ DebugEncoder = (*CommandList)(nil)

// A command holds no pointer, so the garbage collector skips the bulk of a list. Its
// method below puts the arguments in a, b, c, x and y, and Replay takes them out again.
// So does the browser driver's script: a change to these fields or the ops needs a new version of it.
type command struct {
	op      op
	a, b, c uint32
	x, y    uint64
}

type op uint32

const (
	opCopyBufferToBuffer op = iota
	opClearBuffer
	opCopyBufferToTexture
	opCopyTextureToBuffer
	opCopyTextureToTexture
	opResolveQuerySet
	opBeginComputePass
	opEndComputePass
	opBeginRenderPass
	opEndRenderPass
	opSetPipeline
	opSetBindGroup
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
	opPushDebugGroup
	opPopDebugGroup
	opInsertDebugMarker
)

// Reset empties the list, and lets go of its objects.
func (l *CommandList) Reset() {
	clear(l.objects)
	clear(l.copies)
	clear(l.timestamps)
	for i := range l.passes {
		p := &l.passes[i]
		clear(p.Colors)
		clear(p.Uses)
		*p = RenderPass{Colors: p.Colors[:0], Uses: p.Uses[:0], OcclusionQueries: p.OcclusionQueries[:0]}
	}
	l.commands = l.commands[:0]
	l.objects = l.objects[:0]
	l.words = l.words[:0]
	l.bytes = l.bytes[:0]
	l.copies = l.copies[:0]
	l.passes = l.passes[:0]
	l.timestamps = l.timestamps[:0]
	l.labels = l.labels[:0]
}

// Len returns the number of commands.
func (l *CommandList) Len() int { return len(l.commands) }

// Tables are the contents of a list, for a driver that replays it outside of Go.
// The commands take what they need from the other tables, in order.
type Tables struct {
	Commands   []command
	Objects    []Object
	Words      []uint32
	Bytes      []byte
	Copies     []TextureCopy
	Passes     []RenderPass
	Timestamps []Timestamps
}

// Tables returns the list's own memory, which the caller does not change.
func (l *CommandList) Tables() Tables {
	return Tables{l.commands, l.objects, l.words, l.bytes, l.copies, l.passes, l.timestamps}
}

// LastRenderPass returns the list's copy of the pass that was begun last, so that
// the recorder can add what the pass turns out to use.
func (l *CommandList) LastRenderPass() *RenderPass { return &l.passes[len(l.passes)-1] }

// add appends a command for the caller to fill in. Building one first and copying it
// would stall the processor, which cannot forward narrow stores to a wide load.
func (l *CommandList) add(op op) *command {
	l.commands = append(l.commands, command{})
	c := &l.commands[len(l.commands)-1]
	c.op = op
	return c
}

// addWith is add for a command that names an object.
func (l *CommandList) addWith(o Object, op op) *command {
	l.objects = append(l.objects, o)
	return l.add(op)
}

func (l *CommandList) addCopy(op op, c *TextureCopy) {
	l.copies = append(l.copies, *c)
	l.add(op)
}

func (l *CommandList) addFloats(op op, values ...float32) {
	for _, v := range values {
		l.words = append(l.words, math.Float32bits(v))
	}
	l.add(op)
}

// CopyBufferToBuffer implements Encoder.
func (l *CommandList) CopyBufferToBuffer(src Buffer, srcOffset uint64, dst Buffer, dstOffset, size uint64) {
	l.objects = append(l.objects, src)
	c := l.addWith(dst, opCopyBufferToBuffer)
	c.x, c.y = srcOffset, dstOffset
	c.a, c.b = uint32(size), uint32(size>>32) // No third wide field is left for it.
}

// ClearBuffer implements Encoder.
func (l *CommandList) ClearBuffer(b Buffer, offset, size uint64) {
	c := l.addWith(b, opClearBuffer)
	c.x, c.y = offset, size
}

// CopyBufferToTexture implements Encoder.
func (l *CommandList) CopyBufferToTexture(c *TextureCopy) {
	l.addCopy(opCopyBufferToTexture, c)
}

// CopyTextureToBuffer implements Encoder.
func (l *CommandList) CopyTextureToBuffer(c *TextureCopy) {
	l.addCopy(opCopyTextureToBuffer, c)
}

// CopyTextureToTexture implements Encoder.
func (l *CommandList) CopyTextureToTexture(c *TextureCopy) {
	l.addCopy(opCopyTextureToTexture, c)
}

// ResolveQuerySet implements Encoder.
func (l *CommandList) ResolveQuerySet(q QuerySet, first, count uint32, dst Buffer, offset uint64) {
	l.objects = append(l.objects, q)
	c := l.addWith(dst, opResolveQuerySet)
	c.a, c.b, c.x = first, count, offset
}

// BeginComputePass implements Encoder.
func (l *CommandList) BeginComputePass(t *Timestamps) {
	l.timestamps = append(l.timestamps, *t)
	l.add(opBeginComputePass)
}

// EndComputePass implements Encoder.
func (l *CommandList) EndComputePass() {
	l.add(opEndComputePass)
}

// BeginRenderPass implements Encoder.
func (l *CommandList) BeginRenderPass(p *RenderPass) {
	l.passes = slices.Grow(l.passes, 1)[:len(l.passes)+1]
	own := l.LastRenderPass()
	spare := *own // the slices of a pass that Reset emptied
	*own = RenderPass{
		Width: p.Width, Height: p.Height, SampleCount: p.SampleCount,
		DepthStencil: p.DepthStencil, Timestamps: p.Timestamps, OcclusionQuerySet: p.OcclusionQuerySet,
		Colors:           append(spare.Colors, p.Colors...),
		OcclusionQueries: append(spare.OcclusionQueries, p.OcclusionQueries...),
		Uses:             append(spare.Uses, p.Uses...),
	}
	l.add(opBeginRenderPass)
}

// EndRenderPass implements Encoder.
func (l *CommandList) EndRenderPass() {
	l.add(opEndRenderPass)
}

// SetPipeline implements Encoder.
func (l *CommandList) SetPipeline(p Pipeline) {
	l.addWith(p, opSetPipeline)
}

// SetBindGroup implements Encoder.
func (l *CommandList) SetBindGroup(index uint32, g BindGroup, dynamicOffsets []uint32) {
	if len(dynamicOffsets) > 0 { // An append of nothing would still be a call.
		l.words = append(l.words, dynamicOffsets...)
	}
	c := l.addWith(g, opSetBindGroup)
	c.a, c.b = index, uint32(len(dynamicOffsets))
}

// SetImmediates implements Encoder.
func (l *CommandList) SetImmediates(data []byte) {
	l.bytes = append(l.bytes, data...)
	l.add(opSetImmediates).a = uint32(len(data))
}

// Dispatch implements Encoder.
func (l *CommandList) Dispatch(x, y, z uint32) {
	c := l.add(opDispatch)
	c.a, c.b, c.c = x, y, z
}

// DispatchIndirect implements Encoder.
func (l *CommandList) DispatchIndirect(b Buffer, offset uint64) {
	l.addWith(b, opDispatchIndirect).x = offset
}

// SetVertexBuffer implements Encoder.
func (l *CommandList) SetVertexBuffer(slot uint32, b Buffer, offset, size uint64) {
	c := l.addWith(b, opSetVertexBuffer)
	c.a, c.x, c.y = slot, offset, size
}

// SetIndexBuffer implements Encoder.
func (l *CommandList) SetIndexBuffer(b Buffer, format gpu.IndexFormat, offset, size uint64) {
	c := l.addWith(b, opSetIndexBuffer)
	c.a, c.x, c.y = uint32(format), offset, size
}

// SetViewport implements Encoder.
func (l *CommandList) SetViewport(v Viewport) {
	l.addFloats(opSetViewport, v.X, v.Y, v.Width, v.Height, v.MinDepth, v.MaxDepth)
}

// SetScissorRect implements Encoder.
func (l *CommandList) SetScissorRect(x, y, width, height uint32) {
	c := l.add(opSetScissorRect)
	c.a, c.b, c.c, c.x = x, y, width, uint64(height)
}

// SetBlendConstant implements Encoder.
func (l *CommandList) SetBlendConstant(color [4]float32) {
	l.addFloats(opSetBlendConstant, color[:]...)
}

// SetStencilReference implements Encoder.
func (l *CommandList) SetStencilReference(reference uint32) {
	l.add(opSetStencilReference).a = reference
}

// BeginOcclusionQuery implements Encoder.
func (l *CommandList) BeginOcclusionQuery(index uint32) {
	l.add(opBeginOcclusionQuery).a = index
}

// EndOcclusionQuery implements Encoder.
func (l *CommandList) EndOcclusionQuery() {
	l.add(opEndOcclusionQuery)
}

// Draw implements Encoder.
func (l *CommandList) Draw(vertexCount, instanceCount, firstVertex, firstInstance uint32) {
	c := l.add(opDraw)
	c.a, c.b, c.c, c.x = vertexCount, instanceCount, firstVertex, uint64(firstInstance)
}

// DrawIndexed implements Encoder.
func (l *CommandList) DrawIndexed(indexCount, instanceCount, firstIndex uint32, baseVertex int32, firstInstance uint32) {
	c := l.add(opDrawIndexed)
	c.a, c.b, c.c, c.x, c.y = indexCount, instanceCount, firstIndex, uint64(baseVertex), uint64(firstInstance)
}

// DrawIndirect implements Encoder.
func (l *CommandList) DrawIndirect(b Buffer, offset uint64) {
	l.addWith(b, opDrawIndirect).x = offset
}

// DrawIndexedIndirect implements Encoder.
func (l *CommandList) DrawIndexedIndirect(b Buffer, offset uint64) {
	l.addWith(b, opDrawIndexedIndirect).x = offset
}
