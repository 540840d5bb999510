package main

import (
	"fmt"
	"image"

	"github.com/glint/glint/runtime"
)

func (f *runFlags) explains() bool { return f.explain || f.pixel != nil }

// logDraws gives the job's device the log that --explain and --pixel need.
func (j *job) logDraws() error {
	if !j.explains() {
		return nil
	}
	if len(j.entries) == 1 {
		return usagef("--explain and --pixel are for a draw, and '%s' is a compute shader", j.entries[0].Name)
	}
	j.device.Draws = new(runtime.DrawLog)
	if j.pixel == nil {
		return nil
	}
	pixel, size := image.Pt(j.pixel[0], j.pixel[1]), j.values.size
	if !pixel.In(image.Rectangle{Max: size}) {
		return usagef("--pixel %d,%d is outside the picture, which is %dx%d", pixel.X, pixel.Y, size.X, size.Y)
	}
	j.device.Draws.Pixel = &pixel
	return nil
}

// printDraws writes to standard error, since standard output holds the JSON.
func (j *job) printDraws(c console) {
	if !j.explains() {
		return
	}
	for _, report := range j.device.Draws.Take() {
		fmt.Fprintln(c.err, report)
		if j.pixel != nil && len(report.Pixel) == 0 {
			fmt.Fprintln(c.err, "  no primitive covers the pixel")
		}
	}
}
