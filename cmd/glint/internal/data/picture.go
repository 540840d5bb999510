package data

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif"  // registers its decoder
	_ "image/jpeg" // likewise
	_ "image/png"  // likewise
)

// MaxPicture bounds the width and height of a picture.
const MaxPicture = 16384

// ReadPicture returns a PNG, JPEG or GIF file the way up that viewers show it.
func ReadPicture(path string) (image.Image, error) {
	content, err := readFile(path)
	if err != nil {
		return nil, err
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(content))
	if err != nil {
		return nil, fmt.Errorf("want a PNG, JPEG or GIF file: %w", err)
	}
	if max(config.Width, config.Height) > MaxPicture {
		return nil, fmt.Errorf("the picture is %dx%d, and a side can be at most %d", config.Width, config.Height, MaxPicture)
	}
	picture, _, err := image.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	return orientationOf(exifOf(format, content)).apply(picture), nil
}

// IsDeep reports whether a picture has 16 bits in each channel.
func IsDeep(picture image.Image) bool {
	model := picture.ColorModel()
	return model == color.Gray16Model || model == color.RGBA64Model || model == color.NRGBA64Model
}

// NewCanvas returns a transparent picture, with 16 bits in each channel if it is deep.
func NewCanvas(size image.Point, deep bool) draw.Image {
	if deep {
		return image.NewNRGBA64(image.Rectangle{Max: size})
	}
	return image.NewNRGBA(image.Rectangle{Max: size})
}

// Copy returns a picture on a canvas of its depth.
func Copy(picture image.Image) draw.Image { return orientation{}.copyOf(picture) }

// An orientation says how to show stored pixels: first the flips, then the transposition.
type orientation struct{ flipX, flipY, transpose bool }

func (o orientation) apply(stored image.Image) image.Image {
	if o == (orientation{}) {
		return stored
	}
	return o.copyOf(stored)
}

// copyOf sets each pixel itself, since package draw would premultiply alpha and so lose colors.
func (o orientation) copyOf(stored image.Image) draw.Image {
	bounds := stored.Bounds()
	size := bounds.Size()
	if o.transpose {
		size = image.Pt(size.Y, size.X)
	}
	shown := NewCanvas(size, IsDeep(stored))
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			to := image.Pt(x, y)
			if o.flipX {
				to.X = bounds.Dx() - 1 - x
			}
			if o.flipY {
				to.Y = bounds.Dy() - 1 - y
			}
			if o.transpose {
				to = image.Pt(to.Y, to.X)
			}
			shown.Set(to.X, to.Y, stored.At(bounds.Min.X+x, bounds.Min.Y+y))
		}
	}
	return shown
}
