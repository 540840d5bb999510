package ir

import "strconv"

// A Kind is the outermost constructor of a Type.
type Kind uint8

// The kinds of type.
const (
	KindScalar Kind = iota + 1
	KindVector
	KindMatrix
	KindAtomic
	KindArray
	KindStruct
	KindBuffer
	KindPointer
	KindSampler
	KindTexture
	KindTile // a subgroup matrix
	NumKinds // one more than the last
)

// Traits are facts about a type that follow from its parts.
type Traits uint16

// The traits. The first two hold if they hold of every part, the others if they
// hold of any.
const (
	Constructible Traits = 1 << iota
	HostShareable
	Abstract      // holds an abstract number
	RuntimeSized  // is or ends in a runtime-sized array, or is a runtime-sized buffer
	OverrideSized // is an array or buffer whose count is an override-expression
	HasAtomic
	HasWideAtomic // holds an atomic of 64 bits
	HasF16
	HasBool
	HasArray
	HasTile
	HasMatCx2  // holds a matrix with two rows
	HasPadding // some byte below Size belongs to no scalar

	ofEveryPart = Constructible | HostShareable
)

// A Type is a WGSL type. Types are canonical, so == compares them. There is no
// reference type: the IR has only pointers.
type Type struct {
	Kind Kind
	// Scalar is the type itself, or the component of a vector, matrix or atomic.
	// It is 0 for every other kind.
	Scalar     Scalar
	Space      Space  // of a pointer
	Access     Access // of a pointer
	Comparison bool   // of a sampler
	// Predeclared marks the result structures of frexp, modf and
	// atomicCompareExchangeWeak, which WGSL source cannot name.
	Predeclared bool
	Traits      Traits
	// ID is dense: below Types.Len of the table that the type came from.
	ID uint32
	// Count is the number of components of a vector, columns of a matrix, elements
	// of an array, members of a structure or bytes of a buffer, and 1 for a scalar.
	// It is 0 if the type is sized at run time or by an override: see Stage.Count.
	Count uint32
	// Override is 1 + an index into Module.Counts if the type is OverrideSized.
	Override uint32
	// Depth is the specification's nesting depth; 0 if the type is not composite.
	Depth uint32
	// Size is SizeOf, with one element for an array whose Count is 0 and one word
	// for such a buffer. It saturates at MaxSize, so arithmetic on it cannot wrap.
	Size  uint64
	Align uint64
	// Stride is the distance between components, columns or elements.
	Stride uint64
	// Elem is the component of a vector or atomic, the column of a matrix, the
	// element of an array, or the store type of a pointer.
	Elem    *Type
	Name    string   // of a structure or tile; of the count of an OverrideSized type
	Members []Member // of a structure
	Texture Texture
	Tile    Tile

	nextPointer *Type // another pointer type with the same Elem
}

// MaxSize is where the size of a type saturates.
const MaxSize = 1 << 48

// A Member is a member of a structure.
type Member struct {
	Name   string
	Type   *Type
	Offset uint64
	Size   uint64 // @size, or the size of Type
	Align  uint64 // @align, or the alignment of Type
	IO     IO
	Span   Span // of the name
}

// Is reports whether t has any of the traits.
func (t *Type) Is(traits Traits) bool { return t.Traits&traits != 0 }

// IsHandle reports whether t is a texture or sampler type.
func (t *Type) IsHandle() bool { return t.Kind == KindTexture || t.Kind == KindSampler }

// IsScalarOrVector reports whether t is a scalar or vector type.
func (t *Type) IsScalarOrVector() bool { return t.Kind == KindScalar || t.Kind == KindVector }

// IsAlgebraic reports whether t is a scalar, vector or matrix type: one that operators may take.
func (t *Type) IsAlgebraic() bool { return t.IsScalarOrVector() || t.Kind == KindMatrix }

// IsAggregate reports whether t is an array or structure type.
func (t *Type) IsAggregate() bool { return t.Kind == KindArray || t.Kind == KindStruct }

// IsPlain reports whether t is what WGSL calls a plain type: a scalar, atomic or composite.
func (t *Type) IsPlain() bool {
	return t.IsAlgebraic() || t.IsAggregate() || t.Kind == KindAtomic || t.Kind == KindTile
}

// InWord reports whether t is a scalar of at most 32 bits. An instruction holds
// a constant of such a type itself.
func (t *Type) InWord() bool { return t.Kind == KindScalar && t.Size <= 4 }

// StoreType returns what t points to if it is a pointer, and else t.
func (t *Type) StoreType() *Type {
	if t.Kind == KindPointer {
		return t.Elem
	}
	return t
}

// Rows returns the number of rows of a matrix.
func (t *Type) Rows() uint32 { return t.Elem.Count }

// At returns the type of component, column, element or member i.
func (t *Type) At(i uint32) *Type {
	if t.Kind == KindStruct {
		return t.Members[i].Type
	}
	return t.Elem
}

// OffsetAt returns the byte offset of component, column, element or member i.
func (t *Type) OffsetAt(i uint32) uint64 {
	if t.Kind == KindStruct {
		return t.Members[i].Offset
	}
	return uint64(i) * t.Stride
}

// MinSize returns the specification's MinTypeSize. It is Size, but that a
// structure that ends in a runtime-sized array has no padding after it.
func (t *Type) MinSize() uint64 {
	if t.Kind == KindStruct && t.Is(RuntimeSized) {
		last := &t.Members[t.Count-1]
		return last.Offset + last.Type.Stride
	}
	return t.Size
}

// WithScalar returns the scalar, vector or matrix of t's shape that is made of s.
func (t *Type) WithScalar(s Scalar) *Type {
	if t.Kind == KindMatrix {
		return Matrix(s, t.Count, t.Rows())
	}
	return Vector(s, t.Count)
}

// Leaf returns the scalar inside any arrays around t, or 0 if there is none.
func (t *Type) Leaf() Scalar {
	for t.Kind == KindArray {
		t = t.Elem
	}
	return t.Scalar
}

// String returns t as WGSL spells it.
func (t *Type) String() string {
	if t == nil {
		return "void"
	}
	switch t.Kind {
	case KindScalar:
		return t.Scalar.String()
	case KindVector:
		return "vec" + t.countString() + "<" + t.Scalar.String() + ">"
	case KindMatrix:
		return "mat" + t.countString() + "x" + t.Elem.countString() + "<" + t.Scalar.String() + ">"
	case KindAtomic:
		return "atomic<" + t.Scalar.String() + ">"
	case KindArray:
		return t.arrayString()
	case KindBuffer:
		if n := t.countString(); n != "" {
			return "buffer<" + n + ">"
		}
		return "buffer"
	case KindPointer:
		if t.Space == SpaceStorage {
			return "ptr<storage, " + t.Elem.String() + ", " + t.Access.String() + ">"
		}
		return "ptr<" + t.Space.String() + ", " + t.Elem.String() + ">"
	case KindTexture:
		return t.Texture.String()
	default:
		return t.Name
	}
}

// arrayString copies the innermost element's name once, however deep it lies.
func (t *Type) arrayString() string {
	var before, after string
	for ; t.Kind == KindArray; t = t.Elem {
		before += "array<"
		after = ">" + after
		if n := t.countString(); n != "" {
			after = ", " + n + after
		}
	}
	return before + t.String() + after
}

func (t *Type) countString() string {
	if t.Count == 0 {
		return t.Name
	}
	return strconv.FormatUint(uint64(t.Count), 10)
}

// RoundUp rounds n up to a multiple of align, a power of two.
func RoundUp(n, align uint64) uint64 { return (n + align - 1) &^ (align - 1) }
