//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/glint/glint/internal/vk"
)

const (
	// Blocks double from the first size to the last, so that small programs stay small
	// and large ones stay far from the limit on allocations, often 4096.
	minBlockSize = 4 << 20
	maxBlockSize = 64 << 20

	// An empty block up to this size is kept for the next resource.
	maxKeptBlock = 256 << 20

	hostMemory = vk.MemoryPropertyHostVisible | vk.MemoryPropertyHostCoherent
)

// A placement says which memory types suit a resource.
type placement struct {
	need, want, avoid uint32 // property flags
	image             bool
	alone             bool // in a block that is made for it, and freed with it
}

var (
	forImage     = placement{want: vk.MemoryPropertyDeviceLocal, avoid: vk.MemoryPropertyHostVisible, image: true}
	forTransient = placement{want: vk.MemoryPropertyDeviceLocal | vk.MemoryPropertyLazilyAllocated, avoid: vk.MemoryPropertyHostVisible, image: true}
	forDevice    = placement{want: vk.MemoryPropertyDeviceLocal, avoid: vk.MemoryPropertyHostVisible}
	forSharing   = placement{want: vk.MemoryPropertyDeviceLocal | hostMemory | vk.MemoryPropertyHostCached}
	forUpload    = placement{need: hostMemory, avoid: vk.MemoryPropertyDeviceLocal}
	forDownload  = placement{need: vk.MemoryPropertyHostVisible, want: hostMemory | vk.MemoryPropertyHostCached, avoid: vk.MemoryPropertyDeviceLocal}
)

// score ranks a memory type; it is negative if the type is of no use.
func (p placement) score(flags uint32) int {
	// Protected, lazily allocated and vendor memory have rules of their own, so they must be asked for.
	const ordinary = vk.MemoryPropertyDeviceLocal | hostMemory | vk.MemoryPropertyHostCached
	if flags&^(ordinary|p.want) != 0 || !hasBits(flags, p.need) {
		return -1
	}
	// Only downloads read memory that is not coherent, so nothing else gains by its cache.
	if p != forDownload && !hasBits(flags, hostMemory) {
		flags &^= vk.MemoryPropertyHostCached
	}
	score := 1
	if flags&p.avoid != 0 {
		score = 0
	}
	// Needing no memory matters most, then being close to the GPU, then being quick for the host to read.
	for i, flag := range [...]uint32{
		vk.MemoryPropertyHostCoherent, vk.MemoryPropertyHostVisible, vk.MemoryPropertyHostCached,
		vk.MemoryPropertyDeviceLocal, vk.MemoryPropertyLazilyAllocated,
	} {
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
	blocks []*block // but for those that hold one resource alone

	count    uint32 // of all blocks
	reserved uint64 // their bytes
}

type block struct {
	handle     vk.DeviceMemory
	memoryType uint32
	flags      uint32
	image      bool
	alone      bool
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
	var lastErr error = vk.ErrorOutOfDeviceMemory
	for untried := req.MemoryTypeBits; ; {
		memoryType, ok := a.bestType(untried, p)
		if !ok {
			return allocation{}, lastErr
		}
		m, err := a.allocateFrom(memoryType, req, p)
		if err == nil {
			return m, nil
		}
		lastErr = err
		untried &^= 1 << memoryType
	}
}

// bestType chooses among the memory types whose bits are set.
func (a *allocator) bestType(allowed uint32, p placement) (best uint32, ok bool) {
	bestScore := -1
	for i, t := range a.caps.memory.MemoryTypes[:a.caps.memory.MemoryTypeCount] {
		if score := p.score(t.PropertyFlags); allowed&(1<<i) != 0 && score > bestScore {
			best, bestScore = uint32(i), score
		}
	}
	return best, bestScore >= 0
}

func (a *allocator) allocateFrom(memoryType uint32, req vk.MemoryRequirements, p placement) (allocation, error) {
	// Whole atoms keep a flush or an invalidation away from the neighbours.
	alignment := max(req.Alignment, a.caps.limits.NonCoherentAtomSize)
	size := alignUp(req.Size, alignment)
	t := a.caps.memory.MemoryTypes[memoryType]
	heap := a.caps.memory.MemoryHeaps[t.HeapIndex].Size
	if size > min(heap, a.caps.maxAllocation) {
		return allocation{}, vk.ErrorOutOfDeviceMemory
	}
	fresh := &block{memoryType: memoryType, flags: t.PropertyFlags, image: p.image, alone: p.alone, size: size}
	if p.alone {
		if err := a.reserve(fresh); err != nil {
			return allocation{}, err
		}
		return allocation{fresh, span{0, size}}, nil
	}

	blockSize := uint64(minBlockSize)
	for _, b := range a.blocks {
		if b.memoryType == memoryType && b.image == p.image {
			if offset, ok := b.take(size, alignment); ok {
				return allocation{b, span{offset, size}}, nil
			}
			blockSize = min(2*blockSize, maxBlockSize)
		}
	}
	fresh.size = max(size, alignUp(min(blockSize, heap/8), alignment))
	err := a.reserve(fresh)
	if err != nil && fresh.size > size {
		fresh.size = size // The heap may still have room for the resource itself.
		err = a.reserve(fresh)
	}
	if err != nil {
		return allocation{}, err
	}
	a.blocks = append(a.blocks, fresh)
	fresh.take(size, alignment)
	return allocation{fresh, span{0, size}}, nil
}

// reserve gets a block its memory.
func (a *allocator) reserve(b *block) (err error) {
	if a.count >= a.caps.limits.MaxMemoryAllocationCount {
		return vk.ErrorTooManyObjects
	}
	b.handle, err = a.source.AllocateMemory(b.size, b.memoryType)
	if err != nil {
		return err
	}
	if !b.image && b.flags&vk.MemoryPropertyHostVisible != 0 {
		b.mapped, err = a.source.MapMemory(b.handle, b.size)
		if err != nil {
			a.source.FreeMemory(b.handle)
			return err
		}
	}
	b.gaps = []span{{0, b.size}}
	a.count++
	a.reserved += b.size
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
	b := m.block
	if b == nil {
		return
	}
	if b.alone {
		a.free(b)
		return
	}
	// The new gap takes the place of gaps[from:to], which are those that it touches.
	gap := m.span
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
			return o.size > maxKeptBlock || o != b && o.memoryType == b.memoryType && o.image == b.image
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
		a.free(b)
		return true
	})
}

