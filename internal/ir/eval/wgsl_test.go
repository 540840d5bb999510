package eval_test

import (
	"strings"
	"testing"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/shader"
)

// These tests reach the evaluator through the compiler, so that a case is a line of WGSL.

func TestValues(t *testing.T) {
	for _, c := range [][2]string{
		{"2147483647i + 1i", "-2147483648i"},
		{"0u - 1u", "4294967295u"},
		{"65536u * 65537u", "65536u"},
		{"vec2(-7, 7) / 2 + vec2(-7, 7) % 2", "vec2<abstract-int>(-4, 4)"},
		{"-i32(-2147483648)", "-2147483648i"},
		{"16777216f + 1f", "1.6777216e+07f"},
		{"2048h + 1h + 1h", "2048.0h"},
		{"-5.5 % 2 / 4", "-0.375"},
		{"vec4(6 & 3, 6 | 3, 6 ^ 3, ~6)", "vec4<abstract-int>(2, 7, 5, -7)"},
		{"vec4(-1 << 63, 0 << 99, -8 >> 99, 8 >> 2)", "vec4<abstract-int>(-9223372036854775808, 0, -1, 2)"},
		{"0x80000000u >> 31", "1u"},
		{"vec4((1 < 2), 2 <= 1, (1u > 0), -0.0 >= 0.0)", "vec4<bool>(true, false, true, true)"},
		{"!(vec2(1, 2) == vec2(1)) | (vec2(1) != vec2(1))", "vec2<bool>(false, true)"},
		{"mat2x2(1, 2, 3, 4) * vec2(1, 10)", "vec2<abstract-float>(31.0, 42.0)"},
		{"vec2(1, 10) * mat3x2f(1, 2, 3, 4, 5, 6)", "vec3<f32>(21.0f, 43.0f, 65.0f)"},
		{"(mat2x2(1, 2, 3, 4) * mat2x2(0, 1, 1, 0) * 2 - mat2x2(1, 1, 1, 1))[0]", "vec2<abstract-float>(5.0, 7.0)"},

		{"vec4(i32(1e20f), i32(1e20), i32(-3.9h), i32(4294967295u))", "vec4<i32>(2147483520i, 2147483647i, -3i, -1i)"},
		{"vec3(u32(-1f), u32(1e20f), u32(true))", "vec3<u32>(0u, 4294967040u, 1u)"},
		{"vec2<bool>(vec2(-0.0, 0.5))", "vec2<bool>(false, true)"},
		{"f16(1.00048828125 + 0x1p-40)", "1.0009766h"},
		{"f32(0x1000001000000001) == 0x1.000002p60", "true"},
		{"vec3f(vec3(2)) * vec3(3f)", "vec3<f32>(6.0f)"},
		{"vec3f(vec3i())", "vec3<f32>()"},
		{"vec4(vec2(1, 2), 3, 4).wzx", "vec3<abstract-int>(4, 3, 1)"},
		{"array(1, 2.5)[0]", "1.0"},

		{"vec3(all(vec2(true, false)), any(vec2(true, false)), all(true))", "vec3<bool>(false, true, true)"},
		{"select(vec2(1, 2), vec2(3, 4), vec2(true, false))", "vec2<abstract-int>(3, 2)"},
		{"vec4(abs(-2), sign(-2), min(1, 2), clamp(9, 0, max(1, 2)))", "vec4<abstract-int>(2, -1, 1, 2)"},
		{"vec4(round(2.5), fract(-0.25), saturate(2), step(1, 1))", "vec4<abstract-float>(2.0, 0.75, 1.0, 1.0)"},
		{"vec4(fma(2, 3, 4), mix(2, 4, 0.5), smoothstep(0, 2, 1), pow(2, 10))", "vec4<abstract-float>(10.0, 3.0, 0.5, 1024.0)"},
		{"vec4f(degrees(atan2(1, 1)), radians(0), inverseSqrt(4), ldexp(3, -1))", "vec4<f32>(45.0f, 0.0f, 0.5f, 1.5f)"},
		{"vec3f(exp(1), cosh(1), sinh(1))", "vec3<f32>(2.7182817f, 1.5430807f, 1.1752012f)"},
		{"vec3f(vec3(exp(709.5), cosh(710), sinh(-710)) / 1e308)", "vec3<f32>(1.3549863f, 1.1169974f, -1.1169974f)"},
		{"quantizeToF16(2049f)", "2048.0f"},
		{"frexp(12f)", "__frexp_result_f32(0.75f, 4i)"},
		{"modf(vec2(-1.5, 2)).whole", "vec2<abstract-float>(-1.0, 2.0)"},

		{"cross(vec3(1, 2, 3), vec3(4, 5, 6))", "vec3<abstract-float>(-3.0, 6.0, -3.0)"},
		{"vec3(length(-2), distance(vec2(4, 5), vec2(1)), normalize(vec2(0, 3)).y)", "vec3<abstract-float>(2.0, 5.0, 1.0)"},
		{"faceForward(vec2(1), vec2(1), vec2(1)) + faceForward(vec2(3), vec2(1), vec2(-1))", "vec2<abstract-float>(2.0)"},
		{"reflect(vec2(1, -1), vec2(0, 1))", "vec2<abstract-float>(1.0, 1.0)"},
		{"refract(vec2(0, -1), vec2(0, 1), 0.5) + refract(vec2(1, 0), vec2(0, 1), 2)", "vec2<abstract-float>(0.0, -1.0)"},
		{"determinant(mat4x4(2, 0, 1, 3, 1, 1, 0, 2, 0, 3, 1, 1, 4, 1, 2, 0))", "-32.0"},
		{"transpose(mat2x3(1, 2, 3, 4, 5, 6))[2]", "vec2<abstract-float>(3.0, 6.0)"},

		{"vec4(countLeadingZeros(6), countOneBits(-1), countTrailingZeros(0), reverseBits(1))", "vec4<i32>(29i, 32i, 32i, -2147483648i)"},
		{"vec3(firstLeadingBit(-5), firstTrailingBit(0), extractBits(0xe0, 4, 4))", "vec3<i32>(2i, -1i, -2i)"},
		{"vec3(firstLeadingBit(9u), extractBits(0xe0u, 4, 4), insertBits(0u, 3u, 4, 1))", "vec3<u32>(3u, 14u, 16u)"},
		{"vec2(dot4I8Packed(0xff02, 0x0304), i32(dot4U8Packed(0xff02, 0x0304)))", "vec2<i32>(5i, 773i)"},
		{"unpack4xI8(pack4xI8Clamp(vec4(-200, 200, -1, 1)))", "vec4<i32>(-128i, 127i, -1i, 1i)"},
		{"unpack4xU8(pack4xU8Clamp(vec4(300, 0, 0, 0)) + pack4xU8(vec4(0, 257, 0, 0)))", "vec4<u32>(255u, 1u, 0u, 0u)"},
		{"unpack2x16snorm(pack2x16snorm(vec2(-2, 1))) + unpack4x8unorm(pack4x8unorm(vec4(-1, 1, 0, 0))).xy", "vec2<f32>(-1.0f, 2.0f)"},
		{"unpack2x16float(pack2x16float(vec2(0.5, -2)))", "vec2<f32>(0.5f, -2.0f)"},
		{"vec3(bitcast<u32>(1f), bitcast<u32>(-1), bitcast<u32>(vec2h(0, 1)))", "vec3<u32>(1065353216u, 4294967295u, 1006632960u)"},
		{"bitcast<vec4h>(vec2(0x40003c00u, 0xbc00))", "vec4<f16>(1.0h, 2.0h, -1.0h, 0.0h)"},
	} {
		m, err := shader.Compile("a.wgsl", "enable f16; const v = "+c[0]+";")
		if err != nil {
			t.Error(err)
		} else if got := (*ir.Handle)(m).Module().Constants[0].Value.String(); got != c[1] {
			t.Errorf("%s: got %s, want %s", c[0], got, c[1])
		}
	}
}

