//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

const (
	local  = vk.MemoryPropertyDeviceLocal
	cached = vk.MemoryPropertyHostCached
)

// discreteMemory is the memory of a discrete GPU that shows the host 256 MiB.
func discreteMemory() *capabilities {
	const lazilyAllocated = 0x10
	c := &capabilities{maxAllocation: 1 << 32, deviceType: vk.PhysicalDeviceTypeDiscreteGPU}
	c.limits.NonCoherentAtomSize, c.limits.MaxMemoryAllocationCount = 256, 4096
	copy(c.memory.MemoryHeaps[:], []vk.MemoryHeap{{Size: 1 << 30}, {Size: 4 << 30}, {Size: 256 << 20}})
	c.memory.MemoryTypeCount = uint32(copy(c.memory.MemoryTypes[:], []vk.MemoryType{
		{HeapIndex: 1},
		{PropertyFlags: local | lazilyAllocated},
		{PropertyFlags: local | hostMemory, HeapIndex: 2},
		{PropertyFlags: local},
		{PropertyFlags: hostMemory, HeapIndex: 1},
		{PropertyFlags: vk.MemoryPropertyHostVisible | cached, HeapIndex: 1},
	}))
	return c
}

// fakeMemory counts allocations against their heaps.
type fakeMemory struct {
	caps   *capabilities
	live   map[vk.DeviceMemory]vk.MemoryAllocateInfo
	last   vk.DeviceMemory
	ranges []span // flushed or invalidated
}

func newFakeAllocator(caps *capabilities) (*allocator, *fakeMemory) {
	m := &fakeMemory{caps: caps, live: map[vk.DeviceMemory]vk.MemoryAllocateInfo{}}
	return &allocator{source: m, caps: caps}, m
}

func (m *fakeMemory) AllocateMemory(size uint64, memoryType uint32) (vk.DeviceMemory, error) {
	types, used := &m.caps.memory.MemoryTypes, size
	for _, other := range m.live {
		if types[other.MemoryTypeIndex].HeapIndex == types[memoryType].HeapIndex {
			used += other.AllocationSize
		}
	}
	if used > m.caps.memory.MemoryHeaps[types[memoryType].HeapIndex].Size {
		return 0, vk.ErrorOutOfDeviceMemory
	}
	m.last++
	m.live[m.last] = vk.MemoryAllocateInfo{AllocationSize: size, MemoryTypeIndex: memoryType}
	return m.last, nil
}

func (m *fakeMemory) FreeMemory(h vk.DeviceMemory)                      { delete(m.live, h) }
func (m *fakeMemory) MapMemory(vk.DeviceMemory, uint64) ([]byte, error) { return nil, nil }

func (m *fakeMemory) FlushMemory(_ vk.DeviceMemory, offset, size uint64) error {
	m.ranges = append(m.ranges, span{offset, size})
	return nil
}

func (m *fakeMemory) InvalidateMemory(h vk.DeviceMemory, offset, size uint64) error {
	return m.FlushMemory(h, offset, size)
}

func request(size uint64) vk.MemoryRequirements {
	return vk.MemoryRequirements{Size: size, Alignment: 16, MemoryTypeBits: math.MaxUint32}
}

func TestChoiceOfMemoryType(t *testing.T) {
	for _, c := range []struct {
		name          string
		placement     placement
		allowed, want uint32
	}{
		{"an image", forImage, 0xff, 3},
		{"an image that only system memory can hold", forImage, 0x03, 0},
		{"a large buffer", forDevice, 0xff, 3},
		{"a small buffer", forSharing, 0xff, 2},
		{"an upload", forUpload, 0xff, 4},
		{"a download", forDownload, 0xff, 5},
		{"a download with no cached memory", forDownload, 0x1f, 4},
	} {
		a, _ := newFakeAllocator(discreteMemory())
		m, err := a.allocate(vk.MemoryRequirements{Size: 4, Alignment: 4, MemoryTypeBits: c.allowed}, c.placement)
		if err != nil || m.block.memoryType != c.want {
			t.Errorf("%s: got %+v, %v; want memory type %d", c.name, m.block, err, c.want)
		}
	}
}

