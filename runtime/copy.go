package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// rowAlignment is what BytesPerRow is a multiple of.
const rowAlignment = 256

// A TexelCopyBuffer says how the texels of a copy lie in a buffer.
type TexelCopyBuffer struct {
	Buffer *Buffer
	Offset uint64
	// BytesPerRow is a multiple of 256. It may be zero if the copy has one row.
	BytesPerRow uint32
	// RowsPerImage counts rows of blocks. It may be zero if the copy has one layer.
	RowsPerImage uint32
}

// A TexelCopyTexture is the corner of a copy in a texture.
type TexelCopyTexture struct {
	Texture  *Texture
	MipLevel uint32
	Origin   gpu.Origin3D
	Aspect   gpu.TextureAspect
}

// CopyBufferToBuffer copies bytes from one buffer to another. The offsets and the size
// are multiples of 4; [WholeSize] is the rest of src.
func (e *CommandEncoder) CopyBufferToBuffer(src *Buffer, srcOffset uint64, dst *Buffer, dstOffset, size uint64) {
	e.do("CopyBufferToBuffer", func(r *recording) error {
		if src != nil {
			size = src.rest(srcOffset, size)
		}
		err := cmp.Or(r.useRange(src, gpu.BufferCopySrc, srcOffset, size), r.useRange(dst, gpu.BufferCopyDst, dstOffset, size))
		if err != nil {
			return err
		}
		if src.object == dst.object {
			return fmt.Errorf("%s is both the source and the destination", src.name)
		}
		if size > 0 {
			r.list.CopyBufferToBuffer(src.raw, srcOffset, dst.raw, dstOffset, size)
		}
		return nil
	})
}

// ClearBuffer sets a range of a buffer to zero. The offset and the size are
// multiples of 4; [WholeSize] is the rest of the buffer.
func (e *CommandEncoder) ClearBuffer(b *Buffer, offset, size uint64) {
	e.do("ClearBuffer", func(r *recording) error {
		if b != nil {
			size = b.rest(offset, size)
		}
		err := r.useRange(b, gpu.BufferCopyDst, offset, size)
		if err == nil && size > 0 {
			r.list.ClearBuffer(b.raw, offset, size)
		}
		return err
	})
}

// CopyBufferToTexture copies texels from a buffer. [Texture.Write] needs no padding.
func (e *CommandEncoder) CopyBufferToTexture(src TexelCopyBuffer, dst TexelCopyTexture, size gpu.Extent3D) {
	e.do("CopyBufferToTexture", func(r *recording) error { return r.copyBufferToTexture(src, dst, fullExtent(size)) })
}

// CopyTextureToBuffer copies texels to a buffer. [Texture.Read] leaves no padding.
func (e *CommandEncoder) CopyTextureToBuffer(src TexelCopyTexture, dst TexelCopyBuffer, size gpu.Extent3D) {
	e.do("CopyTextureToBuffer", func(r *recording) error { return r.copyTextureToBuffer(src, dst, fullExtent(size)) })
}

func (r *recording) copyBufferToTexture(src TexelCopyBuffer, dst TexelCopyTexture, size gpu.Extent3D) error {
	c, err := r.linearCopy(src, gpu.BufferCopySrc, dst, gpu.TextureCopyDst, size)
	if err == nil && size.Width > 0 {
		c.Dst = dst.location()
		r.list.CopyBufferToTexture(&c)
	}
	return err
}

func (r *recording) copyTextureToBuffer(src TexelCopyTexture, dst TexelCopyBuffer, size gpu.Extent3D) error {
	c, err := r.linearCopy(dst, gpu.BufferCopyDst, src, gpu.TextureCopySrc, size)
	if err == nil && size.Width > 0 {
		c.Src = src.location()
		r.list.CopyTextureToBuffer(&c)
	}
	return err
}

