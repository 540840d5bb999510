//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/glint/glint/parallel"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

type words = *pipeline.Buffer[uint32]

// A primitive is an operation of package parallel. Its job gives the data and the result, in
// buffers of which the first is the result.
type primitive struct {
	name                     string
	job                      func(n int) *job
	plan                     func(n int, buffers []words) *parallel.Plan
	inputs                   []int  // the buffers whose bytes a copy moves, for comparison
	plain                    string // the kernel of kernelList that does the same job, if any
	want                     target // against that
	test, software, hardware int
}

var primitives = []primitive{
	{"sum", reduction, func(_ int, b []words) *parallel.Plan {
		return parallel.PlanReduce(b[0], b[2], parallel.Add)
	}, []int{2}, "reduction", target{most: 0.5}, 1 << 13, 1 << 22, 1 << 25},
	{"scan", scan, func(_ int, b []words) *parallel.Plan {
		return parallel.PlanScan(b[0], b[1], parallel.ScanOptions{})
	}, []int{1}, "scan", target{most: 0.5}, 1 << 10, 1 << 19, 1 << 23},
	{"product", matmul, func(n int, b []words) *parallel.Plan {
		return parallel.PlanMatMul(asFloats(b[0]), asFloats(b[1]), asFloats(b[2]), n, n, n, parallel.MatMulOptions{})
	}, []int{1, 2}, "matmul", target{most: 0.5}, 32, 256, 4096},
	{"sort", wholeSort, func(_ int, b []words) *parallel.Plan {
		return parallel.PlanSort(b[0])
	}, []int{0}, "", target{}, 1 << 10, 1 << 20, 1 << 25},
	{"pairs", pairSort, func(_ int, b []words) *parallel.Plan {
		return parallel.PlanSortPairs(b[0], b[1])
	}, []int{0, 1}, "", target{}, 1 << 10, 1 << 20, 1 << 25},
	{"select", oddWords, func(_ int, b []words) *parallel.Plan {
		return parallel.PlanSelect(b[0], b[2], b[1], b[1], "fn keep(x: T) -> bool { return x % 2 == 1; }")
	}, []int{1}, "", target{}, 1 << 10, 1 << 20, 1 << 25},
	{"groups", groupSums, func(_ int, b []words) *parallel.Plan {
		return parallel.PlanReduceByKey(b[3], b[0], b[4], b[1], b[2], parallel.Add)
	}, []int{1, 2}, "", target{}, 1 << 10, 1 << 20, 1 << 25},
	{"histogram", lowBytes, func(_ int, b []words) *parallel.Plan {
		return parallel.PlanHistogram(b[0], b[1], "fn bin(x: T) -> u32 { return x % 256; }")
	}, []int{1}, "", target{}, 1 << 10, 1 << 20, 1 << 25},
}

func asFloats(b words) *pipeline.Buffer[float32] {
	floats, _ := pipeline.As[float32](b) // A nil one is the plan's error.
	return floats
}

// wanting returns a job with no steps, whose result is these words.
func wanting(result []uint32, buffers ...[]byte) *job {
	return &job{buffers: buffers, want: func(i int) float64 { return float64(result[i]) }}
}

func wholeSort(n int) *job {
	keys := randomWords(n)
	return wanting(slices.Sorted(slices.Values(keys)), bytesOf(keys...))
}

func pairSort(n int) *job {
	j := wholeSort(n)
	j.buffers = append(j.buffers, zeros(n))
	return j
}

func oddWords(n int) *job {
	odd := slices.DeleteFunc(randomWords(n), func(x uint32) bool { return x%2 == 0 })
	return wanting(odd, zeros(len(odd)), bytesOf(randomWords(n)...), zeros(1))
}

func groupSums(n int) *job {
	const group = 16
	values, keys, sums := randomWords(n), make([]uint32, n), make([]uint32, n/group)
	for i, x := range values {
		keys[i] = uint32(i / group)
		sums[i/group] += x
	}
	return wanting(sums, zeros(len(sums)), bytesOf(keys...), bytesOf(values...), zeros(len(sums)), zeros(1))
}

func lowBytes(n int) *job {
	values, counts := randomWords(n), make([]uint32, math.MaxUint8+1)
	for _, x := range values {
		counts[byte(x)]++
	}
	return wanting(counts, zeros(len(counts)), bytesOf(values...))
}

