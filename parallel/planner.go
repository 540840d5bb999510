package parallel

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

// A planner makes a Plan. It keeps its first error, after which its methods do no harm.
type planner struct {
	*deviceState // of the first buffer; nil until then
	operation    string
	steps        []func(*pipeline.Batch)
	err          error

	outputs     []array
	standIns    int
	scratchUsed map[string]*pipeline.Buffer[byte] // the most that was taken for each purpose
	copyBack    []func()                          // each records the return of an output from its stand-in
}

func (p *planner) fail(err error) {
	if p.err == nil && err != nil {
		p.err = fmt.Errorf("%s: %w", p.operation, err)
	}
}

// require fails unless a condition holds.
func (p *planner) require(holds bool, format string, args ...any) {
	if !holds {
		p.fail(fmt.Errorf(format, args...))
	}
}

// plan calls record to lay out the steps, unless the arguments were bad.
func (p *planner) plan(record func()) *Plan {
	p.scratchUsed = make(map[string]*pipeline.Buffer[byte])
	if p.err == nil {
		record()
	}
	for _, record := range p.copyBack {
		record()
	}
	if p.err != nil {
		return &Plan{err: p.err}
	}
	if p.dev.Adapter().Driver == "cpu" {
		// That driver distrusts what a stopped shader should have written, until a command
		// overwrites it. One caller's timeout must not fail the next that uses the same memory.
		for _, words := range p.scratchUsed {
			p.steps = slices.Insert(p.steps, 0, func(b *pipeline.Batch) { b.Raw().ClearBuffer(words.Raw(), 0, uint64(words.Len())) })
		}
	}
	return &Plan{operation: p.operation, dev: p.dev, steps: p.steps}
}

// maxLength leaves a u32 room to count past the end of the last tile.
const maxLength = math.MaxInt32 + 1

// arrayOf checks an argument that holds numbers.
func arrayOf[T Number](p *planner, name string, b *pipeline.Buffer[T]) array {
	a := bytesOf(p, name, b)
	p.requireAligned(a, a.size)
	return a
}

// bytesOf checks what holds for an argument of any type.
func bytesOf[T any](p *planner, name string, b *pipeline.Buffer[T]) array {
	bytes, err := pipeline.As[byte](b)
	if err != nil {
		p.fail(fmt.Errorf("%s: %w", name, err))
		return array{name: name, size: 1}
	}
	if p.deviceState == nil {
		p.deviceState = stateOf(b.Device())
	}
	p.require(b.Device() == p.dev, "%s is on another device than the other buffers", name)
	p.require(int64(b.Len()) <= maxLength, "%s has %d elements, and the limit is 2³¹: %w", name, b.Len(), runtime.ErrUnsupported)
	return array{name: name, bytes: bytes, size: int(reflect.TypeFor[T]().Size())}
}

// rowsOf is arrayOf for elements of any type, which are only moved.
func rowsOf[V any](p *planner, name string, b *pipeline.Buffer[V]) array {
	a := bytesOf(p, name, b)
	p.require(a.size%wordSize == 0 || reflect.TypeFor[V]() == halfType,
		"the elements of %s are %s, but only a float16.Float16 or whole words of 4 bytes can be moved", name, reflect.TypeFor[V]())
	p.requireAligned(a, min(a.size, wordSize))
	return a
}

// unitsPerRow returns how many of the units of wesl/row.wesl an element of rowsOf has.
func (a array) unitsPerRow() uint32 { return uint32(ceilDiv(a.size, wordSize)) }

// requireAligned refuses what pipeline.As can make of a slice of smaller elements.
func (p *planner) requireAligned(a array, bytes int) {
	p.require(a.beginsAtMultipleOf(bytes), "%s begins at byte %d of its buffer, but its elements need a multiple of %d", a.name, a.bytes.Offset(), bytes)
}

func (p *planner) requireLength(a array, least int) {
	p.require(a.len() >= least, "%s has %d elements, but needs %d", a.name, a.len(), least)
}

func (p *planner) requireSameLength(a, b array) {
	p.require(a.len() == b.len(), "%s has %d elements, but %s has %d", a.name, a.len(), b.name, b.len())
}

// output returns what to bind for an array that kernels write. WebGPU does not let writable
// bindings overlap, and one may reach back to a multiple of 256 bytes. So the neighbor of
// another output may need a stand-in.
func (p *planner) output(a array) array {
	const bindingAlignment = 256
	crowded := false
	for _, other := range p.outputs {
		p.require(!a.overlaps(other), "%s and %s overlap, and both are written", other.name, a.name)
		apart := a.beginsAtMultipleOf(bindingAlignment) && other.beginsAtMultipleOf(bindingAlignment)
		crowded = crowded || a.sharesBuffer(other) && !apart
	}
	p.outputs = append(p.outputs, a)
	if !crowded {
		return a
	}
	standIn := p.standIn(a)
	p.copyBack = append(p.copyBack, func() { p.copy(a, standIn) })
	return standIn
}

