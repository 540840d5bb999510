//go:build (amd64 || arm64) && !purego

package raster

// These are the hottest loops over quads, in assembly. Each does what the Go beside its
// call does, in the same order and so with the same bits. n is not 0.

//go:noescape
func weighCentersVector(out *weights, quads *quad, n int, linear bool)

//go:noescape
func interpolateVector(row *uint32, quads *quad, n int, weights *weights, k int)

// testDepthVector reads and writes all the samples of each quad, covered or not.
//
//go:noescape
func testDepthVector(t *depthTest, quads *quad, n int)
