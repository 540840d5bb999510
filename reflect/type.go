package reflect

import "github.com/glint/glint/internal/ir"

// A Kind is the outermost form of a Type.
type Kind uint8

// The kinds of type.
const (
	Bool Kind = iota + 1
	I32
	U32
	F32
	F16
	Vector
	Matrix
	Atomic
	Array
	Struct
	Buffer // the opaque type of the buffer_view extension
	Sampler
	Texture
	Pointer // only in an Alias
	I64
	U64
	F64
	SubgroupMatrix // only in an Alias or a structure; it has no layout in memory
)

// String returns the kind's name in lower case, such as "f32" or "array".
func (k Kind) String() string {
	names := [...]string{"invalid", "bool", "i32", "u32", "f32", "f16", "vector", "matrix", "atomic", "array", "struct", "buffer", "sampler", "texture", "pointer", "i64", "u64", "f64", "subgroup_matrix"}
	if int(k) >= len(names) {
		k = 0
	}
	return names[k]
}

// A Type is a WGSL type and its layout in memory. Within the result of one call,
// equal types are the same pointer.
type Type struct {
	Name        string // as WGSL spells it, with aliases resolved: "Params", "vec3<f32>"
	Kind        Kind
	Size, Align uint64 // in bytes; a runtime-sized array counts one element
	Members     []Member

	// Elem is the component of a vector or atomic, the column of a matrix, the
	// element of an array or the store type of a pointer.
	Elem *Type
	// Count is the number of components, columns or elements, or the bytes of a
	// buffer, and Stride the distance between them. A scalar counts 1, and what is
	// sized at run time 0.
	Count  uint32
	Stride uint64
}

// A Member is a member of a structure.
type Member struct {
	Name         string
	Offset, Size uint64 // Size honours @size
	Type         *Type
}

// Scalar returns the kind of a scalar, or of the scalars in a vector, matrix,
// atomic or array. Where there is no scalar it returns the innermost kind.
func (t *Type) Scalar() Kind {
	for t.Elem != nil {
		t = t.Elem
	}
	return t.Kind
}

// String returns Name.
func (t *Type) String() string { return t.Name }

var (
	scalarKinds = [ir.NumScalars]Kind{
		ir.ScalarBool: Bool, ir.ScalarI32: I32, ir.ScalarU32: U32, ir.ScalarF32: F32, ir.ScalarF16: F16,
		ir.ScalarI64: I64, ir.ScalarU64: U64, ir.ScalarF64: F64,
	}
	otherKinds = [...]Kind{
		ir.KindVector: Vector, ir.KindMatrix: Matrix, ir.KindAtomic: Atomic, ir.KindArray: Array, ir.KindStruct: Struct,
		ir.KindBuffer: Buffer, ir.KindPointer: Pointer, ir.KindSampler: Sampler, ir.KindTexture: Texture, ir.KindTile: SubgroupMatrix,
	}
)

func (d *describer) typ(t *ir.Type) *Type {
	if r := d.types[t]; r != nil {
		return r
	}
	r := &Type{Name: t.String(), Kind: otherKinds[t.Kind], Size: d.size(t), Align: t.Align, Count: t.Count, Stride: t.Stride}
	if t.Kind == ir.KindScalar {
		r.Kind = scalarKinds[t.Scalar]
	}
	if t.Elem != nil {
		r.Elem = d.typ(t.Elem)
	}
	if t.Kind == ir.KindStruct {
		r.Count = 0 // The IR counts members there.
		r.Members = make([]Member, len(t.Members))
		for i, m := range t.Members {
			r.Members[i] = Member{Name: m.Name, Offset: m.Offset, Size: m.Size, Type: d.typ(m.Type)}
		}
	}
	if d.types == nil {
		d.types = make(map[*ir.Type]*Type)
	}
	d.types[t] = r
	return r
}

// size returns 0 for a size that depends on overrides without values.
func (d *describer) size(t *ir.Type) uint64 {
	switch {
	case d.stage != nil:
		return d.stage.Size(t)
	case t.Is(ir.OverrideSized):
		return 0
	default:
		return t.Size
	}
}