// input returns what to bind for an array that kernels only read. It follows the calls of
// output, because WebGPU does not let a dispatch have one buffer both read-only and writable.
func (p *planner) input(a array) array {
	if slices.ContainsFunc(p.outputs, a.sharesBuffer) {
		return p.standIn(a)
	}
	return a
}

// standIn records a copy of an array to scratch memory, and returns that.
func (p *planner) standIn(a array) array {
	p.standIns++
	standIn := p.temporary(fmt.Sprint("copy ", p.standIns), a.len(), a.size)
	p.copy(standIn, a)
	return standIn
}

// temporary returns scratch memory for n elements of a size.
func (p *planner) temporary(purpose string, n, size int) array {
	return array{bytes: p.scratchWords(purpose, n*size).Slice(0, n*size), size: size}
}

// zeros returns scratch memory of so many words, and records clearing it.
func (p *planner) zeros(purpose string, words int) *pipeline.Buffer[byte] {
	b := p.scratchWords(purpose, words*wordSize)
	p.clear(b)
	return b
}

// tickets returns the counters of wesl/ticket.wesl. Unless the tuning uses them, they are only bound.
func (p *planner) tickets(dispatches int) *pipeline.Buffer[byte] {
	if !p.tuning.tickets {
		return p.scratchWords("tickets", wordSize)
	}
	return p.zeros("tickets", dispatches)
}

// placeholder returns something to bind in place of an empty array, which cannot be bound.
func (p *planner) placeholder(purpose string) *pipeline.Buffer[byte] {
	const largestElement = 8
	return p.temporary("no "+purpose, 1, largestElement).bytes
}

func (p *planner) scratchWords(purpose string, size int) *pipeline.Buffer[byte] {
	b, err := p.scratchFor(purpose, max(size, 1))
	p.fail(err)
	if p.scratchUsed[purpose].Len() < b.Len() {
		p.scratchUsed[purpose] = b
	}
	return b
}

// partLength returns how many elements to give one dispatch: the whole tiles that fit
// in a binding, for each of the arrays.
func (p *planner) partLength(t tile, arrays ...array) int {
	length := math.MaxInt
	for _, a := range arrays {
		tiles := p.bindingSize / a.size / t.size()
		p.require(tiles > 0, "the elements of %s have %d bytes, too many for %d to fit in a binding: %w", a.name, a.size, t.size(), runtime.ErrUnsupported)
		length = min(length, max(tiles, 1)*t.size())
	}
	return length
}

func (p *planner) dispatch(k kernel, grid pipeline.Grid, bindings pipeline.Bindings) {
	if p.err != nil {
		return
	}
	c, err := p.compute(k)
	p.fail(err)
	p.steps = append(p.steps, func(b *pipeline.Batch) { b.Dispatch(c, grid, bindings) })
}

func (p *planner) clear(words *pipeline.Buffer[byte]) {
	a := array{bytes: words, size: wordSize}
	for _, part := range (span{0, a.len()}).cut(p.bindingSize / wordSize) {
		p.dispatch(kernel{file: "clear"}, pipeline.Threads(part.len()), pipeline.Bindings{"words": a.at(part)})
	}
}

// copy records a copy between different buffers.
func (p *planner) copy(dst, src array) {
	if src.size%wordSize == 0 {
		p.steps = append(p.steps, func(b *pipeline.Batch) { b.Copy(dst.bytes, src.bytes) })
		return
	}
	for _, part := range (span{0, src.len()}).cut(p.bindingSize / src.size) {
		p.dispatch(kernel{file: "copy"}, pipeline.Threads(part.len()), pipeline.Bindings{"src": src.at(part), "dst": dst.at(part)})
	}
}

// A part is the elements of one dispatch of a scan or reduction.
type part struct {
	span
	wide bool // it has only whole tiles, which can be bound as vectors of four
}

// parts cuts n elements of some arrays into dispatches. With vectors, it makes wide all that it can.
func (p *planner) parts(n int, t tile, vectors bool, arrays ...array) []part {
	// A few tiles do not repay a second pipeline and a second dispatch.
	const fewTiles = 4
	for _, a := range arrays {
		vectors = vectors && a.beginsAtMultipleOf(4*a.size)
	}
	wideEnd := 0
	if vectors && n >= fewTiles*t.size() {
		wideEnd = n - n%t.size()
	}
	length := p.partLength(t, arrays...)
	var parts []part
	for _, s := range (span{0, wideEnd}).cut(length) {
		parts = append(parts, part{s, true})
	}
	for _, s := range (span{wideEnd, n}).cut(length) {
		parts = append(parts, part{s, false})
	}
	return parts
}
