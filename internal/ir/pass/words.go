package pass

import (
	"math"

	"github.com/glint/glint/internal/ir"
)

// Some variables have a type that SPIR-V cannot lay out: a buffer that is read
// through views, a uniform that breaks Vulkan's extended alignment (as matCx2
// does), and immediates with f16. Each becomes an array of 32-bit words. A
// pointer into it becomes a byte offset, and an access goes scalar by scalar.

var wordsPass = pass{
	name: "words",
	ops: []ir.Op{ir.OpGlobal, ir.OpIndex, ir.OpMember, ir.OpLoad, ir.OpStore, ir.OpWorkgroupUniformLoad,
		ir.OpArrayLength, ir.OpBufferLength, ir.OpBufferView, ir.OpBufferArrayView, ir.OpTileLoad, ir.OpTileStore},
	rule:    accessWords,
	prepare: retypeAsWords,
	walk:    (*rewriter).walk,
}

type wordState struct {
	original map[uint32]*ir.Type // the declared type of each global that is now words
	pointers []bytePointer       // by value of the source function
	extended map[*ir.Type]bool   // what hasExtendedAlignment has found
}

// A bytePointer stands for a pointer into words, which itself becomes NoValue.
type bytePointer struct {
	global uint32
	offset ir.Value
	end    ir.Value // the offset at which a view ends
	valid  ir.Value // whether a write through it takes place, or NoValue if always
}

func accessWords(r *rewriter, in inst) ir.Value {
	if in.op == ir.OpGlobal {
		if r.words.original[in.aux] == nil {
			return r.keep(in)
		}
		return r.define(bytePointer{in.aux, r.u32(0), ir.NoValue, ir.NoValue})
	}
	if in.args[0] != ir.NoValue {
		return r.keep(in) // It is no pointer into words.
	}
	base := r.src.Arg(r.at, 0)
	p := r.words.pointers[base]
	t := r.src.Type(base).Elem
	switch in.op {
	case ir.OpMember:
		return r.define(r.advance(p, t, partAt(in.aux)))
	case ir.OpIndex:
		return r.define(r.indexWords(p, t, in.args[1]))
	case ir.OpBufferView, ir.OpBufferArrayView:
		return r.define(r.view(p, in))
	case ir.OpBufferLength:
		return r.bufferLength(p.global, in.aux)
	case ir.OpArrayLength:
		return r.viewLength(p, t)
	case ir.OpStore:
		r.when(p.valid, func() { r.storeWords(p, in.args[1]) })
		return ir.NoValue
	case ir.OpTileLoad, ir.OpTileStore:
		return r.tileInWords(p, t, in)
	case ir.OpWorkgroupUniformLoad:
		return r.betweenBarriers(func() ir.Value { return r.loadWords(p, t) })
	default:
		return r.loadWords(p, t)
	}
}

// define makes p the result of the instruction being rewritten.
func (r *rewriter) define(p bytePointer) ir.Value {
	if len(r.words.pointers) < len(r.src.Insts) { // only ever before a function's first pointer
		r.words.pointers = resize(r.words.pointers, len(r.src.Insts))
	}
	r.words.pointers[r.at] = p
	return ir.NoValue
}

// fold emits a op n over u32, or works it out if a is known.
func (r *rewriter) fold(op ir.Op, a ir.Value, n uint32) ir.Value {
	c := r.constOf(a)
	if !c.Valid() {
		return r.op(op, a, r.u32(n))
	}
	switch x := c.Word(); op {
	case ir.OpAdd:
		return r.u32(x + n)
	case ir.OpMul:
		return r.u32(x * n)
	case ir.OpDiv:
		return r.u32(x / n)
	case ir.OpAnd:
		return r.u32(x & n)
	default:
		return r.u32(min(x, n))
	}
}

// advance moves p from a composite to one of its parts.
func (r *rewriter) advance(p bytePointer, t *ir.Type, to part) bytePointer {
	if to.index != ir.NoValue {
		p.offset = r.op(ir.OpAdd, p.offset, r.fold(ir.OpMul, to.index, uint32(t.Stride)))
	} else if offset := t.OffsetAt(to.position); offset != 0 {
		p.offset = r.fold(ir.OpAdd, p.offset, uint32(offset))
	}
	return p
}

// indexWords keeps an index within its own array. The bounds pass will keep
// the words within the variable, whatever happens here.
func (r *rewriter) indexWords(p bytePointer, t *ir.Type, index ir.Value) bytePointer {
	if c := r.constOf(index); c.Valid() && c.Word() < t.Count {
		return r.advance(p, t, partAt(c.Word()))
	}
	index = r.unsigned(index)
	if !r.opts.NoBoundsChecks {
		count := r.u32(t.Count)
		if t.Count == 0 {
			count = r.viewLength(p, t)
		}
		if r.stage.Globals[p.global].Access == ir.ReadWrite {
			p.valid = r.both(p.valid, r.compare(ir.OpLt, index, count))
		}
		index = r.op(ir.OpMin, index, r.fold(ir.OpAdd, count, math.MaxUint32)) // count - 1
	}
	return r.advance(p, t, part{index: index})
}

