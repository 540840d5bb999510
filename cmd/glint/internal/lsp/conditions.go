package lsp

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// The compiler knows nothing of code that conditions turn off. To answer for such
// code, and above all to rename in it, the server looks for conditions that turn it on.

const (
	// maxFlipped is the number of the nearest conditions that are tried in every combination.
	maxFlipped = 8
	// maxSearched bounds the bytes that one search may parse.
	maxSearched = 32 << 20
)

// inactiveAt returns the code around an offset of the root that conditions turn off.
func inactiveAt(tree *syntax.Tree, offset uint32) (ir.Span, bool) {
	i := slices.IndexFunc(tree.Inactive, func(span ir.Span) bool { return span.Start <= offset && offset < span.End })
	if i < 0 {
		return ir.Span{}, false
	}
	return tree.Inactive[i], true
}

// activate returns conditions, close to the given ones, under which the
// code at an offset of a file is on. Each step turns on the outermost node that is off.
func (w *workspace) activate(content string, offset uint32, conditions map[string]bool) (map[string]bool, bool) {
	var parser syntax.Parser
	budget := maxSearched
	parse := func(conditions map[string]bool) *syntax.Tree {
		budget -= len(content)
		src := &ir.Source{Text: content, Files: []ir.File{{Span: ir.Span{End: uint32(len(content))}}}}
		tree := parser.Begin(src, syntax.Options{WESL: true, Conditions: conditions, FlattenBlocks: w.settings.FlattenBlocks})
		parser.ParseFile(0, new(diag.List))
		return tree
	}
	for {
		tree := parse(conditions)
		node, off := inactiveAt(tree, offset)
		if !off {
			return conditions, true
		}
		candidates := flips(conditionsNear(tree, node.Start, offset))
		i := slices.IndexFunc(candidates, func(names []string) bool {
			if budget < 0 {
				return false
			}
			inner, stillOff := inactiveAt(parse(flipped(conditions, names)), offset)
			return !stillOff || inner.Start > node.Start
		})
		if i < 0 {
			return nil, false
		}
		conditions = flipped(conditions, candidates[i])
	}
}

// conditionsNear returns the conditions that are mentioned before end, those nearest to start first.
func conditionsNear(tree *syntax.Tree, start, end uint32) (names []string) {
	distance := func(mention syntax.Ident) uint32 {
		return max(mention.Span.Start, start) - min(mention.Span.Start, start)
	}
	seen := map[syntax.Symbol]bool{}
	for _, mention := range slices.SortedFunc(slices.Values(tree.Conditions), func(a, b syntax.Ident) int { return cmp.Compare(distance(a), distance(b)) }) {
		if mention.Span.Start <= end && !seen[mention.Sym] {
			seen[mention.Sym] = true
			names = append(names, tree.Name(mention.Sym))
		}
	}
	return names
}

// flips returns the sets of conditions whose change is worth a try, the smallest first.
func flips(names []string) (sets [][]string) {
	sets = slices.Collect(slices.Chunk(names, 1))
	for mask := range uint(1) << min(len(names), maxFlipped) {
		if bits.OnesCount(mask) < 2 {
			continue
		}
		var set []string
		for rest := mask; rest != 0; rest &= rest - 1 {
			set = append(set, names[bits.TrailingZeros(rest)])
		}
		sets = append(sets, set)
	}
	slices.SortStableFunc(sets, func(a, b []string) int { return cmp.Compare(len(a), len(b)) })
	return sets
}

func flipped(conditions map[string]bool, names []string) map[string]bool {
	result := map[string]bool{}
	maps.Copy(result, conditions)
	for _, name := range names {
		result[name] = !result[name]
	}
	return result
}
