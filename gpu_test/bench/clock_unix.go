//go:build !glint_cpu && (linux || darwin) && (amd64 || arm64) && !android

package main

import (
	"time"

	"golang.org/x/sys/unix"
)

func processClock() time.Duration { return readClock(unix.CLOCK_PROCESS_CPUTIME_ID) }
func threadClock() time.Duration  { return readClock(unix.CLOCK_THREAD_CPUTIME_ID) }

func readClock(id int32) time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(id, &t) // Both clocks always exist.
	return time.Duration(t.Nano())
}
