//go:build !glint_cpu && (js || ((linux || darwin || windows) && (amd64 || arm64) && !android))

package window

import "math"

// deadZone is the part of a stick's travel that reads as zero.
const deadZone = 0.15

// stickOf turns y up, and stretches the travel beyond the dead zone to go from 0 to 1.
func stickOf(axes [2]float32) [2]float32 {
	length := math.Hypot(float64(axes[0]), float64(axes[1]))
	if length <= deadZone {
		return [2]float32{}
	}
	scale := float32((min(length, 1) - deadZone) / (1 - deadZone) / length)
	return [2]float32{axes[0] * scale, -axes[1] * scale}
}
