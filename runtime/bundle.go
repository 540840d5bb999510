package runtime

import (
	"fmt"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// RenderBundleEncoderDescriptor describes the passes that a bundle can run in.
type RenderBundleEncoderDescriptor struct {
	Label              string
	ColorFormats       []gpu.TextureFormat // by location; zero for one that is unused
	DepthStencilFormat gpu.TextureFormat
	SampleCount        uint32 // zero stands for 1
	// These promise not to write, so that the bundle can run where an aspect is read-only.
	DepthReadOnly, StencilReadOnly bool
}

// A RenderBundleEncoder records draws, to be run in any number of passes. Like a
// [CommandEncoder], it keeps its first error for Finish.
type RenderBundleEncoder struct{ drawer }

// A RenderBundle is a list of draws that have been checked once.
type RenderBundle struct {
	*object
	target drawTarget
	list   driver.CommandList
	uses   []scopedUse
	probes []*probes // of each draw that prints or asserts
}

// CreateRenderBundleEncoder makes an encoder for one bundle.
func (d *Device) CreateRenderBundleEncoder(desc RenderBundleEncoderDescriptor) *RenderBundleEncoder {
	// A bundle is recorded as the only pass of an encoder of its own.
	p := new(RenderBundleEncoder)
	p.encoder = d.newEncoder(name{kind: "render bundle encoder"})
	p.name = name{"render bundle", desc.Label}
	p.begin("CreateRenderBundleEncoder", func(r *recording) error {
		layout, err := d.newAttachmentLayout(desc.ColorFormats, desc.DepthStencilFormat, desc.SampleCount)
		r.transients.forBundle = true
		r.draw = drawState{active: true, target: drawTarget{layout, desc.DepthReadOnly, desc.StencilReadOnly}}
		return err
	})
	return p
}

// Finish ends the encoder, and returns its bundle or its first error.
func (p *RenderBundleEncoder) Finish() (*RenderBundle, error) {
	b := new(RenderBundle)
	p.end(func(r *recording) error {
		b.target = r.draw.target
		b.uses = slices.Clone(r.scope.uses)
		b.probes = r.bundled
		return nil
	})
	r, err := p.encoder.finish()
	if err != nil {
		return nil, err
	}
	if len(r.transients.chunks) > 0 {
		if err := r.dev.locked(func() error { return r.transients.write(r.dev) }); err != nil {
			return nil, p.name.wrap("Finish", err)
		}
	}
	b.object = &object{name: p.name, dev: r.dev, parts: slices.Clone(r.used)}
	r.list.Replay(&b.list) // A copy, since the recording's memory is reused.
	r.recycle()
	return b, nil
}

func (b *RenderBundle) ref() *object {
	if b == nil {
		return nil
	}
	return b.object
}

// ExecuteBundles runs bundles in the pass. They do not see the pass's pipeline, bind
// groups, immediates or buffers, and afterwards the pass has none of those set.
func (p *RenderPass) ExecuteBundles(bundles ...*RenderBundle) {
	p.do("ExecuteBundles", func(r *recording) error {
		for _, b := range bundles {
			if err := r.executeBundle(b); err != nil {
				return err
			}
		}
		r.bound.reset()
		r.draw = drawState{active: true, hidden: r.draw.hidden, target: r.draw.target}
		return nil
	})
}

func (r *recording) executeBundle(b *RenderBundle) error {
	if err := r.use("render bundle", b.ref()); err != nil {
		return err
	}
	if err := r.draw.target.admits(b.name, &b.target.attachments, !b.target.depthReadOnly, !b.target.stencilReadOnly); err != nil {
		return err
	}
	for i := range b.uses {
		if err := r.scope.add(b.uses[i].use); err != nil {
			return fmt.Errorf("%s: %w", b.name, err)
		}
	}
	if r.draw.hidden {
		return nil
	}
	if len(b.probes) > 0 {
		replayer := &bundleReplayer{CommandList: &r.list, rec: r, bundled: b.probes}
		b.list.Replay(replayer)
		return replayer.err
	}
	b.list.Replay(&r.list)
	return nil
}
