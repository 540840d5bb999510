package texture

import (
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

const levels = 3

// A model is a texture whose texels are noise.
type model struct {
	wgsl      string
	format    gpu.TextureFormat
	dimension gpu.ViewDimension
}

func (m model) cube() bool { return m.dimension == gpu.ViewCube || m.dimension == gpu.ViewCubeArray }
func (m model) arrayed() bool {
	return m.dimension == gpu.View2DArray || m.dimension == gpu.ViewCubeArray
}
func (m model) depth() bool    { return m.format.Info().Depth }
func (m model) scalar() string { return scalars[m.format.Info().Kind] }

func (m model) levels() int {
	if m.dimension == gpu.View1D || m.wgsl == "texture_external" || m.wgsl == "texture_storage" {
		return 1
	}
	return levels
}

// axes returns how many coordinates address a texel.
func (m model) axes() int {
	switch m.dimension {
	case gpu.View1D:
		return 1
	case gpu.View3D:
		return 3
	}
	return 2
}

// size counts layers and faces in its last number, unless the texture is a volume.
func (m model) size(level int) [3]int {
	size := map[gpu.ViewDimension][3]int{
		gpu.View1D: {16, 1, 1}, gpu.View2D: {16, 8, 1}, gpu.View2DArray: {16, 8, 3},
		gpu.ViewCube: {8, 8, 6}, gpu.ViewCubeArray: {8, 8, 12}, gpu.View3D: {16, 8, 4},
	}[m.dimension]
	for axis := range m.axes() {
		size[axis] >>= level
	}
	return size
}

func (m model) layers() int {
	if m.cube() {
		return m.size(0)[2] / 6
	}
	return m.size(0)[2]
}

func noise(at [3]int, level, channel int) byte {
	h := uint32(at[0]+at[1]<<5+at[2]<<10+level<<15+channel<<20) + 1
	for range 3 {
		h *= 0x9e3779b1
		h ^= h >> 15
	}
	return byte(h)
}

func (m model) texel(at [3]int, level int) (v vec4) {
	for c := range m.format.Info().Channels {
		switch b := noise(at, level, int(c)); m.scalar() {
		case "f32":
			v[c] = float64(b) / 255
		case "i32":
			v[c] = float64(int8(b))
		default:
			v[c] = float64(b)
		}
	}
	return v
}

func eachTexel(size [3]int, f func(at [3]int)) {
	for i := range size[0] * size[1] * size[2] {
		f([3]int{i % size[0], i / size[0] % size[1], i / size[0] / size[1]})
	}
}

// create makes the texture with spare levels and layers in front, and returns a view without them.
func (m model) create(r rig.Rig, usage gpu.TextureUsage) *runtime.TextureView {
	size := m.size(0)
	desc := runtime.TextureDescriptor{
		Format: m.format, Usage: usage | gpu.TextureCopyDst, MipLevelCount: uint32(m.levels()),
		Size:      gpu.Extent3D{Width: uint32(size[0]), Height: uint32(size[1]), DepthOrArrayLayers: uint32(size[2])},
		Dimension: map[int]gpu.TextureDimension{1: gpu.Texture1D, 2: gpu.Texture2D, 3: gpu.Texture3D}[m.axes()],
	}
	view := runtime.TextureViewDescriptor{Dimension: m.dimension}
	if m.axes() == 2 {
		view.BaseMipLevel, view.BaseArrayLayer = 1, 2
		desc.Size = gpu.Extent3D{Width: 2 * desc.Size.Width, Height: 2 * desc.Size.Height, DepthOrArrayLayers: desc.Size.DepthOrArrayLayers + 2}
		desc.MipLevelCount++
	}
	t := r.Texture(desc)
	for level := range m.levels() {
		var data []byte
		eachTexel(m.size(level), func(at [3]int) {
			if m.depth() {
				data = append(data, noise(at, level, 0), noise(at, level, 0))
			} else {
				data = append(data, noise(at, level, 0), noise(at, level, 1), noise(at, level, 2), noise(at, level, 3))
			}
		})
		r.OK(t.Write(runtime.TextureRegion{MipLevel: view.BaseMipLevel + uint32(level), Origin: gpu.Origin3D{Z: view.BaseArrayLayer}}, data))
	}
	return r.View(t, view)
}

// A probe is a place to sample a model, and how.
type probe struct {
	model
	gpu.SamplerState
	coord  [3]float64 // on a cube, those within the face
	slice  int        // the layer, or the face counted through all layers
	offset [3]int
	ref    float64
}

// unknown stands for a result that differs between GPUs.
var unknown = vec4{math.NaN(), math.NaN(), math.NaN(), math.NaN()}

func (p probe) sample(lod float64) vec4 {
	lod = min(max(lod, float64(p.LODMinClamp)), float64(p.LODMaxClamp))
	filter := p.MinFilter
	if lod <= 0 {
		filter = p.MagFilter
	}
	lod = min(lod, float64(p.levels()-1))
	if p.MipmapFilter == gpu.FilterNearest {
		return p.filter(int(math.Round(lod)), filter)
	}
	whole, part := math.Modf(lod)
	return addWeighted(addWeighted(vec4{}, p.filter(int(whole), filter), 1-part), p.filter(int(math.Ceil(lod)), filter), part)
}

func addWeighted(sum, v vec4, weight float64) vec4 {
	for c := range sum {
		sum[c] += weight * v[c]
	}
	return sum
}

func (p probe) filter(level int, filter gpu.FilterMode) (sum vec4) {
	if filter == gpu.FilterNearest {
		at, _ := p.corner(level, 0)
		return p.fetch(at, level)
	}
	first, parts := p.corner(level, 0.5)
	for corner := range 1 << p.axes() {
		at, weight := first, 1.0
		for axis := range p.axes() {
			if corner>>axis&1 == 1 {
				at[axis]++
				weight *= parts[axis]
			} else {
				weight *= 1 - parts[axis]
			}
		}
		sum = addWeighted(sum, p.fetch(at, level), weight)
	}
	return sum
}

func (p probe) gather(component int) (v vec4) {
	at, _ := p.corner(0, 0.5)
	for i, step := range [4][2]int{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		v[i] = p.fetch([3]int{at[0] + step[0], at[1] + step[1], at[2]}, 0)[component]
	}
	return v
}

func (p probe) corner(level int, shift float64) (at [3]int, parts [3]float64) {
	at[2] = p.slice
	for axis := range p.axes() {
		x := p.coord[axis]*float64(p.size(level)[axis]) - shift
		at[axis], parts[axis] = int(math.Floor(x))+p.offset[axis], x-math.Floor(x)
	}
	return at, parts
}

func (p probe) fetch(at [3]int, level int) vec4 {
	size := p.size(level)
	if p.cube() {
		across, ok := acrossEdge(at, size[0])
		if !ok {
			return unknown
		}
		at = across
	}
	for axis, mode := range []gpu.AddressMode{p.AddressModeU, p.AddressModeV, p.AddressModeW}[:p.axes()] {
		i, n := at[axis], size[axis]
		switch mode {
		case gpu.AddressClampToEdge:
			i = min(max(i, 0), n-1)
		case gpu.AddressRepeat:
			i &= n - 1
		case gpu.AddressMirrorRepeat:
			i &= 2*n - 1
			if i >= n {
				i = 2*n - 1 - i
			}
		}
		at[axis] = i
	}
	v := p.texel(at, level)
	switch {
	case p.Compare == gpu.CompareUndefined:
		return v
	case (p.Compare == gpu.CompareLess) == (p.ref < v[0]): // otherwise it is CompareGreater
		return vec4{1}
	}
	return vec4{}
}

// direction returns the point of the unit cube at u and v of a face.
func direction(face int, u, v float64) [3]float64 {
	s, t := 2*u-1, 2*v-1
	return [6][3]float64{{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}[face]
}

// acrossEdge replaces a texel outside its face by the closest one of another
// face. Past a corner there is no such texel.
func acrossEdge(at [3]int, n int) (closest [3]int, ok bool) {
	outside := func(i int) bool { return i < 0 || i >= n }
	if outside(at[0]) == outside(at[1]) {
		return at, !outside(at[0])
	}
	center := func(t [3]int) [3]float64 {
		return direction(t[2]%6, (float64(t[0])+0.5)/float64(n), (float64(t[1])+0.5)/float64(n))
	}
	p, best := center(at), math.Inf(1)
	eachTexel([3]int{n, n, 6}, func(t [3]int) {
		q := center(t)
		if d := math.Hypot(math.Hypot(p[0]-q[0], p[1]-q[1]), p[2]-q[2]); t[2] != at[2]%6 && d < best {
			best, closest = d, [3]int{t[0], t[1], at[2] - at[2]%6 + t[2]}
		}
	})
	return closest, true
}
