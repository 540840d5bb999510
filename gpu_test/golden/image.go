package golden

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/glint/glint/internal/nanmark"
)

// Image compares got with testdata/NAME.png, as 8-bit channels that are not
// premultiplied by alpha. A picture from pipeline.ReadImage or Render.Image whose texture had a
// NaN fails, whatever the options.
//
// A failure lists the first pixels that differ, and writes two pictures beside the
// golden: NAME.DRIVER.got.png, and NAME.DRIVER.diff.png, in which those pixels are red.
// They are removed when the comparison next passes. On the CPU driver, the failure also
// says which draws left no mark, and why.
func Image(t testing.TB, name string, got image.Image, options ...Option) {
	t.Helper()
	if got == nil || got.Bounds().Empty() {
		t.Errorf("the picture for the golden %q is empty", name)
		return
	}
	c := newTally(t, options)
	if c == nil {
		return
	}
	draws := takeDraws(t)
	if nans := nanmark.In(got); len(nans) > 0 {
		t.Errorf("the picture for the golden %q %s", name, describeNaNs(nans))
		return
	}
	have := normalize(got)
	path, content, ok := goldenFile(t, name+".png", func() ([]byte, error) { return encodePNG(have) })
	if !ok {
		return
	}
	want, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		t.Errorf("%s: %v", path, err)
		return
	}
	failure, diff := compareImages(have, normalize(want), c)

	stem := strings.TrimSuffix(path, "png")
	if adapter := enclosing(t).adapter; adapter != "" {
		stem += adapter + "."
	}
	for i, picture := range []*image.NRGBA{have, diff} {
		path := stem + [...]string{"got.png", "diff.png"}[i]
		if failure == "" || picture == nil {
			_ = os.Remove(path) // there is seldom one
		} else if err := writePNG(path, picture); err != nil {
			failure += fmt.Sprintf("\ncould not write a picture: %v", err)
		} else {
			failure += "\nsee " + path
		}
	}
	if failure != "" {
		t.Errorf("%s: %s%s", path, failure, explain(draws, isFlat(have.Pix, 4)))
	}
}

// normalize returns a copy of m whose bounds start at (0, 0). Unlike draw.Draw it
// keeps the color of a transparent pixel.
func normalize(m image.Image) *image.NRGBA {
	bounds := m.Bounds()
	out := image.NewNRGBA(image.Rectangle{Max: bounds.Size()})
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			out.Set(x, y, m.At(bounds.Min.X+x, bounds.Min.Y+y))
		}
	}
	return out
}

// compareImages returns what is wrong with got, and a picture of it if the sizes agree.
func compareImages(got, want *image.NRGBA, c *tally) (failure string, diff *image.NRGBA) {
	size := want.Rect.Size()
	if got.Rect != want.Rect {
		return fmt.Sprintf("the picture is %d×%d, want %d×%d", got.Rect.Dx(), got.Rect.Dy(), size.X, size.Y), nil
	}
	diff = image.NewNRGBA(want.Rect)
	for y := range size.Y {
		for x := range size.X {
			g, w := got.Pix[got.PixOffset(x, y):][:4], want.Pix[want.PixOffset(x, y):][:4]
			var distance uint8
			for i := range g {
				distance = max(distance, max(g[i], w[i])-min(g[i], w[i]))
			}
			if float64(distance) > c.tolerance {
				c.add(func() string { return fmt.Sprintf("at (%d, %d): got RGBA %v, want %v", x, y, g, w) })
				diff.SetNRGBA(x, y, color.NRGBA{R: 255, A: 255})
			} else {
				faded := 160 + w[0]/8 + w[1]/8 + w[2]/8
				diff.SetNRGBA(x, y, color.NRGBA{faded, faded, faded, 255})
			}
		}
	}
	return c.failure(size.X*size.Y, "pixels"), diff
}

func encodePNG(m image.Image) ([]byte, error) {
	var encoded bytes.Buffer
	err := png.Encode(&encoded, m)
	return encoded.Bytes(), err
}

func writePNG(path string, m image.Image) error {
	content, err := encodePNG(m)
	if err != nil {
		return err
	}
	return writeFile(path, content)
}
