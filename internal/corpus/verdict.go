package corpus

import "testing"

// An Expect is the verdict that a case asks for.
type Expect string

// The verdicts.
const (
	OK      Expect = "ok"      // no error; warnings are allowed
	Warning Expect = "warning" // no error, and at least one warning
	Error   Expect = "error"
)

// A Verdict is a module and what a compiler must say about it.
type Verdict struct {
	ID     string
	WGSL   string
	Expect Expect
	Line   int // of the first error, or 0 if not given

	// With a Pipeline the module itself must compile, and Expect is the verdict
	// on specializing it.
	Pipeline *Pipeline
}

// A Pipeline is an entry point and its override values.
type Pipeline struct {
	Entry     string
	Constants map[string]float64
}

// Verdicts lists the families of validation/, programs/, matrix/ and reports/.
func Verdicts(t testing.TB) []Family[Verdict] {
	t.Helper()
	return families[Verdict](t, "validation/*.jsonl.gz", "programs/*.jsonl.gz", "matrix/*.jsonl.gz", "reports/verdicts.jsonl")
}

// Programs reads the valid modules of programs/.
func Programs(t testing.TB) []Verdict {
	t.Helper()
	return families[Verdict](t, "programs/tint.jsonl.gz")[0].Cases(t)
}
