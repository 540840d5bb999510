package hidden

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/glint/glint/gpu"
)

// maxLines is how many prints of one log are shown.
const maxLines = 10_000

// A Report is what a log says.
type Report struct {
	// Lines are the prints, ordered by turn, stage and invocation. If any were left
	// out, a last line says how many.
	Lines []string

	Failed  bool   // some assert did
	Failure string // the first that did, in the same order
}

// A record is a print or a failure.
type record struct {
	*site
	words []uint32
}

// ReadLog decodes the memory of a log. It takes the probes of each turn.
func ReadLog(memory []byte, turns []*Probes) Report {
	header := wordsOf(memory[:LogHeaderSize])
	read := func(from region) []record {
		filled := min(header[from.end], from.size)
		return parse(wordsOf(memory[LogHeaderSize+4*from.start:][:4*filled]), turns)
	}
	var report Report
	printed := inOrder(read(prints))
	shown := min(len(printed), maxLines)
	for _, r := range printed[:shown] {
		report.Lines = append(report.Lines, r.String())
	}
	lost := uint64(header[lostHigh])<<32 | uint64(header[lostLow])
	if omitted := uint64(len(printed)-shown) + lost; omitted > 0 {
		report.Lines = append(report.Lines, omission(omitted, lost > 0))
	}

	report.Failed = header[firstPhase] != 0
	if failed := read(failures); len(failed) > 0 {
		report.Failure = slices.MinFunc(failed, compareRecords).String()
	} else if report.Failed {
		report.Failure = "its values are too many to record"
	}
	return report
}

func wordsOf(memory []byte) []uint32 {
	words := make([]uint32, len(memory)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(memory[4*i:])
	}
	return words
}

// parse splits a region into records. It stops at one that was not written, as when
// the region was full or the shader did not run to its end.
func parse(words []uint32, turns []*Probes) (records []record) {
	for len(words) >= recordWords {
		number, turn := words[recordSite], words[recordPhase]/2
		if number == 0 || turn >= uint32(len(turns)) || number > uint32(len(turns[turn].sites)) {
			break
		}
		s := &turns[turn].sites[number-1]
		if s.words > uint32(len(words)) {
			break
		}
		records = append(records, record{s, words[:s.words]})
		words = words[s.words:]
	}
	return records
}

// compareRecords orders records by their invocations, and then by what they say. So
// the order of fragments that share a pixel does not depend on the driver.
func compareRecords(a, b record) int {
	for _, i := range [...]int{recordPhase, recordZ, recordY, recordX, recordSite} {
		if c := cmp.Compare(a.words[i], b.words[i]); c != 0 {
			return c
		}
	}
	return slices.Compare(a.words[recordWords:], b.words[recordWords:])
}

// inOrder sorts records by invocation, and keeps those of each as it wrote them.
func inOrder(records []record) []record {
	var invocations [][]record
	byTicket := map[uint32]int{}
	for _, r := range records {
		i, ok := byTicket[r.words[recordTicket]]
		if !ok {
			i = len(invocations)
			byTicket[r.words[recordTicket]] = i
			invocations = append(invocations, nil)
		}
		invocations[i] = append(invocations[i], r)
	}
	compare := func(a, b []record) int { return slices.CompareFunc(a, b, compareRecords) }
	slices.SortFunc(invocations, compare)
	// How often a vertex runs is up to the driver, so it is shown once.
	invocations = slices.CompactFunc(invocations, func(a, b []record) bool {
		return a[0].stage == gpu.StageVertex && compare(a, b) == 0
	})
	return slices.Concat(invocations...)
}
