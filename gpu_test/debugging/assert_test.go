package debugging

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

const bounded = `
@group(0) @binding(0) var<storage, read_write> limit: array<u32>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
for (var n = 0; n < 3; n++) { assert(id.x < limit[0], n, limit[0]); }
}`

// pastLimit is the failure of bounded.
func pastLimit(limit uint32) string {
	return fmt.Sprintf("assertion failed: t.wgsl:4:31: invocation (%d, 0, 0): id.x < limit[0] is false: n = 0, limit[0] = %[1]d", limit)
}

func (c console) failed(err error, want string) {
	c.Helper()
	if !errors.Is(err, runtime.ErrAssertion) || !strings.HasSuffix(err.Error(), want) {
		c.Errorf("got the error %v, want %s", err, want)
	}
}

// submitBounded submits a failure that no call owns, and returns the buffer that it used.
func (c console) submitBounded(k *pipeline.Compute) *pipeline.Buffer[uint32] {
	limit, err := pipeline.NewBuffer(c.dev, []uint32{5})
	c.ok(err)
	batch := pipeline.NewBatch(c.dev)
	batch.Dispatch(k, pipeline.Threads(64), pipeline.Bindings{"limit": limit})
	c.ok(batch.Submit())
	return limit
}

func TestFirstFailureIsReported(t *testing.T) {
	eachConsole(t, runtime.Options{Sanitize: true}, func(c console) {
		k := c.kernel(bounded)
		c.failed(k.Run(c.Context(), pipeline.Threads(100_000), pipeline.Bindings{"limit": []uint32{700}}), pastLimit(700))
		c.ok(k.Run(c.Context(), pipeline.Threads(64), pipeline.Bindings{"limit": []uint32{64}}))
		c.ok(c.dev.Wait(c.Context()))
		c.printed()
	})
}

func TestFullLogLosesNoFailure(t *testing.T) {
	eachConsole(t, runtime.Options{}, func(c console) {
		k := c.kernel("@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) { print();\nassert(id.x != 63999); }")
		c.failed(k.Run(c.Context(), pipeline.Threads(64_000), nil), "t.wgsl:2:1: invocation (63999, 0, 0): id.x != 63999 is false")
	})
}

func TestFailureBelongsToItsRun(t *testing.T) {
	eachConsole(t, runtime.Options{MaxInFlight: 2}, func(c console) {
		k := c.kernel(bounded)
		var callers sync.WaitGroup
		for limit := uint32(52); limit < 76; limit++ {
			callers.Go(func() {
				err := k.Run(c.Context(), pipeline.Threads(64), pipeline.Bindings{"limit": []uint32{limit}})
				if limit < 64 {
					c.failed(err, pastLimit(limit))
				} else if err != nil {
					c.Errorf("a sound run got %v", err)
				}
			})
		}
		callers.Wait()

		job, err := k.Start(c.Context(), pipeline.Threads(64), pipeline.Bindings{"limit": []uint32{9}})
		c.ok(err)
		c.ok(c.dev.Wait(c.Context()))
		c.failed(job.Wait(c.Context()), pastLimit(9))
	})
}

func TestFailureFromSubmitIsReportedOnce(t *testing.T) {
	eachConsole(t, runtime.Options{}, func(c console) {
		k := c.kernel(bounded)
		limit := c.submitBounded(k)
		other, err := pipeline.NewBuffer(c.dev, []uint32{64})
		c.ok(err)
		c.ok(k.Run(c.Context(), pipeline.Threads(64), pipeline.Bindings{"limit": other}))
		_, err = other.Read(c.Context())
		c.ok(err)
		_, err = limit.Read(c.Context())
		c.failed(err, pastLimit(5))
		_, err = limit.Read(c.Context())
		c.ok(err)

		c.submitBounded(k)
		c.failed(c.dev.Wait(c.Context()), pastLimit(5))
		c.ok(c.dev.Wait(c.Context()))
	})
}

