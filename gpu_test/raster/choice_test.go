package raster

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/runtime"
)

// A choice is something that WebGPU leaves to each device. A probe shows what a
// device has chosen, and two devices are compared only where they chose alike.
type choice struct {
	name    string
	probe   scene
	bearsOn func(s *scene) bool
}

func (s *scene) hasLines() bool {
	return s.primitive.Topology == gpu.LineList || s.primitive.Topology == gpu.LineStrip
}

// scatter returns opaque primitives that need no clipping. Their red is random.
func scatter(topology gpu.Topology, vertices int, samples uint32) scene {
	s, random := newScene(), rand.New(rand.NewPCG(3, 3))
	s.primitive.Topology, s.multisample.Count = topology, samples
	for range vertices {
		s.vertices = append(s.vertices, vertex{
			[4]float32{1.8*random.Float32() - 0.9, 1.8*random.Float32() - 0.9, 0.5, 1}, [4]float32{random.Float32(), 1, 1, 1},
		})
	}
	return s
}

func choices() []choice {
	faded := scatter(gpu.TriangleList, 6, 4)
	faded.multisample.AlphaToCoverage, faded.fragment = true, "out.color.a = color.r;"
	centroid := scatter(gpu.TriangleList, 12, 4)
	centroid.interpolation, centroid.fragment = "linear, centroid", "out.color.r = abs(fract(color.r * 16) * 2 - 1);"
	return []choice{
		{"subpixels", scatter(gpu.PointList, 900, 4), func(s *scene) bool {
			return s.multisample.Count > 1 || s.primitive.Topology == gpu.PointList
		}},
		{"lines", scatter(gpu.LineList, 60, 1), (*scene).hasLines},
		{"multisampled-lines", scatter(gpu.LineList, 60, 4), func(s *scene) bool { return s.hasLines() && s.multisample.Count > 1 }},
		{"alpha-to-coverage", faded, func(s *scene) bool { return s.multisample.AlphaToCoverage }},
		{"centroids", centroid, func(s *scene) bool { return s.multisample.Count > 1 && strings.Contains(s.interpolation, "centroid") }},
	}
}

// otherChoices returns those in which a device differs from the CPU driver.
func otherChoices(t *testing.T, cpu, dev *runtime.Device) (others []choice) {
	for _, c := range choices() {
		if n := differing(c.probe.draw(t, cpu), c.probe.draw(t, dev)); n > width*height/1000 {
			t.Logf("%s: %d pixels of the probe differ", c.name, n)
			others = append(others, c)
		}
	}
	return others
}

// Without this test, a fault of the CPU driver could pass for a choice.
func TestCPUKeepsItsChoices(t *testing.T) {
	cpu := golden.Open(t, runtime.Options{Driver: "cpu"})
	for _, c := range choices() {
		picture := &image.NRGBA{Pix: c.probe.draw(t, cpu), Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
		golden.Image(t, c.name, picture, golden.Tolerance(1))
	}
}
