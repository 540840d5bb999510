package stress

import (
	"errors"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

func TestStartedReadSeesItsOwnPlaceInTheQueue(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		pipeline := r.Compute(addSource, nil)
		b := r.Buffer(gpu.BufferStorage, make([]byte, 16))
		var reads []*runtime.Submission
		var results [][]byte
		for _, change := range []func(){
			func() { r.Dispatch(pipeline, 1, b) },
			func() { r.Dispatch(pipeline, 1, b) },
			func() { r.OK(b.Write(0, rig.Bytes[uint32](7<<8))) },
			func() { r.Encode(func(e *runtime.CommandEncoder) { e.ClearBuffer(b, 0, 16) }) },
			b.Destroy,
		} {
			into := []byte{9, 9, 9, 9}
			s, err := b.StartRead(1, into)
			r.OK(err)
			reads, results = append(reads, s), append(results, into)
			change()
		}
		r.OK(r.Wait(r.T.Context()))
		for i, want := range [][]byte{{0, 0, 0, 0}, {0, 0, 0, 1}, {0, 0, 0, 2}, {7, 0, 0, 2}, {0, 0, 0, 0}} {
			rig.Equal(r, results[i], 9, 9, 9, 9)
			r.OK(reads[i].Wait(r.T.Context()))
			rig.Equal(r, results[i], want...)
		}
	})
}

func TestStartedReadOutlastsAMapping(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		b, err := r.CreateBuffer(runtime.BufferDescriptor{Usage: gpu.BufferMapWrite | gpu.BufferCopySrc, Contents: []byte{1, 2, 3, 4}})
		r.OK(err)
		before := make([]byte, 4)
		s, err := b.StartRead(0, before)
		r.OK(err)
		r.OK(b.MapWrite(r.T.Context(), 0, 4, func(memory []byte) { clear(memory) }))
		r.OK(s.Wait(r.T.Context()))
		rig.Equal(r, before, 1, 2, 3, 4)
		rig.Holds[byte](r, b, 0, 0, 0, 0)
	})
}

func TestStartedReadsOfTexturesAndQueries(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		texture := r.Texture(runtime.TextureDescriptor{
			Size: gpu.Extent3D{Width: 2, Height: 2}, Format: gpu.FormatR8Uint, Usage: gpu.TextureCopySrc | gpu.TextureCopyDst,
		})
		r.OK(texture.Write(runtime.TextureRegion{}, []byte{1, 2, 3, 4}))
		column := make([]byte, 2)
		s, err := texture.StartRead(runtime.TextureRegion{Origin: gpu.Origin3D{X: 1}, Size: gpu.Extent3D{Width: 1, Height: 2}}, column)
		r.OK(err)
		r.OK(texture.Write(runtime.TextureRegion{}, make([]byte, 4)))
		texture.Destroy()
		r.OK(s.Wait(r.T.Context()))
		rig.Equal(r, column, 2, 4)

		r.Need(gpu.FeatureTimestampQuery)
		queries := r.Queries(gpu.QueryTimestamp, 3)
		before, after := []uint64{9, 9}, []uint64{0, 0, 9}
		early, errEarly := queries.StartRead(before)
		r.Encode(func(e *runtime.CommandEncoder) {
			e.BeginComputePass(runtime.ComputePassDescriptor{TimestampWrites: runtime.TimestampWrites{QuerySet: queries, End: 1}}).End()
		})
		late, errLate := queries.StartRead(after)
		r.OK(errors.Join(errEarly, errLate, late.Wait(r.T.Context()), early.Wait(r.T.Context())))
		rig.Equal(r, before, 0, 0)
		if after[0] == 0 || after[1] < after[0] || after[2] != 0 {
			r.T.Errorf("want two times in order, and a zero; got %v", after)
		}
		if _, err := queries.StartRead(make([]uint64, 4)); err == nil || !strings.Contains(err.Error(), "there are 3 queries") {
			r.T.Errorf("a read of too many: got %v", err)
		}
	})
}
