package semantics

import "testing"

// TestBuiltins holds cases at which drivers, or SPIR-V's own instructions, go wrong.
func TestBuiltins(t *testing.T) {
	runKernels(t, []kernel{
		{"leading bit of a negative number", in + out + once + `{ for (var i = 0; i < 3; i++) { out[i] = u32(firstLeadingBit(-i32(in[i]))); } }`,
			[]uint32{128, 129, 1}, []uint32{6, 7, 1<<32 - 1}},
		{"reversed bounds", in + out + once + `{
			out[0] = clamp(in[0], in[2], in[1]);
			out[1] = u32(round(32 * smoothstep(f32(in[2]), f32(in[0]), f32(in[1])))); }`,
			[]uint32{0, 1, 4}, []uint32{1, 27}},
		// Lavapipe compiles these to calls into the C library, which a Go process need not have loaded.
		{"f16 functions", "enable f16;" + in + out + once + `{
			let x = f16(in[0]);
			out[0] = u32(round(exp2(x) + pow(x, x) + 10 * sin(x) + log2(x))); }`,
			[]uint32{2}, []uint32{18}},
	})
}
