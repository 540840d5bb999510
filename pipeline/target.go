package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"sync/atomic"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

// TargetOptions configure [NewTarget]. A target has at least one color, or depth.
type TargetOptions struct {
	Label  string
	Colors []gpu.TextureFormat // by the @location of the fragment shader's outputs
	Depth  gpu.TextureFormat   // a depth or stencil format, or zero for neither

	// Samples is 4 for multisampling; zero stands for 1. Each pass averages the samples
	// of a color for those that read it, if its format allows. Depth keeps its samples.
	Samples int
	// Width and Height are the first size, as for [Target.Resize].
	Width, Height int
	// Usage is added to that of the colors, which can be drawn to, sampled and copied.
	Usage gpu.TextureUsage
}

// A Target is a set of textures that a [Pass] draws to. Pipelines take their formats
// from it: see [RenderOptions].
//
// Later steps read it through [Bindings]. A texture_depth_2d gets its depth, and any other
// texture its first color, or its depth if it has no color.
//
// While one goroutine resizes a target or draws to it, no other may use it, but to
// make pipelines.
type Target struct {
	dev     *runtime.Device
	options TargetOptions
	usage   gpu.TextureUsage // what the textures are for, besides being drawn to

	size   image.Point
	colors []colorAttachment
	depth  attachment

	// order is the depthOrder of the last pipeline that writes its depth, for a
	// pass whose first draw does not tell.
	order atomic.Int32
}

// A colorAttachment is drawn to in samples, and read in resolved. If there is one sample,
// or the format has no average, it has only resolved.
type colorAttachment struct{ samples, resolved attachment }

// An attachment is a texture that is kept while its size stays the same.
type attachment struct{ view *runtime.TextureView }

// NewTarget makes a target. Its textures start as zeros.
func NewTarget(d *runtime.Device, o TargetOptions) (*Target, error) {
	if d == nil {
		return nil, errNoDevice
	}
	t := newTarget(d, o)
	t.usage = gpu.TextureBinding | gpu.TextureCopySrc | gpu.TextureCopyDst
	if err := t.checkOptions(); err != nil {
		return nil, t.blame(err)
	}
	if err := t.Resize(o.Width, o.Height); err != nil {
		return nil, err
	}
	return t, nil
}

// newTarget returns a target that has no textures yet.
func newTarget(d *runtime.Device, o TargetOptions) *Target {
	o.Colors = slices.Clone(o.Colors)
	o.Samples = cmp.Or(o.Samples, 1)
	return &Target{dev: d, options: o, colors: make([]colorAttachment, len(o.Colors))}
}

func (t *Target) checkOptions() error {
	o := &t.options
	for i, format := range o.Colors {
		if isDepthOrStencil(format) {
			return fmt.Errorf("color %d has the format %s, which belongs in Depth", i, format)
		}
	}
	switch {
	case o.Depth == gpu.FormatUndefined && len(o.Colors) == 0:
		return errors.New("it has neither Colors nor Depth")
	case o.Depth != gpu.FormatUndefined && !isDepthOrStencil(o.Depth):
		return fmt.Errorf("its Depth has the format %s, which belongs in Colors", o.Depth)
	case o.Samples != 1 && o.Samples != 4:
		return fmt.Errorf("it has %d samples, but must have 1 or 4", o.Samples)
	default:
		return nil
	}
}

func isDepthOrStencil(f gpu.TextureFormat) bool { return f.Info().Depth || f.Info().Stencil }

func (t *Target) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("target %q: %w", t.options.Label, err)
}

// Size returns the width and height in pixels.
func (t *Target) Size() image.Point { return t.size }

// Resize gives the target a size; a side of 0 becomes 1. If it has that size already,
// nothing happens, so call it in every frame to follow a window. Otherwise the old
// textures are destroyed, which fails the commands and bundles that still have them.
func (t *Target) Resize(width, height int) error {
	if min(width, height) < 0 || max(width, height) > math.MaxInt32 {
		return t.blame(fmt.Errorf("it cannot be %d by %d pixels", width, height))
	}
	return t.blame(t.fit(image.Pt(max(width, 1), max(height, 1)), nil))
}

