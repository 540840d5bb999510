package spirv

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// A table finds a type or constant that is already declared, by hashing its
// words. SPIR-V forbids declaring most types twice.
type table struct {
	slots, spare []slot // open addressing; the length is a power of two
	used         int
}

type slot struct {
	hash   uint32
	result uint32 // where the declaration's id is in writer.declarations; 0 if free
}

func (t *table) reset() {
	t.slots = zeroed(t.slots, 128)
	t.used = 0
}

func (t *table) insert(s slot) {
	i := s.hash
	for t.slots[i%uint32(len(t.slots))].result != 0 {
		i++
	}
	t.slots[i%uint32(len(t.slots))] = s
}

func (t *table) add(s slot) {
	t.used++
	if 2*t.used > len(t.slots) {
		t.slots, t.spare = zeroed(t.spare, 4*len(t.slots)), t.slots
		for _, old := range t.spare {
			if old.result != 0 {
				t.insert(old)
			}
		}
	}
	t.insert(s)
}

// declare returns the id of a constant, or with typ 0 of a type, and declares
// it if it is new.
func (w *writer) declare(op opcode, typ id, operands ...uint32) id {
	const multiplier = 0x9e3779b97f4a7c15
	mixed := (uint64(typ)<<16 | uint64(op)) * multiplier
	for _, operand := range operands {
		mixed = (mixed ^ mixed>>29 ^ uint64(operand)) * multiplier
	}
	hash := uint32(mixed >> 32)
	slots := w.declared.slots
	for i, mask := hash, uint32(len(slots)-1); slots[i&mask].result != 0; i++ {
		if s := slots[i&mask]; s.hash == hash && w.declarations.declares(int(s.result), op, typ, operands) {
			return w.declarations[s.result]
		}
	}
	result := w.declareNew(op, typ, operands...)
	w.declared.add(slot{hash, uint32(len(w.declarations) - len(operands) - 1)})
	return result
}

// declares reports whether the declaration whose id is at s[at] is the one described.
func (s section) declares(at int, op opcode, typ id, operands []uint32) bool {
	// A type has its header before its id. A constant has its header and its type.
	if typ == 0 {
		return s[at-1] == header(op, 1+len(operands)) && slices.Equal(s[at+1:at+1+len(operands)], operands)
	}
	return s[at-1] == typ && s[max(at-2, 0)] == header(op, 2+len(operands)) && slices.Equal(s[at+1:at+1+len(operands)], operands)
}

// declareNew declares what must not be shared, because it may get decorations.
func (w *writer) declareNew(op opcode, typ id, operands ...uint32) id {
	result := w.newID()
	if typ == 0 {
		w.declarations = append(w.declarations, header(op, 1+len(operands)), result)
	} else {
		w.declarations = append(w.declarations, header(op, 2+len(operands)), typ, result)
	}
	w.declarations = append(w.declarations, operands...)
	return result
}

func (w *writer) u32(n uint32) id {
	if n >= uint32(len(w.smallU32s)) {
		return w.declare(opConstant, w.typeID(ir.U32), n)
	}
	if w.smallU32s[n] == 0 {
		w.smallU32s[n] = w.declare(opConstant, w.typeID(ir.U32), n)
	}
	return w.smallU32s[n]
}

func (w *writer) zero(t *ir.Type) id { return w.constant(ir.Const{Type: t}) }

// number returns n in every component of a numeric scalar or vector.
func (w *writer) number(t *ir.Type, n int64) id {
	c := ir.IntConst(t.Scalar.Type(), n)
	if t.Scalar.IsFloat() {
		c = ir.FloatConst(c.Type, float64(n))
	}
	return w.constant(ir.Splat(t, c))
}

func (w *writer) scalar(t *ir.Type, word uint32) id {
	switch {
	case t == ir.U32:
		return w.u32(word)
	case t != ir.Bool:
		return w.declare(opConstant, w.typeID(t), word)
	case word != 0:
		return w.declare(opConstantTrue, w.typeID(t))
	default:
		return w.declare(opConstantFalse, w.typeID(t))
	}
}

// A composite identifies a constant by the memory of its elements, which each
// use of a const declaration shares.
type composite struct {
	typ   *ir.Type
	elems *ir.Const
}

func (w *writer) constant(c ir.Const) id {
	switch {
	case c.Type.InWord():
		return w.scalar(c.Type, c.Word())
	case c.Type.Kind == ir.KindScalar:
		return w.declare(opConstant, w.typeID(c.Type), uint32(c.Bits), uint32(c.Bits>>32))
	case len(c.Elems) == 0:
		return w.declare(opConstantNull, w.typeID(c.Type))
	case c.Type.Kind == ir.KindVector:
		return w.constantOfParts(c)
	}
	key := composite{c.Type, &c.Elems[0]}
	result, ok := w.composites[key]
	if !ok {
		result = w.constantOfParts(c)
		w.composites[key] = result
	}
	return result
}

func (w *writer) constantOfParts(c ir.Const) id {
	w.limit("elements in one value", int(c.Type.Count), maxOperands)
	typ := w.typeID(c.Type)
	base := len(w.stack)
	for i := range min(c.Type.Count, maxOperands) {
		if int(i) < len(c.Elems) {
			w.push(w.constant(c.Elems[i]))
		} else {
			w.push(w.stack[base]) // the one element that repeats
		}
	}
	return w.declare(opConstantComposite, typ, w.pop(base)...)
}
