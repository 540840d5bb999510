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
		if written := set.(*querySet).written; i != driver.NoQuery && !written[i] {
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

func (e *encoder) ResolveQuerySet(q driver.QuerySet, first, count uint32, dst driver.Buffer, offset uint64) {
	const resultSize = 8
	set, results := q.(*querySet), handleOf[native.Buffer](dst)
	written := set.written[first:][:count]
	var scratch native.Buffer
	for start, end := 0, 0; start < len(written); start = end {
		for end < len(written) && written[end] == written[start] {
			end++
		}
		at, size := offset+resultSize*uint64(start), resultSize*uint64(end-start)
		switch {
		case !written[start]:
			e.handle.ClearBuffer(results, at, size)
		case start == 0:
			e.handle.ResolveQuerySet(set.handle, first, uint32(end), results, at)
		default: // only offset itself is aligned for a resolve
			if scratch == 0 {
				scratch = temporary(e, e.device.handle.CreateBuffer(&native.BufferDescriptor{
					Usage: native.BufferUsageQueryResolve | native.BufferUsageCopySrc, Size: resultSize * uint64(count),
				}))
			}
			e.handle.ResolveQuerySet(set.handle, first+uint32(start), uint32(end-start), scratch, 0)
			e.handle.CopyBufferToBuffer(scratch, 0, results, at, size)
		}
	}
}
