package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

// A Profile gathers how long each dispatch and render pass takes, by the device's own
// clock. The zero value is empty, and serves any batches of one device: see
// [Batch.SetProfile]. It grows with every step, so start a new one from time to time.
type Profile struct {
	mu      sync.Mutex
	queries *runtime.QuerySet // the set that new marks go to
	used    uint32            // of its queries
	marks   []mark            // of submitted steps
}

// A mark is a step whose timestamps are two queries in a row.
type mark struct {
	profile *Profile
	label   string
	queries *runtime.QuerySet
	first   uint32
}

const queriesPerSet = 1024

// A Span is one step of a profile.
type Span struct {
	Label    string
	Start    time.Duration // since the start of the profile's first step
	Duration time.Duration
}

// SetProfile has p time the dispatches and passes that follow, also after Submit, until
// it is set to nil. Copies and clears are not timed. The device needs
// [gpu.FeatureTimestampQuery]. Each dispatch then takes a pass of its own, which costs
// a little time between the steps.
func (b *Batch) SetProfile(p *Profile) {
	b.endPass()
	b.profile = p
}

// timestamps returns the queries for the pass that begins next, if there is a profile.
func (b *Batch) timestamps(label string) runtime.TimestampWrites {
	if b.profile == nil {
		return runtime.TimestampWrites{}
	}
	m, err := b.profile.reserve(b.dev, label)
	if err != nil {
		b.fail(fmt.Errorf("the profile: %w", err))
		return runtime.TimestampWrites{}
	}
	b.marks = append(b.marks, m)
	return runtime.TimestampWrites{QuerySet: m.queries, Begin: m.first, End: m.first + 1}
}

func (p *Profile) reserve(d *runtime.Device, label string) (mark, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.queries != nil && p.queries.Device() != d {
		return mark{}, errors.New("it has timed another device, whose clock is not this one's")
	}
	if p.queries == nil || p.used == queriesPerSet {
		queries, err := d.CreateQuerySet(runtime.QuerySetDescriptor{Label: "profile", Type: gpu.QueryTimestamp, Count: queriesPerSet})
		if err != nil {
			return mark{}, err
		}
		p.queries = queries
		p.used = 0
	}
	p.used += 2
	return mark{p, label, p.queries, p.used - 2}, nil
}

func (p *Profile) add(m mark) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.marks = append(p.marks, m)
}

// Spans waits for the steps that have been submitted, and returns them in that order.
func (p *Profile) Spans(ctx context.Context) ([]Span, error) {
	p.mu.Lock()
	marks := p.marks // which is only ever appended to
	p.mu.Unlock()

	times := make(map[*runtime.QuerySet][]uint64)
	spans := make([]Span, len(marks))
	for i, m := range marks {
		if times[m.queries] == nil {
			var err error
			times[m.queries], err = m.queries.Read(ctx)
			if err != nil {
				return nil, fmt.Errorf("the profile: %w", err)
			}
		}
		// WebGPU allows a clock to jump back.
		start, end := times[m.queries][m.first], times[m.queries][m.first+1]
		spans[i] = Span{m.label, time.Duration(start), time.Duration(max(end, start) - start)}
	}
	if len(spans) > 0 {
		origin := slices.MinFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) }).Start
		for i := range spans {
			spans[i].Start -= origin
		}
	}
	return spans, nil
}

// WriteTable waits as [Profile.Spans] does, and writes a line for each label, the
// most costly first.
func (p *Profile) WriteTable(ctx context.Context, w io.Writer) error {
	spans, err := p.Spans(ctx)
	if err != nil {
		return err
	}
	type row struct {
		label string
		count int
		total time.Duration
	}
	var rows []row
	var all time.Duration
	index := make(map[string]int)
	for _, s := range spans {
		i, seen := index[s.Label]
		if !seen {
			i = len(rows)
			index[s.Label] = i
			rows = append(rows, row{label: s.Label})
		}
		rows[i].count++
		rows[i].total += s.Duration
		all += s.Duration
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.total, a.total) })

	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "total ms\tshare\tcount\tmean µs\t  label\n")
	for _, r := range rows {
		share := 100 * float64(r.total) / float64(max(all, 1))
		fmt.Fprintf(table, "%.3f\t%.1f%%\t%d\t%.1f\t  %s\n", microseconds(r.total)/1000, share, r.count, microseconds(r.total)/float64(r.count), r.label)
	}
	return table.Flush()
}

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

// WriteTrace waits as [Profile.Spans] does, and writes the steps in Chrome's JSON trace
// format, which Perfetto (ui.perfetto.dev) opens.
func (p *Profile) WriteTrace(ctx context.Context, w io.Writer) error {
	spans, err := p.Spans(ctx)
	if err != nil {
		return err
	}
	type event struct {
		Name     string  `json:"name"`
		Phase    string  `json:"ph"`
		Start    float64 `json:"ts"`
		Duration float64 `json:"dur"`
		Process  int     `json:"pid"`
		Thread   int     `json:"tid"`
	}
	// A GPU overlaps steps, but the events of one thread must nest or follow each other.
	// So each step goes to the first thread that is free by then.
	slices.SortStableFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	var busyUntil []time.Duration
	events := make([]event, len(spans))
	for i, s := range spans {
		thread := slices.IndexFunc(busyUntil, func(end time.Duration) bool { return end <= s.Start })
		if thread < 0 {
			thread = len(busyUntil)
			busyUntil = append(busyUntil, 0)
		}
		busyUntil[thread] = s.Start + s.Duration
		const complete = "X" // the phase of an event that has its own duration
		events[i] = event{s.Label, complete, microseconds(s.Start), microseconds(s.Duration), 1, 1 + thread}
	}
	return json.NewEncoder(w).Encode(map[string][]event{"traceEvents": events})
}
