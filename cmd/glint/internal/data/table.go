package data

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/glint/glint/reflect"
)

// A table gives an array an element for each of its rows, and each scalar of an
// element comes from one column.

// A slot is a scalar within an element.
type slot struct {
	offset uint64
	t      *reflect.Type
}

// maxColumns bounds the scalars of an element. It is Excel's limit.
const maxColumns = 16384

// appendSlots appends the scalars of the t at offset. It stops once there are too many.
func appendSlots(slots []slot, t *reflect.Type, offset uint64) []slot {
	switch {
	case t.Kind == reflect.Struct:
		for i := 0; i < len(t.Members) && len(slots) <= maxColumns; i++ {
			slots = appendSlots(slots, t.Members[i].Type, offset+t.Members[i].Offset)
		}
	case isList(t):
		for i := uint64(0); i < uint64(t.Count) && len(slots) <= maxColumns; i++ {
			slots = appendSlots(slots, t.Elem, offset+i*t.Stride)
		}
	default:
		slots = append(slots, slot{offset, t})
	}
	return slots
}

// fromTable returns the memory of the array t, from these columns of a CSV or
// TSV file. Each is a heading, or a number that counts from 1.
func fromTable(t *reflect.Type, content []byte, columns []string) ([]byte, error) {
	array := unwrap(t)
	if array.Kind != reflect.Array {
		return nil, fmt.Errorf("a table gives an array, not %s", t)
	}
	slots := appendSlots(nil, array.Elem, 0)
	if len(slots) > maxColumns {
		return nil, fmt.Errorf("%s has more numbers than the limit of %d columns", array.Elem, maxColumns)
	}
	if columns != nil && len(columns) != len(slots) {
		return nil, fmt.Errorf("%s takes %s, not %d", array.Elem, countColumns(len(slots)), len(columns))
	}
	tb, err := readTable(content, columns)
	if err != nil {
		return nil, err
	}
	indexes, err := tb.pick(array.Elem, len(slots), columns)
	if err != nil {
		return nil, err
	}
	if array.Count != 0 && len(tb.rows) != int(array.Count) {
		return nil, fmt.Errorf("%s needs %d rows, not %d", array, array.Count, len(tb.rows))
	}
	memory, err := Allocate(t, uint64(len(tb.rows)))
	if err != nil {
		return nil, err
	}
	for i, r := range tb.rows {
		element := memory[uint64(i)*array.Stride:]
		for j, s := range slots {
			if err := tb.put(element[s.offset:], s.t, r.cells[indexes[j]]); err != nil {
				return nil, fmt.Errorf("line %d, column %s: %w", r.line, tb.columnName(indexes[j]), err)
			}
		}
	}
	return memory, nil
}

func countColumns(n int) string {
	if n == 1 {
		return "one column"
	}
	return fmt.Sprintf("%d columns", n)
}

type table struct {
	separator rune
	headings  []string // nil if the first row has a number
	rows      []row    // at least one, and all of one width
}

type row struct {
	line  int
	cells []string
}

// readTable splits a file into cells. Where columns are named, the headings are
// the first row that has the first name, and any title above them is passed over.
func readTable(content []byte, columns []string) (*table, error) {
	text := []byte(lineEnds.Replace(string(toUTF8(content))))
	heading := ""
	if i := slices.IndexFunc(columns, func(c string) bool { return !isIndex(c) }); i >= 0 {
		heading = columns[i]
	}
	tb := &table{separator: separatorOf(text, heading)}
	rows, err := readRows(text, tb.separator)
	if err != nil {
		return nil, err
	}
	top := max(slices.IndexFunc(rows, func(r row) bool { return slices.Contains(r.cells, heading) && heading != "" }), 0)
	rows = rows[top:]
	if len(rows) > 0 && (heading != "" || !slices.ContainsFunc(rows[0].cells, looksLikeData)) {
		tb.headings = rows[0].cells
		tb.rows = rows[1:]
	} else {
		tb.rows = rows
	}
	if len(tb.rows) == 0 {
		return nil, errors.New("it has no row of numbers")
	}
	return tb, tb.check(rows[0])
}

// lineEnds is for the lone CR that Excel for the Mac writes, which package csv does not know.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// check refuses rows that would be misread. The first row may hold the headings.
func (tb *table) check(first row) error {
	next := 1 // the line on which a row is due
	if tb.headings != nil {
		next = first.line + 1
	}
	for _, r := range tb.rows {
		if len(r.cells) != len(first.cells) {
			return fmt.Errorf("line %d has %s, but line %d has %s", r.line, countColumns(len(r.cells)), first.line, countColumns(len(first.cells)))
		}
		if len(r.cells) == 1 && r.line != next {
			return fmt.Errorf("line %d is blank, which in a table of one column may be a missing number: fill it or remove it", next)
		}
		next = r.line + 1
	}
	// A spreadsheet's last row often sums the others, and would pass for one more element.
	last := tb.rows[len(tb.rows)-1]
	if i := slices.IndexFunc(last.cells, totalLabel.MatchString); i >= 0 {
		return fmt.Errorf("line %d is labelled %q: remove it if it sums the rows above, and else reword the label", last.line, last.cells[i])
	}
	return nil
}

