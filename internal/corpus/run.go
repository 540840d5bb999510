package corpus

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/x448/float16"
)

// A Run is one compute dispatch and what must hold after it.
type Run struct {
	ID         string
	WGSL       string
	Entry      string
	Constants  map[string]float64
	Workgroups [3]int
	Buffers    []Buffer
	Checks     []Check
}

// Runs lists the families of execution/ and reports/.
func Runs(t testing.TB) []Family[Run] {
	t.Helper()
	return families[Run](t, "execution/*.jsonl.gz", "reports/runs.jsonl")
}

// A Slot is a place to bind a resource.
type Slot struct{ Group, Binding uint32 }

// A Buffer is a binding's initial state.
type Buffer struct {
	Slot
	Size int
	Data []byte // a prefix; the rest is zero
}

// Bytes returns a new copy of the buffer's initial content.
func (b Buffer) Bytes() []byte {
	content := make([]byte, b.Size)
	copy(content, b.Data)
	return content
}

// A Check is a condition on one buffer: exact Bytes at an Offset, or scalars
// of one Type that lie in intervals.
type Check struct {
	Slot
	Offset int
	Bytes  []byte
	Type   string
	Values [][]*float64 // each is a byte offset, then pairs of bounds, nil where unbounded
}

// Verify reports the first place where the buffer's content fails the check.
func (c Check) Verify(content []byte) error {
	for i, want := range c.Bytes {
		if content[c.Offset+i] != want {
			from := i &^ 3
			to := min(from+16, len(c.Bytes))
			return fmt.Errorf("group %d binding %d, byte %d: got % x, want % x",
				c.Group, c.Binding, c.Offset+from, content[c.Offset+from:c.Offset+to], c.Bytes[from:to])
		}
	}
	for _, value := range c.Values {
		offset := int(*value[0])
		got, want := c.scalar(content[offset:]), intervals(value[1:])
		if !slices.ContainsFunc(want, func(in [2]float64) bool { return in[0] <= got && got <= in[1] }) {
			return fmt.Errorf("group %d binding %d, %s at byte %d: got %v, want it in %v", c.Group, c.Binding, c.Type, offset, got, want)
		}
	}
	return nil
}

func intervals(bounds []*float64) [][2]float64 {
	var list [][2]float64
	for pair := range slices.Chunk(bounds, 2) {
		in := [2]float64{math.Inf(-1), math.Inf(1)}
		for i, bound := range pair {
			if bound != nil {
				in[i] = *bound
			}
		}
		list = append(list, in)
	}
	return list
}

// scalar widens the value that b starts with. An unknown type gives NaN, which
// lies in no interval.
func (c Check) scalar(b []byte) float64 {
	switch c.Type {
	case "f16":
		return float64(float16.Frombits(binary.LittleEndian.Uint16(b)).Float32())
	case "f32":
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))
	case "i32":
		return float64(int32(binary.LittleEndian.Uint32(b)))
	case "u32":
		return float64(binary.LittleEndian.Uint32(b))
	}
	return math.NaN()
}
