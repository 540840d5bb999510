//go:build (amd64 || arm64) && !purego

package lane

// The bits of floats that the assembly uses.
//
//nolint:unused // The linter does not read assembly.
const (
	float1     = 0x3f800000
	float255   = 0x437f0000
	float65536 = 0x47800000
	float2To23 = 0x4b000000

	// The greatest floats that a signed and an unsigned integer can hold.
	floatMaxS = 0x4effffff
	floatMaxU = 0x4f7fffff

	// The sum of these is 1/255, to twice the precision of either.
	over255High = 0x3b808081
	over255Low  = 0xaf7efeff
)
