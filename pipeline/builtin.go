package pipeline

import (
	_ "embed"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// This file has the pipelines that the package itself draws with.

//go:embed textures.wgsl
var texturesSource string

var texturesModule = sync.OnceValues(func() (*shader.Module, error) { return shader.Compile("textures.wgsl", texturesSource) })

// A filter is a fragment shader of textures.wgsl, and the format that it draws to.
type filter struct {
	entry  string
	format gpu.TextureFormat
}

// filters are the pipelines that a device has needed so far.
type filters struct {
	sync.Mutex
	made map[filter]*Render
}

func (f filter) pipeline(d *runtime.Device) (*Render, error) {
	cache := runtime.Local[filters](d)
	cache.Lock()
	defer cache.Unlock()
	if r := cache.made[f]; r != nil {
		return r, nil
	}
	m, err := texturesModule()
	if err != nil {
		return nil, err
	}
	o := RenderOptions{Label: f.entry, FragmentEntry: f.entry}
	if isDepthOrStencil(f.format) {
		o.DepthStencil = gpu.DepthStencilState{Format: f.format, DepthCompare: gpu.CompareAlways, DepthWrite: true}
	} else {
		o.Format = f.format
	}
	r, err := NewRender(d, m, o)
	if err == nil {
		keep(&cache.made, f, r)
	}
	return r, err
}

// A filtering is one use of a filter, which makes each texel of to from the view from.
type filtering struct{ from, to *runtime.TextureView }

// run submits the filterings, in order. The shader reads from through the named variable.
func (f filter) run(d *runtime.Device, variable string, steps []filtering) error {
	r, err := f.pipeline(d)
	if err != nil {
		return err
	}
	// The pipeline lasts as long as the device, and must not keep the textures that long.
	defer r.binder.unpin()
	batch := NewBatch(d)
	for _, step := range steps {
		// Stencil is kept for the sake of a format that has it beside depth.
		batch.Pass(PassOptions{Label: f.entry, View: step.to, KeepDepth: true}).Draw(r, Draw{Count: 3}, Bindings{variable: step.from})
	}
	return batch.Submit()
}
