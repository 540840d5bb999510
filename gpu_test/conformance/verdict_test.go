package conformance

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/shader"
)

// verdictScores keeps valid and invalid cases apart, since a compiler that
// accepts everything would get half of them right.
type verdictScores struct{ valid, invalid, line score }

func (s *verdictScores) add(c corpus.Verdict, line int, err error) {
	if c.Expect == corpus.Error {
		s.invalid.add(err == nil)
	} else {
		s.valid.add(err == nil)
	}
	if c.Line != 0 {
		s.line.add(line == c.Line)
	}
}

func (s *verdictScores) String() string {
	return fmt.Sprintf("valid %v, invalid %v, first error's line %v", s.valid, s.invalid, s.line)
}

func verdictID(c corpus.Verdict) string { return c.ID }

func TestVerdicts(t *testing.T) {
	var total verdictScores
	for _, family := range corpus.Verdicts(t) {
		t.Run(family.Name, func(t *testing.T) {
			cases := choose(family.Cases(t), 1000, verdictID)
			lines := make([]int, len(cases))
			errs := each(len(cases), func(i int) (err error) {
				lines[i], err = checkVerdict(cases[i])
				return err
			})
			var scores verdictScores
			judge := newJudge(t, "verdicts")
			for i, c := range cases {
				judge.record(c.ID, c.WGSL, errs[i])
				scores.add(c, lines[i], errs[i])
				total.add(c, lines[i], errs[i])
				if *only != "" && c.Line != 0 {
					t.Logf("first error on line %d, expected on %d", lines[i], c.Line)
				}
			}
			t.Log(&scores)
		})
	}
	t.Log("in all:", &total)
	// The specification does not say where an error is, so some may differ.
	if line := total.line; *only == "" && line.total >= 1000 && line.passed*10 < line.total*9 {
		t.Errorf("the first error is on the expected line in %v of cases, want 90%%", line)
	}
}

// checkVerdict returns the line of the first error, if any, and what is wrong
// with the verdict.
func checkVerdict(c corpus.Verdict) (line int, wrong error) {
	module, err := shader.Compile("case.wgsl", c.WGSL)
	if c.Pipeline != nil {
		if err != nil {
			return 0, fmt.Errorf("the module itself is rejected:\n%w", err)
		}
		_, err = module.Specialize(c.Pipeline.Entry, c.Pipeline.Constants)
	}
	var diagnostics shader.Diagnostics
	switch {
	case err == nil && c.Expect == corpus.Error:
		return 0, errors.New("accepted, want an error")
	case err == nil && c.Expect == corpus.Warning && first(module.Warnings(), shader.Warning) < 0:
		return 0, errors.New("accepted silently, want a warning")
	case err == nil:
		return 0, nil
	case c.Expect != corpus.Error:
		return 0, fmt.Errorf("rejected:\n%w", err)
	case !errors.As(err, &diagnostics) || first(diagnostics, shader.Error) < 0:
		return 0, fmt.Errorf("rejected without an error diagnostic: %w", err)
	default:
		return diagnostics[first(diagnostics, shader.Error)].Line, nil
	}
}

func first(list shader.Diagnostics, severity shader.Severity) int {
	return slices.IndexFunc(list, func(d shader.Diagnostic) bool { return d.Severity == severity })
}
