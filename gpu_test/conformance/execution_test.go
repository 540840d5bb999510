package conformance

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// TestExecution has subtests such as vulkan/execution/atomics.
func TestExecution(t *testing.T) {
	families := corpus.Runs(t)
	for _, setup := range setups {
		t.Run(setup.name, func(t *testing.T) {
			setup.open(t) // so that a missing driver skips once
			var sum tally
			for _, family := range families {
				t.Run(family.Name, func(t *testing.T) {
					sum.addFamily(execute(t, setup, family.Cases(t)))
				})
			}
			ceilings{lacking: setup.lackingRuns}.check(t, sum, len(families))
		})
	}
}

// errLacksFeature marks a case that is not scored, because the device cannot run it.
var errLacksFeature = errors.New("the device lacks a feature")

func execute(t *testing.T, setup setup, cases []corpus.Run) tally {
	cases = choose(cases, 8, func(c corpus.Run) string { return c.ID })
	device := setup.open(t)
	errs := each(len(cases), func(i int) error { return run(t.Context(), device, cases[i]) })
	var family tally
	judge := newJudge(t, knownFailures("execution", device.Adapter()))
	for i, c := range cases {
		if errors.Is(errs[i], errLacksFeature) {
			family.lacking++
			continue
		}
		judge.record(c.ID, c.WGSL, errs[i])
		family.add(errs[i] == nil)
	}
	t.Log(family)
	return family
}

func run(ctx context.Context, device *runtime.Device, c corpus.Run) error {
	module, err := shader.Compile("case.wgsl", c.WGSL)
	if err != nil {
		return err
	}
	stage, err := module.Specialize(c.Entry, c.Constants)
	if err != nil {
		return err
	}
	entry := reflect.OfStage(stage)
	if entry.Features&^device.Features() != 0 {
		return errLacksFeature
	}
	kernel, err := pipeline.NewCompute(device, module, pipeline.ComputeOptions{Entry: c.Entry, Overrides: c.Constants})
	if err != nil {
		return err
	}

	contents, bindings := map[corpus.Slot][]byte{}, pipeline.Bindings{}
	for _, buffer := range c.Buffers {
		contents[buffer.Slot] = buffer.Bytes()
	}
	for _, b := range entry.Bindings {
		bindings[b.Name] = contents[corpus.Slot{Group: b.Group, Binding: b.Binding}]
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	if err := kernel.Run(ctx, pipeline.Workgroups(c.Workgroups[:]...), bindings); err != nil {
		return fmt.Errorf("run: %w", err)
	}
	for _, check := range c.Checks {
		if err := check.Verify(contents[check.Slot]); err != nil {
			return err
		}
	}
	return nil
}
