//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"context"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// A glintJob is a job on one of glint's drivers.
type glintJob struct {
	dev     *runtime.Device
	buffers []*runtime.Buffer
	steps   []glintStep

	render      *runtime.RenderPipeline
	attachments []runtime.ColorAttachment
}

type glintStep struct {
	pipeline *runtime.ComputePipeline
	group    *runtime.BindGroup
	x, y     uint32
}

func loadGlint(dev *runtime.Device, j *job) (*glintJob, error) {
	module, err := shader.Compile(j.name, j.source)
	if err != nil {
		return nil, err
	}
	g := &glintJob{dev: dev}
	for _, contents := range j.buffers {
		b, err := dev.CreateBuffer(runtime.BufferDescriptor{
			Contents: contents, Usage: gpu.BufferStorage | gpu.BufferUniform | gpu.BufferCopySrc | gpu.BufferCopyDst,
		})
		if err != nil {
			return nil, err
		}
		g.buffers = append(g.buffers, b)
	}
	if j.draws {
		if err := g.prepareDraws(module); err != nil {
			return nil, err
		}
	}
	pipelines, groups := map[string]*runtime.ComputePipeline{}, map[string]*runtime.BindGroup{}
	for _, s := range j.steps {
		if !j.draws && pipelines[s.entry] == nil {
			desc := runtime.ComputePipelineDescriptor{Compute: runtime.ProgrammableStage{Module: module, Entry: s.entry}}
			pipelines[s.entry], err = dev.CreateComputePipeline(desc)
			if err != nil {
				return nil, err
			}
		}
		key := s.key()
		if groups[key] == nil {
			groups[key], err = g.bind(pipelines[s.entry], s)
			if err != nil {
				return nil, err
			}
		}
		g.steps = append(g.steps, glintStep{pipelines[s.entry], groups[key], uint32(s.x), uint32(s.y)})
	}
	return g, nil
}

func (g *glintJob) prepareDraws(module *shader.Module) error {
	target, err := g.dev.CreateTexture(runtime.TextureDescriptor{
		Size: gpu.Extent3D{Width: 1}, Format: gpu.FormatRGBA8Unorm, Usage: gpu.TextureRenderAttachment,
	})
	if err != nil {
		return err
	}
	view, err := target.CreateView(runtime.TextureViewDescriptor{})
	if err != nil {
		return err
	}
	g.attachments = []runtime.ColorAttachment{{View: view}}
	stage := runtime.ProgrammableStage{Module: module}
	g.render, err = g.dev.CreateRenderPipeline(runtime.RenderPipelineDescriptor{
		Vertex: stage, Fragment: stage, Targets: []gpu.ColorTargetState{{Format: target.Format()}},
	})
	return err
}

func (g *glintJob) bind(p *runtime.ComputePipeline, s step) (*runtime.BindGroup, error) {
	var desc runtime.BindGroupDescriptor
	if g.render != nil {
		desc.Layout = g.render.BindGroupLayout(0)
	} else {
		desc.Layout = p.BindGroupLayout(0)
	}
	for binding, i := range s.buffers {
		desc.Entries = append(desc.Entries, runtime.BindGroupEntry{Binding: binding, Buffer: g.buffers[i]})
	}
	return g.dev.CreateBindGroup(desc)
}

func (g *glintJob) submit() error {
	encoder := g.dev.CreateCommandEncoder("")
	if g.render != nil {
		pass := encoder.BeginRenderPass(runtime.RenderPassDescriptor{ColorAttachments: g.attachments})
		pass.SetPipeline(g.render)
		for _, s := range g.steps {
			pass.SetBindGroup(0, s.group)
			pass.Draw(3, 1, 0, 0)
		}
		pass.End()
	} else {
		pass := encoder.BeginComputePass(runtime.ComputePassDescriptor{})
		for i, s := range g.steps {
			if i == 0 || s.pipeline != g.steps[i-1].pipeline {
				pass.SetPipeline(s.pipeline)
			}
			pass.SetBindGroup(0, s.group)
			pass.DispatchWorkgroups(s.x, s.y, 1)
		}
		pass.End()
	}
	commands, err := encoder.Finish()
	if err != nil {
		return err
	}
	return g.dev.Submit(commands)
}

func (g *glintJob) wait() error                    { return g.dev.Wait(context.Background()) }
func (g *glintJob) write(i int, data []byte) error { return g.buffers[i].Write(0, data) }
func (g *glintJob) read(into []byte) error         { return g.buffers[0].Read(context.Background(), 0, into) }

func (g *glintJob) release() {
	for _, b := range g.buffers {
		b.Destroy()
	}
}
