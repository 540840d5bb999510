//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/glint/glint/internal/vk"
)

const (
	// Blocks double from the first size to the last, so that small programs stay small
	// and large ones stay far from the limit on allocations, often 4096.
	minBlockSize = 4 << 20
	maxBlockSize = 256 << 20

	hostMemory = vk.MemoryPropertyHostVisible | vk.MemoryPropertyHostCoherent
)

// A placement says which memory types suit a resource.
type placement struct {
	need, want, avoid uint32 // property flags
	image             bool
}

var (
	forImage    = placement{want: vk.MemoryPropertyDeviceLocal, avoid: vk.MemoryPropertyHostVisible, image: true}
	forDevice   = placement{want: vk.MemoryPropertyDeviceLocal, avoid: vk.MemoryPropertyHostVisible}
	forSharing  = placement{want: vk.MemoryPropertyDeviceLocal | hostMemory | vk.MemoryPropertyHostCached}
	forUpload   = placement{need: hostMemory, avoid: vk.MemoryPropertyDeviceLocal}
	forDownload = placement{need: vk.MemoryPropertyHostVisible, want: hostMemory | vk.MemoryPropertyHostCached, avoid: vk.MemoryPropertyDeviceLocal}
)

// score ranks a memory type; it is negative if the type is of no use.
func (p placement) score(flags uint32) int {
	// Protected, lazily allocated and vendor memory have rules of their own.
	const ordinary = vk.MemoryPropertyDeviceLocal | hostMemory | vk.MemoryPropertyHostCached
	if flags&^ordinary != 0 || !hasBits(flags, p.need) {
		return -1
	}
	score := 1
	if flags&p.avoid != 0 {
		score = 0
	}
	// Being close to the GPU matters most, then being quick for the host to read.
	for i, flag := range [...]uint32{vk.MemoryPropertyHostCoherent, vk.MemoryPropertyHostVisible, vk.MemoryPropertyHostCached, vk.MemoryPropertyDeviceLocal} {
		if flags&p.want&flag != 0 {
			score += 2 << i
		}
	}
	return score
}

// A memorySource is the part of a *vk.Device that the allocator uses.
type memorySource interface {
	AllocateMemory(size uint64, memoryType uint32) (vk.DeviceMemory, error)
	FreeMemory(vk.DeviceMemory)
	MapMemory(m vk.DeviceMemory, size uint64) ([]byte, error)
	FlushMemory(m vk.DeviceMemory, offset, size uint64) error
	InvalidateMemory(m vk.DeviceMemory, offset, size uint64) error
}

// An allocator hands out parts of large blocks of device memory. Buffers and images
// never share a block, so bufferImageGranularity cannot be violated.
type allocator struct {
	source memorySource
	caps   *capabilities
	blocks []*block
}

type block struct {
	handle     vk.DeviceMemory
	memoryType uint32
	flags      uint32
	image      bool
	size       uint64
	mapped     []byte // nil unless the block is for buffers and the host can see it
	gaps       []span // sorted, and never adjacent
}

type span struct{ offset, size uint64 }

func (s span) end() uint64 { return s.offset + s.size }

// An allocation is a span of a block. The zero value is none.
type allocation struct {
	block *block
	span
}

func alignUp(n, alignment uint64) uint64 { return (n + alignment - 1) / alignment * alignment }

// allocate tries the memory types from the most suitable to the least.
func (a *allocator) allocate(req vk.MemoryRequirements, p placement) (allocation, error) {
	var err error = vk.ErrorOutOfDeviceMemory
	for allowed := req.MemoryTypeBits; ; {
		best, bestScore := uint32(0), -1
		for i, t := range a.caps.memory.MemoryTypes[:a.caps.memory.MemoryTypeCount] {
			if score := p.score(t.PropertyFlags); allowed&(1<<i) != 0 && score > bestScore {
				best, bestScore = uint32(i), score
			}
		}
		if bestScore < 0 {
			return allocation{}, err
		}
		var got allocation
		if got, err = a.allocateFrom(best, req, p.image); err == nil {
			return got, nil
		}
		allowed &^= 1 << best
	}
}

func (a *allocator) allocateFrom(memoryType uint32, req vk.MemoryRequirements, image bool) (allocation, error) {
	// Whole atoms keep a flush or an invalidation away from the neighbours.
	alignment := max(req.Alignment, a.caps.limits.NonCoherentAtomSize)
	size := alignUp(req.Size, alignment)
	blockSize := uint64(minBlockSize)
	for _, b := range a.blocks {
		if b.memoryType == memoryType && b.image == image {
			if offset, ok := b.take(size, alignment); ok {
				return allocation{b, span{offset, size}}, nil
			}
			blockSize = min(2*blockSize, maxBlockSize)
		}
	}
	t := a.caps.memory.MemoryTypes[memoryType]
	heap := a.caps.memory.MemoryHeaps[t.HeapIndex].Size
	if size > min(heap, a.caps.maxAllocation) {
		return allocation{}, vk.ErrorOutOfDeviceMemory
	}
	b := &block{memoryType: memoryType, flags: t.PropertyFlags, image: image}
	b.size = max(size, alignUp(min(blockSize, heap/8), alignment))
	err := a.add(b)
	if err != nil && b.size > size {
		b.size = size
		err = a.add(b)
	}
	if err != nil {
		return allocation{}, err
	}
	b.take(size, alignment)
	return allocation{b, span{0, size}}, nil
}

