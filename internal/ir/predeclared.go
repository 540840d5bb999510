package ir

// The types that need no table: they are the same in every module.
var (
	Bool          = Vector(ScalarBool, 1)
	I32           = Vector(ScalarI32, 1)
	U32           = Vector(ScalarU32, 1)
	F32           = Vector(ScalarF32, 1)
	F16           = Vector(ScalarF16, 1)
	I64           = Vector(ScalarI64, 1)
	U64           = Vector(ScalarU64, 1)
	F64           = Vector(ScalarF64, 1)
	AbstractInt   = Vector(ScalarAbstractInt, 1)
	AbstractFloat = Vector(ScalarAbstractFloat, 1)

	Sampler           = universe.sampler
	SamplerComparison = universe.samplerComparison
)

// Vector returns the vector of n components, or the scalar itself if n is 1.
func Vector(s Scalar, n uint32) *Type { return universe.vectors[s][n] }

// Matrix returns a matrix type, or nil if s is not a floating point type.
func Matrix(s Scalar, columns, rows uint32) *Type { return universe.matrices[s][columns][rows] }

// Atomic returns atomic<s>, or nil if s is neither a concrete integer type nor f32.
func Atomic(s Scalar) *Type { return universe.atomics[s] }

// FrexpResult returns the result type of frexp for a scalar or vector t.
func FrexpResult(t *Type) *Type { return universe.frexp[t.Scalar][t.Count] }

// ModfResult returns the result type of modf for a scalar or vector t.
func ModfResult(t *Type) *Type { return universe.modf[t.Scalar][t.Count] }

// ExchangeResult returns the result type of atomicCompareExchangeWeak.
func ExchangeResult(s Scalar) *Type { return universe.exchange[s] }

type predeclared struct {
	count                      uint32
	vectors, frexp, modf       [NumScalars][5]*Type
	matrices                   [NumScalars][5][5]*Type
	atomics, exchange          [NumScalars]*Type
	sampler, samplerComparison *Type
}

var universe = newUniverse()

func newUniverse() *predeclared {
	u := new(predeclared)
	for s := Scalar(1); s < NumScalars; s++ {
		u.addVectors(s)
	}
	for s := range NumScalars {
		if s.IsFloat() {
			u.addMatrices(s)
			u.addFloatResults(s)
		}
	}
	for _, s := range []Scalar{ScalarI32, ScalarU32, ScalarI64, ScalarU64, ScalarF32} {
		elem := u.vectors[s][1]
		traits := HostShareable | HasAtomic
		if s.IsWide() {
			traits |= HasWideAtomic
		}
		u.atomics[s] = u.add(Type{Kind: KindAtomic, Scalar: s, Elem: elem, Size: elem.Size, Align: elem.Align, Traits: traits})
		u.exchange[s] = u.addResult("__atomic_compare_exchange_result_"+s.String(),
			Member{Name: "old_value", Type: elem}, Member{Name: "exchanged", Type: u.vectors[ScalarBool][1]})
	}
	u.sampler = u.add(Type{Kind: KindSampler, Name: "sampler"})
	u.samplerComparison = u.add(Type{Kind: KindSampler, Name: "sampler_comparison", Comparison: true})
	return u
}

func (u *predeclared) add(t Type) *Type {
	t.ID = u.count
	u.count++
	return &t
}

func (u *predeclared) addVectors(s Scalar) {
	traits := Constructible
	switch {
	case s == ScalarBool:
		traits |= HasBool
	case s.IsAbstract():
		traits |= Abstract
	case s == ScalarF16:
		traits |= HostShareable | HasF16
	default:
		traits |= HostShareable
	}
	width := uint64(s.Width())
	scalar := u.add(Type{Kind: KindScalar, Scalar: s, Count: 1, Size: width, Align: width, Traits: traits})
	u.vectors[s][1] = scalar
	for n := uint32(2); n <= 4; n++ {
		u.vectors[s][n] = u.add(Type{
			Kind: KindVector, Scalar: s, Count: n, Elem: scalar, Depth: 1, Traits: traits,
			Size: uint64(n) * width, Align: RoundUp(uint64(n), 2) * width, Stride: width,
		})
	}
}

func (u *predeclared) addMatrices(s Scalar) {
	for rows := uint32(2); rows <= 4; rows++ {
		column := u.vectors[s][rows]
		traits := column.Traits
		switch rows {
		case 2:
			traits |= HasMatCx2
		case 3:
			traits |= HasPadding
		}
		for n := uint32(2); n <= 4; n++ {
			u.matrices[s][n][rows] = u.add(Type{
				Kind: KindMatrix, Scalar: s, Count: n, Elem: column, Depth: 2, Traits: traits,
				Size: uint64(n) * column.Align, Align: column.Align, Stride: column.Align,
			})
		}
	}
}

func (u *predeclared) addFloatResults(s Scalar) {
	exponent, name := ScalarI32, s.String()
	if s.IsAbstract() {
		exponent, name = ScalarAbstractInt, "abstract"
	}
	for n := 1; n <= 4; n++ {
		suffix := [...]string{2: "vec2_", 3: "vec3_", 4: "vec4_"}[n] + name
		fract := Member{Name: "fract", Type: u.vectors[s][n]}
		u.frexp[s][n] = u.addResult("__frexp_result_"+suffix, fract, Member{Name: "exp", Type: u.vectors[exponent][n]})
		u.modf[s][n] = u.addResult("__modf_result_"+suffix, fract, Member{Name: "whole", Type: fract.Type})
	}
}

func (u *predeclared) addResult(name string, members ...Member) *Type {
	t := structType(name, members)
	t.Predeclared = true
	return u.add(t)
}
