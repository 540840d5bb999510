package debug

import (
	"reflect"
	"testing"
)

func TestCurrent(t *testing.T) {
	for env, want := range map[string]Switches{
		"":                           {},
		"workarounds":                {Workarounds: true},
		"staging,transferqueue":      {Staging: true, TransferQueue: true},
		"validate, norobust,unknown": {Validate: true, NoRobust: true},
	} {
		t.Setenv("GLINT_DEBUG", env)
		if got := Current(); !reflect.DeepEqual(got, want) {
			t.Errorf("GLINT_DEBUG=%q: got %+v, want %+v", env, got, want)
		}
	}
}

func TestSetOverridesTheEnvironment(t *testing.T) {
	t.Setenv("GLINT_DEBUG", "validate")
	restore := Set(Switches{Staging: true})
	if got, want := Current(), (Switches{Staging: true}); !reflect.DeepEqual(got, want) {
		t.Errorf("after Set: got %+v, want %+v", got, want)
	}
	restore()
	if got, want := Current(), (Switches{Validate: true}); !reflect.DeepEqual(got, want) {
		t.Errorf("after restore: got %+v, want %+v", got, want)
	}
}

func TestFaults(t *testing.T) {
	var f *Faults
	if f.OutOfMemory() || f.DeviceLost() {
		t.Error("nil Faults injects a failure")
	}
	f = new(Faults)
	f.FailAllocations(2)
	got := [3]bool{f.OutOfMemory(), f.OutOfMemory(), f.OutOfMemory()}
	if want := [3]bool{true, true, false}; got != want {
		t.Errorf("allocations fail as %v, want %v", got, want)
	}
	f.LoseDevice()
	if !f.DeviceLost() {
		t.Error("the device is not lost after LoseDevice")
	}
}
