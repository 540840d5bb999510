//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

import (
	"runtime"
	"sync"

	"github.com/ebitengine/purego"
)

// callbackInfo converts to each of the CallbackInfo structs that has a mode.
type callbackInfo BufferMapCallbackInfo

// A handler receives the arguments that come before a callback's message, and
// the message. The upper half of an argument that is an enumerant is undefined.
type handler func(a, b uintptr, message string)

// handlers maps the first userdata of a callback to its Go function. purego
// never frees a callback, so all requests share the three made by makeCallbacks.
var handlers struct {
	sync.Mutex
	byID map[uintptr]handler
	last uintptr
}

func register(h handler) uintptr {
	handlers.Lock()
	defer handlers.Unlock()
	if handlers.byID == nil {
		handlers.byID = map[uintptr]handler{}
	}
	handlers.last++
	handlers.byID[handlers.last] = h
	return handlers.last
}

// once returns the C side of a callback that is called one time.
func once(callback uintptr, h handler) callbackInfo {
	var id uintptr
	id = register(func(a, b uintptr, message string) {
		unregister(id)
		h(a, b, message)
	})
	return callbackInfo{Mode: CallbackModeAllowSpontaneous, Callback: callback, Userdata1: id}
}

func unregister(id uintptr) {
	handlers.Lock()
	defer handlers.Unlock()
	delete(handlers.byID, id)
}

// deliver returns a value because callbacks on Windows must.
func deliver(id, a, b uintptr, message String) uintptr {
	handlers.Lock()
	h := handlers.byID[id]
	handlers.Unlock()
	if h != nil {
		h(a, b, message.String())
	}
	return 0
}

// The C functions that wgpu-native calls back. Each also takes two userdata, last.
var (
	callback0 uintptr // a status
	callback1 uintptr // one argument and a message
	callback2 uintptr // two arguments and a message
)

// makeCallbacks spells out how a WGPUStringView arrives by value, as callbacks
// cannot take structs on every platform. System V amd64 and all of arm64 pass
// its two words in two registers; Windows amd64 passes the address of a copy.
func makeCallbacks() {
	callback0 = purego.NewCallback(func(a, id, _ uintptr) uintptr { return deliver(id, a, 0, String{}) })
	if runtime.GOOS == "windows" && runtime.GOARCH == "amd64" {
		callback1 = purego.NewCallback(byAddress1)
		callback2 = purego.NewCallback(byAddress2)
	} else {
		callback1 = purego.NewCallback(inRegisters1)
		callback2 = purego.NewCallback(inRegisters2)
	}
}

func inRegisters1(a uintptr, text *byte, length, id, _ uintptr) uintptr {
	return deliver(id, a, 0, String{text, length})
}

func inRegisters2(a, b uintptr, text *byte, length, id, _ uintptr) uintptr {
	return deliver(id, a, b, String{text, length})
}

func byAddress1(a uintptr, message *String, id, _ uintptr) uintptr {
	return deliver(id, a, 0, *message)
}

func byAddress2(a, b uintptr, message *String, id, _ uintptr) uintptr {
	return deliver(id, a, b, *message)
}
