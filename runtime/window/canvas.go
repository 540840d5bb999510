//go:build js && !glint_cpu

package window

import (
	"context"
	"fmt"
	"math"
	"syscall/js"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

// canvas is an element of the page. The page lays it out, and the frames follow its size.
type canvas struct {
	document, element js.Value
	added             bool // whether the element is ours, and not the page's
	painter           painter
	input             *Input
	longestSide       int // that the device can draw to

	ticks   chan float64 // the times of animation frames, in milliseconds
	onTick  js.Func
	started bool
	start   float64

	listeners  []listener
	pointer    pointer
	fullscreen bool // as the program wants it
}

// A painter brings frames to a canvas.
type painter interface {
	format() gpu.TextureFormat
	acquire(width, height int) (*runtime.Texture, error)
	present() error
	close()
}

// pageCanvasInUse says that a window has the page's own canvas.
var pageCanvasInUse bool

// openDesktop takes the page's <canvas id="glint">, or else adds a canvas to the page.
func openDesktop(d *runtime.Device, o Options, input *Input) (screen, error) {
	document := js.Global().Get("document")
	if !document.Truthy() || !document.Get("body").Truthy() {
		return nil, fmt.Errorf("%w: there is no page with a body to put a canvas in", ErrUnavailable)
	}
	s := &canvas{document: document, input: input, longestSide: int(d.Limits().MaxTextureDimension2D), ticks: make(chan float64, 1)}
	s.element = document.Call("querySelector", "canvas#glint")
	s.added = s.element.IsNull() || pageCanvasInUse
	if s.added {
		s.element = document.Call("createElement", "canvas")
	}
	var err error
	s.painter, err = newPainter(d, s.element, o.SRGB)
	if err != nil {
		return nil, err
	}
	if s.added {
		document.Get("body").Call("append", s.element)
	} else {
		pageCanvasInUse = true
	}

	// Unless the page sizes it, it has the size in the options. Its number of pixels must
	// have no say in that, or on a HiDPI screen it would grow with each frame.
	style := s.element.Get("style")
	style.Set("contain", "size")
	style.Set("containIntrinsicSize", fmt.Sprintf("%dpx %dpx", o.Width, o.Height))
	style.Set("aspectRatio", "auto")

	s.onTick = js.FuncOf(func(_ js.Value, args []js.Value) any {
		s.ticks <- args[0].Float() // There is room, since only one is asked for at a time.
		return nil
	})
	if o.Title != "" {
		s.setTitle(o.Title)
	}
	s.listen()
	return s, nil
}

func (s *canvas) format() gpu.TextureFormat    { return s.painter.format() }
func (s *canvas) setTitle(title string)        { s.document.Set("title", title) }
func (s *canvas) present() error               { return s.painter.present() }
func (s *canvas) finish(context.Context) error { return nil }

func (s *canvas) next(ctx context.Context, f *Frame) (*runtime.Texture, error) {
	for {
		now, err := s.awaitTick(ctx)
		if err != nil {
			return nil, err
		}
		width, height, scale := s.size()
		if width == 0 || height == 0 {
			continue // It is hidden.
		}
		if !s.started {
			s.started = true
			s.start = now
		}
		f.Time = time.Duration((now - s.start) * float64(time.Millisecond))
		f.Scale = float32(scale)
		if f.usesGamepads {
			pollGamepads(s.input)
		}
		return s.painter.acquire(width, height)
	}
}

// awaitTick waits for an animation frame. A page that is out of sight gets none.
func (s *canvas) awaitTick(ctx context.Context) (milliseconds float64, err error) {
	request := js.Global().Call("requestAnimationFrame", s.onTick)
	select {
	case now := <-s.ticks:
		return now, nil
	case <-ctx.Done():
		js.Global().Call("cancelAnimationFrame", request)
		if len(s.ticks) > 0 {
			<-s.ticks
		}
		return 0, ctx.Err()
	}
}

// size returns the pixels that the canvas should have, and how many go to a CSS pixel.
func (s *canvas) size() (width, height int, scale float64) {
	cssWidth, cssHeight := s.element.Get("clientWidth").Float(), s.element.Get("clientHeight").Float()
	scale = min(js.Global().Get("devicePixelRatio").Float(), float64(s.longestSide)/max(cssWidth, cssHeight, 1))
	return int(math.Round(cssWidth * scale)), int(math.Round(cssHeight * scale)), scale
}

func (s *canvas) close() {
	s.setCaptured(false)
	s.setFullscreen(false)
	s.stopListening()
	s.onTick.Release()
	s.painter.close()
	if s.added {
		s.element.Call("remove")
	} else {
		pageCanvasInUse = false
	}
}
