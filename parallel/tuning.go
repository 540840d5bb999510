package parallel

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

// A tile is the share of one workgroup: a run of elements for each of its lanes.
type tile struct{ lanes, run int }

func (t tile) size() int { return t.lanes * t.run }

// A tuning holds the choices that depend on the kind of device. Each stays within
// WebGPU's default limits.
type tuning struct {
	subgroups bool // use subgroup operations
	tickets   bool // hand tiles out by a counter, where workgroups start far out of order
	staged    bool // order a sort's tile in workgroup memory before it is stored
	spins     int  // how often to look for a late tile before doing its work

	reduce tile // its run is a multiple of 16
	scan   tile // its run is a multiple of 4
	sort   tile // its lanes are a power of two from 16 to 256
	count  tile // of histograms

	side, depth int // of a product: its workgroup is side × side, and takes depth steps along k at once
	thin        thinTuning
	unit        matrixUnit // for products of f16; zero if they are made like others
}

// A matrixUnit is a shape of subgroup matrices that wesl/tensor.wesl can use: side × depth
// times depth × side, in a workgroup of so many lanes.
type matrixUnit struct{ side, depth, lanes int }

// tensorTile is that kernel's TILE.
const tensorTile = 64

// matrixUnitOf returns the largest shape of a device, or zero if it has none.
func matrixUnitOf(dev *runtime.Device) (best matrixUnit) {
	adapter, limits := dev.Adapter(), dev.Limits()
	lanes := 4 * adapter.SubgroupMaxSize
	if !dev.Features().Has(gpu.FeatureSubgroupMatrix) || lanes > min(limits.MaxComputeInvocationsPerWorkgroup, limits.MaxComputeWorkgroupSizeX) {
		return best
	}
	for _, s := range adapter.SubgroupMatrixShapes() {
		// Eight f16 are the 16 bytes to which Vulkan wants rows aligned.
		fits := s.M == s.N && (s.M == 8 || s.M == 16) && (s.K == 8 || s.K == 16)
		if fits && s.Component == gpu.MatrixF16 && s.Result == gpu.MatrixF32 && int(s.M*s.K) > best.side*best.depth {
			best = matrixUnit{side: int(s.M), depth: int(s.K), lanes: int(lanes)}
		}
	}
	return best
}

// A thinTuning shapes a product with a vector. So many of a workgroup's lanes share each
// sum, by whether k runs along the matrix's memory or across it.
type thinTuning struct{ lanes, along, across int }

var (
	// These follow the published methods. They have not been measured on a GPU.
	gpuTuning = tuning{
		subgroups: true, staged: true, spins: 16,
		reduce: tile{256, 16}, scan: tile{256, 16}, sort: tile{128, 16}, count: tile{256, 32},
		side: 16, depth: 8, thin: thinTuning{256, 32, 8},
	}
	// A software device runs a workgroup on one core, and pays much for a barrier. It
	// would unroll a run of 32 or fewer, and take far longer to compile that.
	softwareTuning = tuning{
		tickets: true, spins: 256,
		reduce: tile{8, 1024}, scan: tile{32, 36}, sort: tile{64, 40}, count: tile{32, 512},
		side: 8, depth: 32, thin: thinTuning{32, 1, 1},
	}
	// The cpu driver pays for each instruction once for all lanes, and has no fast subgroup operations.
	cpuTuning = tuning{
		tickets: true, spins: 256,
		reduce: tile{128, 64}, scan: tile{256, 16}, sort: tile{128, 128}, count: tile{256, 64},
		side: 8, depth: 16, thin: thinTuning{64, 1, 1},
	}
)

func tuningFor(dev *runtime.Device) tuning {
	t := softwareTuning
	switch adapter := dev.Adapter(); {
	case adapter.Driver == "cpu":
		t = cpuTuning
	case adapter.Hardware:
		t = gpuTuning
		t.unit = matrixUnitOf(dev) // A software device only mimics such units.
	}
	t.subgroups = t.subgroups && dev.Features().Has(gpu.FeatureSubgroups)
	return t
}
