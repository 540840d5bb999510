package ir

import (
	"math/bits"
	"slices"
)

// Types makes the types of one module, each once. The zero value is ready to
// use. Once its module is complete a table is only read: use Fork to make more.
type Types struct {
	parent   *Types
	count    uint32 // of types beyond the predeclared ones, the parent's included
	largest  uint64 // see Largest
	slab     []Type
	pointers []*Type // by the ID of the store type, linked through nextPointer
	others   map[typeKey]*Type
}

type typeKey struct {
	elem            *Type
	count, override uint32
	texture         Texture
	tile            Tile
}

// Len returns a bound on the ID of every type so far, for tables indexed by it.
func (ts *Types) Len() int { return int(universe.count + ts.count) }

// Largest returns the size of the largest type so far that holds an array and can
// be the type of a value. It spares most shaders a search for large values.
func (ts *Types) Largest() uint64 { return ts.largest }

// Fork returns a table that holds the types of ts and can grow without writing to it.
func (ts *Types) Fork() *Types {
	return &Types{parent: ts, count: ts.count, largest: ts.largest, pointers: slices.Clone(ts.pointers)}
}

func (ts *Types) add(t Type) *Type {
	if len(ts.slab) == cap(ts.slab) {
		ts.slab = make([]Type, 0, min(max(2*cap(ts.slab), 4), 64))
	}
	t.ID = uint32(ts.Len())
	ts.count++
	if t.Is(HasArray) && t.Is(Constructible) {
		ts.largest = max(ts.largest, t.Size)
	}
	ts.slab = append(ts.slab, t)
	return &ts.slab[len(ts.slab)-1]
}

func (ts *Types) find(key typeKey) *Type {
	for ; ts != nil; ts = ts.parent {
		if t := ts.others[key]; t != nil {
			return t
		}
	}
	return nil
}

func (ts *Types) intern(key typeKey, t Type) *Type {
	if ts.others == nil {
		ts.others = make(map[typeKey]*Type)
	}
	p := ts.add(t)
	ts.others[key] = p
	return p
}

// Pointer returns ptr<space, elem, access>.
func (ts *Types) Pointer(space Space, elem *Type, access Access) *Type {
	if int(elem.ID) >= len(ts.pointers) {
		ts.pointers = append(ts.pointers, make([]*Type, ts.Len()+16-len(ts.pointers))...)
	}
	first := ts.pointers[elem.ID]
	for t := first; t != nil; t = t.nextPointer {
		if t.Space == space && t.Access == access {
			return t
		}
	}
	t := ts.add(Type{Kind: KindPointer, Space: space, Access: access, Elem: elem, nextPointer: first})
	ts.pointers[elem.ID] = t
	return t
}

// Array returns array<elem, count>, or the runtime-sized array if count is 0.
func (ts *Types) Array(elem *Type, count uint32) *Type {
	return ts.sized(typeKey{elem: elem, count: count}, "")
}

// Buffer returns buffer<size>, or the runtime-sized buffer if size is 0.
func (ts *Types) Buffer(size uint32) *Type { return ts.sized(typeKey{count: size}, "") }

// OverrideSized returns the array of elem, or the buffer if elem is nil, whose
// count is Module.Counts[index]. The name stands for the count in messages.
func (ts *Types) OverrideSized(elem *Type, index uint32, name string) *Type {
	return ts.sized(typeKey{elem: elem, override: index + 1}, name)
}

func (ts *Types) sized(key typeKey, name string) *Type {
	if t := ts.find(key); t != nil {
		return t
	}
	t := Type{Kind: KindBuffer, Count: key.count, Override: key.override, Name: name, Elem: key.elem}
	if elem := key.elem; elem != nil {
		t.Kind = KindArray
		t.Depth = elem.Depth + 1
		t.Align = elem.Align
		t.Stride = RoundUp(elem.Size, elem.Align)
		t.Size = saturatingProduct(t.Stride, uint64(max(key.count, 1)))
		t.Traits = elem.Traits | HasArray
		if t.Stride != elem.Size {
			t.Traits |= HasPadding
		}
	} else {
		t.Size = uint64(key.count)
		t.Align = 4
		t.Stride = 1
		t.Traits = HostShareable
		if key.count == 0 {
			t.Size = 4
		}
	}
	switch {
	case key.override != 0:
		t.Traits = t.Traits&^ofEveryPart | OverrideSized
	case key.count == 0:
		t.Traits = t.Traits&^Constructible | RuntimeSized
	}
	return ts.intern(key, t)
}

func saturatingProduct(a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 {
		return min(low, MaxSize)
	}
	return MaxSize
}

// Texture returns a texture type.
func (ts *Types) Texture(texture Texture) *Type {
	key := typeKey{texture: texture}
	if t := ts.find(key); t != nil {
		return t
	}
	return ts.intern(key, Type{Kind: KindTexture, Texture: texture})
}

// Struct returns a new structure type, which keeps members. It lays them out:
// it sets each Offset, and each Size and Align that is 0.
func (ts *Types) Struct(name string, members []Member) *Type {
	return ts.add(structType(name, members))
}

func structType(name string, members []Member) Type {
	t := Type{Kind: KindStruct, Name: name, Members: members, Count: uint32(len(members)), Align: 1, Traits: ofEveryPart}
	var end, filled uint64
	for i := range members {
		m := &members[i]
		if m.Size == 0 {
			m.Size = m.Type.Size
		}
		if m.Align == 0 {
			m.Align = max(m.Type.Align, 1)
		}
		m.Offset = RoundUp(end, m.Align)
		end = min(m.Offset+m.Size, MaxSize)
		filled += m.Type.Size
		t.Align = max(t.Align, m.Align)
		t.Depth = max(t.Depth, m.Type.Depth+1)
		t.Traits = t.Traits&m.Type.Traits | (t.Traits|m.Type.Traits)&^ofEveryPart
	}
	t.Size = RoundUp(end, t.Align)
	if filled != t.Size {
		t.Traits |= HasPadding
	}
	return t
}

// Concrete returns t with abstract-int replaced by i32 and abstract-float by f32.
func (ts *Types) Concrete(t *Type) *Type {
	if !t.Is(Abstract) {
		return t
	}
	if t.Leaf() == ScalarAbstractInt {
		return ts.WithLeaf(t, ScalarI32)
	}
	return ts.WithLeaf(t, ScalarF32)
}

// WithLeaf returns the type of t's shape that is made of s, or nil if there is
// none. It looks through arrays, and into the results of frexp and modf.
func (ts *Types) WithLeaf(t *Type, s Scalar) *Type {
	switch t.Kind {
	case KindScalar, KindVector, KindMatrix:
		return t.WithScalar(s)
	case KindArray:
		if elem := ts.WithLeaf(t.Elem, s); elem != nil {
			return ts.Array(elem, t.Count)
		}
	case KindStruct:
		if !t.Predeclared {
			return nil
		}
		switch fract := t.Members[0].Type; t {
		case FrexpResult(fract):
			return FrexpResult(fract.WithScalar(s))
		case ModfResult(fract):
			return ModfResult(fract.WithScalar(s))
		}
	}
	return nil
}
