package semantics

import (
	"math"
	"testing"
)

func TestSignedArithmeticWraps(t *testing.T) {
	const least = 1 << 31
	runKernels(t, []kernel{
		{"scalars", in + out + once + `{
			let most = i32(in[0]); let least = most + 1;
			out[0] = u32(least > most); out[1] = u32(least - 1); out[2] = u32(most * 2); out[3] = u32(most << 1);
			out[4] = u32(-least); out[5] = u32(abs(least)); out[6] = u32(abs(least) < 0); out[7] = u32(abs(-most)); }`,
			[]uint32{least - 1}, []uint32{0, least - 1, 1<<32 - 2, 1<<32 - 2, least, least, 1, least - 1}},
		{"vectors", in + out + once + `{
			let v = vec2(i32(in[0]), -3);
			let w = abs(1 + v) * -2;
			out[0] = u32(w.x); out[1] = u32(w.y); out[2] = u32(dot(v, v)); }`,
			[]uint32{least - 1}, []uint32{0, 1<<32 - 4, 10}},
	})
}

// With GLINT_DEBUG=workarounds the vulkan driver does these to the sign bit, as for RADV.
func TestFloatSigns(t *testing.T) {
	const body = `{
		let x = T(bitcast<f32>(in[0])); let v = vec3(x, -x, 3);
		let results = array(-x, abs(x), length(x), distance(x, 1), (-v).y, abs(v).x, (-v).z, length(vec2(3, 2 * x)));
		for (var i = 0; i < 8; i++) { out[i] = u32(i32(round(results[i]))); } }`
	want := []uint32{2, 2, 2, 3, 1<<32 - 2, 2, 1<<32 - 3, 5}
	runKernels(t, []kernel{
		{"f32", "alias T = f32;" + in + out + once + body, floats(-2), want},
		{"f16", "enable f16; alias T = f16;" + in + out + once + body, floats(-2), want},
	})
}

// TestHalvesRound holds round trips that a driver may take for no operation. Each
// number is just above an f16, so rounding to nearest and toward zero agree.
func TestHalvesRound(t *testing.T) {
	const head = "enable f16;" + in + out + "fn x(i: u32) -> f32 { return bitcast<f32>(in[i]); }"
	given := floats(2048.5, -1.0001, 0x3.1p-24, 0)
	rounded := floats(2048, -1, 0x3p-24, 0)
	each := func(trip string) string {
		return head + once + "{ for (var i = 0u; i < 4; i++) { out[i] = bitcast<u32>(" + trip + "); } }"
	}
	runKernels(t, []kernel{
		{"scalar", each("f32(f16(x(i)))"), given, rounded},
		{"vector", each("vec3f(vec3h(vec3(1, x(i), 2))).y"), given, rounded},
		{"matrix", each("mat2x2f(mat2x2h(mat2x2(1, 2, x(i), 3)))[1].x"), given, rounded},
		{"packed", each("unpack2x16float(pack2x16float(vec2(1, x(i)))).y"), given, rounded},
		{"through a call", each("widen(f16(x(i)))") + "fn widen(h: f16) -> f32 { return f32(h); }", given, rounded},
		{"to an integer", head + once + "{ out[0] = u32(f16(x(0))); }", floats(4097), []uint32{4096}},
		{"from an integer", head + once + "{ out[0] = bitcast<u32>(f32(f16(in[0]))); }", []uint32{4097}, []uint32{math.Float32bits(4096)}},
	})
}
