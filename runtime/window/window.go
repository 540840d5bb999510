// Package window opens a window to draw to, and runs its frame loop. It loads GLFW
// 3.3 or later when a window is opened, and needs no cgo.
//
// The same loop can draw off screen and write a PNG file, either on request or
// because no window can open, so a program that uses it also runs in tests and on
// servers. See [Options], and [Window.Script] for input in a test.
//
// Open, run and close windows from one goroutine. On macOS that must be the main
// goroutine, which importing this package keeps on the main thread.
//
// A program that already has a window from github.com/go-gl/glfw/v3.3/glfw builds
// with the tag glfw, and gets a surface for it from GLFWSurface.
package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

var (
	// ErrUnavailable is wrapped when no window can open: there is no display or no
	// GLFW, or the device cannot present.
	ErrUnavailable = errors.New("no window can open")

	// Stop is returned by a frame function to end [Window.Run] without an error,
	// once that frame is shown.
	Stop = errors.New("stop the frame loop") //nolint:staticcheck // It is no failure, like fs.SkipAll.
)

// Options configure [Open].
type Options struct {
	Title string

	// Width and Height are the size at a scale of 1; zero stands for 640 and 480.
	// A HiDPI screen gives the window more pixels than that.
	Width, Height int

	// Frames ends the loop after so many frames. Zero stands for no limit in a
	// window, and for one frame off screen.
	Frames int

	// Output, if it is set, names a PNG file. No window opens: frames are drawn off
	// screen, and the last one is written there. It is opaque, as a window is.
	Output string

	// Fallback, if it is set, is used as Output when no window can open.
	Fallback string

	// SRGB gives the target an sRGB format, so that shaders write linear light.
	SRGB bool

	// PresentMode falls back to [gpu.PresentFIFO] where the window lacks it.
	PresentMode gpu.PresentMode
}

// A Window is a window on the desktop, or a stand-in for one off screen.
type Window struct {
	options Options
	screen  screen // nil once closed
	format  gpu.TextureFormat
	input   *Input
	frame   Frame
	drawn   int // frames, over all calls of Run

	fullscreen bool
}

// A screen is where frames go.
type screen interface {
	format() gpu.TextureFormat
	setTitle(string)
	// These two are called only for a change.
	setCaptured(bool)
	setFullscreen(bool)
	// next waits for a texture to draw to, gathers the user's input, and sets the time
	// and scale of a frame. It returns Stop if the user has closed the window.
	next(context.Context, *Frame) (*runtime.Texture, error)
	present() error
	finish(context.Context) error
	close()
}

// Open opens a window that a device draws to. The caller closes it.
func Open(d *runtime.Device, o Options) (*Window, error) {
	switch {
	case d == nil:
		return nil, errors.New("window: the device is nil")
	case o.Frames < 0:
		return nil, fmt.Errorf("window: the number of frames is %d", o.Frames)
	}
	o.Width, o.Height = cmp.Or(o.Width, 640), cmp.Or(o.Height, 480)
	if most := int(d.Limits().MaxTextureDimension2D); min(o.Width, o.Height) < 0 || max(o.Width, o.Height) > most {
		return nil, fmt.Errorf("window: the size is %dx%d, but each side must be from 1 to %d", o.Width, o.Height, most)
	}
	input := new(Input)
	var s screen
	var err error
	if o.Output == "" {
		s, err = openDesktop(d, o, input)
		if errors.Is(err, ErrUnavailable) {
			o.Output = o.Fallback
		}
	}
	if o.Output != "" {
		o.Frames = max(o.Frames, 1)
		s, err = openOffscreen(d, o)
	}
	if err != nil {
		return nil, fmt.Errorf("window: %w", err)
	}
	return &Window{options: o, screen: s, format: s.format(), input: input}, nil
}

// Format returns the format of every frame's target.
func (w *Window) Format() gpu.TextureFormat { return w.format }

// Output returns the PNG file that Run writes, or "" if there is a real window.
func (w *Window) Output() string { return w.options.Output }

// SetTitle changes the window's title.
func (w *Window) SetTitle(title string) {
	if w.screen != nil {
		w.screen.setTitle(title)
	}
}

// SetCaptured hides the cursor and keeps it in the window, or gives it back. While it is
// captured, [Frame.Motion] meets no edge, and counts the mouse's own steps, without the
// desktop's acceleration where the system allows. Otherwise Motion is in pixels.
func (w *Window) SetCaptured(captured bool) {
	if w.screen != nil && captured != w.input.captured {
		w.input.captured = captured
		w.screen.setCaptured(captured)
	}
}

// Captured reports what SetCaptured was last given.
func (w *Window) Captured() bool { return w.input != nil && w.input.captured }

// SetFullscreen makes the window fill the screen that its center is on, at that screen's
// resolution, or gives it back its place and size. Off screen the size stays as it is.
func (w *Window) SetFullscreen(fullscreen bool) {
	if w.screen != nil && fullscreen != w.fullscreen {
		w.fullscreen = fullscreen
		w.screen.setFullscreen(fullscreen)
	}
}

// Fullscreen reports what SetFullscreen was last given.
func (w *Window) Fullscreen() bool { return w.fullscreen }

// Script has a function act as the user: it is called before each frame, with that frame's
// Index, and what it does to in shows in the frame. Off screen that is all the input, so
// a test gets the same frames each time. In a real window it adds to the user's.
// A nil script ends the last one.
func (w *Window) Script(script func(frame int, in *Input)) {
	if w.input != nil {
		w.input.script = script
	}
}

// Run calls draw for each frame, and shows what it has submitted for the frame's
// target. It follows the window's size, and pauses while the window is minimized.
//
// It returns nil when the user closes the window, when [Options.Frames] frames are
// drawn, or when draw returns [Stop]. Any other error of draw ends it too, and so
// does ctx.
func (w *Window) Run(ctx context.Context, draw func(*Frame) error) error {
	if draw == nil {
		return errors.New("window: the frame function is nil")
	}
	var err error
	for n := 0; err == nil && (n < w.options.Frames || w.options.Frames == 0); n++ {
		err = w.step(ctx, draw)
	}
	if err != nil && !errors.Is(err, Stop) {
		return err
	}
	if w.screen == nil {
		return nil
	}
	return w.screen.finish(ctx)
}

func (w *Window) step(ctx context.Context, draw func(*Frame) error) error {
	if w.screen == nil {
		return errors.New("window: it is closed")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	f := &w.frame
	before := f.Time
	texture, err := w.screen.next(ctx, f)
	if err != nil {
		return err
	}
	f.Target, err = texture.CreateView(runtime.TextureViewDescriptor{})
	if err != nil {
		return err
	}
	width, height := int(texture.Size().Width), int(texture.Size().Height)
	f.Resized = width != f.Width || height != f.Height
	f.Width, f.Height = width, height
	f.Delta = f.Time - before
	f.Index = w.drawn
	w.drawn++
	w.input.deliver(f)

	err = draw(f)
	switch {
	case err != nil && !errors.Is(err, Stop):
		return err
	case w.screen == nil: // draw has closed the window
		return Stop
	}
	return cmp.Or(w.screen.present(), err)
}

// Close closes the window. A second call does nothing.
func (w *Window) Close() {
	if w.screen != nil {
		w.screen.close()
		w.screen = nil
	}
}
