package runtime

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

const ms = time.Millisecond

func TestNothingWaitsBehindALongKernel(t *testing.T) {
	onSlowGPU(t, func(b *bench) {
		busy, idle := b.number(), b.number()
		b.gpu.stall()
		ok(b, b.Submit(b.commands(busy, 1, 0)))
		b.goRun(b.Context(), Work{Commands: b.commands(busy, 2, 0)}) // who waits all the while
		for range 20 {
			b.takes("Submit", 0, func() { ok(b, b.Submit(b.commands(busy, 3, 0))) })
			b.takes("Write", 0, func() { ok(b, busy.Write(0, word(1))) })
			b.takes("Start", 0, func() { must(b.Start(b.Context(), Work{Commands: b.commands(busy, 4, 0)})) })
			b.takes("Read of another buffer", 0, func() { b.wantNumber(idle, 0) })
			b.takes("Stats", 0, func() { b.Stats() })
			b.takes("Wait", ms, func() { wantError(b, b.Wait(b.within(ms)), context.DeadlineExceeded, "Wait") })
			b.takes("Run", ms, func() {
				wantError(b, b.Device.Run(b.within(ms), Work{Commands: b.commands(busy, 5, 0)}), context.DeadlineExceeded, "Run")
			})
		}
	})
}

func TestExpiredRequestNeverReachesTheGPU(t *testing.T) {
	onSlowGPU(t, func(b *bench) {
		n := b.number()
		b.gpu.stall()
		first := b.goRun(b.Context(), Work{Commands: b.commands(n, 1, 0)})
		into := word(77)
		work := Work{Writes: []BufferWrite{{n, 0, word(5)}}, Commands: b.commands(n, 2, 0), Reads: []BufferRead{{n, 0, into}}}
		late := b.goRun(b.within(100*ms), work)
		if s := b.Stats(); s.InFlight != 1 || s.Waiting != 1 {
			b.Errorf("want one in flight and one waiting, got %+v", s)
		}
		wantError(b, <-late, context.DeadlineExceeded, "Run")
		_, err := b.Start(b.within(100*ms), work)
		wantError(b, err, context.DeadlineExceeded, "Start")
		b.gpu.resume()
		ok(b, <-first)
		b.wantNumber(n, 1)
		wantWord(b, into, 77)
		if s := b.Stats(); b.gpu.writes != 0 || s.Expired != 2 || s.Admitted != 1 || s.InFlight+s.Waiting != 0 {
			b.Errorf("want no write, 2 expired, 1 admitted and none left; got %d and %+v", b.gpu.writes, s)
		}

		ok(b, b.Device.Run(b.Context(), work)) // It was not used up.
		wantWord(b, into, 52)
	})
}

func TestCancelledRunNeverReachesTheGPU(t *testing.T) {
	onSlowGPU(t, func(b *bench) {
		n := b.number()
		b.gpu.stall()
		ok(b, b.Submit(b.commands(n, 1, 0)))
		ctx, cancel := context.WithCancel(b.Context())
		result := b.goRun(ctx, Work{Commands: b.commands(n, 2, 0)})
		cancel()
		wantError(b, <-result, context.Canceled, "Run")
		b.gpu.resume()
		b.wantNumber(n, 1)
	})
}

func TestThoseThatCanSucceedGoFirst(t *testing.T) {
	onSlowGPU(t, func(b *bench) {
		b.learn(10 * ms)
		n := b.number()
		b.gpu.stall()
		ok(b, b.Submit(b.commands(n, 1, 0)))
		hopeless := b.goRun(b.within(105*ms), Work{Commands: b.commands(n, 2, 10*ms)})
		older := b.goRun(b.within(900*ms), Work{Commands: b.commands(n, 3, 10*ms)})
		newer := b.goRun(b.within(800*ms), Work{Commands: b.commands(n, 4, 10*ms)})
		time.Sleep(100 * ms)
		b.gpu.resume()
		ok(b, errors.Join(<-older, <-newer))
		wantError(b, <-hopeless, context.DeadlineExceeded, "Run")
		b.wantNumber(n, 134)
	})
}

