package conformance

import (
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	goruntime "runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

var (
	all      = flag.Bool("all", false, "run every case, not a sample")
	only     = flag.String("case", "", "run only the cases whose `id` starts with this, and print their source")
	maxShown = flag.Int("show", 5, "how many failures to print for each family")
)

// choose keeps the cases that the flags ask for. By default those are about
// size cases, the same ones each time.
func choose[Case any](cases []Case, size int, id func(Case) string) []Case {
	every := uint32(max(len(cases)/size, 1))
	return slices.DeleteFunc(cases, func(c Case) bool {
		if *only != "" {
			return !strings.HasPrefix(id(c), *only)
		}
		return !*all && crc32.ChecksumIEEE([]byte(id(c)))%every != 0
	})
}

// each runs check for 0 to n-1 on all cores. A panic is the failure of its case.
func each(n int, check func(i int) error) []error {
	errs := make([]error, n)
	run := func(i int) {
		defer func() {
			if cause := recover(); cause != nil {
				errs[i] = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		errs[i] = check(i)
	}
	var next atomic.Int64
	var workers sync.WaitGroup
	for range goruntime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next.Add(1); i <= int64(n); i = next.Add(1) {
				run(int(i - 1))
			}
		})
	}
	workers.Wait()
	return errs
}

// A score counts cases.
type score struct{ passed, total int }

func (s *score) add(passed bool) {
	s.total++
	if passed {
		s.passed++
	}
}

func (s score) String() string {
	if s.total == 0 {
		return "0/0"
	}
	return fmt.Sprintf("%d/%d (%.3f%%)", s.passed, s.total, 100*float64(s.passed)/float64(s.total))
}

// A tally adds up the families of a test on one device.
type tally struct {
	score
	families  int
	lacking   int // cases that need a feature which the device lacks
	departing int // cases that fail where glint departs from WebGPU on purpose
}

func (t *tally) addFamily(family tally) {
	t.families++
	t.passed += family.passed
	t.total += family.total
	t.lacking += family.lacking
	t.departing += family.departing
}

func (t tally) String() string {
	s := fmt.Sprintf("%v, and %d need a feature that the device lacks", t.score, t.lacking)
	if t.departing > 0 {
		s += fmt.Sprintf(", and %d meet a known departure from WebGPU", t.departing)
	}
	return s
}

// ceilings bound the cases that are not scored, in percent of all cases. Without them a
// driver that lost its features would pass.
type ceilings struct{ lacking, departing float64 }

// check reports a tally that is above the ceilings. They hold for a run of all
// families, since a single one may be about a single feature.
func (c ceilings) check(t *testing.T, sum tally, families int) {
	t.Helper()
	t.Log("in all:", sum)
	if sum.families < families || *only != "" {
		return
	}
	percent := float64(sum.total+sum.lacking+sum.departing) / 100
	if float64(sum.lacking) > c.lacking*percent {
		t.Errorf("%d cases need a feature that the device lacks, want at most %g%%", sum.lacking, c.lacking)
	}
	if float64(sum.departing) > c.departing*percent {
		t.Errorf("%d cases meet a known departure from WebGPU, want at most %g%%", sum.departing, c.departing)
	}
}

// A judge holds the outcomes of one family against a list of known failures.
type judge struct {
	t      *testing.T
	list   string
	causes map[string]string // by id
	failed int
}

func newJudge(t *testing.T, list string) *judge {
	j := &judge{t: t, list: filepath.Join("testdata", list+".txt"), causes: map[string]string{}}
	text, err := os.ReadFile(j.list)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	cause := ""
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		switch {
		case line == "":
			continue
		case line[0] == '#':
			cause = strings.TrimSpace(line[1:])
		case cause == "":
			t.Fatalf("%s: no cause is given for %s", j.list, line)
		default:
			j.causes[line] = cause
		}
	}
	t.Cleanup(func() {
		if j.failed > *maxShown {
			t.Errorf("%d cases failed in all; -show prints more of them", j.failed)
		}
	})
	return j
}

// record takes the outcome of a case.
func (j *judge) record(id, source string, err error) {
	j.t.Helper()
	if *only != "" {
		j.t.Logf("%s\n%s", id, source)
	}
	switch cause, known := j.causes[id]; {
	case known && err == nil:
		j.t.Errorf("%s passes now: take it out of %s", id, j.list)
	case known && *only != "":
		j.t.Logf("known failure (%s): %v", cause, err)
	case !known && err != nil:
		j.failed++
		if j.failed <= *maxShown {
			j.t.Errorf("FAILED %s\n%v", id, err)
		} else {
			j.t.Fail()
		}
	}
}
