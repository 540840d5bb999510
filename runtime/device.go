package runtime

import (
	"cmp"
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
	portable bool // see Options

	*ledger
	supervisor driver.Supervisor // the same device, if it is one
	tool       driver.Labeler    // likewise, if a tool listens

	open     context.Context // ends at Close, and with it every wait
	endWaits context.CancelFunc
	cleanup  goruntime.Cleanup

	spare  atomic.Pointer[recording] // which outlasts garbage collections, as those in the pool do not
	locals sync.Map                  // see Local
	output output

	timestampPeriod uint32                          // see periodOne
	scaler          atomic.Pointer[ComputePipeline] // of timestamps; made when first needed

	// mu is held for each call of the driver that is not marked as concurrent, and
	// guards the fields below it. Its holder never waits for the GPU.
	mu       sync.Mutex
	err      error     // ErrClosed, or why the device was lost
	unlocked int       // calls of the driver, and other waits, that are under way without mu
	idle     sync.Cond // signalled when unlocked falls to 0
	lent     int       // mappings whose callback is running
	freed    bool      // the ledger is closed, or being closed

	groupLayouts    map[string]weak.Pointer[groupLayout]
	pipelineLayouts map[pipelineLayoutKey]weak.Pointer[pipelineLayout]

	submitted   driver.Serial
	unsubmitted unsubmitted
	backlog     backlog
	retiredBy   driver.Serial // what was destroyed before makeRoom last looked is free by then
	totals      Stats         // the fields that only grow

	admission  admission
	sleepers   int  // requests whose callers are asleep
	monitoring bool // the goroutine that wakes them is running

	// These are scratch for one submission.
	lists   []*driver.CommandList
	buffers []*CommandBuffer
	reads   []driver.Read
}

func newDevice(raw driver.Device, info AdapterInfo, desc driver.DeviceDescriptor, maxInFlight int) *Device {
	d := &Device{
		adapter: info, features: desc.Features, limits: desc.Limits,
		timestampPeriod: uint32(math.Round(raw.TimestampPeriod() * periodOne)),
		ledger:          newLedger(raw),
		groupLayouts:    map[string]weak.Pointer[groupLayout]{},
		pipelineLayouts: map[pipelineLayoutKey]weak.Pointer[pipelineLayout]{},
		admission:       admission{limit: maxInFlight},
	}
	d.supervisor, _ = raw.(driver.Supervisor)
	d.tool = listeningTool(raw)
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
//
// It first waits up to a second for shaders that print, and returns a failed assert in work
// from [Device.Submit] if no other call has.
func (d *Device) Close() error {
	if d.checkOpened() != nil {
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	var failure error
	if len(d.output.logs) > 0 && d.err == nil {
		failure = d.closeLogs()
	}
	if d.closed() {
		return failure
	}
	d.err = ErrClosed
	d.endWaits()
	for d.unlocked > 0 {
		d.idle.Wait()
	}
	return cmp.Or(d.freeIfUnused(), failure)
}

func (d *Device) checkOpened() error {
	if d == nil || d.ledger == nil {
		return errors.New("the device is nil, or did not come from Open")
	}
	return nil
}

func (d *Device) closed() bool { return d.open.Err() != nil }

// freeIfUnused frees a closed device, unless someone is still inside it. The caller
// holds d.mu, which is dropped meanwhile.
func (d *Device) freeIfUnused() error {
	if !d.closed() || d.freed || d.unlocked > 0 || d.lent > 0 {
		return nil
	}
	d.freed = true
	d.cleanup.Stop()
	d.mu.Unlock()
	defer d.mu.Lock()
	return d.close()
}

// free destroys a driver object, unless that is left to Close. The caller holds d.mu.
func (d *Device) free(a *allocation) {
	if !d.closed() {
		d.remove(a)
	}
}

// freeForgotten frees what cleanups have queued. The caller holds d.mu.
func (d *Device) freeForgotten() {
	for _, a := range d.forgotten.take() {
		if !a.presenting {
			d.free(a)
			continue
		}
		go func() { // A surface takes a wait, which is not this caller's to make.
			d.mu.Lock()
			defer d.mu.Unlock()
			d.drain(a)
			d.free(a)
		}()
	}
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

// unlockedCall runs a concurrent call of the driver, or other slow work. It drops d.mu
// meanwhile, and keeps Close from freeing the device.
func (d *Device) unlockedCall(f func() error) error {
	d.unlocked++
	d.mu.Unlock()
	defer func() {
		d.mu.Lock()
		d.unlocked--
		if d.unlocked == 0 {
			d.idle.Broadcast()
		}
	}()
	return f()
}

// unlock is unlockedCall for what cannot fail. It is also the device's driver.Unlocked.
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
