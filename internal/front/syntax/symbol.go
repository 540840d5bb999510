package syntax

import (
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Symbol stands for a name: within a Tree, equal names have equal symbols.
// Symbols are dense, and those of the names that WGSL gives a meaning are fixed,
// so a table indexed by them can be built once.
type Symbol uint32

// NumFixed is one more than the greatest fixed symbol.
const NumFixed = numNamed + Symbol(len(predeclaredNames)+len(functionNames))

// Keywords and reserved words follow the fixed symbols, so that one look-up
// classifies any word.
const (
	firstKeyword  = NumFixed
	firstReserved = firstKeyword + Symbol(numTokens-True)
	firstUser     = firstReserved + Symbol(len(reservedWords))
)

// Predeclared reports whether s names a predeclared type, type generator,
// enumerant or function wherever no declaration hides it.
func (s Symbol) Predeclared() bool {
	return SymArray <= s && s <= SymTextureStorage3D || numNamed <= s && s < NumFixed
}

// predeclaredNonFunction is Predeclared for types, type generators and enumerants alone.
func (s Symbol) predeclaredNonFunction() bool {
	return s.Predeclared() && s < numNamed+Symbol(len(predeclaredNames))
}

// Fixed returns the fixed symbol spelt name, or 0 if there is none.
func Fixed(name string) Symbol {
	if s := wordSymbol(name); s < NumFixed {
		return s
	}
	return 0
}

// The symbols of the words to which WESL gives a meaning.
var (
	SymPackage = wordSymbol("package")
	SymSuper   = wordSymbol("super")

	symAs      = wordSymbol("as")
	symElse    = wordSymbol("else")
	symIf      = wordSymbol("if")
	symImport  = wordSymbol("import")
	symPrivate = wordSymbol("private")
	symPublic  = wordSymbol("public")
	symSelf    = wordSymbol("self")
)

// wordSymbol returns the symbol of a keyword, a reserved word or a fixed name, or 0.
func wordSymbol(word string) Symbol { return wordTable.slots[wordTable.find(word, headOf(word))].sym }

// IsName reports whether a declaration may be called text.
func IsName(text string) bool {
	return isWord(text) && !strings.HasPrefix(text, "__") && wordSymbol(text) < firstKeyword
}

// IsSegment reports whether a package or a module may be called text.
func IsSegment(text string) bool {
	s := wordSymbol(text)
	return isWord(text) && (s < firstKeyword || s >= firstReserved && !isWESLKeyword(s))
}

func isWord(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return (first == '_' || isXIDStart(first)) && identifierEnd(text, 0) == len(text) && text != "_"
}

// Intern returns the symbol of a text, which need not be an identifier.
func (t *Tree) Intern(text string) Symbol {
	head := headOf(text)
	i := t.symbols.find(text, head)
	if s := t.symbols.slots[i].sym; s != 0 {
		return s
	}
	return t.symbols.insert(text, head, i).sym
}

// FixedName returns the spelling of a fixed symbol.
func (s Symbol) FixedName() string { return wordTable.names[s] }

// PredeclaredNames yields the spelling of every predeclared name.
func PredeclaredNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for s := range NumFixed {
			if s.Predeclared() && !yield(s.FixedName()) {
				return
			}
		}
	}
}

// A symbolTable interns names by open addressing.
type symbolTable struct {
	names []string
	slots []slot   // a power of two, under half full
	used  []uint32 // the slot of each symbol from firstUser on
}

// A slot holds enough of its name that most look-ups need not read the rest.
type slot struct {
	head uint64 // see headOf
	sym  Symbol // 0 if the slot is empty
	kind Token
}

// headOf returns the first eight bytes of a name, padded with zeros.
func headOf(name string) uint64 {
	if len(name) >= 8 {
		return load64(name)
	}
	var head uint64
	for i := len(name) - 1; i >= 0; i-- {
		head = head<<8 | uint64(name[i])
	}
	return head
}

// wordTable holds the words of the language. Every other table starts as a copy.
var wordTable = func() symbolTable {
	t := symbolTable{
		names: slices.Concat(namedSymbols[:], predeclaredNames[:], functionNames[:], tokenText[True:], reservedWords[:]),
		slots: make([]slot, 2048),
	}
	t.rehash()
	return t
}()

// reset forgets the names of the last module, in time proportional to their
// number. They went in last, so no word's probe passes through their slots.
func (t *symbolTable) reset() {
	if t.slots == nil {
		t.slots = slices.Clone(wordTable.slots)
		t.names = append(make([]string, 0, len(t.slots)/2), wordTable.names...)
	}
	for _, i := range t.used {
		t.slots[i] = slot{}
	}
	clear(t.names[firstUser:])
	t.names = t.names[:firstUser]
	t.used = t.used[:0]
}

// find returns the index of the slot that holds name, or of the empty one where
// it belongs.
func (t *symbolTable) find(name string, head uint64) uint32 {
	hash := mix(head)
	for i := 8; i < len(name); i += 8 {
		hash = mix(hash ^ load64(name[min(i, len(name)-8):]))
	}
	mask := uint32(len(t.slots) - 1)
	for i := uint32(hash) & mask; ; i = (i + 1) & mask {
		if s := &t.slots[i]; s.head == head && (len(name) < 8 || t.names[s.sym] == name) || s.sym == 0 {
			return i
		}
	}
}

// insert gives a new name the empty slot i, and returns the slot where it ends up.
func (t *symbolTable) insert(name string, head uint64, i uint32) *slot {
	s := Symbol(len(t.names))
	t.names = append(t.names, name)
	if 2*len(t.names) > len(t.slots) {
		t.slots = make([]slot, 2*len(t.slots))
		t.rehash()
		return &t.slots[t.find(name, head)]
	}
	t.used = append(t.used, i)
	t.slots[i] = slot{head, s, wordKind(s, name)}
	return &t.slots[i]
}

// rehash enters every name into the slots, which are empty.
func (t *symbolTable) rehash() {
	t.used = t.used[:0]
	for s := Symbol(1); int(s) < len(t.names); s++ {
		name := t.names[s]
		head := headOf(name)
		i := t.find(name, head)
		t.slots[i] = slot{head, s, wordKind(s, name)}
		if s >= firstUser {
			t.used = append(t.used, i)
		}
	}
}

// wordKind returns the kind of token that s is, which is spelt text.
func wordKind(s Symbol, text string) Token {
	switch {
	case s >= firstUser:
		if text == "_" {
			return underscore
		}
		if strings.HasPrefix(text, "__") {
			return reserved
		}
	case s >= firstReserved:
		return reserved
	case s >= firstKeyword:
		return True + Token(s-firstKeyword)
	}
	return name
}

// hashSeed keeps a source from choosing names that collide. Symbols are
// numbered by first appearance, so it has no effect on any output.
var hashSeed = rand.Uint64()

func mix(x uint64) uint64 {
	high, low := bits.Mul64(x^hashSeed, 0x9e3779b97f4a7c15)
	return high ^ low
}