// CopyTextureToTexture copies texels between textures whose formats differ at most
// in being sRGB, or between different levels or layers of one texture.
func (e *CommandEncoder) CopyTextureToTexture(src, dst TexelCopyTexture, size gpu.Extent3D) {
	e.do("CopyTextureToTexture", func(r *recording) error {
		size = fullExtent(size)
		if err := cmp.Or(r.use("source texture", src.Texture.ref()), r.use("destination texture", dst.Texture.ref())); err != nil {
			return err
		}
		if err := cmp.Or(src.check(gpu.TextureCopySrc, size), dst.check(gpu.TextureCopyDst, size), checkTexturePair(src, dst, size)); err != nil {
			return err
		}
		if size.Width > 0 {
			r.list.CopyTextureToTexture(&driver.TextureCopy{Src: src.location(), Dst: dst.location(), Size: size})
		}
		return nil
	})
}

func checkTexturePair(src, dst TexelCopyTexture, size gpu.Extent3D) error {
	from, to := src.Texture, dst.Texture
	format := from.desc.Format

	// Each layer of a level is a subresource, but all the slices of a volume's level are one.
	layers := uint64(size.DepthOrArrayLayers)
	layersOverlap := interval{uint64(src.Origin.Z), layers}.overlaps(interval{uint64(dst.Origin.Z), layers})
	sameLevel := from.object == to.object && src.MipLevel == dst.MipLevel
	switch {
	case format.Linear() != to.desc.Format.Linear():
		return fmt.Errorf("the formats differ in more than sRGB: %s has %s, and %s has %s", from.name, format, to.name, to.desc.Format)
	case from.desc.SampleCount != to.desc.SampleCount:
		return fmt.Errorf("the sample counts differ: %s has %d, and %s has %d", from.name, from.desc.SampleCount, to.name, to.desc.SampleCount)
	case format.Aspect(src.Aspect) != format || to.desc.Format.Aspect(dst.Aspect) != to.desc.Format:
		return fmt.Errorf("a copy from %s to %s must have all aspects of %s", from.name, to.name, format)
	case sameLevel && (layersOverlap || from.desc.Dimension != gpu.Texture2D):
		return fmt.Errorf("the source and the destination share a subresource of %s", from.name)
	}
	return nil
}

func (c TexelCopyTexture) location() driver.TextureLocation {
	return driver.TextureLocation{Texture: c.Texture.raw, MipLevel: c.MipLevel, Origin: c.Origin, Aspect: c.Aspect}
}

func extentString(e gpu.Extent3D) string {
	return fmt.Sprintf("%dx%dx%d", e.Width, e.Height, e.DepthOrArrayLayers)
}

// check applies the rules for the texture's side of any copy.
func (c TexelCopyTexture) check(usage gpu.TextureUsage, size gpu.Extent3D) error {
	t := c.Texture
	if err := checkTextureUsage(t.name, t.Usage(), usage); err != nil {
		return err
	}
	if _, err := t.aspectFormat(c.Aspect); err != nil {
		return err
	}
	all := t.physicalSize(c.MipLevel)
	info := t.desc.Format.Info()
	switch {
	case c.MipLevel >= t.desc.MipLevelCount:
		return fmt.Errorf("%s has no mip level %d", t.name, c.MipLevel)
	case !fits(c.Origin.X, size.Width, all.Width) || !fits(c.Origin.Y, size.Height, all.Height) ||
		!fits(c.Origin.Z, size.DepthOrArrayLayers, all.DepthOrArrayLayers):
		return fmt.Errorf("%s texels at (%d, %d, %d) do not fit in mip level %d of %s, which is %s",
			extentString(size), c.Origin.X, c.Origin.Y, c.Origin.Z, c.MipLevel, t.name, extentString(all))
	case c.Origin.X%info.BlockWidth != 0 || size.Width%info.BlockWidth != 0 ||
		c.Origin.Y%info.BlockHeight != 0 || size.Height%info.BlockHeight != 0:
		return fmt.Errorf("a copy must have whole %dx%d blocks of %s", info.BlockWidth, info.BlockHeight, t.name)
	case (info.Depth || info.Stencil || t.desc.SampleCount > 1) && (size.Width != all.Width || size.Height != all.Height):
		return fmt.Errorf("%s is depth-stencil or multisampled, so a copy must have its whole width and height", t.name)
	}
	return nil
}

