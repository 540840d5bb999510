package runtime

import (
	"context"
	"fmt"

	"github.com/glint/glint/gpu"
)

// A TextureRegion is a box of texels in one mip level. The zero value is the whole
// of the first level.
type TextureRegion struct {
	MipLevel uint32
	Origin   gpu.Origin3D
	Size     gpu.Extent3D      // if it is all zero, the rest of the level from Origin
	Aspect   gpu.TextureAspect // needed for a combined depth-stencil format
}

// Write copies data into a region, after all submitted work and before any that is
// submitted later. It does not wait, and does not keep data. The texture needs the
// usage TextureCopyDst.
//
// The data is exactly the region's texels, or blocks of a compressed format: row
// after row from the top, then layer after layer, with no padding.
func (t *Texture) Write(region TextureRegion, data []byte) error {
	return t.ref().doWithRoom("Write", func() error {
		return t.transfer(region, gpu.TextureCopyDst, data, (*transfer).write)
	})
}

// Read copies a region into a slice, as the work submitted so far leaves it. The slice
// is laid out as for [Texture.Write]. The texture needs the usage TextureCopySrc.
func (t *Texture) Read(ctx context.Context, region TextureRegion, into []byte) error {
	return t.ref().do("Read", func() error {
		// One piece is read at a time, which bounds the staging memory.
		return t.transfer(region, gpu.TextureCopySrc, into, func(x *transfer, into []byte) error {
			return t.dev.readNow(ctx, func(s *Submission) error { return x.read(s, into) })
		})
	})
}

// StartRead is [Texture.Read] without the wait. [Submission.Wait] fills into.
func (t *Texture) StartRead(region TextureRegion, into []byte) (*Submission, error) {
	return t.ref().startRead(func(s *Submission) error {
		return t.transfer(region, gpu.TextureCopySrc, into, func(x *transfer, into []byte) error { return x.read(s, into) })
	})
}

// maxStaging bounds a staging buffer, whose padding may be 255 times the texels.
const maxStaging = 256 << 20

// transfer moves a region in pieces that fit a staging buffer: whole layers, or else rows.
func (t *Texture) transfer(r TextureRegion, usage gpu.TextureUsage, texels []byte, move func(*transfer, []byte) error) error {
	whole, err := t.planTransfer(r, usage, len(texels))
	if err != nil || len(texels) == 0 {
		return err
	}
	info := t.desc.Format.Info()
	room := uint32(max(min(maxStaging, t.dev.limits.MaxBufferSize)/whole.pitch, 1)) // in rows
	rows := min(room, whole.rowsPerImage)
	layers := max(room/whole.rowsPerImage, 1)
	if info.Depth || info.Stencil {
		rows = whole.rowsPerImage // a copy cannot have less
	}
	for z := uint32(0); z < whole.size.DepthOrArrayLayers; z += layers {
		for row := uint32(0); row < whole.rowsPerImage; row += rows {
			x := whole
			x.texture.Origin.Y += row * info.BlockHeight
			x.texture.Origin.Z += z
			x.rowsPerImage = min(rows, whole.rowsPerImage-row)
			x.size.Height = x.rowsPerImage * info.BlockHeight
			x.size.DepthOrArrayLayers = min(layers, whole.size.DepthOrArrayLayers-z)
			if err := t.dev.err; err != nil { // The last piece may have dropped the lock.
				return err
			}
			length := x.rows() * x.rowBytes
			if err := move(&x, texels[:length]); err != nil {
				return err
			}
			texels = texels[length:]
		}
	}
	return nil
}

// A transfer moves a region through a staging buffer, whose rows are padded.
type transfer struct {
	texture         TexelCopyTexture
	size            gpu.Extent3D
	rowBytes, pitch uint64
	rowsPerImage    uint32
}

func (t *Texture) planTransfer(r TextureRegion, usage gpu.TextureUsage, length int) (transfer, error) {
	x := transfer{texture: TexelCopyTexture{t, r.MipLevel, r.Origin, r.Aspect}, size: fullExtent(r.Size)}
	if r.Size == (gpu.Extent3D{}) {
		all := t.physicalSize(r.MipLevel)
		x.size = gpu.Extent3D{
			Width:              all.Width - min(r.Origin.X, all.Width),
			Height:             all.Height - min(r.Origin.Y, all.Height),
			DepthOrArrayLayers: all.DepthOrArrayLayers - min(r.Origin.Z, all.DepthOrArrayLayers),
		}
	}
	info, err := x.texture.checkLinear(usage, x.size)
	if err != nil {
		return x, err
	}
	x.rowBytes = uint64(x.size.Width/info.BlockWidth) * uint64(info.BlockSize)
	x.pitch = roundUp(x.rowBytes, rowAlignment)
	x.rowsPerImage = x.size.Height / info.BlockHeight
	if want := x.rows() * x.rowBytes; uint64(length) != want {
		return x, fmt.Errorf("the slice has %d bytes, but %s texels of %s are %d", length, extentString(x.size), t.desc.Format, want)
	}
	return x, nil
}

func (x *transfer) write(data []byte) error {
	if x.rowBytes != x.pitch {
		padded := make([]byte, x.paddedBytes())
		x.copyRows(padded, x.pitch, data, x.rowBytes)
		data = padded
	}
	d := x.texture.Texture.dev
	staging, err := d.newBuffer(name{kind: "staging buffer"}, BufferDescriptor{Usage: gpu.BufferMapWrite | gpu.BufferCopySrc, Contents: data})
	if err != nil {
		return err
	}
	defer staging.destroyLocked()
	commands, err := d.record(func(r *recording) error { return r.copyBufferToTexture(x.buffer(staging), x.texture, x.size) })
	if err != nil {
		return err
	}
	return d.submit(commands, nil)
}

// read starts the transfer, and adds its result to s.
func (x *transfer) read(s *Submission, into []byte) error {
	return s.readThrough(BufferDescriptor{Size: x.paddedBytes(), Usage: gpu.BufferMapRead | gpu.BufferCopyDst},
		func(r *recording, staging *Buffer) error {
			return r.copyTextureToBuffer(x.texture, x.buffer(staging), x.size)
		},
		func(memory []byte) { x.copyRows(into, x.rowBytes, memory, x.pitch) })
}

func (x *transfer) rows() uint64 { return uint64(x.rowsPerImage) * uint64(x.size.DepthOrArrayLayers) }

func (x *transfer) paddedBytes() uint64 { return x.rows() * x.pitch }

func (x *transfer) copyRows(dst []byte, dstPitch uint64, src []byte, srcPitch uint64) {
	for row := range x.rows() {
		copy(dst[row*dstPitch:][:x.rowBytes], src[row*srcPitch:])
	}
}

func (x *transfer) buffer(b *Buffer) TexelCopyBuffer {
	return TexelCopyBuffer{Buffer: b, BytesPerRow: uint32(x.pitch), RowsPerImage: x.rowsPerImage}
}
