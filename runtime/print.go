package runtime

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/hidden"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/shader"
)

// This file gives the shaders that print or assert a log to write to, and print_output.go
// reads it. The log has a bind group after the last of the pipeline's layout. Only the driver
// knows of that group, so layouts and bind groups are the same with a print as without.

// probes are what a pipeline has if its shaders print or assert.
type probes struct {
	*hidden.Probes
	index  uint32 // of the log's group
	layout *BindGroupLayout
}

// addProbes replaces the code of the stages that print or assert, and the driver's layout.
// It drops d.mu while it derives the code.
func (p *pipeline) addProbes(d *Device, n name, stages []*stage) error {
	var visibility gpu.ShaderStage
	for _, s := range stages {
		if hidden.Debugs(s.ir()) {
			visibility |= s.Stage
		}
	}
	if visibility == 0 || d.output.disabled {
		return nil
	}
	if visibility&gpu.StageVertex != 0 && !d.output.fromVertices {
		return fmt.Errorf("print and assert in a vertex shader need writable storage in that stage: %w", ErrUnsupported)
	}
	// This skips the checks of entries, by which a vertex shader cannot write.
	entries, err := d.internGroupLayout([]gpu.BindGroupLayoutEntry{
		{Binding: hidden.LogBinding, Visibility: visibility, Type: gpu.BindingStorageBuffer, MinBindingSize: hidden.LogSize},
		{Binding: hidden.TurnBinding, Visibility: visibility, Type: gpu.BindingUniformBuffer, MinBindingSize: hidden.TurnSize},
	})
	if err != nil {
		return err
	}
	p.probes = &probes{index: uint32(len(p.groups)), layout: &BindGroupLayout{groupLayout: entries, name: logName}}
	extended, err := d.newPipelineLayout(n, append(slices.Clip(p.layout.groups), p.probes.layout), p.layout.immediateSize)
	if err != nil {
		return fmt.Errorf("print and assert take a bind group, with a storage and a uniform buffer: %w", err)
	}
	p.driverLayout = extended.pipelineLayout
	return cmp.Or(d.unlockedCall(func() error { return p.probes.derive(stages) }), d.err)
}

func (p *probes) derive(stages []*stage) error {
	var written []*ir.Stage
	for _, s := range stages {
		written = append(written, s.ir())
	}
	p.Probes = hidden.AddProbes(p.index, written...)
	for i, s := range stages {
		code, err := (*shader.Module)(ir.NewHandle(p.Modules[i], nil)).SpecializeFor(s.Stage, s.Name, s.overrides)
		if err != nil {
			return err
		}
		s.code = code
	}
	return nil
}

func (s *stage) ir() *ir.Stage { return (*ir.StageHandle)(s.code).Stage() }

var logName = name{kind: "log of print and assert"}

// A logMemory is the device's side of a log. It serves one command buffer at a time.
type logMemory struct {
	buffer *Buffer
	// The pages hold the numbers from 0 up, each where a binding can start.
	pages  []*Buffer
	groups map[logGroupKey]*BindGroup
}

type logGroupKey struct {
	layout *groupLayout
	turn   int
}

const turnsPerPage = 64

// idleLogs are those of a device that no command buffer has.
type idleLogs struct {
	sync.Mutex
	memories []*logMemory
}

// takeLogMemory returns the memory of a log that has been read, or else new memory.
func (d *Device) takeLogMemory() (*logMemory, error) {
	// This frees the logs of work that nobody waits for.
	if err := d.locked(func() error { d.printFinished(); return nil }); err != nil {
		return nil, err
	}
	idle := Local[idleLogs](d)
	idle.Lock()
	if last := len(idle.memories) - 1; last >= 0 {
		defer idle.Unlock()
		m := idle.memories[last]
		idle.memories = slices.Delete(idle.memories, last, last+1)
		return m, nil
	}
	idle.Unlock()
	buffer, err := d.CreateBuffer(BufferDescriptor{Label: logName.kind, Size: hidden.LogSize, Usage: gpu.BufferStorage})
	return &logMemory{buffer: buffer, groups: map[logGroupKey]*BindGroup{}}, err
}

// giveBack keeps the memory for another command buffer.
func (m *logMemory) giveBack(d *Device) {
	idle := Local[idleLogs](d)
	idle.Lock()
	defer idle.Unlock()
	if len(idle.memories) < maxUnreadLogs {
		idle.memories = append(idle.memories, m)
	}
}

// group returns the bind group of a turn. Turns are asked for in order.
func (m *logMemory) group(d *Device, layout *BindGroupLayout, turn int) (*BindGroup, error) {
	key := logGroupKey{layout.groupLayout, turn}
	if g := m.groups[key]; g != nil {
		return g, nil
	}
	if turn/turnsPerPage == len(m.pages) {
		numbers := make([]byte, turnsPerPage*transientAlignment)
		for i := range turnsPerPage {
			binary.LittleEndian.PutUint32(numbers[i*transientAlignment:], uint32(turn+i))
		}
		page, err := d.CreateBuffer(BufferDescriptor{Label: logName.kind, Usage: gpu.BufferUniform, Contents: numbers})
		if err != nil {
			return nil, err
		}
		m.pages = append(m.pages, page)
	}
	g, err := d.CreateBindGroup(BindGroupDescriptor{Label: logName.kind, Layout: layout, Entries: []BindGroupEntry{
		{Binding: hidden.LogBinding, Buffer: m.buffer},
		{
			Binding: hidden.TurnBinding, Buffer: m.pages[turn/turnsPerPage],
			Offset: uint64(turn % turnsPerPage * transientAlignment), Size: transientAlignment,
		},
	}})
	m.groups[key] = g
	return g, err
}

// bindLog gives the next dispatch or draw the recording's log, and a turn of its own.
func (r *recording) bindLog(p *probes) error {
	if r.transients.forBundle {
		// The log is that of the pass which runs the bundle: see bundleReplayer.
		r.bundled = append(r.bundled, p)
		r.list.SetBindGroup(p.index, nil, nil)
		return nil
	}
	if r.log == nil {
		memory, err := r.dev.takeLogMemory()
		if err != nil {
			return err
		}
		r.log = &shaderLog{memory: memory}
	}
	g, err := r.log.memory.group(r.dev, p.layout, len(r.log.turns))
	if err != nil {
		return err
	}
	r.log.turns = append(r.log.turns, p.Probes)
	r.list.SetBindGroup(p.index, g.raw, nil)
	return r.useGroup(g)
}

// A bundleReplayer copies a bundle's commands to a recording, and binds the recording's
// log wherever the bundle has left its place empty.
type bundleReplayer struct {
	*driver.CommandList
	rec     *recording
	bundled []*probes // of the draws that are still to come
	err     error
}

// SetBindGroup implements driver.Encoder.
func (b *bundleReplayer) SetBindGroup(index uint32, g driver.BindGroup, offsets []uint32) {
	if g != nil {
		b.CommandList.SetBindGroup(index, g, offsets)
		return
	}
	b.err = cmp.Or(b.err, b.rec.bindLog(b.bundled[0]))
	b.bundled = b.bundled[1:]
}
