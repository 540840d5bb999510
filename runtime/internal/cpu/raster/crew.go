package raster

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// A task is work in numbered parts, which goroutines may do in any order.
type task interface {
	// do does one part. The goroutines are numbered from 0, which is the caller's.
	do(goroutine, part int)
}

// A crew spreads tasks over goroutines. A frame has hundreds of them, so it keeps what
// starting a goroutine would otherwise allocate each time.
type crew struct {
	task    task
	parts   int
	next    atomic.Int64
	running sync.WaitGroup
	starts  []func() // for each goroutine after the caller's
}

// spread does each part of a task, on at most so many goroutines.
func (c *crew) spread(t task, parts, goroutines int) {
	c.task = t
	c.parts = parts
	c.next.Store(0)
	for g := 1; g < min(parts, goroutines); g++ {
		if len(c.starts) < g {
			c.addStart(g)
		}
		c.running.Add(1)
		go c.starts[g-1]()
	}
	c.work(0)
	c.running.Wait()
}

func (c *crew) addStart(goroutine int) {
	c.starts = append(c.starts, func() {
		defer c.running.Done()
		c.work(goroutine)
	})
}

func (c *crew) work(goroutine int) {
	for {
		part := int(c.next.Add(1)) - 1
		if part >= c.parts {
			return
		}
		c.task.do(goroutine, part)
	}
}

// helpers returns how many goroutines are worth starting for some pixels.
func helpers(pixels int64) int { return int(min(1+pixels/4096, int64(runtime.GOMAXPROCS(0)))) }
