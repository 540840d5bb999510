package syntax

import (
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A Symbol stands for a name: within a Tree, equal names have equal symbols.
// Symbols are dense, and those of the names that WGSL gives a meaning are fixed,
// so a table indexed by them can be built once.
type Symbol uint32

// NumFixed is one more than the greatest fixed symbol.
const NumFixed = numNamed + Symbol(len(predeclaredNames))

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
	return SymBool <= s && s <= SymImmediate || numNamed <= s && s < NumFixed
}

// Fixed returns the fixed symbol spelt name, or 0 if there is none.
func Fixed(name string) Symbol {
	if s := Symbol(wordTable.slots[wordTable.find(name, hashName(name))]); s < NumFixed {
		return s
	}
	return 0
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
	slots []uint64 // a name's hash above its symbol, or 0; a power of two, under half full
	used  []uint32 // the slot of each symbol from firstUser on
}

// wordTable holds the words of the language. Every other table starts as a copy.
var wordTable = func() symbolTable {
	t := symbolTable{
		names: slices.Concat(namedSymbols[:], predeclaredNames[:], tokenText[True:], reservedWords[:]),
		slots: make([]uint64, 2048),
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
	for _, slot := range t.used {
		t.slots[slot] = 0
	}
	clear(t.names[firstUser:])
	t.names, t.used = t.names[:firstUser], t.used[:0]
}

func (t *symbolTable) intern(name string) Symbol {
	hash := hashName(name)
	slot := t.find(name, hash)
	if entry := t.slots[slot]; entry != 0 {
		return Symbol(entry)
	}
	s := Symbol(len(t.names))
	t.names, t.used = append(t.names, name), append(t.used, slot)
	t.slots[slot] = uint64(hash)<<32 | uint64(s)
	if 2*len(t.names) > len(t.slots) {
		t.slots = make([]uint64, 2*len(t.slots))
		t.rehash()
	}
	return s
}

// find returns the slot that holds name, or the empty one where it belongs.
func (t *symbolTable) find(name string, hash uint32) uint32 {
	mask := uint32(len(t.slots) - 1)
	for slot := hash & mask; ; slot = (slot + 1) & mask {
		entry := t.slots[slot]
		if entry == 0 || uint32(entry>>32) == hash && t.names[Symbol(entry)] == name {
			return slot
		}
	}
}

// rehash enters every name into the slots, which are empty.
func (t *symbolTable) rehash() {
	t.used = t.used[:0]
	for s := Symbol(1); int(s) < len(t.names); s++ {
		hash := hashName(t.names[s])
		slot := t.find(t.names[s], hash)
		t.slots[slot] = uint64(hash)<<32 | uint64(s)
		if s >= firstUser {
			t.used = append(t.used, slot)
		}
	}
}

// hashSeed keeps a source from choosing names that collide. Symbols are
// numbered by first appearance, so it has no effect on any output.
var hashSeed = rand.Uint64()

func hashName(name string) uint32 {
	h := hashSeed
	for i := range len(name) {
		h = (bits.RotateLeft64(h, 5) ^ uint64(name[i])) * 0x9e3779b97f4a7c15
	}
	return uint32(h >> 32)
}
