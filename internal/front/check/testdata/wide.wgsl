enable glint_i64, glint_f64, glint_atomic_f32, subgroups;

const_assert 0xfffffffffffffffflu / 2 == u64(0x7fffffffffffffffli) && 0lu - 1 > 1 && (1lu << 63) >> 63 == 1;
const_assert 0x7fffffffffffffffli + 1 < 0 && u64(-1i) == ~0lu && i64(0xffffffffu) > 0 && i64(3000000000) == 3000000000;
const_assert i64(1e30) == 0x7ffffffffffffc00li && u64(1e30f) == 0xffffff0000000000lu && i32(1e30lf) == 2147483647;
const_assert f64(0.1) == 0.1lf && f64(0.1f) != 0.1 && f64(~0lu) == 0x1p64lf && f32(~0lu) == 0x1p64 && 1lf / 3 == 1.0 / 3;
const_assert all(bitcast<vec2u>(1.0lf) == vec2(0, 0x3ff00000)) && bitcast<vec4<u64>>(vec4(1li, 2, 3, -1)).w == ~0lu;
const_assert sqrt(2lf) == sqrt(2.0) && ldexp(1lf, 1000) == 0x1p1000 && firstLeadingBit(-1li) == -1;

const a: u64 = -1; // ERROR value -1 cannot be represented as 'u64'
const b = 1li << 64; // ERROR the count must be less than 64
const c = 1li << 63; // ERROR overflows 'i64'
const d = 3lu << 63; // ERROR overflows 'u64'
const e = (-0x7fffffffffffffffli - 1) / -1; // ERROR overflows 'i64'
const f = 1lu % 0; // ERROR division by zero
const g = 1e308lf * 10; // ERROR overflows 'f64'
const h = f32(1e300lf); // ERROR cannot be represented as 'f32'
const i = extractBits(1lu, 60, 5); // ERROR more than 64 bits
const j = 1li + 1i; // ERROR cannot add 'i64' and 'i32' ... convert with i64(1i)
const k = -1lu; // ERROR cannot apply unary '-' to 'u64' ... i64(1lu)
const l = bitcast<f64>(~0lu); // ERROR encode an infinity or NaN
const m = sign(1lu); // ERROR no overload of 'sign'
alias N = array<f32, 4lu>; // ERROR must be 'i32' or 'u32', not 'u64'
alias O = atomic<f64>; // ERROR must be an integer type or 'f32', not 'f64'
alias P = mat2x2<i64>; // ERROR not 'i64'
alias Q = texture_2d<u64>; // ERROR not 'u64'
struct R { @location(0) x: vec2<f64> } // ERROR @location cannot carry the 64 bits of 'f64'

var<workgroup> total: atomic<f32>;

fn uses(x: f64, n: u64) {
  var counter = n;
  counter++;
  _ = array(1, 2)[n]; // ERROR an index must be 'i32' or 'u32', not 'u64' ... u32(n)
  switch n { default {} } // ERROR must be 'i32' or 'u32', not 'u64'
  _ = quantizeToF16(x); // ERROR no overload of 'quantizeToF16' takes (f64) ... f32(x)
  _ = subgroupAdd(n); // ERROR no overload of 'subgroupAdd' takes (u64)
  atomicAdd(&total, 1);
  atomicMax(&total, 1); // ERROR no overload of 'atomicMax'
}
