package random

import (
	"cmp"
	"encoding/binary"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	seeds     = flag.Uint64("seeds", 0, "how many seeds to run (default 100 on the CPU driver, and 3 on the others, which compile slowly)")
)

// A dice makes every random choice.
type dice struct{ *rand.Rand }

func (d dice) chance(oneIn int) bool { return d.IntN(oneIn) == 0 }

func pick[T any](d dice, options ...T) T { return options[d.IntN(len(options))] }

// word favours the values at which integer operations go wrong.
func (d dice) word() uint32 {
	return pick(d, d.Uint32(), d.Uint32N(8), d.Uint32N(40), -d.Uint32N(8), pick[uint32](d, 0, 1<<31, 1<<31-1, 1<<32-1))
}

// eachSeed calls check for each seed on each device, until one fails.
func eachSeed(t *testing.T, check func(*testing.T, *runtime.Device, dice)) {
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		count := cmp.Or(*seeds, 3)
		if device.Adapter().Driver == "cpu" {
			count = cmp.Or(*seeds, 100)
		}
		for seed := *firstSeed; seed < *firstSeed+count; seed++ {
			check(t, device, dice{rand.New(rand.NewPCG(seed, 0))})
			if t.Failed() {
				t.Fatalf("repeat it with -seed %d -seeds 1", seed)
			}
		}
	})
}

// run dispatches one workgroup with words bound as "memory", and returns them after.
func run(t *testing.T, device *runtime.Device, source string, words []uint32) []uint32 {
	t.Helper()
	memory, _ := binary.Append(nil, binary.LittleEndian, words) // words always encode
	module, err := shader.Compile("random.wgsl", source)
	var kernel *pipeline.Compute
	if err == nil {
		if lacks := reflect.Of(module).EntryPoints[0].Features &^ device.Features(); lacks != 0 {
			t.Skipf("the device lacks %v", lacks)
		}
		kernel, err = pipeline.NewCompute(device, module, pipeline.ComputeOptions{})
	}
	if err == nil {
		err = kernel.Run(t.Context(), pipeline.Workgroups(1), pipeline.Bindings{"memory": memory})
	}
	result := slices.Clone(words)
	if err == nil {
		_, err = binary.Decode(memory, binary.LittleEndian, result)
	}
	if err != nil {
		t.Errorf("%v\n%s", err, source)
		return nil
	}
	return result
}

func TestPrograms(t *testing.T) { checkPrograms(t, false) }

func checkPrograms(t *testing.T, wide bool) {
	eachSeed(t, func(t *testing.T, device *runtime.Device, d dice) {
		p := newProgram(d, wide)
		want := make([]uint32, invocations*len(spaces)*outerWords)
		for i := range want {
			want[i] = d.word()
		}
		got := run(t, device, p.source, want)
		for memory := range slices.Chunk(want, len(spaces)*outerWords) {
			p.evaluate(memory)
		}
		for i := range got {
			if n := i / outerWords; got[i] != want[i] {
				t.Errorf("invocation %d, word %d of the %s variable: got %#x, want %#x\n%s",
					n/len(spaces), i%outerWords, spaces[n%len(spaces)].name, got[i], want[i], p.source)
				return
			}
		}
	})
}
