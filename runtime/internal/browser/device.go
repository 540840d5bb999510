//go:build js && !glint_cpu

package browser

import (
	"context"
	"fmt"
	"syscall/js"

	"github.com/glint/glint/runtime/internal/driver"
)

type device struct {
	script        js.Value // the Device of driver.js
	handle, queue js.Value
	callbacks     []js.Func

	lastID  uint32
	freeIDs []uint32

	stream      stream
	readCopies  driver.CommandList // from the buffers that a submission reads, to their staging
	scratch     js.Value           // a Uint8Array, through which bytes leave Go's memory
	scratchSize int

	submitted, completed driver.Serial
	lost                 error
	changed              chan struct{} // closed and replaced when completed or lost changes
}

func openDevice(script js.Value, features list, limits dict) (driver.Device, error) {
	d := &device{changed: make(chan struct{})}
	reached := d.callback(func(serial js.Value) {
		d.completed = driver.Serial(serial.Float())
		d.wake()
	})
	failed := d.callback(func(message js.Value) { d.lose(message.String()) })
	var err error
	d.script, err = await(script.Call("open", features, limits, reached, failed))
	if err != nil {
		d.releaseCallbacks()
		return nil, err
	}
	d.handle = d.script.Get("device")
	d.queue = d.handle.Get("queue")
	return d, nil
}

func (d *device) callback(f func(js.Value)) js.Func {
	wrapped := js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(args[0])
		return nil
	})
	d.callbacks = append(d.callbacks, wrapped)
	return wrapped
}

func (d *device) releaseCallbacks() {
	for _, f := range d.callbacks {
		f.Release()
	}
}

func (d *device) wake() {
	close(d.changed)
	d.changed = make(chan struct{})
}

// lose keeps the first cause, of which later errors are the effects.
func (d *device) lose(why string) {
	if d.lost == nil {
		d.lost = fmt.Errorf("%w: the browser says: %s", driver.ErrDeviceLost, why)
		d.wake()
	}
}

// do runs calls that change the device. If they throw, it is lost.
func (d *device) do(calls func()) error {
	if d.lost != nil {
		return d.lost
	}
	if err := catch(calls); err != nil {
		d.lose(err.Error())
	}
	return d.lost
}

// writeStep is the most of a write that is staged at once.
const writeStep = 1 << 20

// stage copies parts to the scratch array, one after another from its start. It returns
// the array, and how many bytes that was.
func (d *device) stage(parts ...[]byte) (scratch js.Value, size int) {
	for _, part := range parts {
		size += len(part)
	}
	if size > d.scratchSize {
		d.scratchSize = max(size, 2*d.scratchSize, writeStep)
		d.scratch = js.Global().Get("Uint8Array").New(d.scratchSize)
	}
	rest := d.scratch
	for i, part := range parts {
		js.CopyBytesToJS(rest, part)
		if i < len(parts)-1 && len(part) > 0 {
			rest = rest.Call("subarray", len(part))
		}
	}
	return d.scratch, size
}

func (d *device) WriteBuffer(b driver.Buffer, offset uint64, data []byte) error {
	return d.do(func() {
		for at := 0; at < len(data); at += writeStep {
			piece := data[at:min(at+writeStep, len(data))]
			scratch, size := d.stage(piece)
			d.queue.Call("writeBuffer", handleOf(b), offset+uint64(at), scratch, 0, size)
		}
	})
}

func (d *device) Submit(lists []*driver.CommandList, reads []driver.Read) (driver.Serial, error) {
	s := &d.stream
	*s = stream{words: s.words[:0]}
	for _, l := range lists {
		s.putList(l)
	}
	serial := d.submitted + 1
	staging := make(list, len(reads))
	defer d.readCopies.Reset()
	for i := range reads {
		read := &reads[i]
		r, err := d.newReadback(read.Size, serial)
		if err != nil {
			return 0, err
		}
		d.readCopies.CopyBufferToBuffer(read.Buffer, read.Offset, r.object, 0, read.Size)
		staging[i] = r.handle
		read.Result = r
	}
	s.putList(&d.readCopies)
	err := d.do(func() {
		scratch, size := d.stage(append(s.commands, viewAs[byte](s.words))...)
		d.script.Call("submit", uint64(serial), scratch, size/4-len(s.words), size/4, staging)
	})
	s.commands = nil
	if err != nil {
		return 0, err
	}
	d.submitted = serial
	return serial, nil
}

func (d *device) Wait(ctx context.Context, s driver.Serial) error {
	for d.lost == nil && d.completed < s {
		select {
		case <-d.changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return d.lost
}

func (d *device) Completed() driver.Serial {
	if d.lost != nil {
		return d.submitted // Nothing more will run, and a caller who polls must go on to Wait.
	}
	return d.completed
}

func (d *device) ReservedBytes() uint64    { return 0 }
func (d *device) TimestampPeriod() float64 { return 1 }

func (d *device) Close() error {
	_ = d.Wait(context.Background(), d.submitted) // A lost device closes like any other.
	d.script.Call("close")
	d.releaseCallbacks()
	return nil
}
