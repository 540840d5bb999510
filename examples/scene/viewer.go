package main

import (
	"context"
	"fmt"
	"image"
	"io/fs"

	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/window"
)

// A viewer turns the user's input into frames.
type viewer struct {
	win      *window.Window
	renderer *renderer
	live     *pipeline.Live[*pipelines]
	camera   camera

	picked  uint32                    // the index of an object; the ground's 0 stands for none
	picking *pipeline.Reading[uint32] // the answer to the last click, until it has come
	text    []byte
}

func newViewer(dev *runtime.Device, win *window.Window, shaders fs.FS) *viewer {
	r := newRenderer(dev, win.Format())
	return &viewer{win: win, renderer: r, live: must(pipeline.Watch(shaders, r.load, pipeline.WatchOptions{})), camera: firstCamera}
}

func (v *viewer) frame(f *window.Frame) error {
	v.steer(f)
	if v.picking != nil && v.picking.Done() { // so Wait does not stall
		v.picked = must(v.picking.Wait(context.Background()))[0]
		v.picking = nil
	}
	r := v.renderer
	r.frame = v.camera.frame(float32(f.Width)/float32(f.Height), float32(f.Time.Seconds()), v.picked)
	v.text = fmt.Appendf(v.text[:0], "%d objects, picked %d\nright button: look   WASD: move   click: pick", r.objects.Len(), v.picked)
	check(r.setText(v.text))

	clicked := f.Pressed(window.MouseLeft)
	err := v.live.Use(func(p *pipelines) error {
		r.draw(p, f)
		if clicked {
			r.drawIndex(p, image.Pt(int(f.Mouse[0]), int(f.Mouse[1])))
		}
		return r.batch.Submit()
	})
	if clicked && err == nil {
		v.picking, err = pipeline.StartReadTexture[uint32](r.index.Color(0), 0)
	}
	return err
}

func (v *viewer) steer(f *window.Frame) {
	v.win.SetCaptured(f.Down(window.MouseRight))
	if f.Down(window.MouseRight) {
		v.camera.turn(f.Motion[0]/300, -f.Motion[1]/300)
	}
	held := func(key window.Key) float32 {
		if f.Down(key) {
			return 8 * float32(f.Delta.Seconds())
		}
		return 0
	}
	v.camera.move(held('d')-held('a'), held('w')-held('s'))
}
