package pipeline

import (
	"fmt"
	goreflect "reflect"

	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/runtime"
)

// A region is a Buffer without its type parameter: a run of elements in device memory.
type region struct {
	raw     *runtime.Buffer
	offset  uint64 // of the first element, in bytes
	length  int
	stride  uint64
	element goreflect.Type
	label   string

	owner  bool  // it may destroy or replace raw
	padded bool  // the rest of its last word belongs to no other element
	err    error // why a slice could not be made
}

// noRegion is that of a nil Buffer.
var noRegion region

// regionOf returns the region of a buffer that may be nil.
func regionOf(b AnyBuffer) *region {
	if b == nil {
		return &noRegion
	}
	return b.region()
}

// String names the buffer as its user knows it.
func (r region) String() string {
	if r.label != "" {
		return fmt.Sprintf("the Buffer[%s] %q", r.element, r.label)
	}
	return fmt.Sprintf("a Buffer[%s] of length %d", r.element, r.length)
}

// goType is the label of the memory in package runtime.
func (r *region) goType() string { return fmt.Sprintf("[%d]%s", r.length, r.element) }

func (r *region) size() uint64 { return uint64(r.length) * r.stride }

// words returns the size, with the rest of the last word.
func (r *region) words() uint64 { return wholeWords(r.size()) }

func (r *region) offsetOf(index int) uint64 { return r.offset + uint64(index)*r.stride }

// blame adds the region's label, if it has one, to an error of package runtime.
func (r *region) blame(err error) error {
	if err == nil || r.label == "" {
		return err
	}
	return fmt.Errorf("%s: %w", *r, err)
}

func (r *region) check() error {
	if r.raw == nil {
		return errNoBuffer
	}
	return r.err
}

func (r *region) checkRange(first, n int) error {
	if err := r.check(); err != nil {
		return err
	}
	if first < 0 || first > r.length || n > r.length-first {
		return r.blame(fmt.Errorf("%d elements from index %d do not fit in a buffer of %d", n, first, r.length))
	}
	return nil
}

// checkWords reports a region that a device cannot write without touching its neighbors.
func (r *region) checkWords() error {
	if r.length > 0 && (r.offset%wordSize != 0 || r.size()%wordSize != 0 && !r.padded) {
		return r.blame(fmt.Errorf("%d elements of %s lie at bytes %d to %d, but devices write whole words: each end must be a multiple of 4, or the end of the whole buffer",
			r.length, r.element, r.offset, r.offset+r.size()))
	}
	return nil
}

func (r *region) slice(i, j int) region {
	part := *r
	part.owner = false
	switch {
	case r.check() != nil:
		return part // which has the same fault
	case i < 0 || j < i || j > r.length:
		part.length = 0
		part.err = fmt.Errorf("the slice [%d:%d] is out of range for %s", i, j, *r)
	default:
		part.offset = r.offsetOf(i)
		part.length = j - i
		part.padded = r.padded && j == r.length
	}
	return part
}

func (r *region) as(element goreflect.Type) (region, error) {
	if err := r.check(); err != nil {
		return region{}, err
	}
	if err := memory.Plain(element); err != nil {
		return region{}, err
	}
	other := *r
	other.owner = false
	other.element = element
	other.stride = uint64(element.Size())
	if r.size()%other.stride != 0 {
		return region{}, fmt.Errorf("%s has %d bytes, which are no whole number of %s, of %d bytes each", *r, r.size(), element, other.stride)
	}
	other.length = int(r.size() / other.stride)
	return other, nil
}

// write sets all of the region's elements.
func (r *region) write(data []byte) error {
	if err := r.checkWords(); err != nil {
		return err
	}
	whole := len(data) &^ (wordSize - 1)
	// The offset is rounded for the sake of an empty region, which may lie anywhere.
	if err := r.raw.Write(r.offset&^(wordSize-1), data[:whole]); err != nil || whole == len(data) {
		return r.blame(err)
	}
	var last [wordSize]byte
	copy(last[:], data[whole:])
	return r.blame(r.raw.Write(r.offset+uint64(whole), last[:]))
}
