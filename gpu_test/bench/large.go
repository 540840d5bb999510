//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// This file times shaders with large values, which a driver left to itself compiles badly.

// lookupWords is the size of the table in which each of these looks up a word.
const lookupWords = 4096

// lookupSource has as its verbs some declarations, the expression for word i of the
// table, and a number that keeps a driver's cache from knowing the shader.
const lookupSource = `
	struct Table { rows: array<vec4u, 1024> }
	@group(0) @binding(0) var<storage, read_write> out: array<u32>;
	@group(0) @binding(1) var<uniform> table: Table;
	%s
	@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
		let i = id.x %% 4096;
		out[id.x] = (%s) ^ %du;
	}`

// A lookup is one way to read the table.
type lookup struct{ declarations, word string }

var (
	inPlace = lookup{"", "table.rows[i / 4][i % 4]"}
	byValue = lookup{"fn word(t: Table, i: u32) -> u32 { return t.rows[i / 4][i % 4]; }", "word(table, i)"}
)

func inConstant(table []uint32) lookup {
	var text strings.Builder
	for _, word := range table {
		fmt.Fprintf(&text, "%du,", word)
	}
	return lookup{"const words = array(" + text.String() + ");", "words[i]"}
}

// trial times going from source to the result of so many invocations.
func (l lookup) trial(dev *runtime.Device, now clock, table []uint32, threads int) trial {
	out := make([]uint32, threads)
	return func() (time.Duration, error) {
		salt := rand.Uint32()
		took, err := timed(now, func() error {
			module, err := shader.Compile("lookup.wgsl", fmt.Sprintf(lookupSource, l.declarations, l.word, salt))
			if err != nil {
				return err
			}
			k, err := pipeline.NewCompute(dev, module, pipeline.ComputeOptions{})
			if err != nil {
				return err
			}
			return k.Run(context.Background(), pipeline.Threads(threads), pipeline.Bindings{"out": out, "table": bytesOf(table...)})
		})
		if err != nil {
			return 0, err
		}
		for i, got := range out {
			if want := table[i%lookupWords] ^ salt; got != want {
				return 0, fmt.Errorf("large: element %d is %d, want %d", i, got, want)
			}
		}
		return took, nil
	}
}

func (b *bench) largeValues(*runtime.Device) error {
	for _, driver := range []string{"vulkan", "wgpu"} {
		if b.only.MatchString("large/" + driver) {
			if err := b.largeValuesOn(driver); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) largeValuesOn(driver string) error {
	const threads = 1 << 18
	dev, err := runtime.Open(runtime.Options{Driver: driver})
	if err != nil {
		return err
	}
	defer dev.Close()
	table := randomWords(lookupWords)
	times, err := interleave(b.rounds, inPlace.trial(dev, b.clock, table, threads),
		byValue.trial(dev, b.clock, table, threads), inConstant(table).trial(dev, b.clock, table, threads))
	if err != nil {
		return err
	}
	b.table.addTimes(driver+": a 16 KiB uniform by value, against in place, to first result", times[1], times[0], 1, target{most: 2})
	b.table.addTimes(driver+": a const of 4,096 entries, against that uniform in place", times[2], times[0], 1, target{})
	return nil
}
