package runtime

import (
	"context"
	"errors"
	"math"
	goruntime "runtime"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// A Device makes objects, and runs their work on one queue. It comes from [Open].
type Device struct {
	adapter  AdapterInfo
	features gpu.Features
	limits   gpu.Limits

	*ledger
	open     context.Context // ends at Close, and with it every wait
	endWaits context.CancelFunc
	cleanup  goruntime.Cleanup

	spare  atomic.Pointer[recording] // which outlasts garbage collections, as those in the pool do not
	locals sync.Map                  // see Local

	timestampPeriod uint32                          // see periodOne
	scaler          atomic.Pointer[ComputePipeline] // of timestamps; made when first needed

	// mu is held for each call of the driver that is not marked as concurrent, and
	// guards the fields below it.
	mu       sync.Mutex
	err      error     // ErrClosed, or why the device was lost
	unlocked int       // calls of the driver that are under way without mu
	idle     sync.Cond // signalled when unlocked falls
	lent     int       // readbacks whose memory is in use

	groupLayouts    map[string]weak.Pointer[groupLayout]
	pipelineLayouts map[pipelineLayoutKey]weak.Pointer[pipelineLayout]

	submitted    driver.Serial
	pendingBytes uint64                // a measure of the clears and writes since the last submission
	lists        []*driver.CommandList // scratch for Submit
}

func newDevice(raw driver.Device, info AdapterInfo, desc driver.DeviceDescriptor) *Device {
	d := &Device{
		adapter: info, features: desc.Features, limits: desc.Limits,
		timestampPeriod: uint32(math.Round(raw.TimestampPeriod() * periodOne)),
		ledger:          &ledger{raw: raw, collectAt: collectSlack},
		groupLayouts:    map[string]weak.Pointer[groupLayout]{},
		pipelineLayouts: map[pipelineLayoutKey]weak.Pointer[pipelineLayout]{},
	}
	d.idle.L = &d.mu
	d.open, d.endWaits = context.WithCancel(context.Background())
	d.cleanup = goruntime.AddCleanup(d, (*ledger).abandon, d.ledger)
	return d
}

// Adapter describes the adapter that the device was opened on.
func (d *Device) Adapter() AdapterInfo { return d.adapter }

// Features returns the optional features that the device has.
func (d *Device) Features() gpu.Features { return d.features }

// Limits returns the limits that the device enforces.
func (d *Device) Limits() gpu.Limits { return d.limits }

// Close frees the device and all of its objects, once the GPU has finished. Calls
// that are waiting, and later ones, fail with [ErrClosed]. If memory is lent to a
// callback just then, the freeing happens when that returns. A second Close does nothing.
func (d *Device) Close() error {
	if d.checkOpened() != nil {
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed() {
		return nil
	}
	d.err = ErrClosed
	d.endWaits()
	for d.unlocked > 0 {
		d.idle.Wait()
	}
	return d.freeIfUnused()
}

func (d *Device) checkOpened() error {
	if d == nil || d.ledger == nil {
		return errors.New("the device is nil, or did not come from Open")
	}
	return nil
}

func (d *Device) closed() bool { return d.open.Err() != nil }

// freeIfUnused frees a closed device, unless someone is still inside it.
func (d *Device) freeIfUnused() error {
	if !d.closed() || d.raw == nil || d.unlocked > 0 || d.lent > 0 {
		return nil
	}
	d.cleanup.Stop()
	return d.close()
}

// lock takes d.mu if the device is usable, and otherwise says why it is not.
func (d *Device) lock() error {
	if err := d.checkOpened(); err != nil {
		return err
	}
	d.mu.Lock()
	if err := d.err; err != nil {
		d.mu.Unlock()
		return err
	}
	d.freeForgotten()
	return nil
}

// locked runs f with d.mu held, if the device is usable.
func (d *Device) locked(f func() error) error {
	if err := d.lock(); err != nil {
		return err
	}
	defer d.mu.Unlock()
	return f()
}

// unlockedCall runs a concurrent call of the driver, or other slow work. It drops d.mu meanwhile, and
// keeps Close from freeing the device.
func (d *Device) unlockedCall(f func() error) error {
	d.unlocked++
	d.mu.Unlock()
	defer func() {
		d.mu.Lock()
		d.unlocked--
		d.idle.Broadcast()
	}()
	return f()
}

// unlock is the driver.Unlocked of the device.
func (d *Device) unlock(wait func()) {
	_ = d.unlockedCall(func() error { wait(); return nil })
}

// note remembers a lost device, and returns err. The caller holds d.mu.
func (d *Device) note(err error) error {
	if d.err == nil && errors.Is(err, ErrDeviceLost) {
		d.err = err
	}
	return err
}
