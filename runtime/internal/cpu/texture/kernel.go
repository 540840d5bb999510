package texture

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// The kernels here do what sample.go and cube.go do, step for step and so bit for bit,
// for the commonest textures.

// The memories of a kernel.
const (
	_           = SRGBMemory
	texelMemory = iota
	levelMemory
	numMemories
)

// levelMemory has a record for each level of a view, with these words.
const (
	levelStart = 4 * iota // the address of its first texel
	levelRowBytes
	levelSliceBytes
	levelWidth
	levelHeight
	levelDepth
	levelFloatWidth
	levelFloatHeight
	levelRecord
)

// appendLevel appends the record of a level that starts at an address.
func appendLevel(records []byte, m *Image, start int) []byte {
	for _, word := range [...]uint32{
		uint32(start), uint32(m.Width * m.CellSize), uint32(m.Height * m.Width * m.CellSize),
		uint32(m.Width), uint32(m.Height), uint32(m.Depth), math.Float32bits(float32(m.Width)), math.Float32bits(float32(m.Height)),
	} {
		records = binary.LittleEndian.AppendUint32(records, word)
	}
	return records
}

// A recipe is all that a kernel's code depends on.
type recipe struct {
	encoding Encoding
	swizzle  [4]Source
	results  uint8 // how many channels are wanted
	loads    bool  // whether it is textureLoad, which needs little of the rest

	cube, layered, offset bool
	modes                 [2]gpu.AddressMode
	powerOfTwo            [2]bool // whether the width and the height of each level are
	compare               gpu.CompareFunction
	clampsRef             bool

	// What the lanes at hand need:
	nearest, linear bool // the filters
	twoLevels       bool
	varyingLevel    bool
}

// A kernel samples or loads. Its values are what the caller gives and gets.
type kernel struct {
	*lane.Kernel
	coord      [3]lane.Value
	layer, ref lane.Value
	offset     [2]lane.Value

	level, lastLevel lane.Value // the addresses of their records; for a load, level is the number
	between          lane.Value // the weight of the next level
	isLinear         lane.Value // if both filters are in use
	lastLayer        lane.Value

	results []lane.Value
	atSeam  lane.Value // whether the texels of a cube are not all on one face, and the results are wrong
}

// kernels holds every kernel that has been built: a few for each kind of view and sampler in use.
var kernels sync.Map // from recipe to *kernel

func kernelFor(r recipe) *kernel {
	k, ok := kernels.Load(r)
	if !ok {
		k, _ = kernels.LoadOrStore(r, buildKernel(r))
	}
	return k.(*kernel)
}

// A kernelBuilder writes one kernel.
type kernelBuilder struct {
	lane.Builder
	recipe
	k *kernel
}

type channels = [4]lane.Value

func buildKernel(r recipe) *kernel {
	k := new(kernel)
	b := &kernelBuilder{recipe: r, k: k}
	k.coord = [3]lane.Value{b.Input(), b.Input(), b.Input()}
	k.layer, k.ref = b.Input(), b.Input()
	k.between, k.isLinear = b.Input(), b.Input()
	k.offset = [2]lane.Value{b.Param(), b.Param()}
	k.lastLevel, k.lastLayer = b.Param(), b.Param()
	k.level = b.Param()
	if r.varyingLevel {
		k.level = b.Input()
	}

	var color channels
	if r.loads {
		color = b.load()
	} else {
		color = b.sample()
	}
	one := b.Float(1)
	if r.encoding.integer {
		one = b.Word(1)
	}
	color = swizzle(color, r.swizzle, b.Word(0), one)
	for _, channel := range color[:r.results] {
		k.results = append(k.results, b.Output(channel))
	}
	if k.atSeam == 0 {
		k.Kernel = b.Build(k.results...)
	} else {
		k.Kernel = b.Build(append([]lane.Value{k.atSeam}, k.results...)...)
	}
	return k
}

// texel returns the channels at an address.
func (b *kernelBuilder) texel(address lane.Value) channels {
	words := make([]lane.Value, b.encoding.Words())
	for i := range words {
		words[i] = b.Load(texelMemory, address, 4*uint32(i))
	}
	return b.encoding.Decode(&b.Builder, words)
}

