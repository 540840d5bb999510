package texture

import (
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
)

const cubeFaces = 6

// faceAxes gives, for the faces +X, -X, +Y, -Y, +Z and -Z, the directions in
// which u and v grow, and the one that leads out of the cube.
var faceAxes = [cubeFaces][3]struct {
	axis int
	sign float32
}{
	{{2, -1}, {1, -1}, {0, 1}},
	{{2, 1}, {1, -1}, {0, -1}},
	{{0, 1}, {2, 1}, {1, 1}},
	{{0, 1}, {2, -1}, {1, -1}},
	{{0, 1}, {1, -1}, {2, 1}},
	{{0, -1}, {1, -1}, {2, -1}},
}

// faceOf returns the face that a direction points at. Ties go to the later axis.
func faceOf(d [3]float32) int {
	major := 0
	for axis := 1; axis < 3; axis++ {
		if math.Abs(float64(d[axis])) >= math.Abs(float64(d[major])) {
			major = axis
		}
	}
	if d[major] < 0 {
		return 2*major + 1
	}
	return 2 * major
}

// toFace expresses a direction in a face's axes.
func toFace(face int, d [3]float32) (local [3]float32) {
	for i, a := range faceAxes[face] {
		local[i] = float32(a.sign * d[a.axis])
	}
	return local
}

func fromFace(face int, local [3]float32) (d [3]float32) {
	for i, a := range faceAxes[face] {
		d[a.axis] = a.sign * local[i]
	}
	return d
}

// project returns a query's coordinates on a face, and their derivatives.
func project(face int, q *Query) (coord, ddx, ddy [3]float32) {
	p, dx, dy := toFace(face, q.Coord), toFace(face, q.Ddx), toFace(face, q.Ddy)
	for i := range 2 {
		ratio := p[i] / p[2]
		coord[i] = clamp(float32(0.5*ratio)+0.5, 0, 1)
		ddx[i] = 0.5 * (dx[i] - float32(ratio*dx[2])) / p[2]
		ddy[i] = 0.5 * (dy[i] - float32(ratio*dy[2])) / p[2]
	}
	return coord, ddx, ddy
}

// seamless fetches the 2×2 texels from x, y on. Those past the face's edge come
// from its neighbor. The one past a corner does not exist, and is the mean of
// the other three.
func (l *lookup) seamless(m *Image, x, y int, t *[4]texel.Color) {
	n := m.Width
	corner := -1 // which of the four is past a corner, if any
	x, y = min(max(x, -1), n-1), min(max(y, -1), n-1)
	for i := range t {
		u, v := x+i%2, y+i/2
		switch outU, outV := u < 0 || u == n, v < 0 || v == n; {
		case outU && outV:
			corner = i
		case outU || outV:
			face := l.layer % cubeFaces
			neighbor, u, v := fold(face, u, v, n)
			t[i] = l.fetch(m, u, v, l.layer-face+neighbor)
		default:
			t[i] = l.fetch(m, u, v, l.layer)
		}
	}
	if corner < 0 {
		return
	}
	t[corner] = t[corner^3] // Integers have no mean, so they take the face's own texel.
	if kind := l.view.format.Info().Kind; kind != gpu.KindUint && kind != gpu.KindSint {
		t[corner] = mix(mix(t[corner^1], t[corner^2], 0.5), t[corner^3], 1.0/3)
	}
}

// fold finds the texel that lies one step past an edge of a face of n×n texels.
func fold(face, u, v, n int) (neighbor, nu, nv int) {
	// In half texels from the cube's center, the step bends down around the edge.
	d := fromFace(face, [3]float32{float32(2*u + 1 - n), float32(2*v + 1 - n), float32(n - 1)})
	neighbor = faceOf(d)
	p := toFace(neighbor, d)
	return neighbor, (int(p[0]) + n - 1) / 2, (int(p[1]) + n - 1) / 2
}
