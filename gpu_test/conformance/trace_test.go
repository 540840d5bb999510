package conformance

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/glint/glint/gpu_test/internal/replay"
	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/runtime"
)

// departingTraces is the percentage of the traces that may fail where glint departs
// from WebGPU on purpose. docs/runtime.md lists those places.
const departingTraces = 1

// TestTraces has subtests such as vulkan/api/validation-encoding.
func TestTraces(t *testing.T) {
	families := corpus.Traces(t)
	for _, setup := range setups {
		t.Run(setup.name, func(t *testing.T) {
			adapter := setup.open(t).Adapter()
			var sum tally
			for _, family := range families {
				t.Run(family.Name, func(t *testing.T) {
					traces := choose(family.Cases(t), sampleSize(family.Name), func(trace corpus.Trace) string { return trace.ID })
					sum.addFamily(play(t, adapter, traces))
				})
			}
			ceilings{lacking: setup.lackingTraces, departing: departingTraces}.check(t, sum, len(families))
		})
	}
}

// sampleSize is larger for the families that only validate, which compile few pipelines.
func sampleSize(family string) int {
	if strings.HasPrefix(family, "api/validation") {
		return 100
	}
	return 16
}

func play(t *testing.T, adapter runtime.AdapterInfo, traces []corpus.Trace) tally {
	player := replay.NewPlayer(adapter)
	errs := each(len(traces), func(i int) error {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		defer cancel()
		return player.Play(ctx, traces[i])
	})
	if err := player.Close(); err != nil {
		t.Error(err)
	}

	var family tally
	judge := newJudge(t, knownFailures("traces", adapter))
	for i, trace := range traces {
		switch err := errs[i]; {
		case errors.Is(err, replay.ErrLacksFeature):
			family.lacking++
		case errors.Is(err, replay.ErrVerdict) && trace.Differs != "":
			family.departing++
		default:
			judge.record(trace.ID, string(trace.Lines), err)
			family.add(err == nil)
		}
	}
	t.Log(family)
	return family
}
