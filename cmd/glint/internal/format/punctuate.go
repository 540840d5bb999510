package format

import "github.com/glint/glint/internal/front/syntax"

// punctuate settles the optional tokens. A list ends in a comma just when its
// bracket closes on a later line, and empty statements go.
func punctuate(tokens []token) []token {
	kept := make([]token, 0, len(tokens))
	last := token{text: ";"} // a file starts as a statement does
	groups := 0              // that are open; a semicolon within one is in the header of a for statement
	for i := range tokens {
		t := tokens[i]
		if t.text == "," || t.text == ";" {
			next := &tokens[i+1]
			// A separator belongs on the line of what it ends.
			if t.gap.hasBreak {
				next.gap = t.gap.join(next.gap)
				t.gap = gap{}
			}
			if isNeedless(&last, &t, next, groups > 0) {
				next.gap = t.gap.join(next.gap)
				continue
			}
		}
		if startsLine(&t) && (t.role == list || t.role == members) && !last.opens && last.text != "," {
			kept = append(kept, token{kind: syntax.Punctuation, text: ","})
		}
		if t.role == group && t.opens {
			groups++
		} else if t.role == group {
			groups--
		}
		kept = append(kept, t)
		last = t
	}
	return kept
}

// startsLine reports whether t is a closing bracket that will be first on its line.
func startsLine(t *token) bool {
	return t.closes() && (t.gap.hasBreak || t.role == members && !t.oneLine)
}

// isNeedless reports whether the separator t, between last and next, is to be dropped.
func isNeedless(last, t, next *token, inHeader bool) bool {
	if t.text == ";" {
		return !inHeader && (last.text == ";" || last.role == block || last.role == members)
	}
	if next.closes() {
		return !startsLine(next)
	}
	// It may also end the names of a directive, or the selectors of a case.
	return next.text == ";" || next.text == ":" || next.role == block
}
