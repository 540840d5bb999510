package driver

import "github.com/glint/glint/gpu"

// A MatrixAdapter is an [Adapter] that may have gpu.FeatureSubgroupMatrix. The runtime
// gives its devices no stage with a subgroup matrix, or a product, of another shape.
type MatrixAdapter interface {
	// MatrixShapes returns the shapes, best first. The caller does not change them.
	MatrixShapes() []gpu.SubgroupMatrixShape
}
