package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// A CommandEncoder records copies and passes. It and its passes report no errors as
// they go: the first one is kept for [CommandEncoder.Finish], and later commands are ignored.
type CommandEncoder struct {
	self *CommandEncoder // to tell it from a copy, which would share rec
	name name
	rec  *recording // nil once it has finished or failed
	pass *pass      // the one that is open
	err  error
}

// A CommandBuffer is finished work, to be submitted once.
type CommandBuffer struct {
	self *CommandBuffer // to tell it from a copy, which would share rec
	name name
	dev  *Device

	// These are guarded by dev.mu.
	rec      *recording // nil once it is submitted
	listedIn uint64     // the last call of submit that was given it
	log      *shaderLog // its recording's, once it is submitted
}

func newCommandBuffer(n name, r *recording) *CommandBuffer {
	b := &CommandBuffer{name: n, dev: r.dev, rec: r}
	b.self = b
	return b
}

// A recording is the memory of an encoder, which is reused after submission.
type recording struct {
	dev  *Device
	id   uint64 // new for each use, so that an object can tell whether it is in used
	list driver.CommandList
	used []*object // retained until submission, and checked then

	transients transients
	groups     debugGroups

	log     *shaderLog // nil unless a shader prints or asserts
	bundled []*probes  // in place of that, for a bundle: those of each draw that does

	// The state of the open pass.
	bound boundState
	draw  drawState
	scope scope
}

var recordings = sync.Pool{New: func() any { return new(recording) }}

func (d *Device) newRecording() *recording {
	r := d.spare.Swap(nil)
	if r == nil {
		r = recordings.Get().(*recording)
	}
	r.dev = d
	r.id = lastID.Add(1)
	return r
}

// maxSpareCommands bounds the memory that a device keeps for its next encoder.
const maxSpareCommands = 1 << 18

// recycle empties the recording, and keeps it for another encoder.
func (r *recording) recycle() {
	d := r.dev
	small := r.list.Len() <= maxSpareCommands
	r.list.Reset()
	r.transients.reset(d)
	clear(r.used)
	r.used = r.used[:0]
	r.log = nil
	r.bundled = nil
	r.dev = nil
	if !small || !d.spare.CompareAndSwap(nil, r) {
		recordings.Put(r)
	}
}

// record makes a command buffer for the runtime's own use.
func (d *Device) record(f func(*recording) error) ([]*CommandBuffer, error) {
	r := d.newRecording()
	return []*CommandBuffer{newCommandBuffer(name{kind: "copy"}, r)}, f(r)
}

// use checks an object that a command names, and retains it.
func (r *recording) use(kind string, o *object) error {
	if o != nil && o.listedIn.Load() == r.id {
		return nil
	}
	if err := r.dev.checkUsable(kind, o); err != nil {
		return err
	}
	o.listedIn.Store(r.id)
	r.used = append(r.used, o)
	return nil
}

// useBuffer is use for a buffer that needs a usage.
func (r *recording) useBuffer(b *Buffer, usage gpu.BufferUsage) error {
	if err := r.use("buffer", b.ref()); err != nil {
		return err
	}
	return b.checkUsage(usage)
}

// useRange is useBuffer for a range of whole 4-byte words.
func (r *recording) useRange(b *Buffer, usage gpu.BufferUsage, offset, size uint64) error {
	if err := r.useBuffer(b, usage); err != nil {
		return err
	}
	if err := cmp.Or(checkMultiple("offset", offset, 4), checkMultiple("size", size, 4)); err != nil {
		return fmt.Errorf("%s: %w", b.name, err)
	}
	return b.checkRange(offset, size)
}

// CreateCommandEncoder makes an encoder. The label is for errors and debuggers, and may be empty.
func (d *Device) CreateCommandEncoder(label string) *CommandEncoder {
	return d.newEncoder(name{"command encoder", label})
}

func (d *Device) newEncoder(n name) *CommandEncoder {
	e := &CommandEncoder{name: n, err: d.checkOpened()}
	e.self = e
	if e.err == nil && d.closed() {
		e.err = ErrClosed
	}
	if e.err == nil {
		e.rec = d.newRecording()
		e.rec.beginLabeled(n)
	}
	return e
}

// genuine reports whether a device made e: it is not nil, zero or a copy.
func (e *CommandEncoder) genuine() bool { return e != nil && e.self == e }

// do records a command, unless the encoder has finished or failed.
func (e *CommandEncoder) do(op string, f func(*recording) error) {
	if !e.genuine() || e.rec == nil {
		return
	}
	if e.pass != nil {
		e.fail(fmt.Errorf("%s: %s has not ended", op, e.pass.name))
		return
	}
	if err := f(e.rec); err != nil {
		e.fail(fmt.Errorf("%s: %w", op, err))
	}
}

// fail keeps the first error, and drops the commands.
func (e *CommandEncoder) fail(err error) {
	e.err = e.rec.groups.locate(err)
	e.rec = nil
	e.pass = nil
}

// Finish ends the encoder, and returns its commands or its first error.
func (e *CommandEncoder) Finish() (*CommandBuffer, error) {
	r, err := e.finish()
	if err != nil {
		return nil, err
	}
	return newCommandBuffer(name{"command buffer", e.name.label}, r), nil
}

// finish takes the recording away from the encoder.
func (e *CommandEncoder) finish() (r *recording, err error) {
	if !e.genuine() {
		return nil, errors.New("Finish: the encoder is nil, a copy, or not made by a device")
	}
	e.do("Finish", func(done *recording) error {
		if done.dev.closed() {
			return ErrClosed
		}
		if err := done.groups.checkClosed(); err != nil {
			return err
		}
		done.endLabeled(e.name)
		r = done
		e.rec = nil
		return nil
	})
	if r == nil {
		return nil, fmt.Errorf("%s: %w", e.name, cmp.Or(e.err, errFinished))
	}
	return r, nil
}

var errFinished = errors.New("it has already finished")

// A pass is what the encoders of passes and bundles have in common.
type pass struct {
	encoder *CommandEncoder
	name    name
}

// begin opens the pass, if f accepts its descriptor.
func (p *pass) begin(op string, f func(*recording) error) {
	p.encoder.do(op, func(r *recording) error {
		r.beginLabeled(p.name)
		r.scope.reset()
		if err := f(r); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		r.groups.outside = len(r.groups.labels)
		p.encoder.pass = p
		return nil
	})
}

// isOpen reports whether the pass takes commands: it has begun and not ended, and its
// encoder has not failed.
func (p *pass) isOpen() bool { return p.encoder != nil && p.encoder.pass == p }

// do records a command, unless the encoder has finished or failed.
//
// Under wasm each call, and each branch that is taken, costs several nanoseconds. So the
// commands that come with every draw first try a shortcut, which runs straight through. It
// takes only what has been checked before, and leaves the rest, and every error, to do.
func (p *pass) do(op string, f func(*recording) error) {
	e := p.encoder
	if e == nil || e.rec == nil {
		return
	}
	if e.pass != p {
		e.fail(p.name.wrap(op, errors.New("it has already ended")))
		return
	}
	if err := f(e.rec); err != nil {
		e.fail(p.name.wrap(op, err))
	}
}

// end closes the pass, and leaves the state of the recording ready for another.
func (p *pass) end(f func(*recording) error) {
	p.do("End", func(r *recording) error {
		if err := r.groups.checkClosed(); err != nil {
			return err
		}
		p.encoder.pass = nil
		err := f(r)
		r.endLabeled(p.name)
		r.groups.outside = 0
		r.bound.reset()
		r.draw = drawState{}
		r.scope.reset()
		return err
	})
}
