package conformance

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

// targets are the two ends of what SPIRVOptions allow.
var targets = []struct {
	options shader.SPIRVOptions
	flags   []string
}{
	{shader.SPIRVOptions{}, []string{"--target-env", "vulkan1.1"}},
	{shader.SPIRVOptions{
		DebugNames: true, DebugLines: true,
		RobustBufferAccess2: true, RobustImageAccess: true, DemoteToHelperInvocation: true,
		UniformBufferStandardLayout: true, ZeroInitializeWorkgroupMemory: true, IntegerDotProduct: true,
	}, []string{"--target-env", "vulkan1.3", "--uniform-buffer-standard-layout"}},
}

// TestSPIRV validates every entry point of every valid module.
func TestSPIRV(t *testing.T) {
	var total score
	t.Run("real", func(t *testing.T) {
		var cases []corpus.Verdict
		for _, s := range corpus.Real(t) {
			cases = append(cases, corpus.Verdict{ID: s.Name, WGSL: s.WGSL})
		}
		validate(t, choose(cases, 100, verdictID), &total)
	})
	for _, family := range corpus.Verdicts(t) {
		t.Run(family.Name, func(t *testing.T) {
			valid := slices.DeleteFunc(family.Cases(t), func(c corpus.Verdict) bool { return c.Expect == corpus.Error })
			validate(t, choose(valid, 200, verdictID), &total)
		})
	}
	t.Log("in all, modules with only valid entry points:", total)
}

func validate(t *testing.T, cases []corpus.Verdict, total *score) {
	written := make([][][][]byte, len(cases)) // by case, target and entry point
	errs := each(len(cases), func(i int) (err error) {
		written[i], err = writeSPIRV(cases[i])
		return err
	})
	entryPoints := 0
	for n, target := range targets {
		var modules [][]byte
		var owners []int
		for i := range written {
			if errs[i] == nil {
				modules = append(modules, written[i][n]...)
				owners = append(owners, slices.Repeat([]int{i}, len(written[i][n]))...)
			}
		}
		entryPoints = max(entryPoints, len(modules))
		for m, err := range testenv.ValidateSPIRV(t, modules, target.flags...) {
			if err != nil {
				errs[owners[m]] = fmt.Errorf("with %v: %w", target.flags, err)
			}
		}
	}
	var valid score
	judge := newJudge(t, "spirv")
	for i, c := range cases {
		judge.record(c.ID, c.WGSL, errs[i])
		valid.add(errs[i] == nil)
		total.add(errs[i] == nil)
	}
	t.Logf("%v, with %d entry points", valid, entryPoints)
}

func writeSPIRV(c corpus.Verdict) ([][][]byte, error) {
	stages, err := stagesOf(c)
	if err != nil {
		return nil, err
	}
	written := make([][][]byte, len(targets))
	for n, target := range targets {
		for _, stage := range stages {
			module, err := stage.SPIRV(target.options)
			if err != nil {
				return nil, err
			}
			written[n] = append(written[n], module)
		}
	}
	return written, nil
}

// stagesOf specializes the entry point that a case names, or else each of them.
func stagesOf(c corpus.Verdict) ([]*shader.Stage, error) {
	module, err := shader.Compile("case.wgsl", c.WGSL)
	if err != nil {
		return nil, err
	}
	if c.Pipeline != nil {
		stage, err := module.Specialize(c.Pipeline.Entry, c.Pipeline.Constants)
		return []*shader.Stage{stage}, err
	}
	var stages []*shader.Stage
	for _, entry := range reflect.Of(module).EntryPoints {
		stage, err := specializeSomehow(module, entry)
		if err != nil {
			return nil, err
		}
		stages = append(stages, stage)
	}
	return stages, nil
}

// specializeSomehow looks for a value that suits every required override.
func specializeSomehow(module *shader.Module, entry reflect.EntryPoint) (*shader.Stage, error) {
	var errs []error
	for _, value := range []float64{1, 16, 0} {
		overrides := shader.Overrides{}
		for _, o := range entry.Overrides {
			if o.Required && o.HasID {
				overrides[fmt.Sprint(o.ID)] = value
			} else if o.Required {
				overrides[o.Name] = value
			}
		}
		stage, err := module.Specialize(entry.Name, overrides)
		if err == nil {
			return stage, nil
		}
		errs = append(errs, err)
	}
	return nil, errors.Join(errs...)
}
