//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/runtime/internal/quirk"
)

type querySet struct {
	device  *device
	handle  vk.QueryPool
	written []bool // by the commands so far; waiting for any other query would hang
}

var queryTypes = [...]uint32{gpu.QueryOcclusion: vk.QueryTypeOcclusion, gpu.QueryTimestamp: vk.QueryTypeTimestamp}

func (d *device) CreateQuerySet(kind gpu.QueryType, count uint32) (driver.QuerySet, error) {
	handle, err := d.vk.CreateQueryPool(&vk.QueryPoolCreateInfo{
		SType: vk.STypeQueryPoolCreateInfo, QueryType: queryTypes[kind], QueryCount: max(count, 1),
	})
	if err != nil {
		return nil, failure("create a query set", err)
	}
	return &querySet{d, handle, make([]bool, count)}, nil
}

func (q *querySet) Destroy() { q.device.retire(q) }
func (q *querySet) free()    { q.device.vk.DestroyQueryPool(q.handle) }

// prepare readies a query to be written, outside a render pass.
func (q *querySet) prepare(index uint32) {
	q.device.main.cmd.ResetQueryPool(q.handle, index, 1)
	q.written[index] = true
}

func (e *encoder) writeTimestamp(set driver.QuerySet, index uint32) {
	if set == nil || index == driver.NoQuery {
		return
	}
	q := set.(*querySet)
	q.prepare(index)
	e.cmd.WriteTimestamp(vk.PipelineStageBottomOfPipe, q.handle, index)
	if e.adapter.workarounds.Has(quirk.SplitAtTimestamps) {
		e.failed(e.nextCommands()) // Between passes there is no state to lose.
	}
}

func (e *encoder) BeginOcclusionQuery(index uint32) {
	e.pass.query = index
	e.cmd.BeginQuery(e.pass.queries.handle, index, 0)
}

func (e *encoder) EndOcclusionQuery() { e.cmd.EndQuery(e.pass.queries.handle, e.pass.query) }

func (e *encoder) ResolveQuerySet(set driver.QuerySet, first, count uint32, dst driver.Buffer, offset uint64) {
	const resultSize = 8
	q, b := set.(*querySet), dst.(*buffer)
	if e.adapter.workarounds.Has(quirk.ClearBeforeResolve) && count > 0 {
		e.clearBuffer(b, span{offset, uint64(count) * resultSize})
	}
	e.access(b.write())
	// Each run of queries that are all written, or all not, takes one command.
	for end := first + count; first < end; {
		written := q.written[first]
		n := uint32(1)
		for first+n < end && q.written[first+n] == written {
			n++
		}
		if written {
			e.cmd.CopyQueryPoolResults(q.handle, first, n, b.handle, offset, resultSize, vk.QueryResult64|vk.QueryResultWait)
		} else {
			e.fillWithZeros(b, span{offset, uint64(n) * resultSize})
		}
		first += n
		offset += uint64(n) * resultSize
	}
}
