package parallel

import (
	"iter"

	"github.com/glint/glint/pipeline"
)

// An array is a buffer without its Go type. As bytes, it binds to any WGSL type.
type array struct {
	name  string // of the user's parameter, for errors
	bytes *pipeline.Buffer[byte]
	size  int // of an element
}

func (a array) len() int { return a.bytes.Len() / a.size }

func (a array) slice(i, j int) array {
	a.bytes = a.bytes.Slice(i*a.size, j*a.size)
	return a
}

// at returns the elements of a span, for a binding.
func (a array) at(s span) *pipeline.Buffer[byte] { return a.slice(s.start, s.end).bytes }

func (a array) beginsAtMultipleOf(bytes int) bool { return a.bytes.Offset()%uint64(bytes) == 0 }

// sharesBuffer reports whether two arrays are parts of one buffer.
func (a array) sharesBuffer(b array) bool { return a.bytes.Raw() == b.bytes.Raw() }

func (a array) overlaps(b array) bool {
	return a.sharesBuffer(b) && max(a.bytes.Offset(), b.bytes.Offset()) < min(a.end(), b.end())
}

func (a array) end() uint64 { return a.bytes.Offset() + uint64(a.bytes.Len()) }

// A span is a range of indexes.
type span struct{ start, end int }

func (s span) len() int { return s.end - s.start }

// cut yields the numbered pieces of s. All but the last have the given length.
func (s span) cut(length int) iter.Seq2[int, span] {
	return func(yield func(int, span) bool) {
		for i := range ceilDiv(s.len(), length) {
			start := s.start + i*length
			if !yield(i, span{start, start + min(length, s.end-start)}) {
				return
			}
		}
	}
}
