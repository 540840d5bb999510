package uniformity

import (
	"cmp"
	"slices"
	"sort"

	"github.com/glint/glint/internal/few"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
)

// filters gives the severity of one triggering rule throughout the source.
type filters struct {
	changes []severityChange // by offset
}

type severityChange struct {
	offset   uint32
	severity diag.Severity
}

// reset flattens the nested ranges of the filters for rule.
func (f *filters) reset(all []syntax.Filter, rule syntax.Symbol) {
	f.changes = f.changes[:0]
	all = slices.DeleteFunc(slices.Clone(all), func(f syntax.Filter) bool { return f.Rule != rule })
	// Of two ranges that start together, the outer must come first.
	few.Sort(all, func(a, b syntax.Filter) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(b.Span.End, a.Span.End))
	})

	var ends []severityChange // of the open ranges, innermost last
	current := diag.Error
	closeUpTo := func(offset uint32) {
		for n := len(ends); n > 0 && ends[n-1].offset <= offset; n-- {
			f.changes = append(f.changes, ends[n-1])
			current = ends[n-1].severity
			ends = ends[:n-1]
		}
	}
	for _, filter := range all {
		closeUpTo(filter.Span.Start)
		ends = append(ends, severityChange{filter.Span.End, current})
		current = filter.Severity
		f.changes = append(f.changes, severityChange{filter.Span.Start, current})
	}
	closeUpTo(^uint32(0))
}

func (f *filters) severityAt(offset uint32) diag.Severity {
	after := sort.Search(len(f.changes), func(i int) bool { return f.changes[i].offset > offset })
	if after == 0 {
		return diag.Error
	}
	return f.changes[after-1].severity
}
