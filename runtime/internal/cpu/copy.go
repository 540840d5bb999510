package cpu

import (
	"encoding/binary"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/texture"
	"github.com/glint/glint/runtime/internal/driver"
)

func (e *encoder) CopyBufferToBuffer(src driver.Buffer, srcOffset uint64, dst driver.Buffer, dstOffset, size uint64) {
	copy(bytesOf(dst)[dstOffset:], bytesOf(src)[srcOffset:][:size])
}

func (e *encoder) ClearBuffer(b driver.Buffer, offset, size uint64) {
	clear(bytesOf(b)[offset:][:size])
}

func (e *encoder) CopyBufferToTexture(c *driver.TextureCopy) {
	c.Dst.Texture.(*deviceTexture).Write(region(c.Dst, c.Size), linear(c))
}

func (e *encoder) CopyTextureToBuffer(c *driver.TextureCopy) {
	c.Src.Texture.(*deviceTexture).Read(region(c.Src, c.Size), linear(c))
}

func (e *encoder) CopyTextureToTexture(c *driver.TextureCopy) {
	c.Dst.Texture.(*deviceTexture).Copy(region(c.Dst, c.Size), c.Src.Texture.(*deviceTexture).Texture, region(c.Src, c.Size))
}

func region(at driver.TextureLocation, size gpu.Extent3D) texture.Region {
	return texture.Region{Level: at.MipLevel, Aspect: at.Aspect, Origin: at.Origin, Size: size}
}

func linear(c *driver.TextureCopy) texture.Linear {
	return texture.Linear{Data: bytesOf(c.Buffer)[c.Offset:], BytesPerRow: c.BytesPerRow, RowsPerImage: c.RowsPerImage}
}

func (e *encoder) ResolveQuerySet(q driver.QuerySet, first, count uint32, dst driver.Buffer, offset uint64) {
	out := bytesOf(dst)[offset:]
	for i, result := range q.(*querySet).results[first:][:count] {
		binary.LittleEndian.PutUint64(out[8*i:], result)
	}
}