// Some integrated GPUs cache memory only where it is not coherent.
func TestBuffersPreferCoherenceToCaching(t *testing.T) {
	coherent, onlyCached := uint32(local|hostMemory), uint32(local|vk.MemoryPropertyHostVisible|cached)
	if forSharing.score(coherent) <= forSharing.score(onlyCached) {
		t.Error("a buffer goes where it cannot be written in place")
	}
	if forDownload.score(onlyCached) <= forDownload.score(coherent) {
		t.Error("a download goes where it is slow to read")
	}
}

func TestAllocationsNeverOverlapOrMixKinds(t *testing.T) {
	a, source := newFakeAllocator(discreteMemory())
	r := rand.New(rand.NewPCG(1, 2))
	var live []allocation
	for range 4000 {
		if len(live) > 0 && r.IntN(5) < 2 {
			i := r.IntN(len(live))
			a.release(live[i])
			live = slices.Delete(live, i, i+1)
			continue
		}
		req, p := request(1+r.Uint64N(1<<r.IntN(22))), []placement{forImage, forDevice}[r.IntN(2)]
		req.Alignment = 1 << r.IntN(17)
		m, err := a.allocate(req, p)
		if err != nil {
			t.Fatal(err)
		}
		if m.offset%req.Alignment != 0 || m.size < req.Size || m.end() > m.block.size || m.block.image != p.image {
			t.Fatalf("%+v of %+v does not meet %+v", m.span, m.block, req)
		}
		for _, other := range live {
			if other.block == m.block && other.offset < m.end() && m.offset < other.end() {
				t.Fatalf("%+v overlaps %+v", m.span, other.span)
			}
		}
		live = append(live, m)
	}
	if len(source.live) > 16 {
		t.Errorf("%d resources take %d allocations, want at most 16", len(live), len(source.live))
	}
	for _, m := range live {
		a.release(m)
	}
	if len(source.live) != 2 {
		t.Errorf("%d empty blocks are kept, want one for buffers and one for images", len(source.live))
	}
	a.trim()
	if len(source.live) != 0 || a.reserved != 0 {
		t.Errorf("%d blocks and %d bytes outlast trim", len(source.live), a.reserved)
	}
}

func TestAllocationLimits(t *testing.T) {
	caps := discreteMemory()
	caps.limits.MaxMemoryAllocationCount = 1
	a, _ := newFakeAllocator(caps)
	for i, c := range []struct {
		size uint64
		want error
	}{{5 << 30, vk.ErrorOutOfDeviceMemory}, {minBlockSize, nil}, {4, vk.ErrorTooManyObjects}} {
		if _, err := a.allocate(request(c.size), forDevice); !errors.Is(err, c.want) {
			t.Errorf("allocation %d: got %v, want %v", i, err, c.want)
		}
	}
}

func TestFullHeapShedsBeforeItSpills(t *testing.T) {
	a, _ := newFakeAllocator(discreteMemory())
	d := &device{memory: *a}
	allocate := func(size uint64, p placement) allocation {
		m, err := d.allocate(request(size), p)
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	d.memory.release(allocate(maxKeptBlock, forImage)) // which stays, empty
	if m := allocate(1000<<20, forDevice); m.block.flags != local {
		t.Errorf("memory has flags %#x, though an empty block could have made room on the device", m.block.flags)
	}
	if m := allocate(500<<20, forDevice); m.block.flags&local != 0 {
		t.Errorf("memory has flags %#x, though the device is full", m.block.flags)
	}
}

func TestFullHeapAsksOnceToWaitForWhatIsRetired(t *testing.T) {
	const size = 900 << 20
	a, _ := newFakeAllocator(discreteMemory())
	d := &device{memory: *a, retiredBytes: size}
	_, first := d.allocate(request(size), forDevice)
	_, second := d.allocate(request(size), forDevice)
	m, third := d.allocate(request(size), forDevice)
	if first != nil || !errors.Is(second, driver.ErrOutOfMemory) || third != nil || m.block.flags&local != 0 {
		t.Errorf("got %v, %v and %v; want device memory, ErrOutOfMemory, and then system memory", first, second, third)
	}
}

func TestSynchronizeCoversWholeAtoms(t *testing.T) {
	a, source := newFakeAllocator(discreteMemory())
	for _, p := range []placement{forUpload, forDownload, forDownload} {
		m, err := a.allocate(request(700), p)
		if err == nil {
			err = a.synchronize(memorySource.InvalidateMemory, m, span{260, 440})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if want := []span{{256, 512}, {1024, 512}}; !slices.Equal(source.ranges, want) {
		t.Errorf("got ranges %v, want %v", source.ranges, want)
	}
}
