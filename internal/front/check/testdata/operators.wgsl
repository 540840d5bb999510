const_assert 7 / 2 == 3 && 7 / 2.0 == 3.5;
const_assert (1 << 40) >> 39 == 2;
const_assert all(mat2x2(1, 2, 3, 4) * vec2(1, 0) == vec2(1.0, 2.0));
const_assert all(vec2(1, 0) * mat3x2(1, 2, 3, 4, 5, 6) == vec3(1, 3, 5));
const_assert ~0u == 0xffffffff && !false;

// What a constant short circuit skips has types, but is not evaluated.
const_assert true || 1 / 0 == 0;
const_assert true || (array(1, 2)[5] == i32(1 << 40) && sqrt(-1.0) > 0);
const_assert !(false && (true || 1 / 0 == 0));
const sized = false && array<i32, 1 - 1>()[0] == 0; // ERROR must be greater than 0
const typed = false && 1; // ERROR '&&' needs two 'bool' operands, not 'bool' and 'abstract-int'
const reached = true && 1 / 0 == 0; // ERROR `1 / 0`: division by zero

fn f(i: i32, u: u32, x: f32, b: bool, v: vec3f, m: mat3x2f, p: ptr<function, f32>) {
  let scaled: mat3x2f = 2 * m * 0.5 + m - m;
  let product: mat4x2f = m * mat4x3f();
  let mixed: vec3f = 1 - v % x;
  let shifted: i32 = 1 << u;
  let compared: vec3<bool> = v < vec3(1);
  let logic = b && (b | !b);
  let guarded = false && i / 0 == 1;

  _ = v * u; // ERROR `v * u`: cannot multiply 'vec3<f32>' by 'u32'; help: convert with f32(u)
  _ = i - x; // ERROR cannot subtract 'f32' from 'i32'; help: convert with f32(i)
  _ = i + u; // ERROR cannot add 'i32' and 'u32'; help: convert with i32(u)
  _ = i * 0.5; // ERROR help: convert with f32(i)
  _ = v + vec2f(); // ERROR cannot add 'vec3<f32>' and 'vec2<f32>'
  _ = v < 1; // ERROR cannot compare ... help: make a vector with vec3<f32>(1)
  _ = x == v; // ERROR help: make a vector with vec3<f32>(x)
  _ = x & x; // ERROR cannot apply '&' to 'f32' and 'f32'
  _ = b ^ b; // ERROR help: use '!='
  _ = b < b; // ERROR cannot compare
  _ = u << i; // ERROR cannot shift 'u32' by 'i32'; help: convert with u32(i)
  _ = vec2(u) >> u; // ERROR help: make a vector with vec2<u32>(u)
  _ = m * m; // ERROR cannot multiply
  _ = m * vec2f(); // ERROR cannot multiply
  _ = m / 2; // ERROR cannot divide
  _ = m + x; // ERROR cannot add
  _ = p + 1; // ERROR help: read through the pointer with *p
  _ = 1 + p; // ERROR help: read through the pointer with *p
  _ = vec2(b) || vec2(b); // ERROR help: use '|' for vectors
  _ = -u; // ERROR cannot apply unary '-' to 'u32'; help: convert with i32(u)
  _ = -m; // ERROR help: multiply it by -1
  _ = !i; // ERROR help: compare it with 0
  _ = u + -1; // ERROR `-1`: ... cannot be represented as 'u32'
  _ = i / 0; // ERROR `0`: division by zero
  _ = u << 32; // ERROR `32`: ... must be less than 32
  _ = (i + x) * 2 + 1; // ERROR cannot add
}
