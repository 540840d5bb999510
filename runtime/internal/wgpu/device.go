//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"context"

	"github.com/glint/glint/internal/debug"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

type device struct {
	reporter
	adapter *adapter
	handle  native.Device
	forget  func() // ends the calls of the reporter
	faults  *debug.Faults
	queue   queue

	// These wait for the next Submit. The runtime's lock guards them.
	newBuffers  []*buffer
	newTextures []*texture
	uploads     []upload
}

func (d *device) Submit(lists []*driver.CommandList, reads []driver.Read) (driver.Serial, error) {
	if d.faults.DeviceLost() {
		return 0, driver.ErrDeviceLost
	}
	var serial driver.Serial
	err := d.try(func(a *attempt) {
		e := d.newEncoder(a)
		e.zeroNewResources()
		e.copyUploads()
		for _, list := range lists {
			list.Replay(e)
		}
		for i := range reads {
			e.read(&reads[i])
		}
		serial = e.submit()
	})
	if err != nil {
		// The new resources and the uploads stay for the next Submit.
		for i := range reads {
			if reads[i].Result != nil {
				reads[i].Result.Destroy()
				reads[i].Result = nil
			}
		}
		return 0, err
	}
	d.forgetNewResources()
	d.releaseUploads()
	return serial, nil
}

func (d *device) Wait(ctx context.Context, s driver.Serial) error {
	return d.waitUntil(ctx, func() bool { return d.queue.reached(s) })
}

func (d *device) waitUntil(ctx context.Context, done func() bool) error {
	if d.faults.DeviceLost() {
		return driver.ErrDeviceLost
	}
	return d.queue.pollUntil(ctx, done)
}

func (d *device) Completed() driver.Serial {
	d.queue.poll()
	return d.queue.completed.load()
}

// ReservedBytes is 0, because wgpu-native's C API does not tell.
func (d *device) ReservedBytes() uint64 { return 0 }

func (d *device) TimestampPeriod() float64 { return float64(d.queue.handle.GetTimestampPeriod()) }

func (d *device) Close() error {
	d.queue.close()
	d.releaseUploads()
	d.handle.Release()
	d.forget()
	return nil
}
