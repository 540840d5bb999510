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

// qualified returns a name that the linker has given a path, such as
// package::lights::count, without the word that all paths start with.
func qualified(name string) string { return strings.TrimPrefix(name, "package::") }

// unqualified returns such a name as its declaration spells it.
func unqualified(name string) string { return name[strings.LastIndex(name, ":")+1:] }

// A scope holds the Go names that are taken. With each is the last number that
// was added to it, or 1, so that many claims to one name need no long search.
type scope map[string]int

func (s scope) has(name string) bool { return s[name] > 0 }

// claim takes a name, along with its forms, in which % stands for it. If any of
// them is taken it adds a number.
func (s scope) claim(want string, forms ...string) string {
	forms = append(slices.Clone(forms), "%")
	name := want
	spell := func(form string) string { return strings.Replace(form, "%", name, 1) }
	isTaken := func(form string) bool { return s.has(spell(form)) }
	number := max(s[want], 1)
	for slices.ContainsFunc(forms, isTaken) {
		number++
		name = want + strconv.Itoa(number)
	}
	if s.has(want) {
		s[want] = number
	}
	for _, form := range forms {
		s[spell(form)] = 1
	}
	return name
}
