package pipeline

import (
	"context"
	"errors"
	goreflect "reflect"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/runtime"
)

// A Reading is a copy of a buffer or texture that is on its way from the device. A frame
// starts one and collects it in a later frame, once it is done, and so never stalls.
type Reading[T any] struct {
	submission *runtime.Submission
	values     []T

	// For a texture whose texels must be converted.
	transfer *transfer
	texels   []byte
	decoded  sync.Once
}

// StartRead begins to read the elements as the work submitted so far leaves them. It does not wait.
func (b *Buffer[T]) StartRead() (*Reading[T], error) {
	r := b.region()
	if err := r.check(); err != nil {
		return nil, err
	}
	values := make([]T, r.length)
	submission, err := r.raw.StartRead(r.offset, memory.Bytes(values))
	if err != nil {
		return nil, r.blame(err)
	}
	return &Reading[T]{submission: submission, values: values}, nil
}

// StartReadTexture is to [ReadTexture] as [Buffer.StartRead] is to Read.
func StartReadTexture[T any](t *runtime.Texture, level int) (*Reading[T], error) {
	x, err := newTransfer(t, level, goreflect.TypeFor[T]())
	if err != nil {
		return nil, err
	}
	r := &Reading[T]{transfer: x, values: make([]T, x.length)}
	r.texels = memory.Bytes(r.values)
	if x.codec != nil {
		r.texels = make([]byte, x.blocks*x.codec.Size)
	}
	region := x.region
	if x.format == gpu.FormatDepth24Plus {
		t, err = x.depthAsFloats()
		if err != nil {
			return nil, err
		}
		defer t.Destroy()
		region = runtime.TextureRegion{}
	}
	r.submission, err = t.StartRead(region, r.texels)
	if err != nil {
		return nil, err
	}
	return r, nil
}

// Done reports whether Wait would return at once. It never blocks.
func (r *Reading[T]) Done() bool { return r == nil || r.submission.Done() }

// Wait returns the values once they have come. Each call returns the same slice.
func (r *Reading[T]) Wait(ctx context.Context) ([]T, error) {
	if r == nil {
		return nil, errors.New("the reading is nil")
	}
	if err := r.submission.Wait(ctx); err != nil {
		return nil, err
	}
	if r.transfer != nil {
		r.decoded.Do(func() { r.transfer.decode(memory.Bytes(r.values), r.texels) })
	}
	return r.values, nil
}
