package gpu

import "fmt"

// A MatrixComponent is the type of the numbers in a subgroup matrix.
type MatrixComponent uint8

// The values of [MatrixComponent].
const (
	MatrixF32 MatrixComponent = iota + 1
	MatrixF16
	MatrixU32
	MatrixI32
	MatrixU8
	MatrixI8
)

var matrixComponentNames = [...]string{
	MatrixF32: "f32", MatrixF16: "f16", MatrixU32: "u32", MatrixI32: "i32", MatrixU8: "u8", MatrixI8: "i8",
}

// String returns the type as WGSL spells it.
func (c MatrixComponent) String() string {
	if c < MatrixF32 || c > MatrixI8 {
		return fmt.Sprintf("MatrixComponent(%d)", uint8(c))
	}
	return matrixComponentNames[c]
}

// A SubgroupMatrixShape is a product that an adapter with [FeatureSubgroupMatrix]
// can compute: M rows by K columns, times K rows by N columns. Its WGSL types are
//
//	subgroup_matrix_left<Component, K, M>
//	subgroup_matrix_right<Component, N, K>
//	subgroup_matrix_result<Result, N, M>
type SubgroupMatrixShape struct {
	Component, Result MatrixComponent
	M, N, K           uint32
}

// String returns M, N and K, and the types, as in "16x8x16 f16 into f32".
func (s SubgroupMatrixShape) String() string {
	return fmt.Sprintf("%dx%dx%d %s into %s", s.M, s.N, s.K, s.Component, s.Result)
}
