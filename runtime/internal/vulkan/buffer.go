//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

const (
	// A discrete GPU shows the host little of its memory, so only buffers up to this size ask for it.
	maxSharedOnDiscrete = 256 << 10

	// A vertex fetch past the end may see the padding that a device adds to a buffer's
	// memory. Rounding the size up to this makes that part of the buffer, and so zero.
	vertexPadding = 256
)

type buffer struct {
	resource
	device *device
	handle vk.Buffer
	size   uint64
	memory allocation

	// Whether transfers may go straight to and from the mapped memory.
	writable, readable bool

	forReading bool // it is only there for the host to read
}

// translateBits maps each bit of a WebGPU flag set through a table.
func translateBits[T ~uint32](flags T, table map[T]uint32) (out uint32) {
	for from, to := range table {
		if flags&from != 0 {
			out |= to
		}
	}
	return out
}

var bufferUsages = map[gpu.BufferUsage]uint32{
	gpu.BufferIndex:    vk.BufferUsageIndexBuffer,
	gpu.BufferVertex:   vk.BufferUsageVertexBuffer,
	gpu.BufferUniform:  vk.BufferUsageUniformBuffer,
	gpu.BufferStorage:  vk.BufferUsageStorageBuffer,
	gpu.BufferIndirect: vk.BufferUsageIndirectBuffer,
}

func (d *device) bufferInfo(size uint64, usage uint32) *vk.BufferCreateInfo {
	info := &vk.BufferCreateInfo{
		SType: vk.STypeBufferCreateInfo, Size: size, Usage: usage | vk.BufferUsageTransferSrc | vk.BufferUsageTransferDst,
	}
	info.SharingMode, info.QueueFamilyIndexCount, info.QueueFamilyIndices = d.sharing()
	return info
}

// newBuffer makes a buffer whose contents are undefined.
func (d *device) newBuffer(size uint64, usage uint32, p placement) (*buffer, error) {
	handle, err := d.vk.CreateBuffer(d.bufferInfo(size, usage))
	if err != nil {
		return nil, failure("create a buffer", err)
	}
	b := &buffer{device: d, handle: handle, size: size}
	b.memory, err = d.allocate(d.vk.BufferMemoryRequirements(handle), p)
	if err == nil {
		err = failure("bind memory", d.vk.BindBufferMemory(handle, b.memory.block.handle, b.memory.offset))
	}
	if err != nil {
		b.free()
		return nil, err
	}
	return b, nil
}

func (b *buffer) Destroy() { b.device.retireResource(b, &b.resource, b.memory) }

func (b *buffer) free() {
	b.device.vk.DestroyBuffer(b.handle)
	b.device.memory.release(b.memory)
}

// bytes returns part of a buffer that the host can see.
func (b *buffer) bytes(part span) []byte {
	return b.memory.block.mapped[b.memory.offset+part.offset:][:part.size:part.size]
}

// place chooses the memory for a buffer. A usage of 0 means that it is only copied to and from.
func (d *device) place(desc *driver.BufferDescriptor, usage uint32) placement {
	switch {
	case usage == 0 && desc.Usage&gpu.BufferMapRead != 0:
		return forDownload
	case usage == 0 && desc.Usage&gpu.BufferMapWrite != 0:
		return forUpload
	case d.adapter.deviceType == vk.PhysicalDeviceTypeDiscreteGPU && desc.Size > maxSharedOnDiscrete:
		return forDevice
	}
	return forSharing
}

func (d *device) CreateBuffer(desc *driver.BufferDescriptor) (driver.Buffer, error) {
	usage := translateBits(desc.Usage, bufferUsages)
	size := desc.Size
	if desc.Usage&gpu.BufferVertex != 0 {
		size = alignUp(size, vertexPadding)
	}
	place := d.place(desc, usage)
	b, err := d.newBuffer(size, usage, place)
	if err != nil {
		return nil, err
	}
	b.forReading = place == forDownload
	// Memory that is not coherent is left to staging, where host and GPU never share
	// an atom. Memory that is not cached is very slow to read.
	b.writable = !d.switches.Staging && hasBits(b.memory.block.flags, hostMemory)
	b.readable = b.writable && hasBits(b.memory.block.flags, vk.MemoryPropertyHostCached)
	if err := d.initialize(b, desc.Contents); err != nil {
		b.Destroy()
		return nil, err
	}
	return b, nil
}

// initialize fills a new buffer with contents, and zeros after them.
func (d *device) initialize(b *buffer, contents []byte) error {
	if b.writable {
		memory := b.bytes(span{0, b.size})
		copyBytes(memory, contents)
		clear(memory[len(contents):])
		return nil
	}
	// A fill takes whole words, so the last few bytes of the contents go over it.
	if start := uint64(len(contents)) &^ 3; start < b.size {
		if err := d.stageClear(b, span{start, b.size - start}); err != nil {
			return err
		}
	}
	return d.stageWrite(b, 0, contents)
}

// stageClear has the GPU zero part of a buffer.
func (d *device) stageClear(b *buffer, part span) error {
	q, err := d.route(b.write(), part.size)
	if err != nil {
		return err
	}
	if err := q.begin(); err != nil {
		return err
	}
	q.clearBuffer(b, part)
	return q.addPending(part.size)
}

func (d *device) WriteBuffer(dst driver.Buffer, offset uint64, data []byte) error {
	b := dst.(*buffer)
	if b.writable && d.done(b.lastUse) {
		copyBytes(b.bytes(span{offset, uint64(len(data))}), data)
		return nil
	}
	return d.stageWrite(b, offset, data)
}