func TestIdleDeviceTriesALongShot(t *testing.T) {
	onSlowGPU(t, func(b *bench) {
		b.learn(10 * ms)
		ok(b, b.Submit(b.commands(b.number(), 1, ms)))
		ok(b, b.Device.Run(b.within(12*ms), Work{Commands: b.commands(b.number(), 1, 10*ms)}))
	})
}

func TestEndlessSubmittingStarvesNoRun(t *testing.T) {
	onSlowGPU(t, func(b *bench) {
		n := b.number()
		ok(b, b.Submit(b.commands(n, 0, 3*ms)))
		result := b.goRun(b.within(50*ms), Work{Commands: b.commands(n, 1, 0)})
		for range 30 { // so that the device is never idle
			ok(b, b.Submit(b.commands(n, 0, 2*ms)))
			time.Sleep(2 * ms)
		}
		ok(b, <-result)
	})
}

func TestMaxInFlight(t *testing.T) {
	onSlowGPU(t, func(b *bench) {
		b.admission.limit = 3
		n := b.number()
		b.gpu.stall()
		var started atomic.Int32
		go func() {
			for digit := range uint32(5) {
				must(b.Start(b.Context(), Work{Commands: b.commands(n, digit+1, 0)}))
				started.Add(1)
			}
		}()
		synctest.Wait()
		if s := b.Stats(); started.Load() != 3 || s.InFlight != 3 || s.Waiting != 1 {
			b.Errorf("want 3 started and in flight, and 1 waiting; got %d and %+v", started.Load(), s)
		}
		b.gpu.resume()
		time.Sleep(time.Second)
		b.wantNumber(n, 12345)
	})
	useDrivers(t, fakeDriver("fake", cpuAdapter()))
	d := must(Open(Options{MaxInFlight: 3}))
	defer d.Close()
	if d.admission.limit != 3 {
		t.Errorf("want the limit 3, got %d", d.admission.limit)
	}
	_, err := Open(Options{MaxInFlight: -1})
	wantError(t, err, nil, "MaxInFlight is -1")
}

// shareBehindOne runs some small work while the device is busy, and returns how many
// command buffers each submission of it had.
func (b *bench) shareBehindOne(works ...Work) (sizes []int, errs []error) {
	b.learn(0)
	b.gpu.stall()
	first := b.goRun(b.Context(), Work{Commands: b.commands(b.number(), 1, 0)})
	before := len(b.gpu.lists)
	var results []<-chan error
	for _, w := range works {
		results = append(results, b.goRun(b.Context(), w))
	}
	b.gpu.resume()
	ok(b, <-first)
	for _, result := range results {
		errs = append(errs, <-result)
	}
	return b.gpu.lists[before:], errs
}

// trip writes a number to n, appends a digit, and reads the result.
func (b *bench) trip(n *Buffer, number, digit uint32) Work {
	return Work{Writes: []BufferWrite{{n, 0, word(number)}}, Commands: b.commands(n, digit, 0), Reads: []BufferRead{{n, 0, word(0)}}}
}

func TestSmallRunsShareASubmission(t *testing.T) {
	onSlowGPU(t, func(b *bench) {
		var works []Work
		for i := range uint32(15) {
			works = append(works, b.trip(b.number(), i, 7))
		}
		sizes, errs := b.shareBehindOne(works...)
		ok(b, errors.Join(errs...))
		if !slices.Equal(sizes, []int{15}) {
			b.Errorf("want one submission of 15, got %v", sizes)
		}
		for i, w := range works {
			wantWord(b, w.Reads[0].Into, 10*uint32(i)+7)
		}
	})
}

func TestSharingChangesNoResult(t *testing.T) {
	onSlowGPU(t, func(b *bench) {
		n := b.number()
		second := b.trip(n, 3, 4)
		third := Work{Commands: b.commands(n, 5, 0), Reads: []BufferRead{{n, 0, word(0)}}}
		works := []Work{b.trip(n, 1, 2), second, third, third}
		_, errs := b.shareBehindOne(works...)
		ok(b, errors.Join(errs[:3]...))
		wantError(b, errs[3], nil, "already been submitted")
		for i, want := range []uint32{12, 34, 345} {
			wantWord(b, works[i].Reads[0].Into, want)
		}
	})
}

