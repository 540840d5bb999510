package pipeline

import (
	"cmp"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

// Copy records a copy of all of src to the start of dst, which has the same type of
// element and is at least as long. They may overlap. Where elements are smaller
// than 4 bytes, the rule of [Buffer.WriteAt] holds for both.
func (b *Batch) Copy(dst, src AnyBuffer) {
	b.step("Copy", func() error { return b.copy(regionOf(dst), regionOf(src)) })
}

// step records something that is in no pass, unless the batch has failed.
func (b *Batch) step(name string, record func() error) {
	if b.err != nil {
		return
	}
	if err := record(); err != nil {
		b.fail(fmt.Errorf("%s: %w", name, err))
	}
}

func (b *Batch) copy(dst, src *region) error {
	if err := cmp.Or(dst.check(), src.check()); err != nil {
		return err
	}
	if dst.element != src.element || dst.length < src.length {
		return fmt.Errorf("%d elements of %s do not fit in %s", src.length, *src, *dst)
	}
	to := dst.slice(0, src.length)
	if err := cmp.Or(to.checkWords(), src.checkWords()); err != nil || src.length == 0 {
		return err
	}
	size := src.words()
	if src.raw != to.raw {
		b.Raw().CopyBufferToBuffer(src.raw, src.offset, to.raw, to.offset, size)
		return nil
	}
	// WebGPU copies only from one buffer to another.
	scratch, err := b.scratchOf(size)
	if err != nil {
		return err
	}
	b.Raw().CopyBufferToBuffer(src.raw, src.offset, scratch, 0, size)
	b.Raw().CopyBufferToBuffer(scratch, 0, to.raw, to.offset, size)
	return nil
}

// scratchOf returns a buffer of at least a size, for use within one step.
func (b *Batch) scratchOf(size uint64) (*runtime.Buffer, error) {
	if b.scratch != nil && b.scratch.Size() >= size {
		return b.scratch, nil
	}
	var err error
	b.scratch, err = b.dev.CreateBuffer(runtime.BufferDescriptor{Label: "scratch", Size: size, Usage: gpu.BufferCopySrc | gpu.BufferCopyDst})
	return b.scratch, err
}

// Clear records setting the elements of a buffer to zero. Where they are smaller than
// 4 bytes, the rule of [Buffer.WriteAt] holds. A pass with no draws clears a [Target].
func (b *Batch) Clear(buffer AnyBuffer) {
	b.step("Clear", func() error {
		r := regionOf(buffer)
		if err := cmp.Or(r.check(), r.checkWords()); err != nil || r.length == 0 {
			return err
		}
		b.Raw().ClearBuffer(r.raw, r.offset, r.words())
		return nil
	})
}

// CopyTexture records a copy of all layers of src to dst, in the mip levels that both have.
// They have the same size, and their formats differ at most in being sRGB.
func (b *Batch) CopyTexture(dst, src *runtime.Texture) {
	b.step("CopyTexture", func() error {
		if dst == nil || src == nil {
			return errNoTexture
		}
		if dst.Size() != src.Size() || dst.Dimension() != src.Dimension() {
			return fmt.Errorf("%s and %s differ in size", describeTexture(dst), describeTexture(src))
		}
		for level := range min(dst.MipLevelCount(), src.MipLevelCount()) {
			b.Raw().CopyTextureToTexture(
				runtime.TexelCopyTexture{Texture: src, MipLevel: level}, runtime.TexelCopyTexture{Texture: dst, MipLevel: level}, levelSize(src, level))
		}
		return nil
	})
}

// CopyToTexture records a copy of a buffer to the first mip level of a color texture. The
// buffer holds all of the texels as for [WriteTexture], in the numbers that the format stores.
func (b *Batch) CopyToTexture(dst *runtime.Texture, src AnyBuffer) {
	b.step("CopyToTexture", func() error {
		return copyTexels(dst, regionOf(src), func(t runtime.TexelCopyTexture, r runtime.TexelCopyBuffer, size gpu.Extent3D) {
			b.Raw().CopyBufferToTexture(r, t, size)
		})
	})
}

// CopyFromTexture is [Batch.CopyToTexture] the other way.
func (b *Batch) CopyFromTexture(dst AnyBuffer, src *runtime.Texture) {
	b.step("CopyFromTexture", func() error {
		return copyTexels(src, regionOf(dst), func(t runtime.TexelCopyTexture, r runtime.TexelCopyBuffer, size gpu.Extent3D) {
			b.Raw().CopyTextureToBuffer(t, r, size)
		})
	})
}

// rowAlignment is what WebGPU wants the rows of one copy to be a multiple of, in bytes.
const rowAlignment = 256

// copyTexels calls record for each part of a copy between a texture and a buffer.
func copyTexels(t *runtime.Texture, r *region, record func(runtime.TexelCopyTexture, runtime.TexelCopyBuffer, gpu.Extent3D)) error {
	if err := r.check(); err != nil {
		return err
	}
	x, err := newTransfer(t, 0, r.element)
	switch {
	case err != nil:
		return err
	case x.aspect != gpu.AspectAll || x.codec != nil || x.swapRed:
		return fmt.Errorf("%s does not store its texels as %s does, and a copy cannot convert them: use a shader", describeTexture(t), *r)
	case x.length != r.length:
		return fmt.Errorf("%s takes %d elements, but %s has %d", describeTexture(t), x.length, *r, r.length)
	}
	size, info := x.region.Size, t.Format().Info()
	rowBytes, rows := size.Width/info.BlockWidth*info.BlockSize, size.Height/info.BlockHeight
	if rowBytes%rowAlignment == 0 {
		record(runtime.TexelCopyTexture{Texture: t}, runtime.TexelCopyBuffer{Buffer: r.raw, Offset: r.offset, BytesPerRow: rowBytes, RowsPerImage: rows}, size)
		return nil
	}
	// The buffer has no padding, so each row is a copy of its own.
	offset := r.offset
	for z := range size.DepthOrArrayLayers {
		for y := range rows {
			corner := runtime.TexelCopyTexture{Texture: t, Origin: gpu.Origin3D{Y: y * info.BlockHeight, Z: z}}
			record(corner, runtime.TexelCopyBuffer{Buffer: r.raw, Offset: offset}, gpu.Extent3D{Width: size.Width, Height: info.BlockHeight})
			offset += uint64(rowBytes)
		}
	}
	return nil
}

func describeTexture(t *runtime.Texture) string {
	size := t.Size()
	return fmt.Sprintf("the %dx%dx%d %s texture %q", size.Width, size.Height, size.DepthOrArrayLayers, t.Format(), t.Label())
}

// levelSize returns the size of a mip level, in whole blocks of the format.
func levelSize(t *runtime.Texture, level uint32) gpu.Extent3D {
	size, info := t.Size(), t.Format().Info()
	halve := func(side, block uint32) uint32 { return (max(side>>level, 1) + block - 1) / block * block }
	size.Width, size.Height = halve(size.Width, info.BlockWidth), halve(size.Height, info.BlockHeight)
	if t.Dimension() == gpu.Texture3D {
		size.DepthOrArrayLayers = halve(size.DepthOrArrayLayers, 1)
	}
	return size
}
