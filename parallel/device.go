package parallel

import (
	"sync"

	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

// A deviceState is what the package keeps for one device.
//
// All plans share the scratch memory. That is safe because a plan's steps are recorded
// together, a device runs its submissions in order, and no plan expects to find
// anything there, or leaves anything there that it needs.
type deviceState struct {
	setUp       sync.Once
	dev         *runtime.Device
	tuning      tuning
	bindingSize int // the most bytes to give one binding

	mu      sync.Mutex
	kernels map[kernel]func() (*pipeline.Compute, error)
	scratch map[string]*pipeline.Buffer[byte] // by what it is for
}

func stateOf(dev *runtime.Device) *deviceState {
	s := runtime.Local[deviceState](dev)
	s.setUp.Do(func() {
		// A slice's binding may reach back 256 bytes, and some take an element more than their
		// part. The cap keeps the counts of a sort's part within 30 bits.
		const slack, most = 512, 1 << 30
		s.dev = dev
		s.tuning = tuningFor(dev)
		s.bindingSize = int(min(dev.Limits().MaxStorageBufferBindingSize, most)) - slack
		s.kernels = make(map[kernel]func() (*pipeline.Compute, error))
		s.scratch = make(map[string]*pipeline.Buffer[byte])
	})
	return s
}

func (s *deviceState) compute(k kernel) (*pipeline.Compute, error) {
	s.mu.Lock()
	get := s.kernels[k]
	if get == nil {
		get = sync.OnceValues(func() (*pipeline.Compute, error) { return k.compile(s.dev, s.tuning) })
		s.kernels[k] = get
	}
	s.mu.Unlock()

	c, err := get() // outside the lock, so that callers of other kernels need not wait for the compiler
	if err != nil {
		// The cause may pass, as a lack of memory does.
		s.mu.Lock()
		delete(s.kernels, k)
		s.mu.Unlock()
	}
	return c, err
}

// scratchFor returns a whole number of words, with at least so many bytes. When a buffer is
// outgrown, the plans and commands that have it keep it alive.
func (s *deviceState) scratchFor(purpose string, size int) (*pipeline.Buffer[byte], error) {
	size = ceilDiv(size, wordSize) * wordSize
	s.mu.Lock()
	kept := s.scratch[purpose]
	s.mu.Unlock()
	if kept.Len() >= size {
		return kept.Slice(0, size), nil
	}

	// Growing by a quarter spares lengths that creep up a new buffer each time. Making one
	// may wait for memory, so the lock is not held.
	grown := min(uint64(kept.Len())*5/4, s.dev.Limits().MaxBufferSize)
	made, err := pipeline.NewEmptyBuffer[byte](s.dev, max(size, int(grown)))
	if err != nil {
		return nil, err
	}
	made.SetLabel("scratch for " + purpose)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.scratch[purpose].Len() < made.Len() {
		s.scratch[purpose] = made
	}
	return made.Slice(0, size), nil
}
