package syntax

import "github.com/glint/glint/internal/ir"

// lostText is the module-scope text that the parser gave up on. It may have held
// any declaration or directive.
type lostText struct {
	spans []ir.Span       // those whose words are not yet in words
	words map[string]bool // made on the first question, which a valid module never asks
}

func (l *lostText) add(span ir.Span) { l.spans = append(l.spans, span) }

// MayBeLost reports whether a word occurs in text that was given up on after a
// syntax error. If so, that the word means nothing is likely no error of its own.
func (t *Tree) MayBeLost(word string) bool {
	l := &t.lost
	for _, span := range l.spans {
		if l.words == nil {
			l.words = map[string]bool{}
		}
		for i := int(span.Start); i < int(span.End); i++ {
			end := identifierEnd(t.Source.Text[:span.End], i)
			l.words[t.Source.Text[i:end]] = true
			i = end
		}
	}
	l.spans = l.spans[:0]
	return l.words[word]
}
