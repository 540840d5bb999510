//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

// An encoder hands the commands of one submission to a wgpu-native command encoder,
// under the runtime's lock. Their errors gather in the attempt.
type encoder struct {
	*attempt
	device      *device
	handle      native.CommandEncoder
	serial      driver.Serial      // that the submission will have
	compute     native.ComputePass // null outside a compute pass
	temporaries []func()           // release what the commands alone need
	newQueries  []*bool            // those that these commands write for the first time
	reads       []*stagedRead

	scratchBuffer native.Buffer
	scratchSize   uint64

	renderPass
}

func (d *device) newEncoder(a *attempt) *encoder {
	return &encoder{attempt: a, device: d, handle: d.handle.CreateCommandEncoder(), serial: d.queue.next()}
}

// temporary has a handle released with the encoder.
func temporary[H handle](e *encoder, h H) H {
	e.temporaries = append(e.temporaries, h.Release)
	return h
}

// submit queues what was encoded, and frees the encoder. It queues nothing if any call
// so far has failed, since wgpu-native would abort over invalid commands.
func (e *encoder) submit() driver.Serial {
	commands := e.handle.Finish()
	e.handle.Release()
	for _, release := range e.temporaries {
		release()
	}
	if e.err() != nil {
		commands.Release()
		for _, written := range e.newQueries {
			*written = false
		}
		return 0
	}
	return e.device.queue.submit(commands, e.reads)
}

// use returns the handle of a buffer, and notes that this submission uses it.
func (e *encoder) use(o driver.Buffer) native.Buffer {
	b := o.(*buffer)
	b.lastUse.store(e.serial)
	return b.handle
}

// scratch returns a buffer of at least the size, for what the next few commands put there.
func (e *encoder) scratch(size uint64) native.Buffer {
	if size > e.scratchSize {
		e.scratchSize = size
		e.scratchBuffer = temporary(e, e.device.handle.CreateBuffer(&native.BufferDescriptor{
			Usage: native.BufferUsageQueryResolve | native.BufferUsageCopySrc | native.BufferUsageCopyDst, Size: size,
		}))
	}
	return e.scratchBuffer
}

func (e *encoder) CopyBufferToBuffer(src driver.Buffer, srcOffset uint64, dst driver.Buffer, dstOffset, size uint64) {
	e.handle.CopyBufferToBuffer(e.use(src), srcOffset, e.use(dst), dstOffset, size)
}

func (e *encoder) ClearBuffer(b driver.Buffer, offset, size uint64) {
	e.handle.ClearBuffer(e.use(b), offset, size)
}

func (e *encoder) CopyBufferToTexture(c *driver.TextureCopy) {
	e.handle.CopyBufferToTexture(e.bufferSide(c), textureSide(c.Dst), extentOf(c.Size))
}

func (e *encoder) CopyTextureToBuffer(c *driver.TextureCopy) {
	e.handle.CopyTextureToBuffer(textureSide(c.Src), e.bufferSide(c), extentOf(c.Size))
}

func (e *encoder) CopyTextureToTexture(c *driver.TextureCopy) {
	src, dst, size := textureSide(c.Src), textureSide(c.Dst), extentOf(c.Size)
	if c.Src.Texture.(*texture).isVolume() == c.Dst.Texture.(*texture).isVolume() {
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

func (e *encoder) bufferSide(c *driver.TextureCopy) *native.TexelCopyBufferInfo {
	return &native.TexelCopyBufferInfo{
		Buffer: e.use(c.Buffer),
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
	group := g.(*bindGroup)
	for _, b := range group.mappable {
		e.use(b)
	}
	if e.compute != 0 {
		e.compute.SetBindGroup(index, group.handle, offsets)
	} else {
		e.render.SetBindGroup(index, group.handle, offsets)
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
	e.compute.DispatchWorkgroupsIndirect(e.use(b), offset)
}