// load is [View.Load], where the third coordinate is also the layer.
func (b *kernelBuilder) load() channels {
	// Past the last level, the record is outside its memory, and so every size is 0.
	const beyondAnyLevel = 32
	record := b.Op(lane.MulI, b.Op(lane.MinU, b.k.level, b.Word(beyondAnyLevel)), b.Word(levelRecord))
	of := func(word uint32) lane.Value { return b.Load(levelMemory, record, word) }
	x, y, z := b.k.coord[0], b.k.coord[1], b.k.coord[2]

	inside := b.Op(lane.And, b.Op(lane.LtU, x, of(levelWidth)), b.Op(lane.LtU, y, of(levelHeight)))
	address := b.Op(lane.MulAddI, y, of(levelRowBytes), of(levelStart))
	if b.layered {
		inside = b.Op(lane.And, inside, b.Op(lane.LtU, z, of(levelDepth)))
		address = b.Op(lane.MulAddI, z, of(levelSliceBytes), address)
	}
	address = b.Op(lane.MulAddI, x, b.Word(b.encoding.Size()), address)
	color := b.texel(b.Op(lane.Select, b.Word(lane.Invalid), address, inside))
	for c := range color {
		color[c] = b.Op(lane.And, color[c], inside)
	}
	return color
}

// sample is [View.Sample], once the levels are chosen.
func (b *kernelBuilder) sample() channels {
	k := b.k
	u, v := k.coord[0], k.coord[1]
	layer := b.Word(0)
	if b.layered {
		layer = b.Op(lane.ClampS, k.layer, b.Word(0), k.lastLayer)
	}
	if b.cube {
		var face lane.Value
		face, u, v = b.project()
		layer = b.Op(lane.MulAddI, layer, b.Word(cubeFaces), face)
	}
	finer := b.filtered(k.level, u, v, layer)
	if !b.twoLevels {
		return finer
	}
	next := b.Op(lane.MinU, b.Op(lane.AddI, k.level, b.Word(levelRecord)), k.lastLevel)
	mixed := b.mix(finer, b.filtered(next, u, v, layer), k.between)
	return b.exactWhere(b.Op(lane.EqF, k.between, b.Float(0)), finer, mixed)
}

// project finds the face that each direction points at, and the coordinates on it. It
// spells out faceOf and faceAxes.
func (b *kernelBuilder) project() (face, u, v lane.Value) {
	const signBit = 1 << 31
	x, y, z := b.k.coord[0], b.k.coord[1], b.k.coord[2]
	abs := func(a lane.Value) lane.Value { return b.Op(lane.And, a, b.Word(signBit-1)) }
	neg := func(a lane.Value) lane.Value { return b.Op(lane.Xor, a, b.Word(signBit)) }
	isY := b.Op(lane.LeF, abs(x), abs(y))
	isZ := b.Op(lane.LeF, abs(b.Op(lane.Select, x, y, isY)), abs(z))
	byAxis := func(ifX, ifY, ifZ lane.Value) lane.Value {
		return b.Op(lane.Select, b.Op(lane.Select, ifX, ifY, isY), ifZ, isZ)
	}
	major := byAxis(x, y, z)
	negative := b.Op(lane.LtF, major, b.Float(0))
	flip := func(a lane.Value) lane.Value { return b.Op(lane.Xor, a, b.Op(lane.And, negative, b.Word(signBit))) }
	coordinate := func(along lane.Value) lane.Value {
		ratio := b.Op(lane.DivF, along, flip(major))
		return b.Op(lane.Limit, b.Op(lane.MulAddF, b.Float(0.5), ratio, b.Float(0.5)), b.Float(0), b.Float(1))
	}
	face = b.Op(lane.SubI, byAxis(b.Word(0), b.Word(2), b.Word(4)), negative) // True is -1.
	return face, coordinate(byAxis(flip(neg(z)), x, flip(x))), coordinate(byAxis(neg(y), flip(z), neg(y)))
}

// filtered filters within the level that has a record.
func (b *kernelBuilder) filtered(record, u, v, layer lane.Value) channels {
	of := func(word uint32) lane.Value { return b.Load(levelMemory, record, word) }
	x, across := b.split(0, u, of(levelFloatWidth))
	y, down := b.split(1, v, of(levelFloatHeight))
	slice := of(levelStart)
	if b.layered || b.cube {
		slice = b.Op(lane.MulAddI, layer, of(levelSliceBytes), slice)
	}
	fetch := func(x, y lane.Value) channels {
		row := b.Op(lane.MulAddI, b.wrap(1, y, of(levelHeight)), of(levelRowBytes), slice)
		return b.compared(b.texel(b.Op(lane.MulAddI, b.wrap(0, x, of(levelWidth)), b.Word(b.encoding.Size()), row)))
	}
	first := fetch(x, y)
	if !b.linear {
		return first
	}
	if b.cube {
		b.markSeam(x, of(levelWidth))
		b.markSeam(y, of(levelHeight))
	}
	right, below := b.Op(lane.AddI, x, b.Word(1)), b.Op(lane.AddI, y, b.Word(1))
	upper := b.mix(first, fetch(right, y), across)
	lower := b.mix(fetch(x, below), fetch(right, below), across)
	onTexel := b.Op(lane.EqF, b.Op(lane.Or, across, down), b.Float(0))
	return b.exactWhere(onTexel, first, b.mix(upper, lower, down))
}