func (a *allocator) add(b *block) (err error) {
	if vk.Len(a.blocks) >= a.caps.limits.MaxMemoryAllocationCount {
		return vk.ErrorTooManyObjects
	}
	if b.handle, err = a.source.AllocateMemory(b.size, b.memoryType); err != nil {
		return err
	}
	if !b.image && b.flags&vk.MemoryPropertyHostVisible != 0 {
		if b.mapped, err = a.source.MapMemory(b.handle, b.size); err != nil {
			a.source.FreeMemory(b.handle)
			return err
		}
	}
	b.gaps = []span{{0, b.size}}
	a.blocks = append(a.blocks, b)
	return nil
}

// take cuts a span from the first gap that has room.
func (b *block) take(size, alignment uint64) (offset uint64, ok bool) {
	for i, gap := range b.gaps {
		offset = alignUp(gap.offset, alignment)
		if offset+size > gap.end() {
			continue
		}
		rest := make([]span, 0, 2)
		if offset > gap.offset {
			rest = append(rest, span{gap.offset, offset - gap.offset})
		}
		if offset+size < gap.end() {
			rest = append(rest, span{offset + size, gap.end() - offset - size})
		}
		b.gaps = slices.Replace(b.gaps, i, i+1, rest...)
		return offset, true
	}
	return 0, false
}

func (b *block) empty() bool { return len(b.gaps) == 1 && b.gaps[0].size == b.size }

// release takes an allocation back. Of the blocks that are then empty, the last
// one of each kind stays, so that a cycle of creating and destroying is cheap.
func (a *allocator) release(m allocation) {
	b, gap := m.block, m.span
	if b == nil {
		return
	}
	from, _ := slices.BinarySearchFunc(b.gaps, gap.offset, func(s span, offset uint64) int { return cmp.Compare(s.offset, offset) })
	to := from
	if to < len(b.gaps) && b.gaps[to].offset == gap.end() {
		gap.size += b.gaps[to].size
		to++
	}
	if from > 0 && b.gaps[from-1].end() == gap.offset {
		from--
		gap = span{b.gaps[from].offset, b.gaps[from].size + gap.size}
	}
	b.gaps = slices.Replace(b.gaps, from, to, gap)
	if b.empty() {
		a.freeEmpty(func(o *block) bool {
			return o.size > maxBlockSize || o != b && o.memoryType == b.memoryType && o.image == b.image
		})
	}
}

// trim gives all empty blocks back to the device.
func (a *allocator) trim() { a.freeEmpty(func(*block) bool { return true }) }

func (a *allocator) freeEmpty(unwanted func(*block) bool) {
	a.blocks = slices.DeleteFunc(a.blocks, func(b *block) bool {
		if !b.empty() || !unwanted(b) {
			return false
		}
		a.source.FreeMemory(b.handle)
		return true
	})
}

// synchronize applies FlushMemory or InvalidateMemory to part of an allocation, unless it is coherent.
func (a *allocator) synchronize(op func(memorySource, vk.DeviceMemory, uint64, uint64) error, m allocation, part span) error {
	if m.block.flags&vk.MemoryPropertyHostCoherent != 0 {
		return nil
	}
	atom := a.caps.limits.NonCoherentAtomSize
	start := part.offset / atom * atom
	return failure("synchronize mapped memory", op(a.source, m.block.handle, m.offset+start, alignUp(part.end(), atom)-start))
}

// allocate finds memory for a resource. If the best heap is full, it waits a while for
// the GPU to let go of destroyed objects, empties the caches, and then takes any heap.
func (d *device) allocate(req vk.MemoryRequirements, p placement) (allocation, error) {
	m, err := allocation{}, error(vk.ErrorOutOfDeviceMemory)
	if !d.switches.Faults.OutOfMemory() {
		strict := p
		strict.need |= p.want & vk.MemoryPropertyDeviceLocal
		if m, err = d.memory.allocate(req, strict); err != nil {
			d.shed()
			m, err = d.memory.allocate(req, p)
		}
	}
	if err != nil {
		return m, failure(fmt.Sprintf("allocate %d bytes", req.Size), err)
	}
	return m, nil
}

func (d *device) shed() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if !d.encoder.replaying {
		_ = d.flush(0) // The next submission reports a lost device.
	}
	_ = d.Wait(ctx, d.submitted) // What is still busy stays allocated.
	d.reclaim()
	d.uploads.trim(0)
	d.downloads.trim(0)
	d.memory.trim()
}
