package runtime

import (
	"errors"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// Errors wrap these, for [errors.Is].
var (
	// ErrNoAdapter means that no driver could start, or none has the adapter asked for.
	ErrNoAdapter = errors.New("no GPU adapter")
	// ErrUnsupported means that the device lacks a feature, or that a limit was passed.
	ErrUnsupported = driver.ErrUnsupported
	// ErrOutOfMemory means that an allocation failed, even after forgotten objects
	// were freed. The device is still usable.
	ErrOutOfMemory = driver.ErrOutOfMemory
	// ErrDeviceLost means that the device has stopped working, and can only be closed.
	ErrDeviceLost = driver.ErrDeviceLost
	// ErrClosed means that the device has been closed.
	ErrClosed = errors.New("device is closed")
	// ErrStopped means that the cpu driver stopped a shader, because a context ended. It
	// is also the error of any later read of what that shader should have written, or of
	// what was copied or computed from that, until the memory is written or cleared.
	ErrStopped = driver.ErrStopped
	// ErrAssertion means that an assert in a shader has failed. The error says where, in
	// which invocation and with what values.
	ErrAssertion = errors.New("assertion failed")
	// ErrSurfaceOutdated means that a surface has no texture to give just now, as
	// when its window is minimized. Skip the frame.
	ErrSurfaceOutdated = driver.ErrSurfaceOutdated
	// ErrSurfaceLost means that a surface no longer works, and can only be destroyed.
	ErrSurfaceLost = driver.ErrSurfaceLost
)

// A name is how errors refer to an object.
type name struct{ kind, label string }

func (n name) String() string {
	if n.label == "" {
		return n.kind
	}
	return fmt.Sprintf("%s %q", n.kind, n.label)
}

// wrap says that err came from an operation on the named object. It keeps nil.
func (n name) wrap(op string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %s: %w", n, op, err)
}

// checkLimit reports a value that is above the named field of gpu.Limits.
func checkLimit[T uint32 | uint64](what string, value uint64, limit string, most T) error {
	if value > uint64(most) {
		return fmt.Errorf("%s is %d, but %s is %d: %w", what, value, limit, most, ErrUnsupported)
	}
	return nil
}

func (d *Device) checkFeatures(what string, want gpu.Features) error {
	if missing := want &^ d.features; missing != 0 {
		return fmt.Errorf("%s needs the feature %s: %w", what, missing, ErrUnsupported)
	}
	return nil
}

// checkFormat reports a format that the device lacks, or that cannot do all of want.
func (d *Device) checkFormat(f gpu.TextureFormat, want gpu.FormatCapabilities) error {
	info := f.Info()
	if info.Channels == 0 {
		return fmt.Errorf("the format is %s", f)
	}
	if !d.features.Has(info.Requires) {
		return d.checkFeatures("format "+f.String(), info.Requires)
	}
	missing := want &^ f.Capabilities(d.features)
	if missing == 0 {
		return nil
	}
	for feature := gpu.Features(1); feature != 0; feature <<= 1 { // to name one that would help
		if f.Capabilities(d.features|feature)&missing == missing {
			return d.checkFeatures(fmt.Sprintf("the %s capability of format %s", missing, f), feature)
		}
	}
	return fmt.Errorf("format %s lacks the %s capability", f, missing)
}

// checkEnum reports a value that is past the last one of its type.
func checkEnum[T ~uint8](field string, value, last T) error {
	if value > last {
		return fmt.Errorf("%s has the unknown value %d", field, uint8(value))
	}
	return nil
}

func checkMultiple(what string, value, of uint64) error {
	if value%of != 0 {
		return fmt.Errorf("%s %d is not a multiple of %d", what, value, of)
	}
	return nil
}

// fits reports whether size units from offset end within total, without overflow.
func fits[T uint32 | uint64](offset, size, total T) bool {
	return offset <= total && size <= total-offset
}

func roundUp[T uint32 | uint64](n, to T) T { return (n + to - 1) / to * to }