// A plannedJob is a job's buffers, with other steps than its own.
type plannedJob struct {
	buffers []words
	batch   *pipeline.Batch
	record  func(*pipeline.Batch) error
}

func (p primitive) load(dev *runtime.Device, j *job, n int) (*plannedJob, error) {
	l := &plannedJob{batch: pipeline.NewBatch(dev)}
	for _, contents := range j.buffers {
		b, err := pipeline.NewEmptyBuffer[uint32](dev, len(contents)/4)
		if err != nil {
			return nil, err
		}
		if err := b.Raw().Write(0, contents); err != nil {
			return nil, err
		}
		l.buffers = append(l.buffers, b)
	}
	l.record = p.plan(n, l.buffers).Record
	return l, nil
}

func (l *plannedJob) submit() error { return cmp.Or(l.record(l.batch), l.batch.Submit()) }
func (l *plannedJob) wait() error   { return l.batch.Device().Wait(context.Background()) }

func (l *plannedJob) write(i int, data []byte) error { return l.buffers[i].Raw().Write(0, data) }

func (l *plannedJob) read(into []byte) error {
	return l.buffers[0].Raw().Read(context.Background(), 0, into)
}

func (l *plannedJob) release() {
	for _, b := range l.buffers {
		b.Destroy()
	}
}

// parallel times each primitive against a copy of its input and against its plain kernel,
// and a sort on the cpu driver against Go's.
func (b *bench) parallel(dev *runtime.Device) error {
	for _, p := range primitives {
		n := p.software
		if b.adapter.Hardware {
			n = p.hardware
		}
		if b.only.MatchString("parallel/" + p.name) {
			if err := b.primitive(dev, p, n); err != nil {
				return err
			}
		}
	}
	if !b.only.MatchString("parallel/cpu") {
		return nil
	}
	return b.sortOnCPU(1_000_000)
}

func (b *bench) primitive(dev *runtime.Device, p primitive, n int) error {
	j := p.job(n)
	j.name = p.name
	planned, err := p.load(dev, j, n)
	if err != nil {
		return err
	}
	defer planned.release()
	size := 0
	for _, i := range p.inputs {
		size += planned.buffers[i].Len()
	}
	from, errFrom := pipeline.NewBuffer(dev, randomWords(size))
	to, errTo := pipeline.NewEmptyBuffer[uint32](dev, size)
	copying := &plannedJob{buffers: []words{to, from}, batch: pipeline.NewBatch(dev), record: func(batch *pipeline.Batch) error {
		batch.Copy(to, from)
		return nil
	}}
	defer copying.release()
	if err := cmp.Or(errFrom, errTo); err != nil {
		return err
	}
	trials := []trial{j.trial(planned, b.clock, true), wanting(randomWords(size), zeros(size)).trial(copying, b.clock, true)}
	if p.plain != "" {
		j.source = kernelSource(p.plain)
		plain, err := loadGlint(dev, j)
		if err != nil {
			return err
		}
		defer plain.release()
		trials = append(trials, j.trial(plain, b.clock, true))
	}
	times, err := interleave(b.rounds, trials...)
	if err != nil {
		return err
	}
	work := fmt.Sprintf("parallel: %s, n = %d, against ", p.name, n)
	b.table.addTimes(work+"a copy", times[0], times[1], 1, target{})
	if p.plain != "" {
		b.table.addTimes(work+"the plain kernel", times[0], times[2], 1, p.want)
	}
	return nil
}

func (b *bench) sortOnCPU(n int) error {
	cpu, err := runtime.Open(runtime.Options{Driver: "cpu"})
	if err != nil {
		return err
	}
	defer cpu.Close()
	p := primitives[slices.IndexFunc(primitives, func(p primitive) bool { return p.name == "sort" })]
	j := p.job(n)
	planned, err := p.load(cpu, j, n)
	if err != nil {
		return err
	}
	inGo := func() (time.Duration, error) {
		keys := randomWords(n)
		return timed(b.clock, func() error {
			slices.Sort(keys)
			return nil
		})
	}
	times, err := interleave(b.rounds, j.trial(planned, b.clock, true), inGo)
	if err != nil {
		return err
	}
	b.table.addTimes(fmt.Sprintf("parallel: sort on cpu, n = %d, against slices.Sort", n), times[0], times[1], 1, target{most: 2})
	return nil
}
