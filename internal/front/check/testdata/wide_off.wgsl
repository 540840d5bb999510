// Without their extensions, the 64-bit types are errors that name the cure, and ordinary names.
alias A = vec2<u64>; // ERROR 'u64' needs the extension 'glint_i64' ... add 'enable glint_i64;'
const b = 1.5lf; // ERROR '1.5lf' needs the extension 'glint_f64'
alias C = atomic<f32>; // ERROR 'atomic<f32>' needs the extension 'glint_atomic_f32'
const d = bitcast<vec2u>(1); // ERROR no overload of 'bitcast<vec2<u32>>'
const e = min(true, false); // ERROR no overload ... where T is i32, u32, f32 or f16
struct i64 { low: u32, high: u32 }
fn f(f64: i64) -> u32 { return f64.high; }