func TestProgramThatNeverWaits(t *testing.T) {
	eachConsole(t, runtime.Options{}, func(c console) {
		if c.dev.Adapter().Driver == "browser" {
			c.Skip("a browser finishes no work for a program that never blocks")
		}
		k := c.kernel(bounded)
		for len(*c.lines) == 0 {
			c.submitBounded(k)
		}
		*c.lines = (*c.lines)[:1]
		c.printed(pastLimit(5))
		c.failed(c.dev.Close(), pastLimit(5))
	})
}

// okInVertex is ok for a pipeline whose vertex shader prints or asserts, which a browser must refuse.
func (c console) okInVertex(err error) {
	c.Helper()
	if c.dev.Adapter().Driver == "browser" && errors.Is(err, runtime.ErrUnsupported) {
		c.Skip(err)
	}
	c.ok(err)
}

func TestFailureInADraw(t *testing.T) {
	eachConsole(t, runtime.Options{}, func(c console) {
		for condition, want := range map[string]string{
			"v == 0": "t.wgsl:3:1: vertex 1 of instance 0: v == 0 is false",
			"true":   "t.wgsl:5:1: pixel (3, 2): any(at.xy < vec2(3, 2)) is false: at.x = 3.5",
		} {
			render, err := pipeline.NewRender(c.dev, c.module(`
@vertex fn vs(@builtin(vertex_index) v: u32) -> @builtin(position) vec4f {
assert(`+condition+`); return vec4(vec2f(vec2(v & 1, v >> 1)) * 4 - 1, 0, 1); }
@fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
assert(any(at.xy < vec2(3, 2)), at.x); return at; }`), pipeline.RenderOptions{})
			c.okInVertex(err)
			_, err = render.Image(c.Context(), 128, 128, pipeline.Draw{Count: 3}, nil)
			c.failed(err, want)
		}
	})
}

func TestNoGroupToSpare(t *testing.T) {
	eachConsole(t, runtime.Options{Portable: true}, func(c console) {
		r := rig.Rig{T: c.T, Device: c.dev}
		_, err := c.dev.CreateComputePipeline(runtime.ComputePipelineDescriptor{
			Layout:  r.Layout(nil, nil, nil, nil),
			Compute: runtime.ProgrammableStage{Module: c.module("@compute @workgroup_size(1) fn main() { print(); }")},
		})
		if !errors.Is(err, runtime.ErrUnsupported) || !strings.Contains(err.Error(), "print and assert") {
			c.Errorf("got %v, want ErrUnsupported for print and assert", err)
		}
	})
}

func TestShaderThatDoesNotEndStillPrints(t *testing.T) {
	eachConsole(t, runtime.Options{Driver: "cpu", Sanitize: true}, func(c console) {
		k := c.kernel(`@group(0) @binding(0) var<storage> xs: array<u32>; @compute @workgroup_size(1) fn main() {
print(xs[0]); loop { if xs[xs[0]] == 0 { break; } } }`)
		if err := k.Run(c.Context(), pipeline.Threads(1), pipeline.Bindings{"xs": []uint32{9}}); err == nil {
			c.Error("the index out of range was not reported")
		}
		c.printed("t.wgsl:2:1: invocation (0, 0, 0): xs[0] = 9")

		// On a busy machine, the time may be up before the shader has begun.
		for timeout := 10 * time.Millisecond; len(*c.lines) == 0 && timeout < time.Minute; timeout *= 2 {
			ctx, cancel := context.WithTimeout(c.Context(), timeout)
			err := k.Run(ctx, pipeline.Threads(1), pipeline.Bindings{"xs": []uint32{1, 1}})
			cancel()
			if !errors.Is(err, context.DeadlineExceeded) {
				c.Fatalf("the endless shader ended with %v", err)
			}
		}
		c.printed("t.wgsl:2:1: invocation (0, 0, 0): xs[0] = 1")

		c.ok(k.Run(c.Context(), pipeline.Threads(1), pipeline.Bindings{"xs": []uint32{0}}))
		c.printed("t.wgsl:2:1: invocation (0, 0, 0): xs[0] = 0")
	})
}