func TestMistakeOfOneFailsNoOther(t *testing.T) {
	onSlowGPU(t, func(b *bench) {
		b.learn(0)
		b.gpu.stall()
		doomed := b.number()
		first := b.goRun(b.Context(), b.trip(b.number(), 0, 0))
		bad, good := b.goRun(b.Context(), b.trip(doomed, 1, 1)), b.goRun(b.Context(), b.trip(b.number(), 1, 1))
		doomed.Destroy()
		b.gpu.resume()
		wantError(b, <-bad, nil, "destroyed")
		ok(b, errors.Join(<-first, <-good))
	})
}

func TestCloseAndLossWakeEveryCaller(t *testing.T) {
	for want, end := range map[error]func(*bench){
		ErrClosed:     func(b *bench) { ok(b, b.Close()) },
		ErrDeviceLost: func(b *bench) { b.gpu.change(func() { b.gpu.lost = true }) },
	} {
		onSlowGPU(t, func(b *bench) {
			b.gpu.stall()
			var results []<-chan error
			for range 6 {
				results = append(results, b.goRun(b.Context(), b.trip(b.number(), 1, 1)))
			}
			b.takes("ending the calls", 0, func() {
				end(b)
				for _, result := range results {
					wantError(b, <-result, want, "Run")
				}
			})
		})
	}
}

// Requests come at random, ten times as fast as the device can serve them.
func TestOverload(t *testing.T) {
	for _, c := range []struct {
		each     time.Duration
		patience int // the deadline, in the time of one request
		start    bool
	}{{3 * ms, 20, false}, {3 * ms, 4, false}, {3 * ms, 20, true}, {200 * time.Microsecond, 25, false}} {
		onSlowGPU(t, func(b *bench) {
			const capacity = 100
			random := rand.New(rand.NewPCG(1, 2))
			var served, late atomic.Int32
			var all sync.WaitGroup
			begin := time.Now()
			for range 10 * capacity {
				time.Sleep(time.Duration(random.ExpFloat64() * float64(c.each) / 10))
				cost := c.each/2 + time.Duration(random.Int64N(int64(c.each)))
				work := Work{Commands: b.commands(b.number(), 1, cost)}
				ctx := b.within(time.Duration(c.patience) * c.each)
				all.Go(func() {
					if b.request(ctx, work, c.start) == nil {
						served.Add(1)
					}
					if deadline, _ := ctx.Deadline(); time.Now().After(deadline) {
						late.Add(1)
					}
				})
			}
			room := int32(time.Since(begin) / (c.each + tripCost))
			all.Wait()
			if served.Load() < room*9/10 || late.Load() > 0 {
				b.Errorf("%+v: want nine tenths of %d served and none late, got %d and %d", c, room, served.Load(), late.Load())
			}
		})
	}
}

// request is Run, or else Start and Wait.
func (b *bench) request(ctx context.Context, w Work, start bool) error {
	if !start {
		return b.Device.Run(ctx, w)
	}
	s, err := b.Start(ctx, w)
	if err != nil {
		return err
	}
	return s.Wait(ctx)
}

func TestSubmitterFarAheadIsSlowedDown(t *testing.T) {
	onSlowGPU(t, func(b *bench) {
		n := b.number()
		b.gpu.stall()
		b.takes("filling the backlog", 0, func() {
			for range maxBacklog {
				ok(b, b.Submit(b.commands(n, 1, 0)))
			}
		})
		slowed := make(chan error)
		go func() { slowed <- b.Submit(b.commands(n, 1, 0)) }()
		synctest.Wait()
		b.takes("a call of another goroutine", 0, func() { b.number() })
		b.takes("one more Submit", ms/16, func() { ok(b, <-slowed) })
	})
}
