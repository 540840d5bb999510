// Package nanmark remembers which pixels of an 8-bit picture were NaN in the texture that
// it was read from. Package pipeline marks them and package golden asks, so a NaN fails
// a test although the picture's type has no room for one.
package nanmark

import (
	"image"
	"runtime"
	"sync"
	"weak"
)

// marks maps the last byte of a picture's memory, which its sub-images share, to pixels.
var marks sync.Map

func lastByte(pix []byte) *byte { return &pix[:cap(pix)][cap(pix)-1] }

// Set marks some pixels of a new picture, for as long as its memory lives.
func Set(img *image.NRGBA, pixels []image.Point) {
	if len(pixels) == 0 {
		return
	}
	last := lastByte(img.Pix)
	key := weak.Make(last)
	marks.Store(key, pixels)
	runtime.AddCleanup(last, func(key weak.Pointer[byte]) { marks.Delete(key) }, key)
}

// In returns the marked pixels that lie within a picture's bounds.
func In(img image.Image) []image.Point {
	var pix []byte
	switch img := img.(type) {
	case *image.NRGBA:
		pix = img.Pix
	case *image.RGBA: // as a premultiplied picture is converted
		pix = img.Pix
	}
	if len(pix) == 0 {
		return nil
	}
	// A picture need not be on the heap, and only what is can be given a weak pointer.
	var inside []image.Point
	for key, pixels := range marks.Range {
		if key.(weak.Pointer[byte]).Value() != lastByte(pix) {
			continue
		}
		for _, p := range pixels.([]image.Point) {
			if p.In(img.Bounds()) {
				inside = append(inside, p)
			}
		}
	}
	return inside
}
