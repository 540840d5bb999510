package hidden

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// A log is a storage buffer of words, to which the shaders of one command buffer append
// a record for each print and each failed assert. It starts with a header of atomics:
const (
	printsEnd   = iota // how many words of prints have been asked for
	failuresEnd        // likewise of failures
	lostLow            // the prints that did not fit, as a count of 64 bits
	lostHigh

	// Most failures need no record, since only the first is reported. These hold the least
	// phase that has failed, and for each phase modulo phaseSlots, the least number of
	// an invocation that has. Both are complemented, so that zero means none.
	firstPhase
	firstInvocations

	phaseSlots  = 256
	headerWords = firstInvocations + phaseSlots
)

// A region is a part of what follows the header. A record that does not fit leaves a
// zero in place of its first word.
type region struct {
	end         uint32 // the word of the header that counts its words
	start, size uint32
}

var (
	prints   = region{printsEnd, 0, printWords}
	failures = region{failuresEnd, printWords, failureWords}
)

const (
	printWords   = 1 << 18
	failureWords = 1 << 14

	// LogSize is the size of the [ir.HiddenLog] binding, in bytes.
	LogSize = 4 * (headerWords + printWords + failureWords)
	// LogHeaderSize is how many of those must be zero before the shaders run.
	LogHeaderSize = 4 * headerWords
	// TurnSize is the size of the [ir.HiddenTurn] binding, a u32. It holds the number
	// of the dispatch or draw among those that share the log.
	TurnSize = 4
)

// The bindings of a log's group.
const (
	LogBinding  = 0
	TurnBinding = 1
)

// A record has these words, and then the values of the arguments: a word for each scalar,
// and two for one of 64 bits.
const (
	recordSite  = iota // 1 + an index into Probes.sites
	recordPhase        // twice the turn, plus 1 in a fragment shader

	// A vertex may run twice, and several fragments may share a pixel. So an invocation's
	// records are told from another's by 1 + the offset of its first.
	recordTicket

	// The id is a compute shader's global_invocation_id, a vertex and its instance, or a pixel.
	recordX
	recordY
	recordZ

	recordWords = iota
)

// maxShown is how many scalars of one argument are recorded, and then the rest of the
// vector or matrix that is under way. It bounds the code of a call, and its line.
const maxShown = 256

// A site is one call of print or assert.
type site struct {
	source    *ir.Source
	span      ir.Span
	stage     gpu.ShaderStage
	condition string // of an assert, as in the source
	arguments []argument
	words     uint32 // of its records
}

type argument struct {
	text string // as in the source
	typ  *ir.Type
}

// Probes are a pipeline's shaders, with each print and assert turned into code that
// writes to a log.
type Probes struct {
	// Modules holds a module for each stage, as [Plan.Modules] does.
	Modules []*ir.Module

	sites []site
}

// Debugs reports whether a stage has a print or an assert.
func Debugs(s *ir.Stage) bool { return s.Reach.Ops.Meets(ir.DebugOps) }

// AddProbes gives the stages that print or assert a log and a turn. These take a group of
// their own, since a layout that the user has made has no place for them. A stage may
// come from [Add], but not the other way around.
func AddProbes(group uint32, stages ...*ir.Stage) *Probes {
	p := new(Probes)
	for _, s := range stages {
		d := &deriver{stage: s, module: s.Module}
		if Debugs(s) {
			p.probe(d, group)
		}
		p.Modules = append(p.Modules, d.module)
	}
	return p
}
