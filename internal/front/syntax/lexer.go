package syntax

import (
	"unicode/utf8"

	"github.com/glint/glint/internal/ir"
)

type token struct {
	kind Token
	op   Token  // of a compoundAssign
	sym  Symbol // of a name, a keyword or a reserved word
	span ir.Span
}

// batchSize is the number of tokens after which a batch may end. It keeps them
// in the processor's cache between the lexer and the parser.
const batchSize = 128

// A lexer cuts one file into batches of tokens, and discovers template lists on
// the way. It reports nothing: what is no token comes out as illegal, for the
// parser to explain if it gets that far.
type lexer struct {
	text    string // the source, up to the end of the file
	offset  int
	symbols *symbolTable
	batch   []token

	depth      int         // of parentheses and brackets
	candidates []candidate // each '<' that may yet start a template list
}

type candidate struct{ index, depth int }

// Classes of the first byte of a token. Each class of a word follows digitByte.
const (
	otherByte = iota
	blankByte
	plainByte     // a token by itself, which template list discovery ignores
	openByte      // ( [
	closeByte     // ) ]
	endByte       // ; {
	separatorByte // : =
	dotByte
	arithmeticByte // an operator that has a compound assignment, or a comment
	digitByte
	letterByte
)

var byteClass, byteToken = func() (class [256]uint8, kind [256]Token) {
	for c := range class {
		switch {
		case c == ' ' || '\t' <= c && c <= '\r':
			class[c] = blankByte
		case '0' <= c && c <= '9':
			class[c] = digitByte
		case 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_':
			class[c] = letterByte
		}
	}
	punctuation := [...]string{
		plainByte: "@,}~", openByte: "([", closeByte: ")]", endByte: ";{", separatorByte: ":=", dotByte: ".", arithmeticByte: "+-*/%&|^",
	}
	for k, bytes := range punctuation {
		for _, c := range bytes {
			class[c] = uint8(k)
		}
	}
	for t, text := range tokenText {
		if len(text) == 1 {
			kind[text[0]] = Token(t)
		}
	}
	return class, kind
}()

// doubled has the token that two of a separatorByte make.
var doubled = [...]Token{':': colonColon, '=': Equal}

// fill replaces the batch. A batch ends where no template list is open.
func (l *lexer) fill() {
	l.batch = l.batch[:0]
	text := l.text
	i := l.offset
	for uint(i) < uint(len(text)) { // when unsigned, the test spares text[i] its bounds check
		c := text[i]
		if c == ' ' && i+1 < len(text) { // one space is too common for a turn of the loop
			i++
			c = text[i]
		}
		switch byteClass[c] {
		case letterByte:
			i = l.word(i)
		case openByte:
			l.depth++
			i = l.emit(byteToken[c], i, i+1)
		case closeByte:
			l.dropCandidates()
			l.depth = max(l.depth-1, 0)
			i = l.emit(byteToken[c], i, i+1)
		case endByte:
			l.endExpression()
			fallthrough
		case plainByte:
			i = l.emit(byteToken[c], i, i+1)
			if len(l.batch) >= batchSize && len(l.candidates) == 0 {
				l.offset = i
				return
			}
		case blankByte:
			i++
			if len(text)-i > 8 {
				i += spaces(load64(text[i : i+8]))
			}
		case separatorByte:
			if l.at(i+1) == c {
				i = l.emit(doubled[c], i, i+2)
			} else {
				l.endExpression()
				i = l.emit(byteToken[c], i, i+1)
			}
		case dotByte:
			if byteClass[l.at(i+1)] == digitByte {
				i = l.number(i)
			} else {
				i = l.emit(dot, i, i+1)
			}
		case digitByte:
			i = l.number(i)
		case arithmeticByte:
			i = l.arithmetic(i)
		default:
			i = l.punctuation(i)
		}
	}
	l.offset = i
	l.emit(eof, i, i)
	l.endExpression()
}

// emit adds a token, and returns its end.
func (l *lexer) emit(kind Token, start, end int) int {
	l.batch = append(l.batch, token{kind: kind, span: ir.Span{Start: uint32(start), End: uint32(end)}})
	return end
}

// at returns the byte at offset i, or 0 past the end.
func (l *lexer) at(i int) byte {
	if uint(i) < uint(len(l.text)) {
		return l.text[i]
	}
	return 0
}

// word scans an identifier, a keyword or a reserved word.
func (l *lexer) word(start int) int {
	text := l.text
	if start+8 >= len(text) {
		return l.longWord(start, start)
	}
	// Most words have fewer than eight bytes, all ASCII. One load then measures the
	// word, and is all of its key in the table of symbols.
	head := load64(text[start : start+8])
	n := wordBytes(head)
	end := start + int(n)
	if n >= 8 || text[end] >= utf8.RuneSelf {
		return l.longWord(start, end)
	}
	head &= 1<<(8*n) - 1
	slots := l.symbols.slots
	mask := uint64(len(slots) - 1)
	i := mix(head) & mask
	for slots[i].head != head {
		if slots[i].sym == 0 {
			return l.newWord(start, end, head, uint32(i))
		}
		i = (i + 1) & mask
	}
	return l.emitWord(&slots[i], start, end)
}

