package cpu

import "github.com/glint/glint/runtime/internal/driver"

// This file follows damage through copies and clears. Between buffers it does so byte for
// byte. Otherwise any damage in the source spoils all of the destination.

func (a *auditor) CopyBufferToBuffer(src driver.Buffer, srcOffset uint64, dst driver.Buffer, dstOffset, size uint64) {
	dst.(*buffer).extent(dstOffset, size).copyFrom(src.(*buffer).extent(srcOffset, size))
	a.encoder.CopyBufferToBuffer(src, srcOffset, dst, dstOffset, size)
}

func (a *auditor) ClearBuffer(b driver.Buffer, offset, size uint64) {
	b.(*buffer).extent(offset, size).heal()
	a.encoder.ClearBuffer(b, offset, size)
}

func (a *auditor) ResolveQuerySet(q driver.QuerySet, first, count uint32, dst driver.Buffer, offset uint64) {
	f := q.(*querySet).extent(uint64(first), uint64(count)).fault()
	dst.(*buffer).extent(offset, 8*uint64(count)).overwrite(f)
	a.encoder.ResolveQuerySet(q, first, count, dst, offset)
}

func (a *auditor) CopyBufferToTexture(c *driver.TextureCopy) {
	if anyDamaged(c.Buffer, c.Dst.Texture) {
		copyToImages(c, faultIn(linearRows(c, c.Dst)))
	}
	a.encoder.CopyBufferToTexture(c)
}

func (a *auditor) CopyTextureToTexture(c *driver.TextureCopy) {
	if anyDamaged(c.Src.Texture, c.Dst.Texture) {
		images, _ := copied(c.Src, c.Size)
		copyToImages(c, faultIn(images))
	}
	a.encoder.CopyTextureToTexture(c)
}

func (a *auditor) CopyTextureToBuffer(c *driver.TextureCopy) {
	if anyDamaged(c.Src.Texture, c.Buffer) {
		images, _ := copied(c.Src, c.Size)
		rows := linearRows(c, c.Src)
		if f := faultIn(images); f != nil {
			extent{rows[0].resource, rows[0].start, rows[len(rows)-1].end}.spoil(f)
		} else {
			for _, row := range rows {
				row.heal()
			}
		}
	}
	a.encoder.CopyTextureToBuffer(c)
}

func anyDamaged(src, dst driver.Object) bool {
	return len(src.(holder).held().damage) > 0 || len(dst.(holder).held().damage) > 0
}

// copyToImages notes a copy to a texture, of data that f damaged unless it is nil.
func copyToImages(c *driver.TextureCopy, f *fault) {
	images, whole := copied(c.Dst, c.Size)
	for _, x := range images {
		if whole {
			x.heal()
		}
		x.spoil(f)
	}
}
