//go:build !(amd64 || arm64) || purego

package raster

// There is no assembly here, and so nothing calls these.

func weighCentersVector(*weights, *quad, int, bool)        { panic("unreachable") }
func interpolateVector(*uint32, *quad, int, *weights, int) { panic("unreachable") }
func testDepthVector(*depthTest, *quad, int)               { panic("unreachable") }
func gatherWholeVector(*uint32, *quad, int, *grid) int     { panic("unreachable") }
func scatterWholeVector(*uint32, *quad, int, *grid) int    { panic("unreachable") }