func TestErrors(t *testing.T) {
	const head = `enable f16, subgroups;
		struct Tail { n: vec2u, rest: array<vec4f> }
		@group(0) @binding(0) var<storage> bytes: buffer<64>;
		@group(0) @binding(9) var<storage> endless: buffer;
		@group(0) @binding(1) var<storage> list: array<f32>;
		@group(0) @binding(2) var t: texture_2d<f32>;
		@group(0) @binding(3) var s: sampler;
		fn f(i: i32, x: f32) { _ = `
	// An empty message means that there is no error.
	for _, c := range [][2]string{
		{"9223372036854775807 + 1", "9223372036854775807 + 1 overflows 'abstract-int'"},
		{"-9223372036854775807 - 2", "overflows"},
		{"-1 * (-9223372036854775807 - 1)", "overflows"},
		{"i32(-2147483648) % -1", "overflows 'i32'"},
		{"1.0 / 0", "division by zero"},
		{"65504h + 1h", "overflows 'f16'"},
		{"1i << 31", "1i << 31u overflows"},
		{"1u << 31", ""},
		{"1u >> 32", "the count must be less than 32"},
		{"u32(-1)", "value -1 cannot be represented as 'u32'"},
		{"vec2h(vec2(1, 65505))", "value 65505 cannot be represented as 'f16'"},
		{"pack2x16float(vec2(1e6))", "cannot be represented as 'f16'"},
		{"bitcast<f32>(0x7f800000u)", "infinity or NaN"},
		{"bitcast<u32>(0x100000000)", "cannot be represented as 'u32'"},
		{"sqrt(-1)", "'sqrt' needs a value of at least 0, not -1.0"},
		{"atanh(1)", "strictly between -1 and 1"},
		{"exp(12h)", "exp(12.0h) overflows 'f16'"},
		{"pow(0, 0)", "undefined"},
		{"pow(10f, 39)", "pow(10.0f, 39.0f) overflows"},
		{"normalize(vec2f())", "length is zero"},
		{"length(vec2(1e20f))", "overflows 'f32'"},
		{"clamp(1, 2, 1)", "'low' (2) is greater than 'high' (1)"},
		{"vec2(1, 2)[2]", "it must be from 0 to 1"},

		{"i / vec2(1, 0)", "division by zero"},
		{"x / 0", ""},
		{"i << 32", "less than 32"},
		{"clamp(x, 2, 1)", "greater than"},
		{"clamp(0, 2, x)", ""},
		{"smoothstep(vec2(0, 1), vec2(1), vec2(x))", "'edge0' (1.0f) equals 'edge1' (1.0f)"},
		{"insertBits(i, 0, 30, 3)", "more than 32 bits"},
		{"extractBits(i, 30, 2)", ""},
		{"ldexp(x, 129)", "at most 128"},
		{"subgroupShuffle(x, 128)", "from 0 to 127, not 128"},
		{"quadBroadcast(x, 4)", "from 0 to 3"},
		{"list[-1]", "must not be negative"},
		{"textureGather(4, t, s, vec2(x))", "the component of 'textureGather'"},
		{"textureGather(3, t, s, vec2(x))", ""},
		{"textureSample(t, s, vec2(x), vec2(0, 8))", "from -8 to 7, not 8"},
		{"bufferView<vec2f>(&bytes, 4)", "multiple of 8"},
		{"bufferView<vec2f>(&bytes, 56)", ""},
		{"bufferView<u32>(&endless, 4294967288u)", ""},
		{"bufferView<u32>(&endless, 4294967292u)", "does not fit in any buffer"},
		{"bufferView<Tail>(&bytes, 48)", "32 bytes at offset 48 does not fit"},
		{"bufferArrayView<Tail>(&bytes, i, 40)", "32 plus a multiple of 16"},
		{"bufferArrayView<array<u32>>(&bytes, i, 68)", "does not fit"},
	} {
		_, err := shader.Compile("a.wgsl", head+c[0]+"; }")
		if (err == nil) != (c[1] == "") || err != nil && !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %v, want %q", c[0], err, c[1])
		}
	}
}
