package parallel

import "github.com/glint/glint/pipeline"

// Scan submits setting each dst[i] to the sum of src[0] to src[i]. dst may be src. See [PlanScan].
func Scan[T Number](dst, src *pipeline.Buffer[T]) error {
	return PlanScan(dst, src, ScanOptions{}).Submit()
}

// ScanOptions configure [PlanScan]. The zero value gives inclusive sums.
type ScanOptions struct {
	Operator Operator
	// Exclusive leaves each element out of its own result, so that the first is the operator's identity.
	Exclusive bool
	// Heads, if not nil, is as long as src. The scan begins anew at each of its elements that is not zero.
	Heads *pipeline.Buffer[uint32]
}

// PlanScan sets each dst[i] to the combination of src[0] to src[i]. dst is at least as long
// as src, and may be src. Floats are combined in the same order on each run on one device.
func PlanScan[T Number](dst, src *pipeline.Buffer[T], o ScanOptions) *Plan {
	p := &planner{operation: "scan"}
	to, from := arrayOf(p, "dst", dst), arrayOf(p, "src", src)
	p.requireLength(to, from.len())
	k := kernel{job: "sums", element: elementOf[T](), op: o.Operator}
	var heads array
	if o.Heads != nil {
		heads = arrayOf(p, "Heads", o.Heads)
		p.requireSameLength(heads, from)
		k.item = "segment"
		k.conditions = "SEGMENTED"
	}
	return p.plan(func() {
		n := from.len()
		inPlace := to.sharesBuffer(from) && to.bytes.Offset() == from.bytes.Offset()
		to = p.output(to.slice(0, n))
		if !inPlace {
			from = p.input(from)
		}
		arrays := []array{to, from}
		if o.Heads != nil {
			heads = p.input(heads)
			arrays = append(arrays, heads)
		}

		parts := p.parts(n, p.tuning.scan, true, arrays...)
		s := p.newScanner(k.with("IN_PLACE", inPlace), n, 2*len(parts))
		for _, part := range parts {
			bindings := func() pipeline.Bindings {
				b := pipeline.Bindings{"dst": to.at(part.span)}
				if !inPlace {
					b["src"] = from.at(part.span)
				}
				if o.Heads != nil {
					b["heads"] = heads.at(part.span)
				}
				return b
			}
			if inPlace {
				// No workgroup could sum a late tile that its owner may be overwriting. So
				// all tiles post their sums first, and then none is late.
				s.dispatch(part, scanPart{OnlyPost: 1}, bindings())
			}
			s.dispatch(part, scanPart{Exclusive: word(o.Exclusive)}, bindings())
		}
	})
}

// A scanPart is the Part of wesl/part.wesl.
type scanPart struct {
	FirstTile, Count, Last, Counter     uint32
	Exclusive, OnlyPost                 uint32
	WindowStart, WindowCount, RowLength uint32
}

// A scanner records the dispatches of one scan, whatever its job. They share a board.
type scanner struct {
	planner        *planner
	kernel         kernel
	length         int
	board, tickets *pipeline.Buffer[byte]
	dispatches     uint32 // so far
}

// newScanner prepares for a scan of some length, in at most so many dispatches.
func (p *planner) newScanner(k kernel, length, dispatches int) *scanner {
	k.file = "scan"
	k.tile = p.tuning.scan
	itemWords := k.element.words()
	if k.item == "segment" {
		itemWords++
	}
	// A tile has two slots, and each word of an item takes two atomics.
	boardWords := ceilDiv(length, k.tile.size()) * 2 * 2 * itemWords
	return &scanner{planner: p, kernel: k, length: length, board: p.zeros("board", boardWords), tickets: p.tickets(dispatches)}
}

// dispatch adds to the job's own settings and bindings those that all scans have.
func (s *scanner) dispatch(part part, settings scanPart, bindings pipeline.Bindings) {
	tileSize := s.kernel.tile.size()
	settings.FirstTile = uint32(part.start / tileSize)
	settings.Count = uint32(part.len())
	settings.Last = word(part.end == s.length)
	settings.Counter = s.dispatches
	s.dispatches++
	bindings["part"] = &settings
	bindings["board"] = s.board
	bindings["tickets"] = s.tickets
	k := s.kernel.with("WIDE", part.wide).with("REVISIT", settings.WindowStart > 0)
	s.planner.dispatch(k, pipeline.Workgroups(ceilDiv(part.len(), tileSize)), bindings)
}
