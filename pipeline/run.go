package pipeline

import (
	"context"
	"fmt"
	"image/draw"

	"github.com/glint/glint/runtime"
)

// Run runs the shader over a grid and waits for it. Then it copies back each
// slice, pointer and image that is bound where the shader may write. An empty
// grid does nothing.
//
// When ctx ends Run stops waiting for the results, though a GPU goes on with the
// work. It never touches the caller's memory after it has returned.
func (c *Compute) Run(ctx context.Context, g Grid, b Bindings) error {
	if c == nil || c.binder == nil {
		return errNoCompute
	}
	return named(c.label, c.run(ctx, g, b))
}

func (c *Compute) run(ctx context.Context, g Grid, b Bindings) error {
	if err := checkContext(ctx); err != nil {
		return err
	}
	w, err := c.prepare(g, b, awaited)
	if err != nil {
		return err
	}
	defer w.call.release()
	if w.groups.empty() {
		return nil
	}
	commands, err := recordCompute(c.binder.dev, runtime.ComputePassDescriptor{Label: c.label}, w.record)
	if err != nil {
		return err
	}
	return w.call.submitAndRead(ctx, commands)
}

// submitAndRead runs the commands and copies back what they may have written.
func (c *call) submitAndRead(ctx context.Context, commands *runtime.CommandBuffer) error {
	if err := c.dev.SubmitAndRead(ctx, commands, c.reads...); err != nil {
		return err
	}
	for i := range c.values {
		switch v := &c.values[i]; {
		case !v.returns:
		case v.image != nil:
			texels, err := readTexels(ctx, c.resources[i].texture)
			if err != nil {
				return fmt.Errorf("binding '%s': %w", c.slots[i].Name, err)
			}
			setImage(v.image.(draw.Image), texels, c.slots[i].Layout.Format)
		case c.direct(i) == nil:
			v.Unpack(c.spares[i].bytes)
		}
	}
	return nil
}
