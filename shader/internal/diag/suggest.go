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

// Nearest returns the first of the candidates closest to name, or "" if none
// is a near miss: within one edit for every three bytes, case aside.
func Nearest(name string, candidates iter.Seq[string]) string {
	if len(name) > maxSuggested {
		return ""
	}
	folded := strings.ToLower(name)
	best, bound := "", min(len(name)/3, 4)
	seen := 0
	for c := range candidates {
		if seen++; seen > maxCandidates {
			break
		}
		if c == name || len(c) > len(name)+bound || len(c) < len(name)-bound {
			continue
		}
		if d := distance(folded, strings.ToLower(c)); d <= bound {
			best, bound = c, d-1
		}
	}
	return best
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b string) int {
	n := len(b) + 1
	rows := make([]int, 3*n)
	older, above, row := rows[:n], rows[n:2*n], rows[2*n:]
	for j := range above {
		above[j] = j
	}
	for i := range len(a) {
		row[0] = i + 1
		for j := range len(b) {
			d := above[j]
			if a[i] != b[j] {
				d = 1 + min(d, above[j+1], row[j])
			}
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				d = min(d, older[j-1]+1)
			}
			row[j+1] = d
		}
		older, above, row = above, row, older
	}
	return above[len(b)]
}
