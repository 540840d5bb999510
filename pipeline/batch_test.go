package pipeline_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	goruntime "runtime"
	"strings"
	"sync"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

// hash folds a uniform and a read-only array into a number, in a way that shows their order.
const hash = `
	@group(0) @binding(0) var<uniform> next: u32;
	@group(0) @binding(1) var<storage> more: array<u32>;
	@group(1) @binding(0) var<storage, read_write> sum: u32;
	@compute @workgroup_size(1) fn main() { sum = 31 * sum + next + more[arrayLength(&more) - 1]; }`

func TestBatchKeepsItsOrder(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k, a, b := kernel(t, dev, increment), must(pipeline.NewBuffer(dev, count(6)))(t), must(pipeline.NewEmptyBuffer[uint32](dev, 7))(t)
		batch := pipeline.NewBatch(dev)
		batch.Dispatch(k, one, pipeline.Bindings{"data": a}) // 1 2 3 4 5 6
		batch.Copy(a.Slice(1, 6), a.Slice(0, 3))             // 1 1 2 3 5 6
		batch.Clear(a.Slice(4, 5))
		batch.Clear(a.Slice(2, 2))
		batch.Dispatch(k, one, pipeline.Bindings{"data": a})
		batch.Copy(b, a)
		job := must(batch.Start(t.Context()))(t)
		ok(t, batch.Submit()) // with no steps
		ok(t, job.Wait(t.Context()))
		same(t, read(t, b), []uint32{2, 2, 3, 4, 1, 7, 0})
	})
}

func TestChangingValuesFromManyGoroutines(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k := kernel(t, dev, hash)
		var wg sync.WaitGroup
		for seed := range uint32(4) {
			wg.Go(func() {
				sum, batch := must(pipeline.NewEmptyBuffer[uint32](dev, 1))(t), pipeline.NewBatch(dev)
				var want uint32
				for round := range uint32(3) {
					for i := range uint32(200) { // which is more than one chunk of the ring
						next, more := seed+i/3, []uint32{0, i, round}[:1+i%3]
						batch.Dispatch(k, one, pipeline.Bindings{"next": &next, "more": more, "sum": sum})
						want = 31*want + next + more[len(more)-1]
					}
					if err := batch.Submit(); err != nil {
						t.Error(err)
					}
				}
				same(t, read(t, sum), []uint32{want})
			})
		}
		wg.Wait()
	})
}

func TestMoreValuesThanDynamicOffsets(t *testing.T) {
	golden.EachWith(t, runtime.Options{Portable: true}, func(t *testing.T, dev *runtime.Device) {
		n := int(dev.Limits().MaxDynamicUniformBuffersPerPipelineLayout) + 2
		source, terms := "@group(0) @binding(99) var<storage, read_write> sum: array<u32>;", "0"
		for i := range n {
			source += fmt.Sprintf("@group(1) @binding(%d) var<uniform> v%[1]d: u32;", i)
			terms += fmt.Sprintf("+ v%d", i)
		}
		k := kernel(t, dev, source+"@compute @workgroup_size(1) fn main() { sum[0] = "+terms+"; }")
		sum, batch := must(pipeline.NewEmptyBuffer[uint32](dev, 3))(t), pipeline.NewBatch(dev)
		for step := range 3 {
			bindings := pipeline.Bindings{"sum": sum.Slice(step, step+1)}
			for i := range n {
				bindings[fmt.Sprint("v", i)] = uint32((step + 1) << i)
			}
			batch.Dispatch(k, one, bindings)
		}
		ok(t, batch.Submit())
		all := uint32(1)<<n - 1
		same(t, read(t, sum), []uint32{all, 2 * all, 3 * all})
	})
}

func TestChangingValuesAllocateNothing(t *testing.T) {
	dev := cpu(t)
	k, batch := kernel(t, dev, hash), pipeline.NewBatch(dev)
	// The cache of bind groups would not hold on to so large a buffer.
	sums := must(pipeline.NewEmptyBuffer[uint32](dev, 9<<20))(t)
	sum, next, more := sums.Slice(0, 1), new(uint32), make([]uint32, 3)
	record := func() {
		for range 200 {
			*next++
			more[2]--
			batch.Dispatch(k, one, pipeline.Bindings{"next": next, "more": &more, "sum": sum})
		}
	}
	// AllocsPerRun rounds its mean down, so over many runs a stray allocation of another
	// goroutine does not count. It calls record once more than it is asked to.
	const runs = 20
	for range 2 {
		for range runs + 1 {
			record()
		}
		ok(t, batch.Submit())
	}
	ok(t, dev.Wait(t.Context()))
	goruntime.GC()
	same(t, testing.AllocsPerRun(runs, record), 0)
	ok(t, batch.Submit())
}

