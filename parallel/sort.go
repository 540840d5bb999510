package parallel

import (
	"fmt"

	"github.com/glint/glint/pipeline"
)

// Sort submits sorting keys, in the order of [slices.Sort]: NaNs come first, and the two zeros are equal.
func Sort[K Number](keys *pipeline.Buffer[K]) error { return PlanSort(keys).Submit() }

// SortPairs is [Sort], and moves each of values with its key. Equal keys keep their order.
// The size of V is a multiple of 4 bytes, or else V is a float16.Float16.
func SortPairs[K Number, V any](keys *pipeline.Buffer[K], values *pipeline.Buffer[V]) error {
	return PlanSortPairs(keys, values).Submit()
}

// PlanSort plans a [Sort].
func PlanSort[K Number](keys *pipeline.Buffer[K]) *Plan {
	p := &planner{operation: "sort"}
	return p.sort(elementOf[K](), arrayOf(p, "keys", keys))
}

// PlanSortPairs plans a [SortPairs].
func PlanSortPairs[K Number, V any](keys *pipeline.Buffer[K], values *pipeline.Buffer[V]) *Plan {
	p := &planner{operation: "sort"}
	keyArray, rows := arrayOf(p, "keys", keys), rowsOf(p, "values", values)
	p.requireSameLength(rows, keyArray)
	return p.sort(elementOf[K](), keyArray, rows)
}

// withKey returns the kernel with the conditions of wesl/key.wesl.
func (k kernel) withKey(key element) kernel {
	return k.with("KEY_16", key.size == 2).with("KEY_64", key.size == 8).with("KEY_SIGNED", key.kind == 'i').with("KEY_FLOAT", key.kind == 'f')
}

// radix is the number of digits. Each byte of a key is one, and takes one round.
const radix = 256

// A sortPart is the Part of wesl/sort.wesl and wesl/spread.wesl.
type sortPart struct{ Round, Count, RowLength uint32 }

// A spreadWindow is the Window of wesl/spread.wesl.
type spreadWindow struct{ PartNumber, Start, Count uint32 }

// A sorter records the steps of one sort. Its methods take the keys, and then the values if there are any.
type sorter struct {
	*planner
	key    element
	kernel kernel // of a round
}

func (p *planner) sort(key element, arrays ...array) *Plan {
	return p.plan(func() {
		var spares []array
		for i, a := range arrays {
			arrays[i] = p.output(a)
			spares = append(spares, p.temporary(a.name, a.len(), a.size))
		}
		if arrays[0].len() < 2 {
			return
		}
		k := kernel{file: "sort", tile: p.tuning.sort, element: elementOf[uint32]()}.withKey(key)
		k = k.with("SUBGROUPS", p.tuning.subgroups).with("STAGED", p.tuning.staged)
		if len(arrays) > 1 {
			k = k.with("PAIRS", true).with("HALF_ROWS", arrays[1].size < wordSize)
		}
		s := sorter{planner: p, key: key, kernel: k}
		parts := p.parts(arrays[0].len(), k.tile, false, arrays...)
		starts := s.findStarts("starts", arrays[0], parts)

		// The number of rounds is even, so the last one leaves the result where the keys were.
		for round := range key.size {
			if len(parts) == 1 {
				s.round(round, starts, spares, arrays)
			} else {
				s.roundInParts(round, parts, starts, spares, arrays)
			}
			arrays, spares = spares, arrays
		}
	})
}

// findStarts records finding where each digit begins in each round. It returns them as the
// first part's, with room for those of each further part, and for what the last one adds.
func (s sorter) findStarts(purpose string, keys array, parts []part) *pipeline.Buffer[byte] {
	starts := s.zeros(purpose, (len(parts)+1)*s.key.size*radix)
	count := kernel{file: "digits", tile: s.tuning.count}.withKey(s.key)
	for _, part := range parts {
		s.dispatch(count, pipeline.Workgroups(ceilDiv(part.len(), count.tile.size())), pipeline.Bindings{"keys": keys.at(part.span), "totals": starts})
	}
	sum := kernel{file: "starts", tile: tile{lanes: radix}, element: elementOf[uint32]()}
	s.dispatch(sum, pipeline.Workgroups(s.key.size), pipeline.Bindings{"starts": starts})
	return starts
}

// round records moving keys that fit in a binding by one digit.
func (s sorter) round(round int, starts *pipeline.Buffer[byte], dst, src []array) {
	tiles := ceilDiv(src[0].len(), s.kernel.tile.size())
	bindings := moveBindings(round, dst, src)
	bindings["starts"] = starts
	bindings["board"] = s.zeros("board", tiles*radix)
	bindings["tickets"] = s.tickets(1)
	s.dispatch(s.kernel, pipeline.Workgroups(tiles), bindings)
}

// roundInParts is round for more keys. A key may go anywhere, but only one part of dst can be
// bound at once. So each part of src is put in order alone, after which the keys for any part
// of dst are neighbors.
func (s sorter) roundInParts(round int, parts []part, starts *pipeline.Buffer[byte], dst, src []array) {
	spread := s.kernel
	spread.file = "spread"
	for number, from := range parts {
		var ordered []array
		for i, a := range src {
			ordered = append(ordered, s.temporary(fmt.Sprint("ordered part ", i), from.len(), a.size))
		}
		partStarts := s.findStarts("starts of a part", src[0], []part{from})
		s.round(round, partStarts, ordered, sliceEach(src, from.span))

		for _, window := range parts {
			bindings := moveBindings(round, sliceEach(dst, window.span), ordered)
			bindings["window"] = &spreadWindow{PartNumber: uint32(number), Start: uint32(window.start), Count: uint32(window.len())}
			bindings["part_starts"] = partStarts
			bindings["starts"] = starts
			s.dispatch(spread, pipeline.Workgroups(ceilDiv(from.len(), spread.tile.size())), bindings)
		}
	}
}

// moveBindings returns the bindings that wesl/sort.wesl and wesl/spread.wesl share.
func moveBindings(round int, dst, src []array) pipeline.Bindings {
	settings := &sortPart{Round: uint32(round), Count: uint32(src[0].len())}
	bindings := pipeline.Bindings{"part": settings, "keys": src[0].bytes, "dst_keys": dst[0].bytes}
	if len(src) > 1 {
		settings.RowLength = src[1].unitsPerRow()
		bindings["src"] = src[1].bytes
		bindings["dst"] = dst[1].bytes
	}
	return bindings
}

func sliceEach(arrays []array, s span) (sliced []array) {
	for _, a := range arrays {
		sliced = append(sliced, a.slice(s.start, s.end))
	}
	return sliced
}
