// Transformer runs a small decoder, with its weights in one arena and its KV cache in
// another. It checks the tokens against Go's, and prints its speed and its profile.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/parallel"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

//go:embed *.wesl
var shaders embed.FS

func main() {
	half := flag.Bool("f16", true, "store weights and cache as f16 if the device has it")
	flag.Parse()
	dev := must(runtime.Open(runtime.Options{}))
	defer dev.Close()
	ctx := context.Background()
	m := seededModel(*half && dev.Features().Has(gpu.FeatureShaderF16))
	d := newDecoder(dev, m)

	d.generate(ctx) // which warms the driver up
	start := time.Now()
	tokens := d.generate(ctx)
	fmt.Printf("%.0f tokens a second on %s, f16 %t\n", (positions-1)/time.Since(start).Seconds(), dev.Adapter().Name, m.half)
	check(m.verify(tokens, must(d.logits.Read(ctx))))

	if dev.Features().Has(gpu.FeatureTimestampQuery) {
		var profile pipeline.Profile
		d.batch.SetProfile(&profile)
		d.generate(ctx)
		check(profile.WriteTable(ctx, os.Stdout))
	}
}

type decoder struct {
	batch    *pipeline.Batch
	steps    []func() // each records one operation
	position uint32
	tokens   *pipeline.Buffer[uint32]
	logits   *pipeline.Buffer[float32]
}

func newDecoder(dev *runtime.Device, m *model) *decoder {
	options := shader.LoadOptions{Conditions: map[string]bool{"F16": m.half}, Constants: map[string]float64{"WIDTH": width, "HEADS": heads, "POSITIONS": positions}}
	module := must(shader.Load(shaders, "decoder.wesl", options))
	kernels := make(map[string]*pipeline.Compute)
	for _, entry := range []string{"embed", "normalize", "gelu", "attend", "choose"} {
		kernels[entry] = must(pipeline.NewCompute(dev, module, pipeline.ComputeOptions{Entry: entry}))
	}

	weights, state := pipeline.NewArena(dev, "weights"), pipeline.NewArena(dev, "state")
	store := func(arena *pipeline.Arena, values []float32) pipeline.AnyBuffer {
		if m.half {
			return must(pipeline.NewBufferIn(arena, halves(values)))
		}
		return must(pipeline.NewBufferIn(arena, values))
	}
	// Each vector has a buffer of its own, so that one step can read it and write another.
	vector := func(n int) *pipeline.Buffer[float32] { return must(pipeline.NewEmptyBuffer[float32](dev, n)) }
	x, normed, qkv, mixed, hidden := vector(width), vector(width), vector(3*width), vector(width), vector(hiddenWidth)
	d := &decoder{batch: pipeline.NewBatch(dev), tokens: must(pipeline.NewEmptyBufferIn[uint32](state, positions)), logits: vector(vocabulary)}

	// Each kernel takes what it uses of these bindings. What is stored is its weights or its cache.
	step := func(label, entry string, grid pipeline.Grid, stored pipeline.AnyBuffer, input, output *pipeline.Buffer[float32]) {
		bindings := pipeline.Bindings{"weights": stored, "cache": stored, "input": input, "output": output, "tokens": d.tokens, "position": &d.position}
		d.steps = append(d.steps, func() {
			d.batch.SetLabel(label)
			d.batch.Dispatch(kernels[entry], grid, bindings)
		})
	}
	// The input is one row, and the weights are a matrix of either type.
	project := func(label string, matrix []float32, input, output *pipeline.Buffer[float32], o parallel.MatMulOptions) {
		var plan *parallel.Plan
		if m.half {
			plan = parallel.PlanMatMul(output, input, must(pipeline.NewBufferIn(weights, halves(matrix))), 1, output.Len(), input.Len(), o)
		} else {
			plan = parallel.PlanMatMul(output, input, must(pipeline.NewBufferIn(weights, matrix)), 1, output.Len(), input.Len(), o)
		}
		d.steps = append(d.steps, func() {
			d.batch.SetLabel(label)
			check(plan.Record(d.batch))
		})
	}
	replace, add := parallel.MatMulOptions{}, parallel.MatMulOptions{Add: true}
	one := pipeline.Workgroups(1)
	step("embed", "embed", pipeline.Threads(width), store(weights, m.embedding), nil, x)
	for _, l := range m.layers {
		step("normalize", "normalize", one, store(weights, l.attentionGain), x, normed)
		project("queries, keys, values", l.qkv, normed, qkv, replace)
		step("attention", "attend", pipeline.Workgroups(heads), store(state, make([]float32, positions*2*width)), qkv, mixed)
		project("attention out", l.out, mixed, x, add)
		step("normalize", "normalize", one, store(weights, l.feedGain), x, normed)
		project("feed up", l.up, normed, hidden, replace)
		step("gelu", "gelu", pipeline.Threads(hiddenWidth), nil, nil, hidden)
		project("feed down", l.down, hidden, x, add)
	}
	step("normalize", "normalize", one, store(weights, m.finalGain), x, normed)
	project("logits", m.unembedding, normed, d.logits, replace)
	step("choose", "choose", one, nil, d.logits, nil)
	return d
}

// next submits the making of the token after a position. It stays on the device, so nothing waits.
func (d *decoder) next(position int) {
	d.position = uint32(position)
	for _, record := range d.steps {
		record()
	}
	check(d.batch.Submit())
}

// generate returns a whole sequence, which starts with token 0.
func (d *decoder) generate(ctx context.Context) []uint32 {
	for position := range positions - 1 {
		d.next(position)
	}
	return must(d.tokens.Read(ctx))
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
