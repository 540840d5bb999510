// Every operator and numeric builtin, on values that are not constants.
enable f16;
override k = 2;
var<private> seed = vec3f(1, 2, 3);

fn floats(x: f32, v: vec3f, h: vec2h, i: vec3i) {
  _ = abs(x) + acos(x) + acosh(x) + asin(x) + asinh(x) + atan(x) + atanh(x) + atan2(x, x) + ceil(x) + cos(x) + cosh(x);
  _ = degrees(x) + exp(x) + exp2(x) + floor(x) + fma(x, x, x) + fract(x) + inverseSqrt(x) + log(x) + log2(x) + pow(x, x);
  _ = quantizeToF16(v) + radians(v) + round(v) + saturate(v) + sign(v) + sin(v) + sinh(v) + sqrt(v) + tan(v) + tanh(v) + trunc(v);
  _ = clamp(v, v, v) + cross(v, v) + faceForward(v, v, v) + normalize(v) + reflect(v, v) + refract(v, v, x) + ldexp(v, i);
  _ = distance(v, v) + dot(v, v) + length(x) + max(x, x) + min(x, x) + smoothstep(x, x, x) + step(x, x);
  _ = mix(v, v, x) + mix(v, v, v) + frexp(v).fract + modf(v).whole + select(v, -v, x < 0) + select(v, v, v != v);
  _ = (x * v - v / x) % (x + v) * x;
  _ = h * h.yx + frexp(h).fract + vec2h(v.xy) + vec2h(i.xy) + bitcast<vec2h>(x) + vec2h(vec2(x <= x, x == x));
}

fn matrices(m: mat3x3f, n: mat2x3f, v: vec3f) {
  _ = determinant(m + m - m * m) * transpose(n) * 2 * v;
  _ = v * mat2x3f(mat2x3h(n));
  _ = mat2x3f(v, v)[u32(v.x)][i32(v.y)] + m[1].x + mat2x2f(1, v.x, 3, 4)[k - 1].y;
}

fn integers(i: i32, u: u32, v: vec4i, w: vec4u) {
  _ = -abs(i) + sign(i) + clamp(i, 0, 9) + max(i, k) + min(i, k) + dot(v, v) + (i / i) * (i % i) + (i >> u) + i32(u) + i32(i > i);
  _ = abs(u) + clamp(u, u, u) + ((~u & u) | u) + (u ^ u) + (u << u) + u / u + u % u + bitcast<u32>(u) + u32(bool(i));
  _ = countLeadingZeros(v) + countTrailingZeros(v) + countOneBits(v) + firstLeadingBit(v) + firstTrailingBit(v) + reverseBits(v);
  _ = extractBits(w, u, u) + insertBits(w, w, 4, 8) + firstLeadingBit(w) + vec4u(extractBits(v, u, 1)) + vec4(u) + vec4(w.xy, u, 1);
  _ = dot4U8Packed(u, u) + u32(dot4I8Packed(u, u)) + pack4xI8(unpack4xI8(u)) + pack4xU8(unpack4xU8(u)) + pack4xI8Clamp(v) + pack4xU8Clamp(w);
  _ = pack4x8snorm(unpack4x8snorm(u)) + pack4x8unorm(unpack4x8unorm(u)) + pack2x16float(unpack2x16float(u));
  _ = pack2x16snorm(unpack2x16snorm(u)) + pack2x16unorm(unpack2x16unorm(u));
  _ = ((all(v >= v) & any(!(w < w))) | all(f32(u) > 0)) || (true == bool(f32(i))) != false;
}

fn endless(n: u32) -> u32 {
  loop { if n > 0 { return 1; } else { return 2; } }
}

@compute @workgroup_size(k)
fn main() {
  floats(1, seed, vec2(1), vec3(1));
  matrices(mat3x3f(), mat2x3f(seed, seed), seed);
  integers(1, endless(1), vec4(1), vec4(1));
}
