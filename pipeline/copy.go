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
