//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import "time"

const (
	// spinTime is how long a wait may poll before it sleeps. To wake a thread can take
	// longer than a small job does, most of all in a virtual machine.
	spinTime = 500 * time.Microsecond

	// On a busy machine a thread that yields its core gets it back later than one that
	// sleeps. So polling that overruns is followed by a pause, of this many times its length.
	spinPause = 30
)

// A spinner polls in place of sleeping, for as long as waits are brief.
type spinner struct {
	lastWait time.Duration
	pausedTo time.Time
}

// spin reports whether done became true while it polled, in a wait that began at start.
func (s *spinner) spin(start time.Time, done func() bool) bool {
	if !canYield || s.lastWait > spinTime || start.Before(s.pausedTo) {
		return false
	}
	for !done() {
		yield() // A software device may need this very core.
		if spent := time.Since(start); spent > spinTime {
			s.pausedTo = start.Add(spinPause * spent)
			return false
		}
	}
	return true
}

// waited notes the end of a wait that began at start.
func (s *spinner) waited(start time.Time) { s.lastWait = time.Since(start) }
