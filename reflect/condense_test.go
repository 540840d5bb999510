package reflect

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/shader"
)

func TestCondenseKeepsWhatIsReached(t *testing.T) {
	const functions, variables = 300, 50
	random := rand.New(rand.NewPCG(3, 4))
	var source strings.Builder
	source.WriteString("@group(0) @binding(0) var s: sampler;\nfn g0() {}\n")
	source.WriteString("fn read(t: texture_2d<f32>) { _ = textureSampleLevel(t, s, vec2f(), 0); }\n")
	fmt.Fprintf(&source, "fn chain0() { g%d(); }\n", functions)
	for i := range variables {
		fmt.Fprintf(&source, "@group(1) @binding(%d) var t%[1]d: texture_2d<f32>;\noverride o%[1]d = 1;\n", i)
	}
	for i := 1; i <= functions; i++ {
		work := []string{"read(t%d);", "_ = t%d;", "_ = o%d;", "_ = %d; discard;"}[random.IntN(4)]
		fmt.Fprintf(&source, "fn g%d() { g%d(); g%d(); "+work+" }\n", i, random.IntN(i), random.IntN(i), random.IntN(variables))
		fmt.Fprintf(&source, "fn chain%d() { chain%d(); }\n", i, i-1)
		fmt.Fprintf(&source, "@fragment fn direct%d() { g%[1]d(); }\n@fragment fn chained%[1]d() { chain%[1]d(); }\n", i)
	}
	compiled, err := shader.Compile("many.wgsl", source.String())
	if err != nil {
		t.Fatal(err)
	}
	m := (*ir.Handle)(compiled).Module()
	condensed := condense(m)
	before, after := 0, 0
	for i := range m.EntryPoints {
		got, want := condensed.Reach(&m.EntryPoints[i]), m.Reach(&m.EntryPoints[i])
		if !slices.Equal(got.Globals, want.Globals) || !slices.Equal(got.Overrides, want.Overrides) || !slices.Equal(got.Samples, want.Samples) || got.Ops != want.Ops {
			t.Fatalf("entry point %d: got %v, want %v", i, got, want)
		}
		before += len(want.Functions)
		after += len(got.Functions)
	}
	if after > before/10 {
		t.Errorf("the entry points walk %d functions, and walked %d before", after, before)
	}
}
