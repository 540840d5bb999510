//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// A frame clears a square picture and covers it once, with a depth test.
type frame struct {
	name, entry     string
	across, samples uint32 // the tiles on each side, and the samples of each pixel
	blend           gpu.BlendState
	want            target
}

var frames = []frame{
	{"plain", "plain", 1, 1, gpu.BlendState{}, target{most: 1.5}},
	{"blended", "plain", 1, 1, gpu.AlphaBlending(), target{most: 1.5}},
	{"trilinear", "textured", 1, 1, gpu.BlendState{}, target{most: 1.5}},
	{"four samples", "plain", 1, 4, gpu.BlendState{}, target{}},
	{"131,072 triangles", "plain", 256, 1, gpu.BlendState{}, target{}},
}

// drawing times frames on the cpu driver against a software device.
func (b *bench) drawing(cpu, software *runtime.Device) error {
	for _, f := range frames {
		if !b.only.MatchString("frame/" + f.name) {
			continue
		}
		times, err := f.compare(b, 1024, cpu, software)
		if err != nil {
			return err
		}
		b.table.addTimes("cpu driver against vulkan, drawing: "+f.name, times[0], times[1], 1, f.want)
	}
	return nil
}

// compare times the frame on two devices, and checks that they drew the same picture.
func (f frame) compare(b *bench, size uint32, first, second *runtime.Device) ([]series, error) {
	var trials [2]trial
	var pictures [2]*runtime.Texture
	for i, dev := range []*runtime.Device{first, second} {
		d, err := f.prepare(dev, size)
		if err != nil {
			return nil, err
		}
		trials[i] = func() (time.Duration, error) { return timed(b.clock, d.draw) }
		pictures[i] = d.picture
	}
	times, err := interleave(b.rounds, trials[:]...)
	if err != nil {
		return nil, err
	}
	ours, errOurs := pipeline.ReadImage(context.Background(), pictures[0])
	theirs, errTheirs := pipeline.ReadImage(context.Background(), pictures[1])
	if err := errors.Join(errOurs, errTheirs); err != nil {
		return nil, err
	}
	for i, level := range ours.Pix {
		isAlpha := i%4 == 3
		if math.Abs(float64(level)-float64(theirs.Pix[i])) > 4 || isAlpha && level == 0 {
			return nil, fmt.Errorf("frame %s: byte %d is %d on one device and %d on the other", f.name, i, level, theirs.Pix[i])
		}
	}
	return times, nil
}

// A drawing is a frame that is ready on one device.
type drawing struct {
	frame
	dev      *runtime.Device
	render   *pipeline.Render
	bindings pipeline.Bindings
	pass     runtime.RenderPassDescriptor
	picture  *runtime.Texture
}

func (f frame) prepare(dev *runtime.Device, size uint32) (*drawing, error) {
	module, err := shader.Compile("frame.wgsl", kernelSource("frame"))
	if err != nil {
		return nil, err
	}
	d := &drawing{frame: f, dev: dev}
	d.render, err = pipeline.NewRender(dev, module, pipeline.RenderOptions{
		FragmentEntry: f.entry, Overrides: shader.Overrides{"across": float64(f.across)},
		Format: gpu.FormatRGBA8Unorm, Blend: f.blend, DepthTest: true,
		Primitive: gpu.PrimitiveState{Topology: gpu.TriangleStrip}, Multisample: gpu.MultisampleState{Count: f.samples},
	})
	if err != nil {
		return nil, err
	}
	if f.entry == "textured" {
		d.bindings, err = ripples(dev, int(size))
		if err != nil {
			return nil, err
		}
	}

	view := func(format gpu.TextureFormat, samples uint32) (*runtime.TextureView, error) {
		texture, err := dev.CreateTexture(runtime.TextureDescriptor{
			Size: gpu.Extent3D{Width: size, Height: size}, Format: format, SampleCount: samples,
			Usage: gpu.TextureRenderAttachment | gpu.TextureCopySrc,
		})
		if err != nil {
			return nil, err
		}
		return texture.CreateView(runtime.TextureViewDescriptor{})
	}
	color, errColor := view(gpu.FormatRGBA8Unorm, f.samples)
	depth, errDepth := view(gpu.FormatDepth32Float, f.samples)
	resolved, errResolved := view(gpu.FormatRGBA8Unorm, 1)
	if err := errors.Join(errColor, errDepth, errResolved); err != nil {
		return nil, err
	}
	d.pass.ColorAttachments = []runtime.ColorAttachment{{View: color}}
	d.pass.DepthStencilAttachment = runtime.DepthStencilAttachment{View: depth, DepthClearValue: 1}
	d.picture = color.Texture()
	if f.samples > 1 {
		d.pass.ColorAttachments[0].ResolveTarget = resolved
		d.picture = resolved.Texture()
	}
	return d, nil
}

// ripples returns a mipmapped texture of gentle waves, on which filters agree, and its sampler.
func ripples(dev *runtime.Device, size int) (pipeline.Bindings, error) {
	waves := image.NewGray(image.Rect(0, 0, size, size))
	for i := range waves.Pix {
		waves.Pix[i] = uint8(128 + 100*math.Sin(float64(i%size+i/size)/20))
	}
	texture, err := pipeline.NewTexture(dev, waves, pipeline.TextureOptions{Format: gpu.FormatRGBA8Unorm, Mipmaps: true})
	if err != nil {
		return nil, err
	}
	sampler, err := dev.CreateSampler(runtime.SamplerDescriptor{SamplerState: gpu.SamplerState{
		MagFilter: gpu.FilterLinear, MinFilter: gpu.FilterLinear, MipmapFilter: gpu.FilterLinear,
	}})
	return pipeline.Bindings{"ripples": texture, "trilinear": sampler}, err
}

func (d *drawing) draw() error {
	encoder := d.dev.CreateCommandEncoder("")
	pass := encoder.BeginRenderPass(d.pass)
	if err := d.render.Encode(pass, pipeline.Draw{Count: 4, Instances: int(d.across * d.across)}, d.bindings); err != nil {
		return err
	}
	pass.End()
	commands, err := encoder.Finish()
	if err != nil {
		return err
	}
	return d.dev.SubmitAndRead(context.Background(), commands)
}
