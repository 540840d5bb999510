//go:build !glint_cpu && (amd64 || arm64) && !android

package vulkan

import (
	"testing"
	"time"
)

func TestSpinnerPollsOnlyWhileItPays(t *testing.T) {
	var s spinner
	polls := func(start time.Time) bool { return s.spin(start, func() bool { return true }) }
	now := time.Now()
	secondAgo := now.Add(-time.Second)
	if !polls(now) {
		t.Error("the first wait did not poll")
	}
	s.waited(secondAgo)
	if polls(now) {
		t.Error("a wait polled after a long one")
	}

	s = spinner{}
	if s.spin(secondAgo, func() bool { return false }) {
		t.Error("polling succeeded though nothing was done")
	}
	if polls(now) {
		t.Error("a wait polled just after polling had overrun")
	}
	if !polls(now.Add(24 * time.Hour)) {
		t.Error("the pause did not end")
	}
}