func (r *rewriter) bufferLength(global, limit uint32) ir.Value {
	if size := narrowest(r.stage.Count(r.words.original[global]), limit); size != 0 {
		return r.u32(size)
	}
	return r.fold(ir.OpMul, r.emit(ir.OpArrayLength, ir.U32, 0, r.global(global)), 4)
}

// view makes a view that is empty if it does not fit its buffer.
func (r *rewriter) view(p bytePointer, in inst) bytePointer {
	t := in.typ.Elem
	length := r.bufferLength(p.global, in.aux)
	p.offset = r.fold(ir.OpAnd, r.unsigned(in.args[1]), ^uint32(t.Align-1))
	size := r.op(ir.OpSub, length, r.op(ir.OpMin, p.offset, length))
	if in.op == ir.OpBufferArrayView {
		wanted := r.unsigned(in.args[2])
		size = r.op(ir.OpSelect, r.u32(0), wanted, r.compare(ir.OpLe, wanted, size))
	}
	p.valid = r.compare(ir.OpGe, size, r.u32(uint32(min(t.MinSize(), math.MaxUint32))))
	p.end = r.op(ir.OpAdd, p.offset, size)
	return p
}

// viewLength returns the number of elements in the runtime-sized array at p.
func (r *rewriter) viewLength(p bytePointer, array *ir.Type) ir.Value {
	return r.fold(ir.OpDiv, r.op(ir.OpSub, p.end, r.op(ir.OpMin, p.offset, p.end)), uint32(array.Stride))
}

// word returns a pointer to the word that holds the byte at p.
func (r *rewriter) word(p bytePointer) ir.Value {
	array := r.stage.Globals[p.global].Type
	index := r.fold(ir.OpDiv, p.offset, uint32(array.Stride))
	if array.Count != 0 && r.constOf(index).Valid() {
		index = r.fold(ir.OpMin, index, array.Count-1)
	}
	word := r.access(r.global(p.global), part{index: index})
	if array.Elem.Kind == ir.KindVector {
		word = r.access(word, part{index: r.fold(ir.OpAnd, r.fold(ir.OpDiv, p.offset, 4), 3)})
	}
	return word
}

func (r *rewriter) loadWord(p bytePointer) ir.Value {
	if r.stage.Globals[p.global].Space == ir.SpaceImmediate && !r.constOf(p.offset).Valid() {
		// Vulkan needs every invocation to use the same index into an array of push constants.
		return r.access(r.load(r.global(p.global)), part{index: r.fold(ir.OpDiv, p.offset, 4)})
	}
	return r.loadAny(r.word(p))
}

// halfShift returns the position, within its word, of the low bit of the f16 at p.
func (r *rewriter) halfShift(p bytePointer) ir.Value {
	return r.fold(ir.OpMul, r.fold(ir.OpAnd, p.offset, 2), 8)
}

func (r *rewriter) loadWords(p bytePointer, t *ir.Type) ir.Value {
	if t.Kind == ir.KindScalar && t.Scalar.IsWide() {
		return r.bitcast(r.loadWords(p, vec2u), t)
	}
	if t.Kind != ir.KindScalar {
		return r.assemble(t, func(part part) ir.Value { return r.loadWords(r.advance(p, t, part), t.At(part.position)) })
	}
	bits := r.loadWord(p)
	if t == ir.F16 {
		return r.halfFromBits(r.op(ir.OpShr, bits, r.halfShift(p)))
	}
	return r.bitcast(bits, t)
}

func (r *rewriter) storeWords(p bytePointer, v ir.Value) {
	switch t := r.typeOf(v); {
	case t.Kind != ir.KindScalar:
		r.eachPart(t, func(part part) { r.storeWords(r.advance(p, t, part), r.access(v, part)) })
	case t.Scalar.IsWide():
		r.storeWords(p, r.bitcast(v, vec2u))
	case t == ir.F16:
		// Clear this half, then set it, and leave the other to whoever writes that.
		word := r.word(p)
		shift := r.halfShift(p)
		r.emit(ir.OpAtomicAnd, ir.U32, 0, word, r.op(ir.OpShr, r.u32(0xffff0000), shift))
		r.emit(ir.OpAtomicOr, ir.U32, 0, word, r.op(ir.OpShl, r.halfBits(v), shift))
	default:
		r.storeAny(r.word(p), r.bitcast(v, ir.U32))
	}
}
