package builtin

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// An overload is a parameterized signature. It has at most three type
// parameters: a scalar T, a number of components N, and a texture type.
type overload struct {
	t        ir.ScalarSet // what T may be
	minN     uint32       // 2 if N excludes scalars
	textures textures
	params   []param
	result   form
}

type param struct {
	name string
	form form
}

// A form is a pattern of types. One made of numbers is a shape plus a
// component, and perhaps flags: vec4+f32, vecN+tT.
type form uint16

// The components.
const (
	tT       form = iota + 1 // the overload's T
	boolean                  // bool
	i32                      // i32
	u32                      // u32
	f32                      // f32
	index                    // i32 or u32, whatever the other parameters are
	exponent                 // i32, or abstract-int if T is abstract too

	componentMask form = 0xf
)

// The shapes. A form without one is a scalar.
const (
	vec2   form = (iota + 1) << 4
	vec3        // three components
	vec4        // four components
	vecN        // N components; a scalar if N is 1
	coords      // as many components as address a texel of the texture
	extent      // as many as give its size, which for a cube is one fewer
	matrix      // any matrix
	square      // a square matrix

	// These are whole forms.

	texture           // the overload's texture; it settles T as its channel type
	sampler           // sampler
	samplerComparison // sampler_comparison
	atomicPointer     // it settles T
	arrayPointer      // to a runtime-sized array
	bufferPointer     // to a buffer of any size
	workgroupPointer  // to a constructible or atomic type
	sameSize          // a numeric type as large as the template argument

	// These are results only.

	transposed // of the first argument
	frexpResult
	modfResult
	exchangeResult
	pointee // what loading the first argument gives
	cast    // the template argument
	view    // the first argument, as a pointer to the template argument

	shapeMask form = 0x1f0
	void      form = 0
)

// The flags of a parameter.
const (
	constant  form = 1 << (iota + 9) // the argument must be a const-expression
	ifArrayed                        // present only if the texture has layers
	ifFlat                           // may be given, last, if the texture is 2D or 3D
)

func (f form) component() form { return f & componentMask }
func (f form) shape() form     { return f & shapeMask }

// appliesTo reports whether a parameter of this form exists for the texture.
func (f form) appliesTo(t *ir.Texture) bool {
	switch {
	case f&ifArrayed != 0:
		return t.Arrayed()
	case f&ifFlat != 0:
		return t.Dim == gpu.View2D || t.Dim == gpu.View2DArray || t.Dim == gpu.View3D
	default:
		return true
	}
}

// width returns the number of components of a scalar or vector form.
func (f form) width(n uint32, t *ir.Texture) uint32 {
	switch shape := f.shape(); shape {
	case vec2:
		return 2
	case vec3:
		return 3
	case vec4:
		return 4
	case vecN:
		return n
	case coords, extent:
		switch {
		case t.Dim == gpu.View1D:
			return 1
		case t.Dim == gpu.View3D, shape == coords && (t.Dim == gpu.ViewCube || t.Dim == gpu.ViewCubeArray):
			return 3
		default:
			return 2
		}
	default:
		return 1
	}
}

// Short names for the sets of scalars in the table.
const (
	onlyBool                 = ir.Bools
	onlyI32     ir.ScalarSet = 1 << ir.ScalarI32
	onlyU32     ir.ScalarSet = 1 << ir.ScalarU32
	onlyF32     ir.ScalarSet = 1 << ir.ScalarF32
	abstractInt ir.ScalarSet = 1 << ir.ScalarAbstractInt

	abstracts = ir.Abstracts
	integers  = ir.Integers &^ abstracts
	channels  = ir.Channels
	floats    = ir.Floats
	numbers   = ir.Numbers

	// Vulkan promises no subgroup operation on 64 bits.
	narrowIntegers = integers &^ ir.Wide
	narrowNumbers  = numbers &^ abstracts &^ ir.Wide
)

// byRank lists the scalars in order of conversion rank from any abstract type.
var byRank = [...]ir.Scalar{
	ir.ScalarAbstractInt, ir.ScalarI32, ir.ScalarU32, ir.ScalarAbstractFloat, ir.ScalarF32, ir.ScalarF16, ir.ScalarBool,
	ir.ScalarI64, ir.ScalarU64, ir.ScalarF64,
}

// allowed holds what each component may be.
var allowed = [...]ir.ScalarSet{
	tT: numbers | onlyBool, boolean: onlyBool, i32: onlyI32, u32: onlyU32, f32: onlyF32,
	index: onlyI32 | onlyU32, exponent: abstractInt | onlyI32,
}

// best returns the member of the lowest rank, or 0 if the set is empty.
func best(set ir.ScalarSet) ir.Scalar {
	for _, scalar := range &byRank {
		if set.Has(scalar) {
			return scalar
		}
	}
	return 0
}

// textures is a set of texture types, told apart by what their names say. The
// bits are in the order of textureKinds.
type textures uint32

const (
	color1D textures = 1 << iota
	color2D
	color2DArray
	color3D
	colorCube
	colorCubeArray
	colorMultisampled
	depth2D
	depth2DArray
	depthCube
	depthCubeArray
	depthMultisampled
	storage1D
	storage2D
	storage2DArray
	storage3D
	external

	// With one of these, a storage texture must allow that access.
	readable
	writable

	gatherable   = color2D | color2DArray | colorCube | colorCubeArray
	colors       = color1D | color3D | gatherable
	depths       = depth2D | depth2DArray | depthCube | depthCubeArray
	storages     = storage1D | storage2D | storage2DArray | storage3D
	multisampled = colorMultisampled | depthMultisampled
)

var textureKinds = [...]ir.Texture{
	{Class: ir.TextureSampled, Dim: gpu.View1D},
	{Class: ir.TextureSampled, Dim: gpu.View2D},
	{Class: ir.TextureSampled, Dim: gpu.View2DArray},
	{Class: ir.TextureSampled, Dim: gpu.View3D},
	{Class: ir.TextureSampled, Dim: gpu.ViewCube},
	{Class: ir.TextureSampled, Dim: gpu.ViewCubeArray},
	{Class: ir.TextureSampled, Dim: gpu.View2D, Multisampled: true},
	{Class: ir.TextureDepth, Dim: gpu.View2D},
	{Class: ir.TextureDepth, Dim: gpu.View2DArray},
	{Class: ir.TextureDepth, Dim: gpu.ViewCube},
	{Class: ir.TextureDepth, Dim: gpu.ViewCubeArray},
	{Class: ir.TextureDepth, Dim: gpu.View2D, Multisampled: true},
	{Class: ir.TextureStorage, Dim: gpu.View1D},
	{Class: ir.TextureStorage, Dim: gpu.View2D},
	{Class: ir.TextureStorage, Dim: gpu.View2DArray},
	{Class: ir.TextureStorage, Dim: gpu.View3D},
	{Class: ir.TextureExternal, Dim: gpu.View2D},
}

func sameKind(a, b *ir.Texture) bool {
	return a.Class == b.Class && a.Dim == b.Dim && a.Multisampled == b.Multisampled
}

// access returns the access that the set asks of a storage texture.
func (s textures) access() (access ir.Access) {
	if s&readable != 0 {
		access |= ir.Read
	}
	if s&writable != 0 {
		access |= ir.Write
	}
	return access
}

func (s textures) has(t *ir.Texture) bool {
	if t.Class == ir.TextureStorage && s.access()&^t.Access != 0 {
		return false
	}
	for i := range textureKinds {
		if s&(1<<i) != 0 && sameKind(t, &textureKinds[i]) {
			return true
		}
	}
	return false
}
