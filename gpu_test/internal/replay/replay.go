// Package replay carries out traces of WebGPU calls through glint's public API, and
// holds the outcome of each call against the trace's.
//
// It opens no file and needs no testing.T, so it runs wherever a driver does.
package replay

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/runtime"
)

// The error of a trace may wrap one of these.
var (
	// ErrLacksFeature means that the trace uses a feature which the adapter does not have.
	ErrLacksFeature = errors.New("the adapter lacks a feature")
	// ErrVerdict means that glint refused a call that WebGPU allows, or the reverse.
	ErrVerdict = errors.New("wrong verdict")
)

// A Player plays traces on one adapter. It keeps devices from one trace to the next,
// since opening one takes longer than most traces. It is safe for many goroutines.
type Player struct {
	adapter runtime.AdapterInfo

	mu   sync.Mutex
	idle map[gpu.Features][]*runtime.Device // by the features that they were opened with
}

// NewPlayer returns a player, which the caller closes.
func NewPlayer(adapter runtime.AdapterInfo) *Player {
	return &Player{adapter: adapter, idle: map[gpu.Features][]*runtime.Device{}}
}

// Close closes the player's devices. Its error has the messages of the validation layer, if that is on.
func (p *Player) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var errs []error
	for _, devices := range p.idle {
		for _, d := range devices {
			errs = append(errs, d.Close())
		}
	}
	clear(p.idle)
	return errors.Join(errs...)
}

// take returns a device with WebGPU's default limits that no other trace is using.
func (p *Player) take(features gpu.Features) (*runtime.Device, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if idle := p.idle[features]; len(idle) > 0 {
		p.idle[features] = idle[1:]
		return idle[0], nil
	}
	return runtime.Open(runtime.Options{Driver: p.adapter.Driver, Adapter: p.adapter.Name, Portable: true, Features: features})
}

func (p *Player) giveBack(d *runtime.Device, features gpu.Features) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle[features] = append(p.idle[features], d)
}

// Play carries out a trace, up to the first call whose outcome is not the recorded one.
func (p *Player) Play(ctx context.Context, trace corpus.Trace) (err error) {
	calls, err := trace.Calls()
	if err != nil {
		return err
	}
	m := &machine{ctx: ctx, player: p, objects: map[int]*object{}}
	defer func() { err = errors.Join(err, m.release()) }()
	for i := range calls {
		if err := m.step(&calls[i]); err != nil {
			return fmt.Errorf("call %d, %s: %w", i+1, calls[i].Op, err)
		}
	}
	return nil
}

// step carries out a call, and reports how its outcome differs from the recorded one.
func (m *machine) step(call *corpus.Call) error {
	m.call = call
	m.self = m.objects[call.On]
	err := m.dispatch()
	switch {
	case m.malformed != nil:
		return fmt.Errorf("the trace is malformed: %w", m.malformed)
	case errors.Is(err, runtime.ErrDeviceLost), errors.Is(err, context.DeadlineExceeded):
		m.spoiled = true
		return err
	case m.self != nil && m.self.device.closed:
		return nil // WebGPU reports nothing once a device is destroyed.
	case call.Error && err == nil:
		return fmt.Errorf("%w: want an error, got none", ErrVerdict)
	case call.Error:
		return nil
	case m.blamesMissingFeature(err):
		return fmt.Errorf("%w: %w", ErrLacksFeature, err)
	case err != nil:
		return fmt.Errorf("%w: want no error, got: %w", ErrVerdict, err)
	}
	for _, check := range call.Checks {
		if err := check.Verify(m.self.mapping.memory); err != nil {
			return err
		}
	}
	return nil
}

// blamesMissingFeature reports whether err names a feature that the trace asked for and did not get.
func (m *machine) blamesMissingFeature(err error) bool {
	if !errors.Is(err, runtime.ErrUnsupported) {
		return false
	}
	for feature := gpu.Features(1); feature != 0; feature <<= 1 {
		if m.missing.Has(feature) && strings.Contains(err.Error(), feature.String()) {
			return true
		}
	}
	return false
}
