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
	return t.ref().do("Write", func() error {
		return t.transfer(region, gpu.TextureCopyDst, data, (*transfer).write)
	})
}

// Read waits for all submitted work, and then copies a region into a slice, which
// is laid out as for [Texture.Write]. The texture needs the usage TextureCopySrc.
func (t *Texture) Read(ctx context.Context, region TextureRegion, into []byte) error {
	return t.ref().do("Read", func() error {
		return t.transfer(region, gpu.TextureCopySrc, into, func(x *transfer, into []byte) error { return x.read(ctx, into) })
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
	room := uint32(max(min(maxStaging, t.dev.limits.MaxBufferSize)/whole.pitch, 1))
	rows, layers := min(room, whole.rowsPerImage), max(room/whole.rowsPerImage, 1)
	if info.Depth || info.Stencil {
		rows = whole.rowsPerImage // a copy cannot have less
	}
	for z := uint32(0); z < whole.size.DepthOrArrayLayers; z += layers {
		for row := uint32(0); row < whole.rowsPerImage; row += rows {
			x := whole
			x.texture.Origin.Y += row * info.BlockHeight
			x.texture.Origin.Z += z
			x.rowsPerImage = min(rows, whole.rowsPerImage-row)
			x.size.Height, x.size.DepthOrArrayLayers = x.rowsPerImage*info.BlockHeight, min(layers, whole.size.DepthOrArrayLayers-z)
			if err := t.dev.err; err != nil { // a read drops the lock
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
	x.pitch, x.rowsPerImage = roundUp(x.rowBytes, rowAlignment), x.size.Height/info.BlockHeight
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
	staging, err := x.staging(gpu.BufferMapWrite|gpu.BufferCopySrc, data)
	if err != nil {
		return err
	}
	defer staging.destroyLocked()
	commands, err := staging.dev.record(func(r *recording) error { return r.copyBufferToTexture(x.buffer(staging), x.texture, x.size) })
	if err != nil {
		return err
	}
	return staging.dev.submit(commands, nil)
}

func (x *transfer) read(ctx context.Context, into []byte) error {
	staging, err := x.staging(gpu.BufferMapRead|gpu.BufferCopyDst, nil)
	if err != nil {
		return err
	}
	defer staging.destroyLocked()
	commands, err := staging.dev.record(func(r *recording) error { return r.copyTextureToBuffer(x.texture, x.buffer(staging), x.size) })
	if err != nil {
		return err
	}
	return staging.dev.borrow(ctx, commands, []span{{staging.object, 0, staging.size}}, func(_ int, memory []byte) {
		x.copyRows(into, x.rowBytes, memory, x.pitch)
	}, nil)
}

func (x *transfer) rows() uint64 { return uint64(x.rowsPerImage) * uint64(x.size.DepthOrArrayLayers) }

func (x *transfer) paddedBytes() uint64 { return x.rows() * x.pitch }

func (x *transfer) copyRows(dst []byte, dstPitch uint64, src []byte, srcPitch uint64) {
	for row := range x.rows() {
		copy(dst[row*dstPitch:][:x.rowBytes], src[row*srcPitch:])
	}
}

func (x *transfer) staging(usage gpu.BufferUsage, contents []byte) (*Buffer, error) {
	return x.texture.Texture.dev.newBuffer(name{kind: "staging buffer"}, BufferDescriptor{Size: x.paddedBytes(), Usage: usage, Contents: contents})
}

func (x *transfer) buffer(b *Buffer) TexelCopyBuffer {
	return TexelCopyBuffer{Buffer: b, BytesPerRow: uint32(x.pitch), RowsPerImage: x.rowsPerImage}
}
