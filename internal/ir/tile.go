package ir

import (
	"fmt"

	"github.com/glint/glint/gpu"
)

// A Tile describes the type of a subgroup matrix: one whose components are spread,
// in a way that the shader cannot see, over the invocations of a subgroup. The
// compiler says "tile" to keep it apart from WGSL's ordinary matrices.
type Tile struct {
	Use           TileUse
	Component     gpu.MatrixComponent
	Columns, Rows uint32
}

// A TileUse is the place of a tile in a product.
type TileUse uint8

// The uses.
const (
	TileLeft TileUse = iota + 1
	TileRight
	TileResult
)

// String returns the name of the type generator.
func (u TileUse) String() string {
	return [...]string{TileLeft: "subgroup_matrix_left", TileRight: "subgroup_matrix_right", TileResult: "subgroup_matrix_result"}[u]
}

// A Majorness says how a tile lies in an array. It is the Aux of a TileLoad or TileStore.
type Majorness uint8

// The majornesses.
const (
	RowMajor Majorness = iota + 1
	ColumnMajor
)

func (m Majorness) String() string {
	return [...]string{RowMajor: "row_major", ColumnMajor: "col_major"}[m]
}

// TileComponents lists the types of component.
var TileComponents = [...]gpu.MatrixComponent{gpu.MatrixF32, gpu.MatrixF16, gpu.MatrixU32, gpu.MatrixI32, gpu.MatrixU8, gpu.MatrixI8}

var componentTable = [...]struct {
	scalar Scalar
	width  uint32
}{
	gpu.MatrixF32: {ScalarF32, 4},
	gpu.MatrixF16: {ScalarF16, 2},
	gpu.MatrixU32: {ScalarU32, 4},
	gpu.MatrixI32: {ScalarI32, 4},
	gpu.MatrixU8:  {ScalarU32, 1},
	gpu.MatrixI8:  {ScalarI32, 1},
}

// Scalar returns the "shader scalar type", in which a shader gives one component.
func (t Tile) Scalar() Scalar { return componentTable[t.Component].scalar }

// Width returns the size of a component in bytes.
func (t Tile) Width() uint32 { return componentTable[t.Component].width }

// ByteRange returns the least and greatest component of a tile whose Width is 1.
func (t Tile) ByteRange() (low, high int32) {
	if t.Component == gpu.MatrixI8 {
		return -128, 127
	}
	return 0, 255
}

// Accumulates reports whether products of one type of component can be summed in
// another: that is no narrower, and both are floats or both are integers.
func Accumulates(component, result gpu.MatrixComponent) bool {
	from, to := componentTable[component], componentTable[result]
	return from.scalar.IsFloat() == to.scalar.IsFloat() && from.width <= to.width
}

// Tile returns the type of a subgroup matrix. It has no layout, so its size is only
// a word that keeps those of arrays and structures above zero.
func (ts *Types) Tile(tile Tile) *Type {
	key := typeKey{tile: tile}
	if t := ts.find(key); t != nil {
		return t
	}
	return ts.intern(key, Type{
		Kind: KindTile, Tile: tile, Count: 1, Size: 4, Align: 4, Traits: Constructible | HasTile,
		Name: fmt.Sprintf("%s<%s, %d, %d>", tile.Use, tile.Component, tile.Columns, tile.Rows),
	})
}

// TileOps holds the operations on subgroup matrices.
var TileOps = OpsWhere(Op.IsTile)

// IsTile reports whether op makes or takes a subgroup matrix.
func (op Op) IsTile() bool { return op.has(tileFunc) }

// IsTileAccess reports whether op loads or stores a subgroup matrix.
func (op Op) IsTileAccess() bool { return op == OpTileLoad || op == OpTileStore }

// Tiles returns the subgroup matrix types in the stage's functions, and the shapes
// of their products, each once.
func (s *Stage) Tiles() (types []*Type, products []gpu.SubgroupMatrixShape) {
	if s.Module.Enables&EnableSubgroupMatrix == 0 {
		return nil, nil
	}
	seen := map[*Type]bool{}
	var visit func(t *Type)
	visit = func(t *Type) {
		if t == nil || !t.StoreType().Is(HasTile) || seen[t] {
			return
		}
		seen[t] = true
		if t.Kind == KindTile {
			types = append(types, t)
		}
		visit(t.Elem)
		for i := range t.Members {
			visit(t.Members[i].Type)
		}
	}
	multiplied := map[gpu.SubgroupMatrixShape]bool{}
	for _, index := range s.Reach.Functions {
		f := s.Functions[index]
		for v := range Value(len(f.Insts)) {
			in := &f.Insts[v]
			visit(in.Type)
			if in.Op != OpTileMultiply && in.Op != OpTileMultiplyAccumulate {
				continue
			}
			left, result := f.Type(f.Arg(v, 0)).Tile, in.Type.Tile
			shape := gpu.SubgroupMatrixShape{Component: left.Component, Result: result.Component, M: result.Rows, N: result.Columns, K: left.Columns}
			if !multiplied[shape] {
				multiplied[shape] = true
				products = append(products, shape)
			}
		}
	}
	return types, products
}

// In reports whether t is one of the three types of a shape.
func (t Tile) In(s gpu.SubgroupMatrixShape) bool {
	return t == Tile{TileLeft, s.Component, s.K, s.M} || t == Tile{TileRight, s.Component, s.N, s.K} || t == Tile{TileResult, s.Result, s.N, s.M}
}
