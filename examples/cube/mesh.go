package main

import (
	"image"
	"image/color"
)

type vertex struct {
	Position, Normal [3]float32
	UV               [2]float32
}

// cube returns four corners and two triangles for each face.
func cube() (vertices []vertex, indices []uint16) {
	for axis := range 3 {
		for _, side := range []float32{-1, 1} {
			first := uint16(len(vertices))
			indices = append(indices, first, first+1, first+2, first, first+2, first+3)
			for _, uv := range [][2]float32{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
				v := vertex{UV: uv}
				v.Normal[axis], v.Position[axis] = side, side
				v.Position[(axis+1)%3], v.Position[(axis+2)%3] = 2*uv[0]-1, 2*uv[1]-1
				vertices = append(vertices, v)
			}
		}
	}
	return vertices, indices
}

func checkerboard() image.Image {
	const size, square = 256, 64
	img := image.NewPaletted(image.Rect(0, 0, size, size), color.Palette{color.RGBA{240, 170, 50, 255}, color.RGBA{40, 110, 190, 255}})
	for y := range size {
		for x := range size {
			img.SetColorIndex(x, y, uint8(x/square+y/square)%2)
		}
	}
	return img
}
