package texel

import "math"

// A Color is a Value of a float or normalized format, for arithmetic. Go keeps
// a struct in registers, where it would keep an array in memory.
type Color struct{ R, G, B, A float32 }

// ColorOf reads the channels of v as f32.
func ColorOf(v Value) Color {
	return Color{math.Float32frombits(v[0]), math.Float32frombits(v[1]), math.Float32frombits(v[2]), math.Float32frombits(v[3])}
}

// Value is the inverse of [ColorOf].
func (c Color) Value() Value {
	return Value{math.Float32bits(c.R), math.Float32bits(c.G), math.Float32bits(c.B), math.Float32bits(c.A)}
}

// Gray returns x in every channel.
func Gray(x float32) Color { return Color{x, x, x, x} }

// Add returns c + d.
func (c Color) Add(d Color) Color { return Color{c.R + d.R, c.G + d.G, c.B + d.B, c.A + d.A} }

// Sub returns c - d.
func (c Color) Sub(d Color) Color { return Color{c.R - d.R, c.G - d.G, c.B - d.B, c.A - d.A} }

// Mul returns c × d. It rounds, so that no platform fuses it with a sum.
func (c Color) Mul(d Color) Color {
	return Color{float32(c.R * d.R), float32(c.G * d.G), float32(c.B * d.B), float32(c.A * d.A)}
}
