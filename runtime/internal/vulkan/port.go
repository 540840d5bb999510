//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"slices"
	"sync"

	"github.com/glint/glint/internal/vk"
)

// A port is the way into one VkQueue, which only one thread may be in at a time.
// Presenting can stay there for long: on Wayland, for as long as a window is hidden.
// Submissions that arrive meanwhile are left at the port, and go in when it comes out.
// Its methods are concurrent.
type port struct {
	handle *vk.Queue
	health *health

	turn sync.Mutex // held throughout occupy, and so never taken under the device's lock

	mu       sync.Mutex
	occupied bool
	backlog  []*submission
}

// A submission holds the arguments of vkQueueSubmit.
type submission struct {
	buffers        []vk.CommandBuffer
	waits, signals semaphores
	stages         []uint32 // one for each wait

	info   vk.SubmitInfo
	values vk.TimelineSemaphoreSubmitInfo
}

// semaphores is a list of semaphores with their values, which a binary one ignores.
type semaphores struct {
	handles []vk.Semaphore
	values  []uint64
}

func (s *semaphores) add(handle vk.Semaphore, value uint64) {
	s.handles = append(s.handles, handle)
	s.values = append(s.values, value)
}

func (s *semaphores) clone() semaphores {
	return semaphores{slices.Clone(s.handles), slices.Clone(s.values)}
}

func (s *semaphores) reset() { *s = semaphores{s.handles[:0], s.values[:0]} }

// await holds all of the submission, and all that follows it, back for a semaphore.
func (s *submission) await(handle vk.Semaphore, value uint64) {
	s.waits.add(handle, value)
	s.stages = append(s.stages, vk.PipelineStageAllCommands)
}

func (s *submission) clone() *submission {
	return &submission{buffers: slices.Clone(s.buffers), waits: s.waits.clone(), signals: s.signals.clone(), stages: slices.Clone(s.stages)}
}

// reset empties the submission, and keeps its memory.
func (s *submission) reset() {
	s.buffers = s.buffers[:0]
	s.waits.reset()
	s.signals.reset()
	s.stages = s.stages[:0]
}

// submit never waits for the port's occupant, and does not keep s.
func (p *port) submit(s *submission) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.occupied {
		p.backlog = append(p.backlog, s.clone())
		return nil
	}
	return p.send(s)
}

// send loses the device if it fails, since later work relies on this.
func (p *port) send(s *submission) error {
	if err := p.health.check(); err != nil {
		return err
	}
	s.values = vk.TimelineSemaphoreSubmitInfo{
		WaitSemaphoreValueCount: vk.Len(s.waits.values), WaitSemaphoreValues: vk.First(s.waits.values),
		SignalSemaphoreValueCount: vk.Len(s.signals.values), SignalSemaphoreValues: vk.First(s.signals.values),
	}
	s.info = vk.SubmitInfo{
		SType:              vk.STypeSubmitInfo,
		WaitSemaphoreCount: vk.Len(s.waits.handles), WaitSemaphores: vk.First(s.waits.handles), WaitDstStageMask: vk.First(s.stages),
		CommandBufferCount: vk.Len(s.buffers), CommandBuffers: vk.First(s.buffers),
		SignalSemaphoreCount: vk.Len(s.signals.handles), SignalSemaphores: vk.First(s.signals.handles),
	}
	vk.Link(&s.info.Next, &s.values, vk.STypeTimelineSemaphoreSubmitInfo)
	if err := p.handle.Submit(&s.info); err != nil {
		return p.health.lose(err)
	}
	return nil
}

// occupy gives the VkQueue to a call that may block. All earlier submissions are in by then.
func (p *port) occupy(call func(*vk.Queue)) {
	p.turn.Lock()
	defer p.turn.Unlock()
	p.mu.Lock()
	p.occupied = true
	p.mu.Unlock()

	call(p.handle)

	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.backlog {
		_ = p.send(s) // Those who wait for it find the device lost.
	}
	p.backlog = nil
	p.occupied = false
}

// clear reports whether all submissions so far are in the VkQueue.
func (p *port) clear() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.backlog) == 0
}

// waitIdle waits for all that the VkQueue has been given, presentations included.
func (p *port) waitIdle() (err error) {
	p.occupy(func(q *vk.Queue) { err = q.WaitIdle() })
	return failure("wait", err)
}