// split returns the texel that a coordinate names on one axis, and the weight of the
// next. A lane that wants the nearest texel gets a weight of 0.
func (b *kernelBuilder) split(axis int, coord, size lane.Value) (whole, part lane.Value) {
	ifLinear := func(x lane.Value) lane.Value {
		switch {
		case !b.linear:
			return b.Float(0)
		case b.nearest:
			return b.Op(lane.And, x, b.k.isLinear)
		default:
			return x
		}
	}
	x := b.Op(lane.Limit, b.Op(lane.MulSubF, coord, size, ifLinear(b.Float(0.5))), b.Float(-farTexel), b.Float(farTexel))
	floor := b.Op(lane.Floor, x)
	whole = b.Op(lane.FToS, floor)
	if b.offset {
		whole = b.Op(lane.AddI, whole, b.k.offset[axis])
	}
	return whole, ifLinear(b.Op(lane.SubF, x, floor))
}

// wrap applies the address mode of an axis.
func (b *kernelBuilder) wrap(axis int, i, size lane.Value) lane.Value {
	last := func(size lane.Value) lane.Value { return b.Op(lane.SubI, size, b.Word(1)) }
	repeat := func(size lane.Value) lane.Value {
		if b.powerOfTwo[axis] {
			return b.Op(lane.And, i, last(size))
		}
		rest := b.Op(lane.SubI, i, b.Op(lane.MulI, b.Op(lane.DivS, i, size), size))
		return b.Op(lane.MinU, rest, b.Op(lane.AddI, rest, size)) // A negative rest is huge.
	}
	switch b.modes[axis] {
	case gpu.AddressRepeat:
		return repeat(size)
	case gpu.AddressMirrorRepeat:
		period := b.Op(lane.AddI, size, size)
		phase := repeat(period)
		return b.Op(lane.MinS, phase, b.Op(lane.SubI, last(period), phase))
	default:
		return b.Op(lane.ClampS, i, b.Word(0), last(size))
	}
}

// markSeam notes the lanes in which texel i or the next is past the edge of a face.
func (b *kernelBuilder) markSeam(i, size lane.Value) {
	past := b.Op(lane.LeU, b.Op(lane.SubI, size, b.Word(1)), i)
	if b.k.atSeam != 0 {
		past = b.Op(lane.Or, past, b.k.atSeam)
	}
	b.k.atSeam = past
}

// compared applies the sampler's comparison to a texel, if it has one.
func (b *kernelBuilder) compared(t channels) channels {
	ref, stored := b.k.ref, t[0]
	if b.clampsRef {
		ref = b.Op(lane.Limit, ref, b.Float(0), b.Float(1))
	}
	var passes lane.Value
	switch b.compare {
	case gpu.CompareUndefined:
		return t
	case gpu.CompareNever:
		passes = b.Word(0)
	case gpu.CompareLess:
		passes = b.Op(lane.LtF, ref, stored)
	case gpu.CompareEqual:
		passes = b.Op(lane.EqF, ref, stored)
	case gpu.CompareLessEqual:
		passes = b.Op(lane.LeF, ref, stored)
	case gpu.CompareGreater:
		passes = b.Op(lane.LtF, stored, ref)
	case gpu.CompareNotEqual:
		passes = b.Op(lane.NeF, ref, stored)
	case gpu.CompareGreaterEqual:
		passes = b.Op(lane.LeF, stored, ref)
	default:
		passes = b.Word(lane.True)
	}
	return channels{b.Op(lane.And, passes, b.Float(1)), b.Word(0), b.Word(0), b.Word(0)}
}

func (b *kernelBuilder) mix(x, y channels, weight lane.Value) (mixed channels) {
	for c := range mixed {
		mixed[c] = x[c]
		if c < int(b.encoding.channels) { // The others are constants.
			mixed[c] = b.Mix(x[c], y[c], weight)
		}
	}
	return mixed
}

// exactWhere returns mixed, but for the lanes whose weights are 0. A mix gives the first
// of its values there by itself, unless another is infinite.
func (b *kernelBuilder) exactWhere(unweighted lane.Value, first, mixed channels) channels {
	if b.encoding.finite() || b.compare != gpu.CompareUndefined {
		return mixed
	}
	for c := range int(b.encoding.channels) {
		mixed[c] = b.Op(lane.Select, mixed[c], first[c], unweighted)
	}
	return mixed
}
