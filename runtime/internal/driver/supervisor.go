package driver

import (
	"context"
	"errors"
)

// ErrStopped is wrapped by the error of stopped work, and by that of whatever
// then uses memory that the work should have written.
var ErrStopped = errors.New("a shader was stopped")

// A Supervisor is a Device that can stop a shader, and in which a shader can fail, as
// with a sanitizer. Only the cpu driver is one.
//
// Memory that failed work should have written is damaged, and so is whatever is then
// computed or copied from it. Readback.Bytes of damaged memory fails. Damage lasts
// until the memory is written or cleared; that of a fault other than a stop also ends
// when the fault has been reported. Device.Wait and Readback.Wait stop nothing, and
// report no fault.
type Supervisor interface {
	Device

	// SubmitOwned is Submit for work that has an owner. The work stops when ctx ends,
	// and for no other reason but Close. Its fault goes to the Outcome.
	SubmitOwned(ctx context.Context, lists []*CommandList, reads []Read) (Serial, Outcome, error)

	// Await is Wait, and also returns, once, each fault of the work up to s that has
	// no owner. If ctx ends, it stops such work, unless another caller needs it. The error
	// then names the loop that a shader was in. It is concurrent.
	Await(ctx context.Context, s Serial) error

	// AwaitRead is Readback.Wait. If ctx ends, it stops work as Await does, but only
	// that which the bytes come from. It is concurrent.
	AwaitRead(ctx context.Context, r Readback) error
}

// An Outcome is how an owned submission ends.
type Outcome interface {
	// Wait returns the submission's fault, or nil, when it is done; or else an error
	// that wraps ctx.Err(). It is concurrent.
	Wait(ctx context.Context) error

	// Ready reports whether Wait would return at once.
	Ready() bool
}
