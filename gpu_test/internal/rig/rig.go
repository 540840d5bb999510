// Package rig shortens tests that use the runtime directly.
package rig

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// A Rig is a device in a test. Its own methods end the test at the first error.
type Rig struct {
	*runtime.Device
	T *testing.T
}

// Each runs f on every adapter.
func Each(t *testing.T, f func(Rig)) {
	t.Helper()
	golden.Each(t, func(t *testing.T, dev *runtime.Device) { f(Rig{dev, t}) })
}

// Open opens a device that is closed when the test ends.
func Open(t *testing.T, o runtime.Options) Rig {
	t.Helper()
	return Rig{golden.Open(t, o), t}
}

// Another opens a second device on the same adapter.
func (r Rig) Another(portable bool) Rig {
	r.T.Helper()
	return Open(r.T, runtime.Options{Driver: r.Adapter().Driver, Adapter: r.Adapter().Name, Portable: portable})
}

// With opens a portable device on the same adapter, with the features.
func (r Rig) With(features gpu.Features) Rig {
	r.T.Helper()
	return Open(r.T, runtime.Options{Driver: r.Adapter().Driver, Adapter: r.Adapter().Name, Portable: true, Features: features})
}

// Run runs a subtest on the same device.
func (r Rig) Run(name string, f func(Rig)) {
	r.T.Run(name, func(t *testing.T) { f(Rig{r.Device, t}) })
}

// OK ends the test if err is not nil.
func (r Rig) OK(err error) {
	if err != nil {
		r.T.Helper()
		r.T.Fatal(err)
	}
}

// Need skips the test if the device lacks an optional feature.
func (r Rig) Need(f gpu.Features) {
	if !r.Features().Has(f) {
		r.T.Skipf("the device lacks %s", f&^r.Features())
	}
}

// Bytes returns the memory of numbers, or of structures of them.
func Bytes[T any](values ...T) []byte {
	b, err := binary.Append(nil, binary.LittleEndian, values)
	if err != nil {
		panic(err)
	}
	return b
}

// Buffer makes a buffer with the contents, which can also be copied both ways.
func (r Rig) Buffer(usage gpu.BufferUsage, contents []byte) *runtime.Buffer {
	r.T.Helper()
	b, err := r.CreateBuffer(runtime.BufferDescriptor{Usage: usage | gpu.BufferCopySrc | gpu.BufferCopyDst, Contents: contents})
	r.OK(err)
	return b
}

// Texture makes a texture.
func (r Rig) Texture(desc runtime.TextureDescriptor) *runtime.Texture {
	r.T.Helper()
	t, err := r.CreateTexture(desc)
	r.OK(err)
	return t
}

// View makes a view.
func (r Rig) View(t *runtime.Texture, desc runtime.TextureViewDescriptor) *runtime.TextureView {
	r.T.Helper()
	v, err := t.CreateView(desc)
	r.OK(err)
	return v
}

// Whole makes a view of a whole texture.
func (r Rig) Whole(t *runtime.Texture) *runtime.TextureView {
	r.T.Helper()
	return r.View(t, runtime.TextureViewDescriptor{})
}

// Sampler makes a sampler.
func (r Rig) Sampler(s gpu.SamplerState) *runtime.Sampler {
	r.T.Helper()
	made, err := r.CreateSampler(runtime.SamplerDescriptor{Label: "smp", SamplerState: s})
	r.OK(err)
	return made
}

// Queries makes a query set.
func (r Rig) Queries(kind gpu.QueryType, count uint32) *runtime.QuerySet {
	r.T.Helper()
	q, err := r.CreateQuerySet(runtime.QuerySetDescriptor{Label: "queries", Type: kind, Count: count})
	r.OK(err)
	return q
}

// Stage compiles WGSL, for the only entry point of whichever stage it is given as.
func (r Rig) Stage(source string) runtime.ProgrammableStage {
	r.T.Helper()
	m, err := shader.Compile("test.wgsl", source)
	r.OK(err)
	return runtime.ProgrammableStage{Module: m}
}

// GroupLayout makes a bind group layout.
func (r Rig) GroupLayout(entries ...gpu.BindGroupLayoutEntry) *runtime.BindGroupLayout {
	r.T.Helper()
	l, err := r.CreateBindGroupLayout(runtime.BindGroupLayoutDescriptor{Label: "slots", Entries: entries})
	r.OK(err)
	return l
}

// Layout makes a pipeline layout.
func (r Rig) Layout(groups ...*runtime.BindGroupLayout) *runtime.PipelineLayout {
	r.T.Helper()
	l, err := r.CreatePipelineLayout(runtime.PipelineLayoutDescriptor{Label: "plan", BindGroupLayouts: groups})
	r.OK(err)
	return l
}

