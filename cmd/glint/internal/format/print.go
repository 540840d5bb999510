package format

import "github.com/glint/glint/internal/front/syntax"

// A frame is a pair of brackets that the printer is within, or the file. Its
// items are statements, members or the entries of a list.
type frame struct {
	role    role
	oneLine bool
	indent  int // of an item that starts a line; the closing bracket has one less

	itemIndent int // of the line on which the current item started
	state      itemState
}

// An itemState says how much of an item has been printed.
type itemState uint8

const (
	beforeItem itemState = iota
	inAttributes
	inItem
)

// isStack reports whether each item has a line of its own.
func (f *frame) isStack() bool { return (f.role == block || f.role == members) && !f.oneLine }

type printer struct {
	page
	frames   []frame
	previous *token
}

// layOut returns the text of the tokens.
func layOut(tokens []token) string {
	p := printer{frames: []frame{{role: block}}, previous: &token{opens: true}}
	for i := range tokens {
		p.print(&tokens[i])
		p.previous = &tokens[i]
	}
	return p.String()
}

func (p *printer) print(t *token) {
	f := &p.frames[len(p.frames)-1]
	if p.endsItem(f, t) {
		f.state = beforeItem
	}
	indent := indentOf(f, t)

	// A comment before a closing bracket still belongs with the items.
	commentIndent := indent
	if t.closes() {
		commentIndent = f.indent
	}
	for i, c := range t.gap.comments {
		first := i == 0
		if c.breaks > 0 {
			afterOpener := first && p.previous.opens
			p.breakLine(commentIndent, c.breaks > 1 && !afterOpener)
		}
		p.writeComment(c, !first || c.endsLine() || !p.hugsNext())
	}

	commented := len(t.gap.comments) > 0
	if p.breaksBefore(f, t) {
		afterOpener := p.previous.opens && !commented
		p.breakLine(indent, t.gap.breaks > 1 && !afterOpener && !t.closes() && !continuesStatement(f, t))
	}
	p.write(t.text, commented && !hugsPrevious(t) || !commented && p.isSpaced(t))
	p.advance(f, t)
}

// endsItem reports whether the previous token was the last of an item of f.
func (p *printer) endsItem(f *frame, t *token) bool {
	previous := p.previous
	if f.role != block {
		return previous.text == "," || previous.text == ";"
	}
	endsBody := previous.closes() && (previous.role == block || previous.role == members)
	return previous.text == ";" || endsBody && t.text != "else"
}

// continuesStatement reports whether t is the brace that follows a header, or an else.
func continuesStatement(f *frame, t *token) bool {
	opensBody := t.opens && (t.role == block || t.role == members)
	return f.state != beforeItem && (opensBody || t.text == "else" && !t.attribute)
}

// indentOf returns the indentation that t has if it starts a line.
func indentOf(f *frame, t *token) int {
	switch {
	case t.closes():
		return f.indent - 1
	case f.state != inItem, f.role == group, continuesStatement(f, t):
		return f.indent
	default:
		return f.itemIndent + 1
	}
}

// breaksBefore reports whether t starts a line. The formatter decides that between
// statements and around their braces, and the author everywhere else.
func (p *printer) breaksBefore(f *frame, t *token) bool {
	switch {
	case f.isStack() && (f.state == beforeItem || t.closes()):
		return true
	case len(t.gap.comments) > 0:
		return t.gap.breaks > 0
	case t.text == "else" && p.previous.oneLine:
		return t.gap.breaks > 0 // a chain of short clauses may have a line for each
	default:
		return t.gap.breaks > 0 && !continuesStatement(f, t)
	}
}

// advance notes that t has been printed within f.
func (p *printer) advance(f *frame, t *token) {
	if t.closes() {
		p.frames = p.frames[:len(p.frames)-1]
		return
	}
	if f.state != inItem {
		f.itemIndent = p.indent()
		f.state = inItem
		if t.attribute {
			f.state = inAttributes
		}
	}
	if !t.opens {
		return
	}
	// A body is indented from its statement, whose header may have several lines.
	outer := p.indent()
	if t.role == block || t.role == members {
		outer = f.indent
	}
	p.frames = append(p.frames, frame{role: t.role, oneLine: t.oneLine, indent: outer + 1})
}

// isSpaced reports whether a space goes between the previous token and t.
func (p *printer) isSpaced(t *token) bool {
	previous := p.previous
	switch {
	case previous.text == t.text && (t.text == "-" || t.text == "&"):
		return true // together they would be another token
	case previous.kind == syntax.Number && t.text == ".":
		return true // likewise
	case previous.opens && t.closes():
		return false
	default:
		return !p.hugsNext() && !hugsPrevious(t)
	}
}

// hugsNext reports whether the previous token takes no space after it.
func (p *printer) hugsNext() bool {
	switch t := p.previous; t.text {
	case ".", "::", "@", "!":
		return true
	case "{":
		return t.role == list
	default:
		return t.opens || t.kind == syntax.UnaryOperator && t.text != "++" && t.text != "--"
	}
}

// hugsPrevious reports whether t takes no space before it.
func hugsPrevious(t *token) bool {
	switch t.text {
	case ",", ";", ":", "::", ".", "[", "++", "--":
		return true
	case "(":
		return t.role != group
	case "{":
		return false
	case "}":
		return t.role == list
	default:
		return t.role != notABracket
	}
}
