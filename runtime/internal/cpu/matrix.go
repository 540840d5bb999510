package cpu

import (
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// MatrixShapes has every product that WGSL allows whose sides are powers of two from 4
// to 64, so that a kernel for any GPU can be tested here.
func (adapter) MatrixShapes() []gpu.SubgroupMatrixShape { return matrixShapes() }

var matrixShapes = sync.OnceValue(func() (shapes []gpu.SubgroupMatrixShape) {
	sides := []uint32{16, 8, 32, 4, 64} // the most common first
	for _, m := range sides {
		for _, n := range sides {
			for _, k := range sides {
				shapes = appendTypes(shapes, m, n, k)
			}
		}
	}
	return shapes
})

// appendTypes appends a shape of one size for each pair of component types.
func appendTypes(shapes []gpu.SubgroupMatrixShape, m, n, k uint32) []gpu.SubgroupMatrixShape {
	for _, component := range ir.TileComponents {
		for _, result := range ir.TileComponents {
			if ir.Accumulates(component, result) {
				shapes = append(shapes, gpu.SubgroupMatrixShape{Component: component, Result: result, M: m, N: n, K: k})
			}
		}
	}
	return shapes
}