// Compute makes a compute pipeline. The layout may be nil.
func (r Rig) Compute(source string, layout *runtime.PipelineLayout) *runtime.ComputePipeline {
	r.T.Helper()
	p, err := r.CreateComputePipeline(runtime.ComputePipelineDescriptor{Label: "kernel", Layout: layout, Compute: r.Stage(source)})
	r.OK(err)
	return p
}

// Render makes a render pipeline.
func (r Rig) Render(desc runtime.RenderPipelineDescriptor) *runtime.RenderPipeline {
	r.T.Helper()
	p, err := r.CreateRenderPipeline(desc)
	r.OK(err)
	return p
}

// Entries gives buffers, views, samplers and entries the bindings 0, 1, 2 and so on.
func Entries(resources ...any) []runtime.BindGroupEntry {
	entries := make([]runtime.BindGroupEntry, len(resources))
	for i, resource := range resources {
		switch resource := resource.(type) {
		case *runtime.Buffer:
			entries[i].Buffer = resource
		case *runtime.TextureView:
			entries[i].TextureView = resource
		case *runtime.Sampler:
			entries[i].Sampler = resource
		default:
			entries[i] = resource.(runtime.BindGroupEntry)
		}
		entries[i].Binding = uint32(i)
	}
	return entries
}

// Group makes a bind group of resources, as [Entries] numbers them.
func (r Rig) Group(layout *runtime.BindGroupLayout, resources ...any) *runtime.BindGroup {
	r.T.Helper()
	g, err := r.CreateBindGroup(runtime.BindGroupDescriptor{Label: "group", Layout: layout, Entries: Entries(resources...)})
	r.OK(err)
	return g
}

// Try records and submits commands, and returns the first error.
func (r Rig) Try(record func(*runtime.CommandEncoder)) error {
	e := r.CreateCommandEncoder("frame")
	record(e)
	commands, err := e.Finish()
	if err != nil {
		return err
	}
	return r.Submit(commands)
}

// Encode records and submits commands.
func (r Rig) Encode(record func(*runtime.CommandEncoder)) {
	r.T.Helper()
	r.OK(r.Try(record))
}

// InCompute turns the commands of a compute pass into those of an encoder.
func InCompute(record func(*runtime.ComputePass)) func(*runtime.CommandEncoder) {
	return func(e *runtime.CommandEncoder) {
		p := e.BeginComputePass(runtime.ComputePassDescriptor{Label: "step"})
		record(p)
		p.End()
	}
}

// InRender turns the commands of a render pass into those of an encoder.
func InRender(desc runtime.RenderPassDescriptor, record func(*runtime.RenderPass)) func(*runtime.CommandEncoder) {
	return func(e *runtime.CommandEncoder) {
		p := e.BeginRenderPass(desc)
		record(p)
		p.End()
	}
}

// Dispatch runs x workgroups of a pipeline, with the resources as its group 0.
func (r Rig) Dispatch(pipeline *runtime.ComputePipeline, x uint32, resources ...any) {
	r.T.Helper()
	r.Encode(InCompute(func(p *runtime.ComputePass) {
		p.SetPipeline(pipeline)
		p.SetBindGroup(0, r.Group(pipeline.BindGroupLayout(0), resources...))
		p.DispatchWorkgroups(x, 1, 1)
	}))
}

// Read returns the contents of a buffer as numbers, or structures of them.
func Read[T any](r Rig, b *runtime.Buffer) []T {
	r.T.Helper()
	memory := make([]byte, b.Size())
	r.OK(b.Read(r.T.Context(), 0, memory))
	values := make([]T, len(memory)/binary.Size(*new(T)))
	_, err := binary.Decode(memory, binary.LittleEndian, values)
	r.OK(err)
	return values
}

// Texels returns so many bytes of a region of a texture.
func (r Rig) Texels(t *runtime.Texture, region runtime.TextureRegion, length int) []byte {
	r.T.Helper()
	texels := make([]byte, length)
	r.OK(t.Read(r.T.Context(), region, texels))
	return texels
}

// Equal fails the test if got is not want.
func Equal[T comparable](r Rig, got []T, want ...T) {
	r.T.Helper()
	if !slices.Equal(got, want) {
		r.T.Errorf("\nwant %v\ngot  %v", want, got)
	}
}

// Holds fails the test if a buffer does not hold the values.
func Holds[T comparable](r Rig, b *runtime.Buffer, want ...T) {
	r.T.Helper()
	Equal(r, Read[T](r, b), want...)
}
