//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"fmt"
	"io"
	"math"
	goruntime "runtime"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// A clock returns the time since some start.
type clock func() time.Duration

var epoch = time.Now()

func wallClock() time.Duration { return time.Since(epoch) }

// A trial does some work once, checks the result, and returns how long the work took.
type trial func() (time.Duration, error)

// timed runs work on a collected heap. If it allocates much, collecting that is timed too.
func timed(now clock, work func() error) (time.Duration, error) {
	const negligible = 64 << 10
	var before, after goruntime.MemStats
	goruntime.GC()
	goruntime.ReadMemStats(&before)
	start := now()
	err := work()
	took := now() - start
	if goruntime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > negligible {
		start = now()
		goruntime.GC()
		took += now() - start
	}
	return took, err
}

// A series holds one figure for each round.
type series []float64

// interleave runs each trial once to warm up, and then once a round, each round
// starting with the next. It returns their times in seconds.
func interleave(rounds int, trials ...trial) ([]series, error) {
	times := make([]series, len(trials))
	for round := range rounds + 1 {
		for k := range trials {
			i := (round + k) % len(trials)
			took, err := trials[i]()
			if err != nil {
				return nil, err
			}
			if round > 0 {
				times[i] = append(times[i], took.Seconds())
			}
		}
	}
	return times, nil
}

func (s series) quantile(q float64) float64 {
	sorted := slices.Sorted(slices.Values(s))
	whole, part := math.Modf(q * float64(len(s)-1))
	i := int(whole)
	return sorted[i] + part*(sorted[min(i+1, len(s)-1)]-sorted[i])
}

func (s series) median() float64 { return s.quantile(0.5) }

// over divides round by round, so that a slow spell of the machine cancels out.
func (s series) over(t series) series {
	ratios := make(series, len(s))
	for i := range s {
		ratios[i] = s[i] / t[i]
	}
	return ratios
}

// geometricMean combines several series round by round.
func geometricMean(all []series) series {
	mean := slices.Repeat(series{1}, len(all[0]))
	for _, s := range all {
		for i := range s {
			mean[i] *= math.Pow(s[i], 1/float64(len(all)))
		}
	}
	return mean
}

// A target bounds a ratio. The zero value is none.
type target struct{ least, most float64 }

func (t target) judge(value float64) string {
	text, met := "", true
	if t.least != 0 {
		text, met = fmt.Sprintf("≥ %g", t.least), value >= t.least
	} else if t.most != 0 {
		text, met = fmt.Sprintf("≤ %g", t.most), value <= t.most
	}
	if !met {
		text += ", missed"
	}
	return text
}

// A table has the columns work, glint, peer, ratio and target.
type table [][5]string

func (t *table) add(work, ours, theirs string, ratio series, want target) {
	spread := fmt.Sprintf("%.2f (%.2f–%.2f)", ratio.median(), ratio.quantile(0.25), ratio.quantile(0.75))
	*t = append(*t, [5]string{work, ours, theirs, spread, want.judge(ratio.median())})
}

// addTimes adds a row for two series of times, each of which covers count operations.
func (t *table) addTimes(work string, ours, theirs series, count int, want target) {
	t.add(work, duration(ours.median()/float64(count)), duration(theirs.median()/float64(count)), ours.over(theirs), want)
}

func duration(seconds float64) string {
	if seconds < 1e-3 {
		return fmt.Sprintf("%.3g µs", seconds*1e6)
	}
	return fmt.Sprintf("%.4g ms", seconds*1e3)
}

// print writes the table as Markdown.
func (t *table) print(out io.Writer) {
	w := tabwriter.NewWriter(out, 0, 0, 1, ' ', 0)
	head := table{{"work", "glint", "peer", "ratio", "target"}, {"---", "---", "---", "---", "---"}}
	for _, row := range append(head, *t...) {
		fmt.Fprintf(w, "| %s\t|\n", strings.Join(row[:], "\t| "))
	}
	w.Flush()
}
