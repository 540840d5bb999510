package format

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// An Edit replaces the lines of a text from Start up to End, which count from 0.
type Edit struct {
	Start, End int
	Lines      []string // each with its line end
}

// Edits returns the changes, in order, that turn a text into its formatted form.
//
// It needs no search for the lines that the two share. Formatting keeps all but
// blank space, commas and semicolons, so the count of the other characters before
// a line says where in the other text it must be.
func Edits(old, formatted string) (edits []Edit) {
	a, b := slices.Collect(strings.Lines(old)), slices.Collect(strings.Lines(formatted))
	startsA, startsB := weigh(a), weigh(b)
	i, j := 0, 0
	for i < len(a) || j < len(b) {
		if i < len(a) && j < len(b) && startsA[i] == startsB[j] && a[i] == b[j] {
			i++
			j++
			continue
		}
		if len(edits) == 0 || edits[len(edits)-1].End != i {
			edits = append(edits, Edit{Start: i, End: i})
		}
		// The text that is behind catches up. If their lines end together, both go on.
		edit := &edits[len(edits)-1]
		takeOld := j == len(b) || i < len(a) && startsA[i+1] <= startsB[j+1]
		takeNew := i == len(a) || j < len(b) && startsB[j+1] <= startsA[i+1]
		if takeOld {
			i++
			edit.End = i
		}
		if takeNew {
			edit.Lines = append(edit.Lines, b[j])
			j++
		}
	}
	return edits
}

// weigh counts the characters that formatting keeps, before each line and in all.
func weigh(lines []string) []int {
	starts := make([]int, len(lines)+1)
	for i, line := range lines {
		starts[i+1] = starts[i]
		for _, r := range line {
			if !unicode.IsSpace(r) && !strings.ContainsRune(",;\uFEFF\u200E\u200F", r) {
				starts[i+1]++
			}
		}
	}
	return starts
}

// contextLines is the number of unchanged lines around each change in a diff.
const contextLines = 3

// Diff returns a unified diff from a file's text to its formatted form.
func Diff(name, old, formatted string) string {
	edits := Edits(old, formatted)
	if len(edits) == 0 {
		return ""
	}
	lines := slices.Collect(strings.Lines(old))
	var diff strings.Builder
	fmt.Fprintf(&diff, "diff %[1]s.orig %[1]s\n--- %[1]s.orig\n+++ %[1]s\n", name)
	shift := 0 // the lines that earlier hunks added, less those that they removed
	for len(edits) > 0 {
		n := 1
		for n < len(edits) && edits[n].Start-edits[n-1].End <= 2*contextLines {
			n++
		}
		shift += writeHunk(&diff, lines, edits[:n], shift)
		edits = edits[n:]
	}
	return diff.String()
}

// writeHunk writes edits that lie close together, and returns how many lines they add.
func writeHunk(diff *strings.Builder, lines []string, edits []Edit, shift int) (added int) {
	start := max(edits[0].Start-contextLines, 0)
	end := min(edits[len(edits)-1].End+contextLines, len(lines))
	for _, e := range edits {
		added += len(e.Lines) - (e.End - e.Start)
	}
	fmt.Fprintf(diff, "@@ -%s +%s @@\n", lineRange(start, end-start), lineRange(start+shift, end-start+added))
	write := func(mark string, lines []string) {
		for _, line := range lines {
			diff.WriteString(mark + line)
			if !strings.HasSuffix(line, "\n") {
				diff.WriteString("\n\\ No newline at end of file\n")
			}
		}
	}
	for _, e := range edits {
		write(" ", lines[start:e.Start])
		write("-", lines[e.Start:e.End])
		write("+", e.Lines)
		start = e.End
	}
	write(" ", lines[start:end])
	return added
}

// lineRange spells a range of a hunk. An empty one is known by the line before it.
func lineRange(start, count int) string {
	if count > 0 {
		start++
	}
	return fmt.Sprintf("%d,%d", start, count)
}
