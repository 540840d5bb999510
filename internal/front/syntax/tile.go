package syntax

// These are the ends of their run in predeclaredNames.
var firstTileName, lastTileName = Fixed("subgroup_matrix_left"), Fixed("subgroupMatrixScalarMultiply")

// IsTileName reports whether s is predeclared only for the sake of subgroup matrices.
func (s Symbol) IsTileName() bool { return firstTileName <= s && s <= lastTileName }
