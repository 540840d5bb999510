package runtime

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// slowClock is a device whose tick is not a nanosecond.
type slowClock struct {
	driver.Device
	period float64
}

func (c slowClock) TimestampPeriod() float64 { return c.period }

func TestTimestampsAreScaled(t *testing.T) {
	for _, period := range []float64{0.25, 10, 52.0833} {
		d := openWrapped(t, func(d driver.Device) driver.Device { return slowClock{d, period} })
		q := must(d.CreateQuerySet(QuerySetDescriptor{Type: gpu.QueryTimestamp, Count: 2}))
		ticks := []uint64{0, 1000, 0xffff_ffff, 0x0123_4567_89ab_cdef}
		memory := must(binary.Append(make([]byte, 256), binary.LittleEndian, ticks))
		b := must(d.CreateBuffer(BufferDescriptor{Usage: gpu.BufferQueryResolve | gpu.BufferCopySrc, Contents: memory}))

		e := d.CreateCommandEncoder("")
		e.BeginComputePass(ComputePassDescriptor{TimestampWrites: TimestampWrites{q, NoQuery, 0}}).End()
		e.ResolveQuerySet(q, 0, 1, b, 0)
		ok(t, e.rec.scaleTimestamps(b, 256, uint32(len(ticks))))
		ok(t, d.SubmitAndRead(t.Context(), must(e.Finish()), BufferRead{Buffer: b, Into: memory}))

		if resolved, read := binary.LittleEndian.Uint64(memory), must(q.Read(t.Context()))[0]; resolved != read || read == 0 {
			t.Errorf("period %g: the device made %d of a timestamp, and the host %d", period, resolved, read)
		}
		for i, n := range ticks {
			got, want := binary.LittleEndian.Uint64(memory[256+8*i:]), float64(n)*period
			if got != q.scale(n) || math.Abs(float64(got)-want) > 1+want*1e-6 {
				t.Errorf("period %g: want %d ticks to be %g ns, got %d on the device and %d on the host", period, n, want, got, q.scale(n))
			}
		}
	}
}
