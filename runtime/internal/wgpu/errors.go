//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/glint/glint/internal/dl"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

// A reporter takes the errors of a device, which wgpu-native reports through one
// callback, and ties each to the call that raised it.
//
// The callback runs on the thread that made the call, so errors are sorted by thread.
// A lock around each call would do too, but then a slow compilation would hold up the
// calls of every other goroutine.
type reporter struct {
	mu       sync.Mutex
	attempts map[uintptr]*attempt // by thread
	loss     atomic.Pointer[error]
}

// An attempt is a run of calls into wgpu-native by one goroutine.
type attempt struct {
	reporter *reporter
	first    error
}

// try makes calls into wgpu-native, unless the device is lost, and returns their first error.
func (r *reporter) try(calls func(*attempt)) error {
	if err := r.lost(); err != nil {
		return err
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	thread := dl.Thread()
	a := &attempt{reporter: r}
	outer := r.swap(thread, a)
	defer r.swap(thread, outer)
	calls(a)
	return a.err()
}

// swap gives the errors of a thread to a, which may be nil, and returns who had them.
func (r *reporter) swap(thread uintptr, a *attempt) (previous *attempt) {
	r.mu.Lock()
	defer r.mu.Unlock()
	previous = r.attempts[thread]
	if a == nil {
		delete(r.attempts, thread)
		return previous
	}
	if r.attempts == nil {
		r.attempts = map[uintptr]*attempt{}
	}
	r.attempts[thread] = a
	return previous
}

// UncapturedError implements native.ErrorHandler.
func (r *reporter) UncapturedError(errorType native.ErrorType, message string) {
	// wgpu-native calls a loss, or a lack of memory, a validation error when another error wraps it.
	message = strings.TrimSpace(message)
	if strings.HasSuffix(message, "device is lost") {
		r.DeviceLost(message)
		return
	}
	kind := driver.ErrUnsupported
	if errorType == native.ErrorTypeOutOfMemory || strings.HasSuffix(message, "Not enough memory left.") {
		kind = driver.ErrOutOfMemory
	}
	thread := dl.Thread()
	r.mu.Lock()
	defer r.mu.Unlock()
	// Outside an attempt only a mapping can fail, and its own callback says so too.
	if a := r.attempts[thread]; a != nil {
		a.fail(nativeError(kind, message))
	}
}

// DeviceLost implements native.ErrorHandler.
func (r *reporter) DeviceLost(message string) {
	err := nativeError(driver.ErrDeviceLost, message)
	r.loss.CompareAndSwap(nil, &err)
}

// lost returns why the device is lost, or nil.
func (r *reporter) lost() error {
	if err := r.loss.Load(); err != nil {
		return *err
	}
	return nil
}

func nativeError(kind error, message string) error {
	return fmt.Errorf("%w: wgpu-native: %s", kind, message)
}

func (a *attempt) fail(err error) { a.first = cmp.Or(a.first, err) }

// err returns the first error of the calls so far.
func (a *attempt) err() error { return cmp.Or(a.reporter.lost(), a.first) }
