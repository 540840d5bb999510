package runtime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// SubgroupMatrixShapes returns the products of subgroup matrices that the adapter can
// compute, the ones that it prefers first. There are none without
// [gpu.FeatureSubgroupMatrix]. A pipeline that uses another fails with [ErrUnsupported].
func (a AdapterInfo) SubgroupMatrixShapes() []gpu.SubgroupMatrixShape {
	if a.matrices == nil || !a.Features.Has(gpu.FeatureSubgroupMatrix) {
		return nil
	}
	return slices.Clone(a.matrices.MatrixShapes())
}

// checkMatrixShapes reports a subgroup matrix, or a product of two, that the adapter lacks.
func (d *Device) checkMatrixShapes(s *stage) error {
	types, products := (*ir.StageHandle)(s.code).Stage().Tiles()
	if len(types) == 0 {
		return nil
	}
	shapes := d.adapter.SubgroupMatrixShapes()
	for _, t := range types {
		if !slices.ContainsFunc(shapes, t.Tile.In) {
			return lacksShape("'"+t.String()+"'", shapes)
		}
	}
	for _, product := range products {
		if !slices.Contains(shapes, product) {
			return lacksShape("the product "+product.String(), shapes)
		}
	}
	return nil
}

// maxShapesShown is more than a GPU has. The cpu driver has hundreds.
const maxShapesShown = 32

func lacksShape(what string, shapes []gpu.SubgroupMatrixShape) error {
	var names []string
	for _, shape := range shapes[:min(len(shapes), maxShapesShown)] {
		names = append(names, shape.String())
	}
	if more := len(shapes) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more in AdapterInfo.SubgroupMatrixShapes", more))
	}
	return fmt.Errorf("%s is in none of the adapter's subgroup matrix shapes (MxNxK: %s): %w", what, strings.Join(names, ", "), ErrUnsupported)
}
