package main

import (
	"math"
	"math/rand/v2"
)

type vertex struct{ Position, Normal vec3 }

// An object is a mesh at some place. It has the layout of Object in the shaders.
type object struct {
	Center vec3
	Glow   float32 // how much light it gives
	Size   vec3    // from the center to each side
	Polish float32 // how much of the sky it mirrors
	Color  vec3
	Height float32 // about which it floats, if it glows
}

// A mesh is a shape, and the objects that have it.
type mesh struct {
	vertices []vertex
	indices  []uint16
	objects  []object
}

// world returns the ground, a round field of pillars, and balls on and above some of them.
func world() []mesh {
	boxes, balls := cube(1, false), cube(5, true)
	boxes.objects = []object{{Center: vec3{Y: -1}, Size: vec3{400, 1, 400}, Color: vec3{0.1, 0.115, 0.16}, Polish: 0.02}}
	lights := []vec3{{1, 0.35, 0.08}, {0.1, 0.6, 1}, {1, 0.15, 0.4}}
	r := rand.New(rand.NewPCG(3, 5))
	for i := -11.0; i <= 11; i++ {
		for j := -11.0; j <= 11; j++ {
			x, z := 1.5*(i+0.4*j), 1.5*(j-0.4*i)
			distance := math.Hypot(x, z)
			if distance > 17.5 {
				continue
			}
			wave := 0.5 + 0.5*math.Cos(0.5*distance)
			height := float32(0.2 + (6.5-0.3*distance)*wave*wave*(0.7+0.3*r.Float64()))
			color := vec3{0.1, 0.3, 0.38}.times(float32(1 - wave)).plus(vec3{0.82, 0.7, 0.56}.times(float32(wave)))
			top := vec3{float32(x), height, float32(z)}
			boxes.objects = append(boxes.objects, object{Center: top.plus(vec3{Y: -height / 2}), Size: vec3{0.44, height / 2, 0.44}, Color: color, Polish: 0.04})
			switch r.IntN(14) {
			case 0:
				balls.objects = append(balls.objects, object{Center: top, Height: height + 1.2, Size: vec3{0.22, 0.22, 0.22}, Color: lights[r.IntN(len(lights))], Glow: 16})
			case 1, 2:
				balls.objects = append(balls.objects, object{Center: top.plus(vec3{Y: 0.48}), Size: vec3{0.48, 0.48, 0.48}, Color: vec3{1, 0.78, 0.5}, Polish: 0.9})
			}
		}
	}
	return []mesh{boxes, balls}
}

// cube returns a cube from −1 to 1 with n by n squares on each face, which may be pulled
// in to the unit sphere. Its triangles are counterclockwise from outside.
func cube(n int, round bool) (m mesh) {
	for _, normal := range []vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		u := vec3{normal.Y, normal.Z, normal.X}
		v := normal.cross(u)
		for i := range n + 1 {
			for j := range n + 1 {
				corner := vertex{normal.plus(u.times(2*float32(i)/float32(n) - 1)).plus(v.times(2*float32(j)/float32(n) - 1)), normal}
				if round {
					corner = vertex{corner.Position.unit(), corner.Position.unit()}
				}
				if here, row := uint16(len(m.vertices)), uint16(n+1); i < n && j < n {
					m.indices = append(m.indices, here, here+row, here+row+1, here, here+row+1, here+1)
				}
				m.vertices = append(m.vertices, corner)
			}
		}
	}
	return m
}