// checkLinear applies the rules for the texture's side of a copy to or from linear
// memory. It returns the facts about the aspect that is copied.
func (c TexelCopyTexture) checkLinear(usage gpu.TextureUsage, size gpu.Extent3D) (gpu.FormatInfo, error) {
	t := c.Texture
	format := t.desc.Format.Aspect(c.Aspect)
	info := format.Info()
	if err := c.check(usage, size); err != nil {
		return info, err
	}
	switch {
	case t.desc.SampleCount > 1:
		return info, fmt.Errorf("%s is multisampled, and can only be copied to a texture", t.name)
	case info.Depth && info.Stencil:
		return info, fmt.Errorf("%s has both depth and stencil, so the copy must pick one aspect", t.name)
	case info.BlockSize == 0:
		return info, fmt.Errorf("the %s of %s has no layout in memory, and can only be copied to a texture", format, t.name)
	case format == gpu.FormatDepth32Float && usage == gpu.TextureCopyDst:
		return info, fmt.Errorf("the %s of %s can only be copied from a texture", format, t.name)
	}
	return info, nil
}

// linearCopy checks a copy between a buffer and a texture, and fills in its buffer's side.
func (r *recording) linearCopy(b TexelCopyBuffer, bufferUsage gpu.BufferUsage, t TexelCopyTexture, textureUsage gpu.TextureUsage, size gpu.Extent3D) (c driver.TextureCopy, err error) {
	if err := cmp.Or(r.useBuffer(b.Buffer, bufferUsage), r.use("texture", t.Texture.ref())); err != nil {
		return c, err
	}
	info, err := t.checkLinear(textureUsage, size)
	if err != nil {
		return c, err
	}
	rowBytes := size.Width / info.BlockWidth * info.BlockSize
	rows := size.Height / info.BlockHeight
	alignment := uint64(info.BlockSize)
	if info.Depth || info.Stencil {
		alignment = 4
	}
	err = cmp.Or(checkMultiple("offset", b.Offset, alignment), b.checkStrides(rowBytes, rows, size.DepthOrArrayLayers))
	if err != nil {
		return c, fmt.Errorf("%s: %w", b.Buffer.name, err)
	}

	// A stride that is never taken is left at its least, which every driver can hold.
	c = driver.TextureCopy{Size: size, Buffer: b.Buffer.raw, Offset: b.Offset, BytesPerRow: roundUp(rowBytes, rowAlignment), RowsPerImage: rows}
	if size.DepthOrArrayLayers > 1 {
		c.RowsPerImage = b.RowsPerImage
	}
	rowsBeforeLast := uint64(c.RowsPerImage)*uint64(size.DepthOrArrayLayers-1) + uint64(rows-1)
	if rowsBeforeLast > 0 {
		c.BytesPerRow = b.BytesPerRow
	}
	// The last row needs no padding after it.
	overflow, bytes := bits.Mul64(rowsBeforeLast, uint64(c.BytesPerRow))
	if overflow != 0 || bytes > math.MaxInt64 {
		bytes = math.MaxInt64 // which fits no buffer, and leaves room for the sum
	}
	return c, b.Buffer.checkRange(b.Offset, bytes+uint64(rowBytes))
}

func (b TexelCopyBuffer) checkStrides(rowBytes, rows, layers uint32) error {
	switch {
	case b.BytesPerRow == 0 && (rows > 1 || layers > 1):
		return errors.New("a copy of several rows needs BytesPerRow")
	case b.RowsPerImage == 0 && layers > 1:
		return errors.New("a copy of several layers needs RowsPerImage")
	case b.BytesPerRow != 0 && b.BytesPerRow < rowBytes:
		return fmt.Errorf("BytesPerRow %d is less than the %d bytes of a row", b.BytesPerRow, rowBytes)
	case b.RowsPerImage != 0 && b.RowsPerImage < rows:
		return fmt.Errorf("RowsPerImage %d is less than the %d rows of the copy", b.RowsPerImage, rows)
	}
	return checkMultiple("BytesPerRow", uint64(b.BytesPerRow), rowAlignment)
}
