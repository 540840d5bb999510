//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import "sync"

// A disposer destroys objects on a goroutine of its own, away from the device's lock.
// On lavapipe, to destroy a view, a sampler or a pipeline waits for whatever is running.
//
// Layouts come this way too, after their pipelines: the validation layer can deadlock
// if the two are destroyed at once.
type disposer struct {
	mu      sync.Mutex
	waiting []disposable
	working bool
	worker  sync.WaitGroup
}

// A disposable is an object that the GPU is done with.
type disposable interface{ dispose() }

func (d *disposer) add(object disposable) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.waiting = append(d.waiting, object)
	if !d.working {
		d.working = true
		d.worker.Go(d.work)
	}
}

func (d *disposer) work() {
	for {
		d.mu.Lock()
		objects := d.waiting
		d.waiting = nil
		d.working = len(objects) > 0
		d.mu.Unlock()
		if len(objects) == 0 {
			return
		}
		for _, object := range objects {
			object.dispose()
		}
	}
}

// wait returns when all that was added has been destroyed.
func (d *disposer) wait() { d.worker.Wait() }
