package lower

import (
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// relaxedRules returns the rules that some filter makes less than an error. The
// IR keeps no more of the filters than that.
func relaxedRules(filters []syntax.Filter) (rules ir.Rules) {
	for _, f := range filters {
		if f.Severity == diag.Error {
			continue
		}
		switch f.Rule {
		case syntax.SymDerivativeUniformity:
			rules |= ir.DerivativeUniformity
		case syntax.SymSubgroupUniformity:
			rules |= ir.SubgroupUniformity
		case syntax.SymSubgroupMatrixUniformity:
			rules |= ir.TileUniformity
		}
	}
	return rules
}