var totalLabel = regexp.MustCompile(`(?i)^(grand )?(totals?|sum):?$`)

// separatorOf looks at the first line that has the heading. Where a comma is the
// decimal mark, spreadsheets put semicolons between cells.
func separatorOf(text []byte, heading string) rune {
	for line := range bytes.Lines(text) {
		if len(bytes.TrimSpace(line)) == 0 || !bytes.Contains(line, []byte(heading)) {
			continue
		}
		unquoted := quotedCell.ReplaceAll(line, nil)
		for _, separator := range "\t;," {
			if bytes.ContainsRune(unquoted, separator) {
				return separator
			}
		}
		break
	}
	return ','
}

var quotedCell = regexp.MustCompile(`"[^"]*"`)

// readRows returns the rows that are not blank, with no space around their cells.
func readRows(text []byte, separator rune) ([]row, error) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1 // a title is narrower than the table
	reader.TrimLeadingSpace = separator != '\t'
	var rows []row
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, err
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			line, _ := reader.FieldPos(0)
			rows = append(rows, row{line, cells})
		}
	}
}

func isIndex(column string) bool {
	_, err := strconv.Atoi(column)
	return err == nil
}

// looksLikeData tells a cell of data from a heading. It takes a malformed or
// missing number for data, so that the row is refused and not dropped.
func looksLikeData(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	return err == nil || malformedNumber.MatchString(cell)
}

// malformedNumber matches such cells as "$1", "about 1.5", "n/a" and "#DIV/0!".
var malformedNumber = regexp.MustCompile(`^\PL*\pN|\s-?[\d.]+$|^(?i:#?n/?a|null|none)$|^#.*[!?]$`)

// pick returns the index of the column for each of the n scalars of an element.
// If none is asked for, a structure takes those that are named as its members,
// and anything else takes all.
func (tb *table) pick(element *reflect.Type, n int, columns []string) ([]int, error) {
	if columns == nil && tb.headings != nil && element.Kind == reflect.Struct {
		if len(element.Members) != n {
			return nil, fmt.Errorf("%s takes %s: name them in its order after a colon, from %q", element, countColumns(n), tb.headings)
		}
		columns = memberNames(element)
	}
	width := len(tb.rows[0].cells)
	if columns == nil && width != n {
		return nil, fmt.Errorf("it has %s, and %s takes %s: choose after a colon, as in FILE:%s", countColumns(width), element, countColumns(n), tb.columnName(width-1))
	}
	indexes := make([]int, n)
	for i := range indexes {
		indexes[i] = i
	}
	for i, column := range columns {
		index, err := tb.find(column)
		if err != nil {
			return nil, err
		}
		indexes[i] = index
	}
	return indexes, nil
}

func (tb *table) find(column string) (int, error) {
	if i := slices.Index(tb.headings, column); i >= 0 {
		if slices.Contains(tb.headings[i+1:], column) {
			return 0, fmt.Errorf("two columns are named %q: give its number instead", column)
		}
		return i, nil
	}
	n, err := strconv.Atoi(column)
	if err != nil {
		return 0, fmt.Errorf("it has no column %q: its first row is %.40q", column, tb.headings)
	}
	if width := len(tb.rows[0].cells); n < 1 || n > width {
		return 0, fmt.Errorf("it has no column %d: they count from 1 to %d", n, width)
	}
	return n - 1, nil
}

func (tb *table) columnName(i int) string {
	if tb.headings == nil || tb.headings[i] == "" {
		return strconv.Itoa(i + 1)
	}
	return tb.headings[i]
}

// groupedDigits matches what may be a whole number with a mark between its thousands.
var groupedDigits = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)

// put stores the number in a cell as the scalar t.
func (tb *table) put(memory []byte, t *reflect.Type, cell string) error {
	if cell == "" {
		return errors.New("the cell is empty")
	}
	number := cell
	// Only a semicolon says that the decimal mark may be a comma, and it does not say that it is.
	if tb.separator == ';' {
		if groupedDigits.MatchString(cell) {
			return fmt.Errorf("%s may be a fraction or thousands: save the table with commas between cells and a decimal point", cell)
		}
		number = strings.Replace(cell, ",", ".", 1)
	}
	x, err := strconv.ParseFloat(number, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return fmt.Errorf("%.40q is not a plain number, such as -1234.5", cell)
	}
	if err != nil || !putDecimal(memory, t.Scalar(), number, x) {
		return fmt.Errorf("%s cannot hold %.40s", t, cell)
	}
	return nil
}
