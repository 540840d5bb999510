//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"github.com/glint/glint/gpu"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

// A querySet knows which of its queries have results, because wgpu-native's
// resolve waits for ever on one that was never written.
type querySet struct {
	*object[native.QuerySet]
	written []bool
}

func (d *device) CreateQuerySet(kind gpu.QueryType, count uint32) (driver.QuerySet, error) {
	o, err := create(d, func() native.QuerySet {
		return d.handle.CreateQuerySet(&native.QuerySetDescriptor{Type: from(native.QueryTypeOcclusion, kind), Count: max(count, 1)})
	})
	if err != nil {
		return nil, err
	}
	return &querySet{o, make([]bool, count)}, nil
}

func (e *encoder) markWritten(set driver.QuerySet, indices ...uint32) {
	for _, i := range indices {
		written := set.(*querySet).written
		if i != driver.NoQuery && !written[i] {
			written[i] = true
			e.newQueries = append(e.newQueries, &written[i])
		}
	}
}

func (e *encoder) timestampWrites(t *driver.Timestamps) *native.LaidOut[native.PassTimestampWrites] {
	if t.QuerySet == nil {
		return nil
	}
	e.markWritten(t.QuerySet, t.Begin, t.End)
	return native.LayOutOne(native.PassTimestampWrites{
		QuerySet: handleOf[native.QuerySet](t.QuerySet), BeginningOfPassWriteIndex: t.Begin, EndOfPassWriteIndex: t.End,
	})
}

// ResolveQuerySet takes the queries in runs that were all written, or all not.
func (e *encoder) ResolveQuerySet(q driver.QuerySet, first, count uint32, dst driver.Buffer, offset uint64) {
	const resultSize = 8
	set := q.(*querySet)
	results := e.use(dst)
	written := set.written[first:][:count]
	for start := uint32(0); start < count; {
		length := uint32(1)
		for start+length < count && written[start+length] == written[start] {
			length++
		}
		at := offset + resultSize*uint64(start)
		size := resultSize * uint64(length)
		switch {
		case !written[start]:
			e.handle.ClearBuffer(results, at, size)
		case start == 0:
			e.handle.ResolveQuerySet(set.handle, first, length, results, at)
		default: // Only offset itself is aligned for a resolve.
			scratch := e.scratch(resultSize * uint64(count))
			e.handle.ResolveQuerySet(set.handle, first+start, length, scratch, 0)
			e.handle.CopyBufferToBuffer(scratch, 0, results, at, size)
		}
		start += length
	}
}
