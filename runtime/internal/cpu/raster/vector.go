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

// These two move pixels of one word between a grid and a row, for as long as quads are covered
// fully. They return how many were.

//go:noescape
func gatherWholeVector(row *uint32, quads *quad, n int, pixels *grid) int

//go:noescape
func scatterWholeVector(row *uint32, quads *quad, n int, pixels *grid) int