// fit makes the textures at a size, but for the one that a view, if it is not nil, stands in for.
func (t *Target) fit(size image.Point, view *runtime.TextureView) error {
	if size != t.size {
		t.Destroy()
		t.size = size
	}
	samples := t.options.Samples
	viewIsDepth := view != nil && isDepthOrStencil(view.Format())
	for i, format := range t.options.Colors {
		if format == gpu.FormatUndefined { // a location that no shader writes
			continue
		}
		c, resolvedSamples := &t.colors[i], samples
		if samples > 1 && format.Capabilities(t.dev.Features())&gpu.CanResolve != 0 {
			if err := t.make(&c.samples, format, samples, 0); err != nil {
				return err
			}
			resolvedSamples = 1
		}
		if i == 0 && view != nil && !viewIsDepth {
			continue
		}
		if err := t.make(&c.resolved, format, resolvedSamples, t.usage|t.options.Usage); err != nil {
			return err
		}
	}
	if t.options.Depth == gpu.FormatUndefined || viewIsDepth {
		return nil
	}
	return t.make(&t.depth, t.options.Depth, samples, t.usage)
}

// make gives an attachment its texture, unless it has one.
func (t *Target) make(a *attachment, format gpu.TextureFormat, samples int, usage gpu.TextureUsage) error {
	if a.view != nil {
		return nil
	}
	texture, err := t.dev.CreateTexture(runtime.TextureDescriptor{
		Label: t.options.Label, Size: gpu.Extent3D{Width: uint32(t.size.X), Height: uint32(t.size.Y)},
		Format: format, SampleCount: uint32(samples), Usage: usage | gpu.TextureRenderAttachment,
	})
	if err != nil {
		return err
	}
	a.view, err = texture.CreateView(runtime.TextureViewDescriptor{})
	return err
}

func (a *attachment) texture() *runtime.Texture {
	if a.view == nil {
		return nil
	}
	return a.view.Texture()
}

func (a *attachment) destroy() {
	a.texture().Destroy()
	a.view = nil
}

// Destroy frees the textures once the work already submitted is done with them. The
// next pass or Resize makes new ones.
func (t *Target) Destroy() {
	for i := range t.colors {
		t.colors[i].samples.destroy()
		t.colors[i].resolved.destroy()
	}
	t.depth.destroy()
}

// Color returns the texture that holds a color until the size changes. It is nil if
// there is no such color, or a view has taken its place.
func (t *Target) Color(location int) *runtime.Texture {
	if location < 0 || location >= len(t.colors) {
		return nil
	}
	return t.colors[location].resolved.texture()
}

// Depth is like [Target.Color] for the depth and stencil values.
func (t *Target) Depth() *runtime.Texture { return t.depth.texture() }

// textureFor returns the texture that the target gives to a binding.
func (t *Target) textureFor(binding gpu.BindGroupLayoutEntry) (*runtime.Texture, error) {
	texture, what := t.Color(0), "color"
	if binding.SampleType == gpu.SampleDepth || len(t.colors) == 0 {
		texture, what = t.Depth(), "depth"
	}
	if texture == nil {
		return nil, fmt.Errorf("the target %q has no %s texture of its own", t.options.Label, what)
	}
	return texture, nil
}

// A depthOrder says which depths a depth test prefers.
type depthOrder int32

const (
	unordered depthOrder = iota
	lessWins
	greaterWins
)

func orderOf(compare gpu.CompareFunction) depthOrder {
	switch compare {
	case gpu.CompareLess, gpu.CompareLessEqual:
		return lessWins
	case gpu.CompareGreater, gpu.CompareGreaterEqual:
		return greaterWins
	default:
		return unordered
	}
}

// learn notes the order of a pipeline that draws to the target. One that only tests
// may want the opposite of the others, as to show what is hidden, so it does not count.
func (t *Target) learn(state *gpu.DepthStencilState) {
	if order := orderOf(state.DepthCompare); t != nil && order != unordered && state.DepthWrite && depthOrder(t.order.Load()) != order {
		t.order.Store(int32(order))
	}
}
