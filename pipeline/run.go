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
// Many goroutines may call Run at once. On a busy device it waits for a turn, and if ctx
// ends meanwhile the shader never runs: see [runtime.Device.Run]. If ctx ends later, a GPU
// goes on with the work, and the cpu driver stops it. Either way Run returns at once, and
// never touches the caller's memory after that.
func (c *Compute) Run(ctx context.Context, g Grid, b Bindings) error {
	if c == nil || c.binder == nil {
		return errNoCompute
	}
	call, commands, err := c.record(ctx, g, b)
	if call == nil {
		return named(c.label, err)
	}
	defer call.release()
	return named(c.label, call.submitAndRead(ctx, commands))
}

// record readies a run whose results will be waited for. The caller releases the
// call, which is nil if there is an error or the grid is empty.
func (c *Compute) record(ctx context.Context, g Grid, b Bindings) (*call, *runtime.CommandBuffer, error) {
	if err := checkContext(ctx); err != nil {
		return nil, nil, err
	}
	if !c.binder.hasIdleCall() {
		// A new call makes buffers and bind groups, under locks that others need. In a burst,
		// hundreds would queue at those locks, deaf to their deadlines and ahead of requests
		// that are ready. So they queue here, and by its turn each may find an idle call.
		select {
		case c.growing <- struct{}{}:
			defer func() { <-c.growing }()
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
	}
	w, err := c.prepare(g, b, awaited)
	if err != nil {
		return nil, nil, err
	}
	if w.empty() {
		w.call.release()
		return nil, nil, nil
	}
	commands, err := recordCompute(c.binder.dev, runtime.ComputePassDescriptor{Label: c.label}, w.record)
	if err != nil {
		w.call.release()
		return nil, nil, err
	}
	return w.call, commands, nil
}

// work is the call's whole trip to the device.
func (c *call) work(commands *runtime.CommandBuffer) runtime.Work {
	return runtime.Work{Writes: c.writes, Commands: commands, Reads: c.reads}
}

// submitAndRead runs the commands and copies back what they may have written.
func (c *call) submitAndRead(ctx context.Context, commands *runtime.CommandBuffer) error {
	if err := c.dev.Run(ctx, c.work(commands)); err != nil {
		return err
	}
	images, err := c.startImageReads()
	if err != nil {
		return err
	}
	if err := waitAll(ctx, images); err != nil {
		return err
	}
	c.copyBack()
	return nil
}

// startImageReads starts to read each texture that stands for an image which is copied back.
func (c *call) startImageReads() ([]*runtime.Submission, error) {
	var reads []*runtime.Submission
	for i := range c.values {
		v, t := &c.values[i], c.resources[i].texture
		if !v.returns || v.image == nil {
			continue
		}
		v.texels = make([]byte, int(t.Size().Width)*int(t.Size().Height)*int(t.Format().Info().BlockSize))
		read, err := t.StartRead(runtime.TextureRegion{}, v.texels)
		if err != nil {
			return nil, fmt.Errorf("binding '%s': %w", c.slots[i].Name, err)
		}
		reads = append(reads, read)
	}
	return reads, nil
}

func waitAll(ctx context.Context, submissions []*runtime.Submission) error {
	for _, s := range submissions {
		if err := s.Wait(ctx); err != nil {
			return err
		}
	}
	return nil
}

// copyBack converts the results that could not go straight to the caller's memory.
func (c *call) copyBack() {
	for i := range c.values {
		v := &c.values[i]
		if !v.returns {
			continue
		}
		if v.image != nil {
			setImage(v.image.(draw.Image), v.texels, c.slots[i].Layout.Format)
		} else if c.direct(i) == nil {
			v.Unpack(c.spares[i].bytes)
		}
	}
}