// longWord is word for any length and alphabet. The word runs at least up to end.
func (l *lexer) longWord(start, end int) int {
	text := l.text
	// Where eight bytes remain, they are measured without a branch on each.
	for n := uint(8); n == 8 && len(text)-end > 8; end += int(n) {
		n = wordBytes(load64(text[end : end+8]))
	}
	if len(text)-end <= 8 || text[end] >= utf8.RuneSelf {
		end = identifierEnd(text, end)
	}
	word := text[start:end]
	head := headOf(word)
	i := l.symbols.find(word, head)
	if s := &l.symbols.slots[i]; s.sym != 0 {
		return l.emitWord(s, start, end)
	}
	return l.newWord(start, end, head, i)
}

// newWord adds a word that has no symbol yet, and belongs in the empty slot i.
func (l *lexer) newWord(start, end int, head uint64, i uint32) int {
	return l.emitWord(l.symbols.insert(l.text[start:end], head, i), start, end)
}

func (l *lexer) emitWord(s *slot, start, end int) int {
	l.batch = append(l.batch, token{kind: s.kind, sym: s.sym, span: ir.Span{Start: uint32(start), End: uint32(end)}})
	return end
}

// punctuation scans what starts with an otherByte, and returns its end.
func (l *lexer) punctuation(i int) int {
	switch l.text[i] {
	case '!':
		if l.at(i+1) == '=' {
			return l.emit(NotEqual, i, i+2)
		}
		return l.emit(Bang, i, i+1)
	case '<':
		return l.less(i)
	case '>':
		return l.greater(i)
	default:
		return l.other(i)
	}
}

func (l *lexer) arithmetic(i int) int {
	switch c, next := l.text[i], l.at(i+1); {
	case c == '/' && next == '/':
		return lineEnd(l.text, i+2)
	case c == '/' && next == '*':
		return l.blockComment(i)
	case c == '-' && next == '>':
		return l.emit(arrow, i, i+2)
	case c == '+' && next == '+':
		return l.emit(plusPlus, i, i+2)
	case c == '-' && next == '-':
		return l.emit(minusMinus, i, i+2)
	case c == '&' && next == '&':
		l.dropCandidates()
		return l.emit(AndAnd, i, i+2)
	case c == '|' && next == '|':
		l.dropCandidates()
		return l.emit(OrOr, i, i+2)
	default:
		return l.operator(byteToken[c], i, i+1)
	}
}

// operator adds op, or its compound assignment if '=' follows.
func (l *lexer) operator(op Token, start, end int) int {
	if l.at(end) != '=' {
		return l.emit(op, start, end)
	}
	l.endExpression()
	l.emit(compoundAssign, start, end+1)
	l.batch[len(l.batch)-1].op = op
	return end + 1
}

func (l *lexer) less(i int) int {
	switch l.at(i + 1) {
	case '<':
		return l.operator(Shl, i, i+2)
	case '=':
		return l.emit(LessEq, i, i+2)
	}
	if n := len(l.batch); n > 0 {
		if before := l.batch[n-1].kind; before == name || before == reserved || before == kwVar {
			l.candidates = append(l.candidates, candidate{n, l.depth})
		}
	}
	return l.emit(Less, i, i+1)
}

func (l *lexer) greater(i int) int {
	if top := len(l.candidates) - 1; top >= 0 && l.candidates[top].depth == l.depth {
		l.batch[l.candidates[top].index].kind = templateStart
		l.candidates = l.candidates[:top]
		return l.emit(templateEnd, i, i+1)
	}
	switch l.at(i + 1) {
	case '>':
		return l.operator(Shr, i, i+2)
	case '=':
		return l.emit(GreaterEq, i, i+2)
	}
	return l.emit(Greater, i, i+1)
}

// dropCandidates settles each open '<' at the current depth as less-than.
func (l *lexer) dropCandidates() {
	n := len(l.candidates)
	for n > 0 && l.candidates[n-1].depth >= l.depth {
		n--
	}
	l.candidates = l.candidates[:n]
}

// endExpression runs at each token that no expression can hold.
func (l *lexer) endExpression() {
	l.depth = 0
	l.candidates = l.candidates[:0]
}

// other scans what is not ASCII, or not WGSL.
func (l *lexer) other(i int) int {
	switch r, size := utf8.DecodeRuneInString(l.text[i:]); {
	case isBlank(r):
		return i + size
	case isXIDStart(r):
		return l.word(i)
	default:
		return l.emit(illegal, i, i+size)
	}
}

// blockComment skips a comment, and those nested in it. One that never ends is
// an illegal token, its opening "/*".
func (l *lexer) blockComment(start int) int {
	depth := 1
	for i := start + 2; i < len(l.text); i++ {
		switch c := l.text[i]; {
		case c == 0:
			l.emit(illegal, i, i+1)
		case c == '/' && l.at(i+1) == '*':
			depth++
			i++
		case c == '*' && l.at(i+1) == '/':
			i++
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	l.emit(illegal, start, start+2)
	return len(l.text)
}