func TestBatchErrors(t *testing.T) {
	dev := cpu(t)
	k, batch := kernel(t, dev, increment), pipeline.NewBatch(dev)
	data, floats := must(pipeline.NewBuffer(dev, count(3)))(t), must(pipeline.NewEmptyBuffer[float32](dev, 3))(t)
	halves := must(pipeline.NewEmptyBuffer[uint16](dev, 4))(t)
	for want, step := range map[string]func(){
		`pipeline "step 2": nothing is bound to 'data'`: func() { batch.SetLabel("step 2"); batch.Dispatch(k, one, nil) },
		"bind a Buffer":                   func() { batch.Dispatch(k, one, pipeline.Bindings{"data": count(1)}) },
		"NewCompute":                      func() { batch.Dispatch(nil, one, nil) },
		"do not fit in a Buffer[float32]": func() { batch.Copy(floats, data) },
		"of length 2":                     func() { batch.Copy(data.Slice(0, 2), data) },
		"Copy: the buffer is nil":         func() { batch.Copy(data, nil) },
		"whole words":                     func() { batch.Clear(halves.Slice(0, 3)) },
		"the texture is nil":              func() { batch.CopyTexture(nil, nil) },
		"neither a Target nor a View":     func() { batch.Pass(pipeline.PassOptions{}).Raw().SetStencilReference(1) },
		"ClearBuffer":                     func() { batch.Raw().ClearBuffer(data.Raw(), 1, 4) },
	} {
		batch.Dispatch(k, one, pipeline.Bindings{"data": data})
		step()
		batch.Dispatch(k, one, pipeline.Bindings{"data": data})
		fails(t, batch.Submit(), want)
	}
	batch.Clear(data)
	batch.Reset()
	ok(t, batch.Submit())
	same(t, read(t, data), count(3))
	fails(t, new(pipeline.Batch).Submit(), "NewBatch")
}

func TestProfile(t *testing.T) {
	golden.EachWith(t, runtime.Options{Features: gpu.FeatureTimestampQuery}, func(t *testing.T, dev *runtime.Device) {
		k, data := kernel(t, dev, increment), must(pipeline.NewEmptyBuffer[uint32](dev, 64))(t)
		var profile pipeline.Profile
		batch := pipeline.NewBatch(dev)
		batch.SetProfile(&profile)
		batch.Dispatch(k, one, pipeline.Bindings{"data": data})
		batch.Reset() // and so it is not counted
		for range 2 {
			batch.Pass(pipeline.PassOptions{Target: colorTarget(t, dev, 1, 1), Label: `"wipe"`})
			batch.Dispatch(k, one, pipeline.Bindings{"data": data})
			batch.SetLabel("many")
			for range 300 { // which takes a second set of queries
				batch.Dispatch(k, one, pipeline.Bindings{"data": data})
			}
			ok(t, batch.Submit())
		}
		spans := must(profile.Spans(t.Context()))(t)
		same(t, len(spans), 604)
		same(t, []string{spans[302].Label, spans[303].Label, spans[603].Label}, []string{`"wipe"`, "main", "many"})
		if last := spans[603]; last.Start <= 0 || last.Start.Hours() > 1 {
			t.Errorf("the last step starts at %v", last.Start)
		}

		var table, trace bytes.Buffer
		ok(t, errors.Join(profile.WriteTable(t.Context(), &table), profile.WriteTrace(t.Context(), &trace)))
		counts := make(map[string]string)
		for line := range strings.Lines(table.String()) {
			words := strings.Fields(line)
			counts[words[len(words)-1]] = words[2]
		}
		same(t, counts, map[string]string{"label": "share", `"wipe"`: "2", "main": "2", "many": "600"})
		var decoded struct{ TraceEvents []struct{ Name, Ph string } }
		ok(t, json.Unmarshal(trace.Bytes(), &decoded))
		same(t, len(decoded.TraceEvents), 604)
		same(t, decoded.TraceEvents[603], struct{ Name, Ph string }{"many", "X"})
	})
}

func TestProfileNeedsTimestamps(t *testing.T) {
	dev := golden.Open(t, runtime.Options{Driver: "cpu", Portable: true})
	batch := pipeline.NewBatch(dev)
	batch.SetProfile(new(pipeline.Profile))
	batch.Pass(pipeline.PassOptions{Target: colorTarget(t, dev, 1, 1)})
	if err := batch.Submit(); !errors.Is(err, runtime.ErrUnsupported) {
		t.Errorf("got %v, want ErrUnsupported", err)
	}
}
