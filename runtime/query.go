package runtime

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"slices"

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
		err := checkEnum("Type", desc.Type, gpu.QueryTimestamp)
		if desc.Type == gpu.QueryTimestamp {
			err = d.checkFeatures("a timestamp query", gpu.FeatureTimestampQuery)
		}
		if desc.Count > maxQueries {
			err = fmt.Errorf("it has %d queries, but the most is %d", desc.Count, maxQueries)
		}
		if err != nil {
			return nil, err
		}
		count := max(desc.Count, 1)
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

// Read waits for all submitted work, and returns the result of each query.
func (q *QuerySet) Read(ctx context.Context) ([]uint64, error) {
	var results []uint64
	err := q.ref().do("Read", func() error {
		if q.count == 0 {
			return nil
		}
		d := q.dev
		staging, err := d.newBuffer(name{kind: "staging buffer"}, BufferDescriptor{Size: 8 * uint64(q.count), Usage: gpu.BufferQueryResolve})
		if err != nil {
			return err
		}
		defer staging.destroyLocked()
		commands, err := d.record(func(r *recording) error { return r.resolveQuerySet(q, 0, q.count, staging, 0) })
		if err != nil {
			return err
		}
		return d.borrow(ctx, commands, []span{{staging.object, 0, staging.size}}, func(_ int, memory []byte) {
			for word := range slices.Chunk(memory, 8) {
				results = append(results, q.scale(binary.LittleEndian.Uint64(word)))
			}
		}, nil)
	})
	return results, err
}

// ResolveQuerySet writes the results of count queries to a buffer with the usage
// BufferQueryResolve. The offset is a multiple of 256.
func (e *CommandEncoder) ResolveQuerySet(q *QuerySet, first, count uint32, dst *Buffer, offset uint64) {
	e.do("ResolveQuerySet", func(r *recording) error {
		if err := r.resolveQuerySet(q, first, count, dst, offset); err != nil || count == 0 || !q.needsScaling() {
			return err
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