func (a *allocator) free(b *block) {
	a.source.FreeMemory(b.handle)
	a.count--
	a.reserved -= b.size
}

// A memoryOperation is the FlushMemory or the InvalidateMemory of a memorySource.
type memoryOperation func(source memorySource, m vk.DeviceMemory, offset, size uint64) error

// synchronize applies an operation to part of an allocation, unless it is coherent.
func (a *allocator) synchronize(op memoryOperation, m allocation, part span) error {
	if m.block.flags&vk.MemoryPropertyHostCoherent != 0 {
		return nil
	}
	atom := a.caps.limits.NonCoherentAtomSize
	start := part.offset / atom * atom
	return failure("synchronize mapped memory", op(a.source, m.block.handle, m.offset+start, alignUp(part.end(), atom)-start))
}

// allocate finds memory for a resource, and never waits for the GPU.
func (d *device) allocate(req vk.MemoryRequirements, p placement) (allocation, error) {
	m, err := d.findMemory(req, p)
	if err != nil {
		return m, failure(fmt.Sprintf("allocate %d bytes", req.Size), err)
	}
	return m, nil
}

// findMemory tries the best heap, empties the caches if that is full, and at last takes any heap.
func (d *device) findMemory(req vk.MemoryRequirements, p placement) (allocation, error) {
	if d.switches.Faults.OutOfMemory() {
		return allocation{}, vk.ErrorOutOfDeviceMemory
	}
	d.reclaim()
	strict := p
	strict.need |= p.want & vk.MemoryPropertyDeviceLocal
	m, err := d.memory.allocate(req, strict)
	if err != nil {
		d.shed()
		m, err = d.memory.allocate(req, strict)
	}
	if err == nil {
		if req.Size >= d.refused {
			d.refused = 0
		}
		return m, nil
	}
	// A resource in system memory is slow for good. If the GPU is about to let go of enough,
	// an error is better: the runtime then waits and asks again. That is done once, until
	// the heap has had such room again, and never amid commands, where it would lose the device.
	if d.refused == 0 && d.retiredBytes >= req.Size && !d.encoder.replaying {
		d.refused = req.Size
		return allocation{}, err
	}
	return d.memory.allocate(req, p)
}

// shed frees all the memory that is only kept for reuse.
func (d *device) shed() {
	d.reclaim()
	d.uploads.trim(0)
	d.downloads.trim(0)
	d.memory.trim()
}
