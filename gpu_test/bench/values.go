//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"cmp"
	"context"
	"fmt"
	goruntime "runtime"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// This file times draws that each bind a changed struct, through package pipeline.

// pointSource draws one pixel of a square. Its verbs are the declaration of point, and the side.
const pointSource = `
	struct Point { place: vec4u, more: mat3x4f }
	%s point: Point;
	@vertex fn place() -> @builtin(position) vec4f {
		let pixel = vec2f(point.place.xy) + 0.5;
		return vec4(vec2(2, -2) * pixel / %d + vec2(-1, 1), point.more[2].zw);
	}
	@fragment fn write() -> @location(0) u32 { return point.place.z; }`

// A point has 64 bytes, as a matrix does. That is the most that every device takes as immediates.
type point struct {
	Place [4]uint32
	More  [3][4]float32
}

// points draws each pixel of a square with a value of its own.
type points struct {
	side   int
	target *pipeline.Target
	render *pipeline.Render
	batch  *pipeline.Batch
	point  point
}

func newPoints(dev *runtime.Device, declaration string, side int) (*points, error) {
	p := &points{side: side, batch: pipeline.NewBatch(dev), point: point{More: [3][4]float32{2: {3: 1}}}}
	module, errModule := shader.Compile("points.wgsl", fmt.Sprintf(pointSource, declaration, side))
	target, errTarget := pipeline.NewTarget(dev, pipeline.TargetOptions{Colors: []gpu.TextureFormat{gpu.FormatR32Uint}, Width: side, Height: side})
	if err := cmp.Or(errModule, errTarget); err != nil {
		return nil, err
	}
	render, err := pipeline.NewRender(dev, module, pipeline.RenderOptions{Target: target, Primitive: gpu.PrimitiveState{Topology: gpu.PointList}})
	p.target, p.render = target, render
	return p, err
}

// draw gives the pixels the numbers that follow those of the last call.
func (p *points) draw(pass pipeline.Pass) {
	for y := range uint32(p.side) {
		for x := range uint32(p.side) {
			p.point.Place = [4]uint32{x, y, p.point.Place[2] + 1}
			pass.Draw(p.render, pipeline.Draw{Count: 1}, pipeline.Bindings{"point": &p.point})
		}
	}
}

// trial times recording and submitting, and checks the picture.
func (p *points) trial() (time.Duration, error) {
	first := p.point.Place[2] + 1
	took, err := timed(threadClock, func() error {
		p.draw(p.batch.Pass(pipeline.PassOptions{Target: p.target}))
		return p.batch.Submit()
	})
	if err != nil {
		return 0, err
	}
	pixels, err := pipeline.ReadTexture[uint32](context.Background(), p.target.Color(0), 0)
	for i, got := range pixels {
		if want := first + uint32(i); got != want {
			return 0, fmt.Errorf("values: pixel %d is %d, want %d", i, got, want)
		}
	}
	return took, err
}

// allocations counts those of the draws alone. Their pass and submission take a few more.
func (p *points) allocations() (uint64, error) {
	var before, after goruntime.MemStats
	pass := p.batch.Pass(pipeline.PassOptions{Target: p.target})
	pass.Raw() // which begins it
	goruntime.ReadMemStats(&before)
	p.draw(pass)
	goruntime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs, p.batch.Submit()
}

const (
	asUniform   = "@group(0) @binding(0) var<uniform>"
	asImmediate = "var<immediate>"
)

func (b *bench) changingValues(dev *runtime.Device) error {
	const side = 100
	if !b.only.MatchString("values") {
		return nil
	}
	goruntime.LockOSThread()
	defer goruntime.UnlockOSThread()
	uniform, errUniform := newPoints(dev, asUniform, side)
	immediate, errImmediate := newPoints(dev, asImmediate, side)
	if err := cmp.Or(errUniform, errImmediate); err != nil {
		return err
	}
	times, err := interleave(b.rounds, uniform.trial, immediate.trial)
	if err != nil {
		return err
	}
	b.table.addTimes("draw with a changed uniform, against one with an immediate", times[0], times[1], side*side, target{most: 2})
	n, err := uniform.allocations()
	b.table.addAllocations("allocations in 10,000 such draws", n, 1)
	return err
}

// addAllocations adds a row for a count that should be below a bound.
func (t *table) addAllocations(work string, count, bound uint64) {
	want := fmt.Sprintf("< %d", bound)
	if count >= bound {
		want += ", missed"
	}
	*t = append(*t, [5]string{work, fmt.Sprint(count), "", "", want})
}
