// Package samebytes tests that the cpu driver computes and samples the same bytes on
// every platform, and in every release: users' goldens are written from it. The checksums
// under testdata were made on amd64. Package raster has the same test for drawing.
package samebytes
