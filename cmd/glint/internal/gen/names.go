package gen

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// exported returns an exported Go name for any text: max_speed and MAX_SPEED
// become MaxSpeed, and what cannot start with a capital gains an X.
func exported(text string) string {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		first, size := utf8.DecodeRuneInString(word)
		rest := word[size:]
		if text == strings.ToUpper(text) {
			rest = strings.ToLower(rest)
		}
		name.WriteString(string(unicode.ToUpper(first)) + rest)
	}
	if first, _ := utf8.DecodeRuneInString(name.String()); !unicode.IsUpper(first) {
		return "X" + name.String()
	}
	return name.String()
}

// A scope holds the Go names that are taken.
type scope map[string]int // by name: how many others have asked for it

// claim takes a name, along with its forms, in which % stands for it. If any of
// them is taken it adds a number.
func (s scope) claim(want string, forms ...string) string {
	forms = append(slices.Clone(forms), "%")
	name := want
	spell := func(form string) string { return strings.Replace(form, "%", name, 1) }
	for n := s[want]; slices.ContainsFunc(forms, func(form string) bool { return s[spell(form)] > 0 }); {
		n = max(n, 1) + 1
		name = want + strconv.Itoa(n)
		if s[want] > 0 {
			s[want] = n
		}
	}
	for _, form := range forms {
		s[spell(form)] = 1
	}
	return name
}
