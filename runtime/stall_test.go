package runtime

import (
	"context"
	"encoding/binary"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// A slowGPU is a driver that a test can stall, and that cannot stop its work. The cpu
// driver gives the results, and the time that they take is the fake time of package synctest.
type slowGPU struct {
	driver.Device

	mu        sync.Mutex
	queue     []slowSubmission
	submitted driver.Serial
	completed driver.Serial
	stalled   bool
	lost      bool
	news      chan struct{} // closed when any of the above changes
	lists     []int         // how many each submission with commands had
	writes    int
}

type slowSubmission struct {
	raw  driver.Serial
	cost time.Duration
}

// What a slowGPU takes for each submission, and for each unit of a list's Amount.
const tripCost, unitCost = 50 * time.Microsecond, time.Microsecond

func (g *slowGPU) change(f func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	f()
	close(g.news)
	g.news = make(chan struct{})
}

// await returns once a condition holds, or ctx ends.
func (g *slowGPU) await(ctx context.Context, condition func() bool) error {
	for {
		g.mu.Lock()
		holds, news := condition(), g.news
		g.mu.Unlock()
		if holds {
			return nil
		}
		select {
		case <-news:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (g *slowGPU) stall()  { g.change(func() { g.stalled = true }) }
func (g *slowGPU) resume() { g.change(func() { g.stalled = false }) }

func (g *slowGPU) work(ctx context.Context) {
	var next slowSubmission
	hasNext := func() bool {
		if g.stalled || len(g.queue) == 0 {
			return false
		}
		next, g.queue = g.queue[0], g.queue[1:]
		return true
	}
	for g.await(ctx, hasNext) == nil {
		_ = g.Device.Wait(ctx, next.raw)
		select {
		case <-time.After(next.cost):
		case <-ctx.Done():
		}
		g.change(func() { g.completed++ })
	}
}

func (g *slowGPU) WriteBuffer(b driver.Buffer, offset uint64, data []byte) error {
	g.change(func() { g.writes++ })
	return g.Device.WriteBuffer(b, offset, data)
}

func (g *slowGPU) Submit(lists []*driver.CommandList, reads []driver.Read) (driver.Serial, error) {
	raw, err := g.Device.Submit(lists, reads)
	if len(lists) == 0 {
		return g.submitted, err
	}
	cost := tripCost
	for _, l := range lists {
		cost += time.Duration(l.Amount()) * unitCost
	}
	g.change(func() {
		g.submitted++
		g.queue = append(g.queue, slowSubmission{raw, cost})
		g.lists = append(g.lists, len(lists))
	})
	return g.submitted, err
}

func (g *slowGPU) Wait(ctx context.Context, s driver.Serial) error {
	var lost bool
	err := g.await(ctx, func() bool {
		lost = g.lost
		return lost || g.completed >= s
	})
	if lost {
		return ErrDeviceLost
	}
	return err
}

func (g *slowGPU) Completed() driver.Serial {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.completed
}

// A bench is a device on a slowGPU, and a kernel that counts its runs in a buffer.
type bench struct {
	*testing.T
	*Device
	gpu    *slowGPU
	kernel *ComputePipeline
}

// The first invocation appends a digit to a number, which so tells what ran, and in what order.
const digitSource = `var<immediate> digit: u32;
@group(0) @binding(0) var<storage, read_write> n: u32;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) { if id.x == 0 { n = 10 * n + digit; } }`

// onSlowGPU runs f in fake time. If a call blocks for good, the test fails at once.
func onSlowGPU(t *testing.T, f func(*bench)) {
	synctest.Test(t, func(t *testing.T) {
		g := &slowGPU{news: make(chan struct{})}
		d := openWrapped(t, func(raw driver.Device) driver.Device {
			g.Device = raw
			return g
		})
		go g.work(t.Context())
		f(&bench{t, d, g, must(d.CreateComputePipeline(ComputePipelineDescriptor{Compute: stageOf(digitSource)}))})
	})
}

func (b *bench) number() *Buffer {
	return must(b.CreateBuffer(BufferDescriptor{Size: 4, Usage: gpu.BufferStorage | gpu.BufferCopySrc | gpu.BufferCopyDst}))
}

func word(n uint32) []byte { return binary.LittleEndian.AppendUint32(nil, n) }

// commands appends a digit to n, and takes about so long.
func (b *bench) commands(n *Buffer, digit uint32, cost time.Duration) *CommandBuffer {
	e := b.CreateCommandEncoder("")
	p := e.BeginComputePass(ComputePassDescriptor{})
	p.SetPipeline(b.kernel)
	p.SetBindGroup(0, must(b.CreateBindGroup(BindGroupDescriptor{Layout: b.kernel.BindGroupLayout(0), Entries: []BindGroupEntry{{Buffer: n}}})))
	p.SetImmediates(0, word(digit))
	p.DispatchWorkgroups(uint32(max(cost/unitCost, 1)), 1, 1)
	p.End()
	return must(e.Finish())
}

// within returns a context that ends after so long.
func (b *bench) within(d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(b.Context(), d)
	b.Cleanup(cancel)
	return ctx
}

// goRun calls Run in a goroutine, and returns once that has ended or is blocked.
func (b *bench) goRun(ctx context.Context, w Work) <-chan error {
	result := make(chan error, 1)
	go func() { result <- b.Device.Run(ctx, w) }()
	synctest.Wait()
	return result
}

// learn has the device time work of some cost.
func (b *bench) learn(cost time.Duration) {
	ok(b, b.Device.Run(b.Context(), Work{Commands: b.commands(b.number(), 0, cost)}))
}

func (b *bench) wantNumber(n *Buffer, want uint32) {
	b.Helper()
	got := make([]byte, 4)
	ok(b, n.Read(b.Context(), 0, got))
	wantWord(b, got, want)
}

func wantWord(t testing.TB, got []byte, want uint32) {
	t.Helper()
	if got := binary.LittleEndian.Uint32(got); got != want {
		t.Errorf("want %d, got %d", want, got)
	}
}

// takes checks how much fake time f takes.
func (b *bench) takes(what string, want time.Duration, f func()) {
	b.Helper()
	start := time.Now()
	f()
	if got := time.Since(start); got != want {
		b.Errorf("%s: want it to take %v, got %v", what, want, got)
	}
}
