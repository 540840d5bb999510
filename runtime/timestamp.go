package runtime

import (
	"cmp"
	"fmt"
	"math/bits"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/shader"
)

// NoQuery as an index in [TimestampWrites] leaves that timestamp out.
const NoQuery = driver.NoQuery

// TimestampWrites has a pass record when it begins and ends, if QuerySet is not nil.
type TimestampWrites struct {
	QuerySet   *QuerySet
	Begin, End uint32 // different indices in the set; one of them may be [NoQuery]
}

func (r *recording) useTimestamps(t TimestampWrites) (raw driver.Timestamps, err error) {
	q := t.QuerySet
	if q == nil {
		return raw, nil
	}
	if err := r.useQuerySet(q, gpu.QueryTimestamp); err != nil {
		return raw, err
	}
	if t.Begin == t.End {
		return raw, fmt.Errorf("the timestamps in %s need different Begin and End indices", q.name)
	}
	for _, index := range [...]uint32{t.Begin, t.End} {
		if index != NoQuery {
			err = cmp.Or(err, q.checkIndex(index))
		}
	}
	return driver.Timestamps{QuerySet: q.raw, Begin: t.Begin, End: t.End}, err
}

// A driver's timestamps are in ticks. They become nanoseconds by a multiplication with
// the period in 16.16 fixed point: here on the host, and in scalerSource on the device.
const periodOne = 1 << 16

func (q *QuerySet) needsScaling() bool {
	return q.kind == gpu.QueryTimestamp && q.dev.timestampPeriod != periodOne
}

func (q *QuerySet) scale(ticks uint64) uint64 {
	if !q.needsScaling() {
		return ticks
	}
	high, low := bits.Mul64(ticks, uint64(q.dev.timestampPeriod))
	return high<<48 | low>>16 // the 128-bit product, less its 16 bits of fraction
}

const scalerSource = `
override period: u32;
@group(0) @binding(0) var<storage, read_write> times: array<vec2u>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&times) { return; }
  // Long multiplication in digits of 16 bits, dropping the lowest of the product.
  let t = times[id.x];
  let digits = array(t.x & 0xffff, t.x >> 16, t.y & 0xffff, t.y >> 16);
  var product: array<u32, 6>;
  for (var j = 0u; j < 2; j++) {
    var carry = 0u;
    for (var i = 0u; i < 4; i++) {
      let sum = product[i + j] + digits[i] * ((period >> (16 * j)) & 0xffff) + carry;
      product[i + j] = sum & 0xffff;
      carry = sum >> 16;
    }
    product[4 + j] = carry;
  }
  times[id.x] = vec2(product[1] | (product[2] << 16), product[3] | (product[4] << 16));
}`

// timestampScaler returns the pipeline of scalerSource. It keeps no error, since memory may be short only for a while.
func (d *Device) timestampScaler() (*ComputePipeline, error) {
	if p := d.scaler.Load(); p != nil {
		return p, nil
	}
	module, err := shader.Compile("timestamps.wgsl", scalerSource)
	if err != nil {
		return nil, err
	}
	p, err := d.CreateComputePipeline(ComputePipelineDescriptor{
		Label:   "timestamp scaler",
		Compute: ProgrammableStage{Module: module, Overrides: shader.Overrides{"period": float64(d.timestampPeriod)}},
	})
	d.scaler.CompareAndSwap(nil, p)
	return d.scaler.Load(), err
}

// scaleTimestamps records a pass that turns resolved ticks into nanoseconds.
func (r *recording) scaleTimestamps(b *Buffer, offset uint64, count uint32) error {
	scaler, err := r.dev.timestampScaler()
	if err != nil {
		return err
	}
	storage := &Buffer{b.object, b.size, gpu.BufferStorage}
	g, err := r.dev.CreateBindGroup(BindGroupDescriptor{
		Layout:  scaler.BindGroupLayout(0),
		Entries: []BindGroupEntry{{Buffer: storage, Offset: offset, Size: 8 * uint64(count)}},
	})
	if err != nil {
		return err
	}
	r.used = append(r.used, g.object)
	r.list.BeginComputePass(&driver.Timestamps{})
	r.list.SetPipeline(scaler.raw)
	r.list.SetBindGroup(0, g.raw, nil)
	r.list.Dispatch(roundUp(count, 64)/64, 1, 1)
	r.list.EndComputePass()
	return nil
}
