package debug

import (
	"maps"
	"sync"
)

// Compute lets a test see a compute shader run on the cpu driver as it might on some
// GPU. The zero value changes nothing.
type Compute struct {
	// SubgroupSize is that of shaders which ask for none: a power of two from 4 to 128.
	SubgroupSize uint32
	// Order returns a permutation of the numbers below n. The n workgroups of a
	// dispatch then run one after another, in that order.
	Order func(n int) []int
	// Traffic counts what shaders load from storage buffers and store to them.
	Traffic *Traffic
}

// Traffic counts bytes, by the name of the shader's variable. It leaves out atomic operations.
type Traffic struct {
	mu    sync.Mutex
	moved map[string]Moved
}

// Moved is the traffic of one variable, in bytes.
type Moved struct{ Read, Written int }

// Add counts more traffic of a variable.
func (t *Traffic) Add(variable string, more Moved) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.moved == nil {
		t.moved = make(map[string]Moved)
	}
	before := t.moved[variable]
	t.moved[variable] = Moved{Read: before.Read + more.Read, Written: before.Written + more.Written}
}

// Take returns the counts, and sets them back to zero.
func (t *Traffic) Take() map[string]Moved {
	t.mu.Lock()
	defer t.mu.Unlock()
	moved := maps.Clone(t.moved)
	clear(t.moved)
	return moved
}
