// Package raster tests the fixed stages of a draw with seeded random scenes: that
// meshes have no gaps or overlaps on any driver, and that the CPU driver draws
// what the software devices of the other drivers draw.
package raster
