package parallel

import "github.com/glint/glint/pipeline"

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

// A sortPart is the Part of wesl/sort.wesl.
type sortPart struct {
	Round, Number, Count                uint32
	WindowStart, WindowCount, RowLength uint32
}

// sort takes the keys, and then the values if there are any.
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
		parts := p.parts(arrays[0].len(), k.tile, false, arrays...)
		starts := p.findStarts(key, arrays[0], parts)

		// The number of rounds is even, so the last one leaves the result where the keys were.
		for round := range key.size {
			p.sortRound(k, round, parts, starts, spares, arrays)
			arrays, spares = spares, arrays
		}
	})
}

// findStarts records finding where each digit begins in each round. It returns them as the
// first part's, with room for those of each further part, and for what the last one adds.
func (p *planner) findStarts(key element, keys array, parts []part) *pipeline.Buffer[byte] {
	starts := p.zeros("starts", (len(parts)+1)*key.size*radix)
	count := kernel{file: "digits", tile: p.tuning.count}.withKey(key)
	for _, part := range parts {
		p.dispatch(count, pipeline.Workgroups(ceilDiv(part.len(), count.tile.size())), pipeline.Bindings{"keys": keys.at(part.span), "totals": starts})
	}
	sum := kernel{file: "starts", tile: tile{lanes: radix}, element: elementOf[uint32]()}
	p.dispatch(sum, pipeline.Workgroups(key.size), pipeline.Bindings{"starts": starts})
	return starts
}

// sortRound records moving all keys by one digit. A key may go anywhere, so if there are
// several parts, each runs once with each part of dst as its window.
func (p *planner) sortRound(k kernel, round int, parts []part, starts *pipeline.Buffer[byte], dst, src []array) {
	for number, part := range parts {
		tiles := ceilDiv(part.len(), k.tile.size())
		for _, window := range parts {
			settings := &sortPart{
				Round: uint32(round), Number: uint32(number), Count: uint32(part.len()),
				WindowStart: uint32(window.start), WindowCount: uint32(window.len()),
			}
			bindings := pipeline.Bindings{
				"part": settings, "keys": src[0].at(part.span), "dst_keys": dst[0].at(window.span),
				"starts": starts, "board": p.zeros("board", tiles*radix), "tickets": p.tickets(1),
			}
			if len(src) > 1 {
				settings.RowLength = src[1].unitsPerRow()
				bindings["src"] = src[1].at(part.span)
				bindings["dst"] = dst[1].at(window.span)
			}
			p.dispatch(k, pipeline.Workgroups(tiles), bindings)
		}
	}
}
