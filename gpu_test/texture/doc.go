// Package texture tests WGSL's texture functions and WebGPU's texture formats by
// value, on every driver.
//
// Expected values come from a model in Go. The tests ask only for what every GPU
// must give: coordinates lie on quarters of a texel, where filter weights are
// exact, and away from the points where a choice of texel or level could go
// either way.
package texture
