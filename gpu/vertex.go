package gpu

// VertexBufferLayout describes the elements of one vertex buffer. With no
// Attributes, its slot is unused.
type VertexBufferLayout struct {
	ArrayStride uint64 // with zero, every vertex reads the same element
	StepMode    VertexStepMode
	Attributes  []VertexAttribute
}

// VertexAttribute places one vertex shader input in an element of a vertex buffer.
type VertexAttribute struct {
	Format         VertexFormat
	Offset         uint64
	ShaderLocation uint32
}

// VertexStepMode says which index selects the element of a vertex buffer.
type VertexStepMode uint8

// The values of [VertexStepMode].
const (
	StepVertex VertexStepMode = iota
	StepInstance
)

func (m VertexStepMode) String() string { return enumName(m, "vertex", "instance") }

// IndexFormat is the type of the elements of an index buffer.
type IndexFormat uint8

// The values of [IndexFormat].
const (
	IndexUndefined IndexFormat = iota
	IndexUint16
	IndexUint32
)

func (f IndexFormat) String() string { return enumName(f, "undefined", "uint16", "uint32") }

// Size returns the size of one index in bytes, or 0 if f is no format.
func (f IndexFormat) Size() uint32 {
	switch f {
	case IndexUint16:
		return 2
	case IndexUint32:
		return 4
	}
	return 0
}

// VertexFormat is how a vertex attribute lies in memory.
type VertexFormat uint8

// The values of [VertexFormat].
const (
	VertexUndefined VertexFormat = iota
	VertexUint8
	VertexUint8x2
	VertexUint8x4
	VertexSint8
	VertexSint8x2
	VertexSint8x4
	VertexUnorm8
	VertexUnorm8x2
	VertexUnorm8x4
	VertexSnorm8
	VertexSnorm8x2
	VertexSnorm8x4
	VertexUint16
	VertexUint16x2
	VertexUint16x4
	VertexSint16
	VertexSint16x2
	VertexSint16x4
	VertexUnorm16
	VertexUnorm16x2
	VertexUnorm16x4
	VertexSnorm16
	VertexSnorm16x2
	VertexSnorm16x4
	VertexFloat16
	VertexFloat16x2
	VertexFloat16x4
	VertexFloat32
	VertexFloat32x2
	VertexFloat32x3
	VertexFloat32x4
	VertexUint32
	VertexUint32x2
	VertexUint32x3
	VertexUint32x4
	VertexSint32
	VertexSint32x2
	VertexSint32x3
	VertexSint32x4
	VertexUnorm1010102
	VertexUnorm8x4BGRA
)

// VertexFormatInfo holds the facts about a vertex format.
type VertexFormatInfo struct {
	Kind       ComponentKind
	Components uint32
	Size       uint32 // in bytes
}

// Info returns the facts about f. They are zero if f is no format.
func (f VertexFormat) Info() VertexFormatInfo {
	if int(f) >= len(vertexFormats) {
		return VertexFormatInfo{}
	}
	row := vertexFormats[f]
	return VertexFormatInfo{row.kind, row.components, row.size}
}

func (f VertexFormat) String() string {
	if int(f) >= len(vertexFormats) {
		return enumName(f)
	}
	return vertexFormats[f].name
}

var vertexFormats = [...]struct {
	name             string
	kind             ComponentKind
	components, size uint32
}{
	VertexUndefined:    {name: "undefined"},
	VertexUint8:        {"uint8", KindUint, 1, 1},
	VertexUint8x2:      {"uint8x2", KindUint, 2, 2},
	VertexUint8x4:      {"uint8x4", KindUint, 4, 4},
	VertexSint8:        {"sint8", KindSint, 1, 1},
	VertexSint8x2:      {"sint8x2", KindSint, 2, 2},
	VertexSint8x4:      {"sint8x4", KindSint, 4, 4},
	VertexUnorm8:       {"unorm8", KindUnorm, 1, 1},
	VertexUnorm8x2:     {"unorm8x2", KindUnorm, 2, 2},
	VertexUnorm8x4:     {"unorm8x4", KindUnorm, 4, 4},
	VertexSnorm8:       {"snorm8", KindSnorm, 1, 1},
	VertexSnorm8x2:     {"snorm8x2", KindSnorm, 2, 2},
	VertexSnorm8x4:     {"snorm8x4", KindSnorm, 4, 4},
	VertexUint16:       {"uint16", KindUint, 1, 2},
	VertexUint16x2:     {"uint16x2", KindUint, 2, 4},
	VertexUint16x4:     {"uint16x4", KindUint, 4, 8},
	VertexSint16:       {"sint16", KindSint, 1, 2},
	VertexSint16x2:     {"sint16x2", KindSint, 2, 4},
	VertexSint16x4:     {"sint16x4", KindSint, 4, 8},
	VertexUnorm16:      {"unorm16", KindUnorm, 1, 2},
	VertexUnorm16x2:    {"unorm16x2", KindUnorm, 2, 4},
	VertexUnorm16x4:    {"unorm16x4", KindUnorm, 4, 8},
	VertexSnorm16:      {"snorm16", KindSnorm, 1, 2},
	VertexSnorm16x2:    {"snorm16x2", KindSnorm, 2, 4},
	VertexSnorm16x4:    {"snorm16x4", KindSnorm, 4, 8},
	VertexFloat16:      {"float16", KindFloat, 1, 2},
	VertexFloat16x2:    {"float16x2", KindFloat, 2, 4},
	VertexFloat16x4:    {"float16x4", KindFloat, 4, 8},
	VertexFloat32:      {"float32", KindFloat, 1, 4},
	VertexFloat32x2:    {"float32x2", KindFloat, 2, 8},
	VertexFloat32x3:    {"float32x3", KindFloat, 3, 12},
	VertexFloat32x4:    {"float32x4", KindFloat, 4, 16},
	VertexUint32:       {"uint32", KindUint, 1, 4},
	VertexUint32x2:     {"uint32x2", KindUint, 2, 8},
	VertexUint32x3:     {"uint32x3", KindUint, 3, 12},
	VertexUint32x4:     {"uint32x4", KindUint, 4, 16},
	VertexSint32:       {"sint32", KindSint, 1, 4},
	VertexSint32x2:     {"sint32x2", KindSint, 2, 8},
	VertexSint32x3:     {"sint32x3", KindSint, 3, 12},
	VertexSint32x4:     {"sint32x4", KindSint, 4, 16},
	VertexUnorm1010102: {"unorm10-10-10-2", KindUnorm, 4, 4},
	VertexUnorm8x4BGRA: {"unorm8x4-bgra", KindUnorm, 4, 4},
}
