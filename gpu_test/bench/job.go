//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"time"
)

// A job is GPU work in terms that both glint and wgpu-native can run.
type job struct {
	name    string
	source  string
	buffers [][]byte // their first contents; the first buffer is the result
	steps   []step
	draws   bool // the steps are draws of one triangle to one pixel, and not dispatches

	// want gives one 32-bit word of the result, which is a float if floats is set.
	// It gives NaN for a word that may be anything.
	want   func(i int) float64
	floats bool
}

// A step is a dispatch or a draw. Steps with the same entry and buffers share a bind group.
type step struct {
	entry   string
	buffers map[uint32]int // for each binding, an index in the job's buffers
	x, y    int
}

func (s step) key() string { return fmt.Sprint(s.entry, s.buffers) }

// A loaded job is ready to run on one engine.
type loaded interface {
	submit() error // records and submits the steps
	wait() error
	write(buffer int, data []byte) error
	read(into []byte) error // the result
	release()
}

// check compares some thousand words of a result, spread over all of it.
func (j *job) check(result []byte) error {
	n := len(result) / 4
	for i := n - 1; i >= 0; i -= n/1000 | 1 { // An odd step meets every lane of a vector.
		word := binary.LittleEndian.Uint32(result[4*i:])
		got, want := float64(word), j.want(i)
		var tolerance float64
		if j.floats {
			got = float64(math.Float32frombits(word))
			tolerance = 1e-3 * max(math.Abs(want), 1)
		}
		if !math.IsNaN(want) && !(math.Abs(got-want) <= tolerance) {
			return fmt.Errorf("%s: element %d is %v, want %v", j.name, i, got, want)
		}
	}
	return nil
}

// trial starts from the result's first contents each time. It times submitting the
// steps, and also waiting for them if whole is set.
func (j *job) trial(l loaded, now clock, whole bool) trial {
	result := make([]byte, len(j.buffers[0]))
	return func() (time.Duration, error) {
		if err := cmp.Or(l.write(0, j.buffers[0]), l.read(result)); err != nil {
			return 0, err
		}
		took, err := timed(now, func() error {
			if err := l.submit(); err != nil || !whole {
				return err
			}
			return l.wait()
		})
		return took, cmp.Or(err, l.wait(), l.read(result), j.check(result))
	}
}

func bytesOf[T uint32 | float32](values ...T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // It fails only for other types.
	return data
}
