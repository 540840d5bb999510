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
		{"reversed bounds that a pass works out", `@group(0) @binding(0) var<storage> in: buffer<8>;` + out + once + `{
			out[0] = clamp(*bufferView<u32>(&in, 0), 100, bufferLength(&in)); }`,
			[]uint32{50, 0}, []uint32{8}},
		{"literals at the edges of decimal", out + once + `{
			var x = array(0x1.5c87fap-84f, 0x1.fffffep127f, -0f);
			for (var i = 0; i < 3; i++) { out[i] = bitcast<u32>(x[i]); } }`,
			nil, []uint32{0x15ae43fd, 0x7f7fffff, 1 << 31}},
		// Lavapipe compiles these to calls into the C library, which a Go process need not have loaded.
		{"f16 functions", "enable f16;" + in + out + once + `{
			let x = f16(in[0]);
			out[0] = u32(round(exp2(x) + pow(x, x) + 10 * sin(x) + log2(x))); }`,
			[]uint32{2}, []uint32{18}},
	})
}

// TestNamesThatOtherCompilersReserve holds names that WGSL allows, and naga does not.
func TestNamesThatOtherCompilersReserve(t *testing.T) {
	runKernels(t, []kernel{
		{"of every sort", in + out + `
			struct ComputeShader { signed: u32, vec2: u32, i64: u32 }
			var<private> handle: ComputeShader;
			fn inout(signed: u32, signed_: u32) -> u32 { let binding_array = signed + signed_; return binding_array; }` + once + `{
			handle = ComputeShader(in[0], 2, 3);
			out[0] = inout(handle.signed, handle.vec2 * handle.i64); }`,
			[]uint32{1}, []uint32{7}},
	})
}
