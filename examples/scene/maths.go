package main

import "math"

type (
	vec3 struct{ X, Y, Z float32 }
	mat4 [4][4]float32 // by columns
)

func (a vec3) plus(b vec3) vec3     { return vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a vec3) times(k float32) vec3 { return vec3{k * a.X, k * a.Y, k * a.Z} }
func (a vec3) dot(b vec3) float32   { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }
func (a vec3) unit() vec3           { return a.times(1 / float32(math.Sqrt(float64(a.dot(a))))) }

func (a vec3) cross(b vec3) vec3 {
	return vec3{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// direction returns the unit vector that is turned right from −z by yaw, and then up by pitch.
func direction(yaw, pitch float32) vec3 {
	sinYaw, cosYaw := math.Sincos(float64(yaw))
	sinPitch, cosPitch := math.Sincos(float64(pitch))
	return vec3{float32(sinYaw * cosPitch), float32(sinPitch), float32(-cosYaw * cosPitch)}
}

// axes returns the unit vectors to the right of a direction and above it.
func axes(forward vec3) (right, up vec3) {
	right = forward.cross(vec3{Y: 1}).unit()
	return right, right.cross(forward)
}

// projection returns the matrix that gives each coordinate of p as rows[i]·(p−origin) + constants[i].
func projection(origin vec3, rows [4]vec3, constants [4]float32) (m mat4) {
	for i, row := range rows {
		m[0][i], m[1][i], m[2][i], m[3][i] = row.X, row.Y, row.Z, constants[i]-row.dot(origin)
	}
	return m
}

// sun is the direction from which the light comes.
var sun = direction(1.7, 0.36)

// fromSun projects the middle of the world along the light, with the nearest at depth 0.
func fromSun() mat4 {
	const halfWidth, halfHeight, halfDepth = 20, 12, 50
	right, up := axes(sun.times(-1))
	rows := [4]vec3{right.times(1.0 / halfWidth), up.times(1.0 / halfHeight), sun.times(-0.5 / halfDepth)}
	return projection(vec3{Y: 2}, rows, [4]float32{2: 0.5, 3: 1})
}

type camera struct {
	eye        vec3
	yaw, pitch float32
}

var firstCamera = camera{eye: vec3{-7, 10.5, 25}, yaw: 0.25, pitch: -0.32}

func (c *camera) turn(right, up float32) {
	c.yaw += right
	c.pitch = min(max(c.pitch+up, -1.5), 1.5) // short of straight up, where right has no meaning
}

func (c *camera) move(right, forward float32) {
	c.eye = c.eye.plus(direction(c.yaw+math.Pi/2, 0).times(right)).plus(direction(c.yaw, c.pitch).times(forward))
}

// A frame is what the shaders know of the camera, the sun and the time.
type frame struct {
	FromEye, FromSun mat4
	Eye, Sun         vec3
	// The ray through a point (x, y) of clip space is Forward + x·Right + y·Up.
	Forward, Right, Up vec3
	Time               float32
	Picked             uint32
}

// frame has a perspective whose depth is 1 at the near plane, and falls to 0 at infinity.
func (c *camera) frame(aspect, time float32, picked uint32) frame {
	const zoom, near = 2, 0.1
	forward := direction(c.yaw, c.pitch)
	right, up := axes(forward)
	return frame{
		FromEye: projection(c.eye, [4]vec3{right.times(zoom / aspect), up.times(zoom), {}, forward}, [4]float32{2: near}),
		FromSun: fromSun(), Eye: c.eye, Sun: sun,
		Forward: forward, Right: right.times(aspect / zoom), Up: up.times(1.0 / zoom),
		Time: time, Picked: picked,
	}
}
