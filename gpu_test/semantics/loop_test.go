package semantics

import "testing"

// Older versions of lavapipe give all the loops of a shader 65,535 passes between them.
func TestLongLoop(t *testing.T) {
	runKernels(t, []kernel{{
		"100,000 passes", in + out + once + `{ out[0] = 0; for (var i = 0u; i < in[0]; i++) { out[0] += 1; } }`,
		[]uint32{100_000}, []uint32{100_000},
	}})
}
