package parallel

import (
	"cmp"

	"github.com/glint/glint/pipeline"
)

// PlanSelect copies to the start of dst, in order, each src[i] for which keep is true of
// by[i], and puts their number in the first element of count. by is as long as src, and
// may be src. keep is WGSL, in which T is the type that by's elements are computed in:
//
//	fn keep(x: T) -> bool { return x > 100; }
//
// If keep is empty, by holds flags, and those that are not zero are kept.
//
// The rest of dst is left as it is. What does not fit in dst is counted, but not copied. The
// size of V is a multiple of 4 bytes, or else V is a float16.Float16.
func PlanSelect[V any, T Number](dst *pipeline.Buffer[V], count *pipeline.Buffer[uint32], src *pipeline.Buffer[V], by *pipeline.Buffer[T], keep string) *Plan {
	p := &planner{operation: "select"}
	to, counter := rowsOf(p, "dst", dst), arrayOf(p, "count", count)
	from, tested := rowsOf(p, "src", src), arrayOf(p, "by", by)
	p.requireLength(counter, 1)
	p.requireSameLength(tested, from)
	k := kernel{job: "select", element: elementOf[uint32](), argument: elementOf[T](), user: cmp.Or(keep, notZero)}
	return p.plan(func() {
		n := from.len()
		to = p.output(to.slice(0, min(n, to.len())))
		counter = p.output(counter.slice(0, 1))
		from, tested = p.input(from), p.input(tested)
		p.compact(k.with("HALF_ROWS", from.size < wordSize), counter, to, []array{from, tested}, func(part, window span) pipeline.Bindings {
			return pipeline.Bindings{"src": from.at(part), "by": tested.at(part), "dst": p.window(to, window)}
		})
	})
}

// notZero is the default keep. Unlike x != 0, it holds for a subnormal number on every device.
const notZero = `import package::argument::less;
fn keep(x: T) -> bool { return less(0, x) || less(x, 0); }`

// PlanReduceByKey makes one group of each run of equal keys, as after a sort. It puts the
// groups' first keys at the start of dstKeys, the combinations of their values at the start
// of dstValues, and their number in the first element of count. All NaNs are equal keys.
//
// The rest of each output is left as it is. Groups that do not fit in both are counted, but not stored.
func PlanReduceByKey[K, T Number](dstKeys *pipeline.Buffer[K], dstValues *pipeline.Buffer[T], count *pipeline.Buffer[uint32], keys *pipeline.Buffer[K], values *pipeline.Buffer[T], op Operator) *Plan {
	p := &planner{operation: "reduce by key"}
	toKeys, to, counter := arrayOf(p, "dstKeys", dstKeys), arrayOf(p, "dstValues", dstValues), arrayOf(p, "count", count)
	fromKeys, from := arrayOf(p, "keys", keys), arrayOf(p, "values", values)
	p.requireLength(counter, 1)
	p.requireSameLength(from, fromKeys)
	k := kernel{job: "groups", item: "segment", element: elementOf[T](), op: op}.withKey(elementOf[K]())
	return p.plan(func() {
		room := min(from.len(), toKeys.len(), to.len())
		toKeys, to = p.output(toKeys.slice(0, room)), p.output(to.slice(0, room))
		counter = p.output(counter.slice(0, 1))
		fromKeys, from = p.input(fromKeys), p.input(from)
		p.compact(k, counter, to, []array{fromKeys, from}, func(part, window span) pipeline.Bindings {
			return pipeline.Bindings{
				"keys": fromKeys.at(span{max(part.start-1, 0), part.end}), "src": from.at(part),
				"dst_keys": p.window(toKeys, window), "dst": p.window(to, window),
			}
		})
	})
}

// compact records a scan whose job stores some of its inputs' elements at the start of dst.
// Only the device knows where. So if dst is larger than a binding, each part of the
// inputs runs once for each window of dst that it could reach. After the first, the tiles
// that do not reach it leave at once.
func (p *planner) compact(k kernel, count, dst array, inputs []array, bindings func(part, window span) pipeline.Bindings) {
	n := inputs[0].len()
	if n == 0 {
		p.clear(count.bytes)
		return
	}
	parts := p.parts(n, p.tuning.scan, false, inputs...)
	s := p.newScanner(k, n, len(parts)*len(parts))
	for _, part := range parts {
		// Even an empty dst has a window, since the count must be made.
		for _, window := range (span{0, max(min(dst.len(), part.end), 1)}).cut(parts[0].len()) {
			window.end = min(window.end, dst.len())
			b := bindings(part.span, window)
			b["count"] = count.bytes
			s.dispatch(part, scanPart{WindowStart: uint32(window.start), WindowCount: uint32(window.len()), RowLength: dst.unitsPerRow()}, b)
		}
	}
}

// window returns what to bind for a span of an output, which may be empty.
func (p *planner) window(a array, s span) *pipeline.Buffer[byte] {
	if s.len() == 0 {
		return p.placeholder(a.name)
	}
	return a.at(s)
}

// PlanGrid sets the first three elements of args, for [pipeline.Indirect], to a grid
// with at least count[0] invocations in workgroups of the given size. So a kernel can run
// on what [PlanSelect] or [PlanReduceByKey] has left, with no wait for the count.
func PlanGrid(args, count *pipeline.Buffer[uint32], workgroupSize int) *Plan {
	p := &planner{operation: "grid"}
	to, counter := arrayOf(p, "args", args), arrayOf(p, "count", count)
	p.requireLength(to, 3)
	p.requireLength(counter, 1)
	p.require(workgroupSize > 0 && int64(workgroupSize) <= maxLength, "the workgroup size is %d", workgroupSize)
	return p.plan(func() {
		to = p.output(to.slice(0, 3))
		counter = p.input(counter.slice(0, 1))
		p.dispatch(kernel{file: "grid"}, pipeline.Workgroups(1), pipeline.Bindings{"workgroup_size": new(uint32(workgroupSize)), "count": counter.bytes, "args": to.bytes})
	})
}
