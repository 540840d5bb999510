package parallel

import (
	"context"
	"fmt"

	"github.com/glint/glint/pipeline"
)

// Sum waits for the sum of src's elements. Integers wrap around. Floats are added in
// another order than a loop's, but in the same one on each run on one device.
func Sum[T Number](ctx context.Context, src *pipeline.Buffer[T]) (T, error) {
	var sum [1]T
	if err := src.Err(); err != nil {
		return 0, fmt.Errorf("reduce: src: %w", err)
	}
	// The result is not in scratch memory, where another caller could overwrite it before it is read.
	dst, err := pipeline.NewEmptyBuffer[T](src.Device(), 1)
	if err != nil {
		return 0, err
	}
	defer dst.Destroy()
	if err := PlanReduce(dst, src, Add).Submit(); err != nil {
		return 0, err
	}
	if err := dst.ReadAt(ctx, sum[:], 0); err != nil {
		return 0, err
	}
	return sum[0], nil
}

// PlanReduce combines all of src into the first element of dst. If src is empty, that is op's identity.
func PlanReduce[T Number](dst, src *pipeline.Buffer[T], op Operator) *Plan {
	p := &planner{operation: "reduce"}
	return p.reduce(kernel{element: elementOf[T](), op: op}, arrayOf(p, "dst", dst), arrayOf(p, "src", src))
}

// PlanIndex puts in the first element of dst the index of src's smallest element if op
// is [Min], or of its largest if op is [Max]. Of equal ones, such as the two zeros, it
// takes the first. If src is empty, the index is [math.MaxUint32].
func PlanIndex[T Number](dst *pipeline.Buffer[uint32], src *pipeline.Buffer[T], op Operator) *Plan {
	p := &planner{operation: "index"}
	p.require(op == Min || op == Max, "the operator must be Min or Max")
	k := kernel{element: elementOf[T](), op: op, item: "indexed", conditions: "INDEXED"}
	return p.reduce(k, arrayOf(p, "dst", dst), arrayOf(p, "src", src))
}

// A reducePart is the Part of wesl/reduce.wesl.
type reducePart struct{ FirstTile, Count uint32 }

// largestItem is the size in bytes of an index with a 64-bit value.
const largestItem = 16

func (p *planner) reduce(k kernel, dst, src array) *Plan {
	p.requireLength(dst, 1)
	return p.plan(func() {
		k.file = "reduce"
		k.tile = p.tuning.reduce
		tiles := ceilDiv(src.len(), k.tile.size())
		totals := p.temporary("totals", max(tiles, 1), largestItem).bytes

		// No dispatch has both src and dst, so they may share a buffer as they are.
		k.entry = "tiles"
		for _, part := range p.parts(src.len(), k.tile, true, src) {
			p.dispatch(k.with("WIDE", part.wide), pipeline.Workgroups(ceilDiv(part.len(), k.tile.size())), pipeline.Bindings{
				"part": &reducePart{FirstTile: uint32(part.start / k.tile.size()), Count: uint32(part.len())},
				"src":  src.at(part.span), "totals": totals,
			})
		}
		k.entry = "finish"
		p.dispatch(k, pipeline.Workgroups(1), pipeline.Bindings{"part": &reducePart{Count: uint32(tiles)}, "totals": totals, "dst": dst.at(span{0, 1})})
	})
}
