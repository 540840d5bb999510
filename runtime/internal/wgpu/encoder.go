//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

// An encoder hands commands to a wgpu-native command encoder, while the device's
// lock is held. Their errors gather in the device.
type encoder struct {
	device      *device
	handle      native.CommandEncoder
	compute     native.ComputePass // null outside a compute pass
	temporaries []func()           // release what the commands alone need
	newQueries  []*bool            // those that these commands write for the first time
	renderPass
}

func (d *device) newEncoder() *encoder {
	return &encoder{device: d, handle: d.handle.CreateCommandEncoder()}
}

// temporary has a handle released with the encoder.
func temporary[H handle](e *encoder, h H) H {
	e.temporaries = append(e.temporaries, h.Release)
	return h
}

func (e *encoder) release() {
	for _, release := range e.temporaries {
		release()
	}
	e.handle.Release()
}

func (e *encoder) CopyBufferToBuffer(src driver.Buffer, srcOffset uint64, dst driver.Buffer, dstOffset, size uint64) {
	e.handle.CopyBufferToBuffer(handleOf[native.Buffer](src), srcOffset, handleOf[native.Buffer](dst), dstOffset, size)
}

func (e *encoder) ClearBuffer(b driver.Buffer, offset, size uint64) {
	e.handle.ClearBuffer(handleOf[native.Buffer](b), offset, size)
}

func (e *encoder) CopyBufferToTexture(c *driver.TextureCopy) {
	e.handle.CopyBufferToTexture(bufferSide(c), textureSide(c.Dst), extentOf(c.Size))
}

func (e *encoder) CopyTextureToBuffer(c *driver.TextureCopy) {
	e.handle.CopyTextureToBuffer(textureSide(c.Src), bufferSide(c), extentOf(c.Size))
}

func (e *encoder) CopyTextureToTexture(c *driver.TextureCopy) {
	src, dst, size := textureSide(c.Src), textureSide(c.Dst), extentOf(c.Size)
	if c.Src.Texture.(*texture).volume == c.Dst.Texture.(*texture).volume {
		e.handle.CopyTextureToTexture(src, dst, size)
		return
	}
	// Between layers and depth slices, wgpu-native is right only for one at a time.
	size.DepthOrArrayLayers = 1
	for range c.Size.DepthOrArrayLayers {
		e.handle.CopyTextureToTexture(src, dst, size)
		src.Origin.Z++
		dst.Origin.Z++
	}
}

func bufferSide(c *driver.TextureCopy) *native.TexelCopyBufferInfo {
	return &native.TexelCopyBufferInfo{
		Buffer: handleOf[native.Buffer](c.Buffer),
		Layout: native.TexelCopyBufferLayout{Offset: c.Offset, BytesPerRow: c.BytesPerRow, RowsPerImage: c.RowsPerImage},
	}
}

func textureSide(at driver.TextureLocation) *native.TexelCopyTextureInfo {
	return &native.TexelCopyTextureInfo{
		Texture: handleOf[native.Texture](at.Texture), MipLevel: at.MipLevel,
		Origin: native.Origin3D(at.Origin), Aspect: aspects[at.Aspect],
	}
}

func (e *encoder) BeginComputePass(t *driver.Timestamps) {
	e.compute = e.handle.BeginComputePass(&native.ComputePassDescriptor{TimestampWrites: e.timestampWrites(t)})
}

func (e *encoder) EndComputePass() {
	e.compute.End()
	e.compute.Release()
	e.compute = 0
}

func (e *encoder) SetPipeline(p driver.Pipeline) {
	if e.compute != 0 {
		e.compute.SetPipeline(handleOf[native.ComputePipeline](p))
		return
	}
	e.pipeline = p.(*renderPipeline)
	e.bindPipeline()
}

func (e *encoder) SetBindGroup(index uint32, g driver.BindGroup, offsets []uint32) {
	if e.compute != 0 {
		e.compute.SetBindGroup(index, handleOf[native.BindGroup](g), offsets)
	} else {
		e.render.SetBindGroup(index, handleOf[native.BindGroup](g), offsets)
	}
}

func (e *encoder) SetImmediates(data []byte) {
	if e.compute != 0 {
		e.compute.SetImmediates(data)
	} else {
		e.render.SetImmediates(data)
	}
}

func (e *encoder) Dispatch(x, y, z uint32) { e.compute.DispatchWorkgroups(x, y, z) }

func (e *encoder) DispatchIndirect(b driver.Buffer, offset uint64) {
	e.compute.DispatchWorkgroupsIndirect(handleOf[native.Buffer](b), offset)
}
