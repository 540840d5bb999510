package diag

import (
	"iter"
	"strings"
)

// Bounds on the cost of one suggestion.
const (
	maxSuggested  = 64     // bytes of the name
	maxCandidates = 20_000 // names looked at
)

// Suggest sets the help to the candidate that name is most likely a
// misspelling of, if there is one, and returns d.
func (d *Diagnostic) Suggest(name string, candidates iter.Seq[string]) *Diagnostic {
	if best := Nearest(name, candidates); best != "" {
		d.Helpf("did you mean '%s'?", best)
	}
	return d
}

// Respell is Suggest for a diagnostic whose span is just the name. It sets the fix too.
func (d *Diagnostic) Respell(name string, candidates iter.Seq[string]) *Diagnostic {
	if best := Nearest(name, candidates); best != "" {
		d.Helpf("did you mean '%s'?", best).Fix = Fix{d.Span, best}
	}
	return d
}

// Nearest returns the first of the candidates closest to name, or "" if none
// is a near miss: within one edit for every three bytes, case aside.
func Nearest(name string, candidates iter.Seq[string]) string {
	if len(name) > maxSuggested {
		return ""
	}
	folded := strings.ToLower(name)
	best := ""
	bound := min(len(name)/3, 4)
	seen := 0
	for c := range candidates {
		seen++
		if seen > maxCandidates {
			break
		}
		if c == name || len(c) > len(name)+bound || len(c) < len(name)-bound {
			continue
		}
		for lower := strings.ToLower(c); within(folded, lower, bound); bound-- {
			best = c
		}
	}
	return best
}

// within reports whether so many insertions, deletions, replacements and swaps
// of neighbours can turn a into b.
func within(a, b string, edits int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case max(len(a)-len(b), len(b)-len(a)) > edits:
		return false
	case a == "" || b == "":
		return true
	case len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && within(a[2:], b[2:], edits-1):
		return true
	}
	return within(a[1:], b[1:], edits-1) || within(a[1:], b, edits-1) || within(a, b[1:], edits-1)
}
