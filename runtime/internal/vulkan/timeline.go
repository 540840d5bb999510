//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

// waitSlice is how long one wait in Vulkan lasts, between looks at the context.
const waitSlice = uint64(time.Millisecond)

// health says whether a device is lost. Its methods are concurrent.
type health struct {
	faults *debug.Faults
	lost   atomic.Pointer[error] // set once nothing more can be submitted
}

// lose marks the device as lost, and returns the first reason.
func (h *health) lose(cause error) error {
	err := fmt.Errorf("vulkan: %w (%w)", driver.ErrDeviceLost, cause)
	h.lost.CompareAndSwap(nil, &err)
	return *h.lost.Load()
}

// check returns why the device is lost, or nil.
func (h *health) check() error {
	if err := h.lost.Load(); err != nil {
		return *err
	}
	if h.faults.DeviceLost() {
		return h.lose(vk.ErrorDeviceLost)
	}
	return nil
}

// A timeline counts the submissions of one queue that have finished. Its methods are concurrent.
type timeline struct {
	vk        *vk.Device
	health    *health
	semaphore vk.Semaphore
	completed atomic.Uint64 // a lower bound on the semaphore's value

	// A wait in Vulkan takes up a thread. So one waiter at a time watches the
	// semaphore, and the others wait for its news.
	mu      sync.Mutex
	watched bool
	news    chan struct{} // made by the first who needs it, and closed when the watch ends
	spinner spinner       // used only by the watcher
}

func (t *timeline) open(device *vk.Device, h *health) (err error) {
	t.vk, t.health = device, h
	info := vk.SemaphoreCreateInfo{SType: vk.STypeSemaphoreCreateInfo}
	vk.Link(&info.Next, &vk.SemaphoreTypeCreateInfo{SemaphoreType: vk.SemaphoreTypeTimeline}, vk.STypeSemaphoreTypeCreateInfo)
	t.semaphore, err = device.CreateSemaphore(&info)
	return failure("create a semaphore", err)
}

// passed reports whether the value had been reached when the semaphore was last read.
func (t *timeline) passed(value uint64) bool { return value <= t.completed.Load() }

// reached reports, without waiting, whether the value has been reached. It leaves errors to wait.
func (t *timeline) reached(value uint64) bool {
	return t.passed(value) || t.poll() == nil && t.passed(value)
}

// poll reads the semaphore. A wait on a lost device may succeed, so this is also how a
// loss is noticed: as an error, or as the largest value, where a reset sets that.
func (t *timeline) poll() error {
	value, err := t.vk.SemaphoreValue(t.semaphore)
	if errors.Is(err, vk.ErrorDeviceLost) || err == nil && value == math.MaxUint64 {
		return t.health.lose(vk.ErrorDeviceLost)
	}
	if err == nil {
		t.advance(value)
	}
	return failure("wait", err)
}

// advance raises completed to value.
func (t *timeline) advance(value uint64) {
	for {
		old := t.completed.Load()
		if old >= value || t.completed.CompareAndSwap(old, value) {
			return
		}
	}
}

// wait returns when the value is reached, the context ends, or the device is lost.
func (t *timeline) wait(ctx context.Context, value uint64) error {
	for {
		// The watcher returns at the next submission, which may be all that another needs.
		next := t.completed.Load() + 1
		if err := t.health.check(); err != nil || value < next {
			return err
		}
		if err := ctx.Err(); err != nil && !t.reached(value) {
			return err
		}
		if news := t.joinWatch(); news != nil {
			select {
			case <-news:
			case <-ctx.Done():
			}
			continue
		}
		err := t.watch(next)
		t.endWatch()
		if err != nil {
			return err
		}
	}
}

// joinWatch returns the news of the watch that is under way. If there is none, it
// returns nil, and the caller is the watcher.
func (t *timeline) joinWatch() <-chan struct{} {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.watched {
		t.watched = true
		return nil
	}
	if t.news == nil {
		t.news = make(chan struct{})
	}
	return t.news
}

func (t *timeline) endWatch() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.watched = false
	if t.news != nil {
		close(t.news)
		t.news = nil
	}
}

// watch waits for the value, and sleeps for one waitSlice at most.
func (t *timeline) watch(value uint64) error {
	start := time.Now()
	defer t.spinner.waited(start)
	if t.spinner.spin(start, func() bool { return t.reached(value) }) {
		return nil
	}
	switch err := t.vk.WaitSemaphore(t.semaphore, value, waitSlice); {
	case err == nil:
		return t.poll()
	case errors.Is(err, vk.Timeout):
		return nil
	case errors.Is(err, vk.ErrorDeviceLost):
		return t.health.lose(err)
	default:
		return failure("wait", err)
	}
}
