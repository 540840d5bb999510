//go:build js && !glint_cpu

package window

import (
	"sync"
	"syscall/js"
	"unicode/utf8"
)

type listener struct {
	event string
	f     js.Func
}

// A pointer is the mouse, or the first finger, in CSS pixels.
type pointer struct {
	x, y  float64
	known bool
}

func (s *canvas) on(event string, handle func(js.Value)) {
	f := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	s.element.Call("addEventListener", event, f, map[string]any{"passive": false})
	s.listeners = append(s.listeners, listener{event, f})
}

func (s *canvas) listen() {
	s.on("keydown", s.keyDown)
	s.on("keyup", func(e js.Value) { s.input.Release(keyOf(e.Get("code").String())) })
	for _, event := range []string{"pointerdown", "pointermove", "pointerup", "pointercancel"} {
		s.on(event, s.point)
	}
	s.on("wheel", s.wheel)
	s.on("contextmenu", func(e js.Value) { e.Call("preventDefault") })
	s.on("blur", func(js.Value) {
		for k := range keyCount {
			s.input.Release(k)
		}
	})
	s.element.Get("style").Set("touchAction", "none") // or the browser would take a drag for a scroll
	s.element.Set("tabIndex", 0)                      // which lets it have the focus, and so the keys
	s.element.Call("focus", map[string]any{"preventScroll": true})
}

func (s *canvas) stopListening() {
	for _, l := range s.listeners {
		s.element.Call("removeEventListener", l.event, l.f)
		l.f.Release()
	}
}

func (s *canvas) keyDown(e js.Value) {
	key := keyOf(e.Get("code").String())
	s.input.Press(key)
	shortcut := (e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool()) && !e.Call("getModifierState", "AltGraph").Bool()
	// A key that types nothing has a word here, such as "Shift".
	if text := e.Get("key").String(); utf8.RuneCountInString(text) == 1 && !shortcut {
		s.input.Type(text)
	}
	// The browser keeps its shortcuts, its function keys and Tab. Other keys would scroll the page.
	if !shortcut && key != noKey && key != KeyTab && key < KeyF1 {
		e.Call("preventDefault")
	}
}

// point follows any pointer event, since a second button comes only as a move.
func (s *canvas) point(e js.Value) {
	if !e.Get("isPrimary").Bool() {
		return
	}
	kind := e.Get("type").String()
	buttons := e.Get("buttons").Int()
	for bit, button := range []Key{MouseLeft, MouseRight, MouseMiddle} {
		if buttons&(1<<bit) != 0 {
			s.input.Press(button)
		} else {
			s.input.Release(button)
		}
	}
	if kind == "pointercancel" {
		return // It has no place.
	}
	if kind == "pointerdown" {
		s.pointer.known = false // A finger that comes down elsewhere has not moved there.
		s.grant()
	}
	if s.locked() {
		s.pointer.known = false
		s.input.Move(float32(e.Get("movementX").Float()), float32(e.Get("movementY").Float()))
		return
	}
	if kind == "pointerdown" && e.Get("isTrusted").Bool() && !s.input.captured {
		s.element.Call("setPointerCapture", e.Get("pointerId")) // so that a drag may leave the canvas
	}
	before, now := s.pointer, pointer{e.Get("offsetX").Float(), e.Get("offsetY").Float(), true}
	s.pointer = now
	_, _, scale := s.size()
	if before.known {
		s.input.Move(float32((now.x-before.x)*scale), float32((now.y-before.y)*scale))
	}
	s.input.MoveTo(float32(now.x*scale), float32(now.y*scale))
}

func (s *canvas) wheel(e js.Value) {
	e.Call("preventDefault")
	// A step of a wheel, in each deltaMode: pixels, lines and pages.
	step := [...]float64{100, 3, 1}[e.Get("deltaMode").Int()]
	s.input.Scroll(float32(-e.Get("deltaX").Float()/step), float32(-e.Get("deltaY").Float()/step))
}

func (s *canvas) locked() bool { return s.document.Get("pointerLockElement").Equal(s.element) }
func (s *canvas) fills() bool  { return s.document.Get("fullscreenElement").Equal(s.element) }

func (s *canvas) setCaptured(captured bool) {
	if captured {
		s.grant()
	} else if s.locked() {
		request(s.document, "exitPointerLock")
	}
}

func (s *canvas) setFullscreen(fullscreen bool) {
	s.fullscreen = fullscreen
	if fullscreen {
		s.grant()
	} else if s.fills() {
		request(s.document, "exitFullscreen")
	}
}

// grant asks for the mouse and the screen, if the program wants them. A browser gives them
// only just after a click or a key, and takes them back at Escape. So each click asks again.
func (s *canvas) grant() {
	if s.input.captured && !s.locked() {
		request(s.element, "requestPointerLock")
	}
	if s.fullscreen && !s.fills() {
		request(s.element, "requestFullscreen")
	}
}

var ignore = sync.OnceValue(func() js.Func { return js.FuncOf(func(js.Value, []js.Value) any { return nil }) })

// request calls a method that a browser may lack, as a phone's does, or refuse.
func request(target js.Value, method string) {
	if !target.Get(method).Truthy() {
		return
	}
	if promise := target.Call(method); promise.Truthy() {
		promise.Call("catch", ignore())
	}
}
