package runtime

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// maxQueries is the most that WebGPU allows in a set.
const maxQueries = 4096

// QuerySetDescriptor describes a query set.
type QuerySetDescriptor struct {
	Label string
	Type  gpu.QueryType // QueryTimestamp needs FeatureTimestampQuery
	Count uint32        // at most 4096
}

// A QuerySet holds the results of queries, each a uint64. A timestamp is in
// nanoseconds from an arbitrary start. An occlusion result is zero if no sample
// passed the tests, and otherwise anything else. A query that was never written is zero.
type QuerySet struct {
	*object
	kind  gpu.QueryType
	count uint32
}

// CreateQuerySet makes a query set.
func (d *Device) CreateQuerySet(desc QuerySetDescriptor) (*QuerySet, error) {
	return build(d, name{"query set", desc.Label}, func(n name) (*QuerySet, error) {
		if desc.Count > maxQueries {
			return nil, fmt.Errorf("it has %d queries, but the most is %d", desc.Count, maxQueries)
		}
		if err := checkEnum("Type", desc.Type, gpu.QueryTimestamp); err != nil {
			return nil, err
		}
		if desc.Type == gpu.QueryTimestamp {
			if err := d.checkFeatures("a timestamp query", gpu.FeatureTimestampQuery); err != nil {
				return nil, err
			}
		}
		count := max(desc.Count, 1) // A driver makes nothing empty.
		o, err := d.create(n, 8*uint64(count), func() (driver.Object, error) { return d.raw.CreateQuerySet(desc.Type, count) })
		return &QuerySet{o, desc.Type, desc.Count}, err
	})
}

func (q *QuerySet) ref() *object {
	if q == nil {
		return nil
	}
	return q.object
}

// Type returns what the queries measure.
func (q *QuerySet) Type() gpu.QueryType { return q.kind }

// Count returns the number of queries.
func (q *QuerySet) Count() uint32 { return q.count }

// Destroy frees the set once the work already submitted is done with it. Any later
// use is an error.
func (q *QuerySet) Destroy() { q.ref().destroy() }

// Read returns the result of each query, as the work submitted so far leaves it.
func (q *QuerySet) Read(ctx context.Context) ([]uint64, error) {
	var results []uint64
	err := q.ref().do("Read", func() error {
		if q.count == 0 {
			return nil
		}
		results = make([]uint64, q.count)
		return q.dev.readNow(ctx, func(s *Submission) error { return s.readQueries(q, results) })
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// StartRead is [QuerySet.Read] without the wait. [Submission.Wait] fills into with the
// results of the first len(into) queries.
func (q *QuerySet) StartRead(into []uint64) (*Submission, error) {
	return q.ref().startRead(func(s *Submission) error { return s.readQueries(q, into) })
}

// readQueries starts a read of the first queries of a set, and adds its result to s.
func (s *Submission) readQueries(q *QuerySet, into []uint64) error {
	if len(into) > int(q.count) {
		return fmt.Errorf("the slice has room for %d results, but there are %d queries", len(into), q.count)
	}
	if len(into) == 0 {
		return nil
	}
	count := uint32(len(into))
	return s.readThrough(BufferDescriptor{Size: 8 * uint64(count), Usage: gpu.BufferQueryResolve},
		func(r *recording, staging *Buffer) error { return r.resolveQuerySet(q, 0, count, staging, 0) },
		func(memory []byte) {
			for i := range into {
				into[i] = q.scale(binary.LittleEndian.Uint64(memory[8*i:]))
			}
		})
}

// ResolveQuerySet writes the results of count queries to a buffer with the usage
// BufferQueryResolve. The offset is a multiple of 256.
func (e *CommandEncoder) ResolveQuerySet(q *QuerySet, first, count uint32, dst *Buffer, offset uint64) {
	e.do("ResolveQuerySet", func(r *recording) error {
		if err := r.resolveQuerySet(q, first, count, dst, offset); err != nil {
			return err
		}
		if count == 0 || !q.needsScaling() {
			return nil
		}
		return r.scaleTimestamps(dst, offset, count)
	})
}

func (r *recording) resolveQuerySet(q *QuerySet, first, count uint32, dst *Buffer, offset uint64) error {
	err := cmp.Or(r.use("query set", q.ref()), r.useRange(dst, gpu.BufferQueryResolve, offset, 8*uint64(count)), checkMultiple("offset", offset, 256))
	if err != nil {
		return err
	}
	if first >= q.count || !fits(first, count, q.count) {
		return fmt.Errorf("%d queries from index %d do not fit in the %d of %s", count, first, q.count, q.name)
	}
	if count > 0 {
		r.list.ResolveQuerySet(q.raw, first, count, dst.raw, offset)
	}
	return nil
}

// useQuerySet is use for a set that must be of one type.
func (r *recording) useQuerySet(q *QuerySet, kind gpu.QueryType) error {
	if err := r.use("query set", q.object); err != nil {
		return err
	}
	if q.kind != kind {
		return fmt.Errorf("%s holds %s queries, not %s ones", q.name, q.kind, kind)
	}
	return nil
}

func (q *QuerySet) checkIndex(index uint32) error {
	if index >= q.count {
		return fmt.Errorf("%s has %d queries, and none at index %d", q.name, q.count, index)
	}
	return nil
}
