package driver

import (
	"math"

	"github.com/glint/glint/gpu"
)

// Replay gives the list's commands to e, in order. It does not change the list.
// Only the lists of a [Labeler] have debug groups, for which e must be a [DebugEncoder].
func (l *CommandList) Replay(e Encoder) {
	// Go evaluates calls from left to right, so each line reads the side tables in the order of its arguments.
	r := reader(*l)
	for i := range l.commands {
		switch c := &l.commands[i]; c.op {
		case opCopyBufferToBuffer:
			e.CopyBufferToBuffer(r.object(), c.x, r.object(), c.y, uint64(c.a)|uint64(c.b)<<32)
		case opClearBuffer:
			e.ClearBuffer(r.object(), c.x, c.y)
		case opCopyBufferToTexture:
			e.CopyBufferToTexture(&take(&r.copies, 1)[0])
		case opCopyTextureToBuffer:
			e.CopyTextureToBuffer(&take(&r.copies, 1)[0])
		case opCopyTextureToTexture:
			e.CopyTextureToTexture(&take(&r.copies, 1)[0])
		case opResolveQuerySet:
			e.ResolveQuerySet(r.object(), c.a, c.b, r.object(), c.x)
		case opBeginComputePass:
			e.BeginComputePass(&take(&r.timestamps, 1)[0])
		case opEndComputePass:
			e.EndComputePass()
		case opBeginRenderPass:
			e.BeginRenderPass(&take(&r.passes, 1)[0])
		case opEndRenderPass:
			e.EndRenderPass()
		case opSetPipeline:
			e.SetPipeline(r.object())
		case opSetBindGroup:
			e.SetBindGroup(c.a, r.object(), take(&r.words, c.b))
		case opSetImmediates:
			e.SetImmediates(take(&r.bytes, c.a))
		case opDispatch:
			e.Dispatch(c.a, c.b, c.c)
		case opDispatchIndirect:
			e.DispatchIndirect(r.object(), c.x)
		case opSetVertexBuffer:
			e.SetVertexBuffer(c.a, r.object(), c.x, c.y)
		case opSetIndexBuffer:
			e.SetIndexBuffer(r.object(), gpu.IndexFormat(c.a), c.x, c.y)
		case opSetViewport:
			e.SetViewport(Viewport{r.float(), r.float(), r.float(), r.float(), r.float(), r.float()})
		case opSetScissorRect:
			e.SetScissorRect(c.a, c.b, c.c, uint32(c.x))
		case opSetBlendConstant:
			e.SetBlendConstant([4]float32{r.float(), r.float(), r.float(), r.float()})
		case opSetStencilReference:
			e.SetStencilReference(c.a)
		case opBeginOcclusionQuery:
			e.BeginOcclusionQuery(c.a)
		case opEndOcclusionQuery:
			e.EndOcclusionQuery()
		case opDraw:
			e.Draw(c.a, c.b, c.c, uint32(c.x))
		case opDrawIndexed:
			e.DrawIndexed(c.a, c.b, c.c, int32(c.x), uint32(c.y))
		case opDrawIndirect:
			e.DrawIndirect(r.object(), c.x)
		case opDrawIndexedIndirect:
			e.DrawIndexedIndirect(r.object(), c.x)
		case opPushDebugGroup:
			e.(DebugEncoder).PushDebugGroup(take(&r.labels, 1)[0])
		case opPopDebugGroup:
			e.(DebugEncoder).PopDebugGroup()
		case opInsertDebugMarker:
			e.(DebugEncoder).InsertDebugMarker(take(&r.labels, 1)[0])
		}
	}
}

// A reader is the part of a list's side tables that is still to be replayed.
type reader CommandList

func (r *reader) object() Object { return take(&r.objects, 1)[0] }

func (r *reader) float() float32 { return math.Float32frombits(take(&r.words, 1)[0]) }

// take removes the first n elements from *s, and returns them.
func take[T any](s *[]T, n uint32) []T {
	head := (*s)[:n:n]
	*s = (*s)[n:]
	return head
}
