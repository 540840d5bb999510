struct S { v: vec4f, items: array<u32> }
@group(0) @binding(0) var<storage, read_write> s: S;
override n = 4u;
override twice = n * 2;
var<workgroup> tile: array<f32, twice>;
var<private> seed = n + 1;

fn next() -> u32 {
  seed++;
  return seed;
}

@compute @workgroup_size(n)
fn main(@builtin(local_invocation_index) i: u32) {
  // The left side's address, then its value, then the right side.
  s.items[next()] += next();
  // What is known early is one operand to the rest of the chain.
  let a = 1 + 2 + n + twice + i + 3;
  let p = &tile[i];
  *p = f32(u32(a));
  // A branch guards only an operand that could be seen to run.
  let eager = i < 4 && a != 2;
  let lazy = i >= n || s.items[i] == 0;
  let m = mat2x2(*p, 0, 1, s.v[2]);
  s.v.zx = m[i];
  s.v.wzyx.xy *= 2;
  s.v.yw[i] = 1;
  s.v.yw.y = 2;
  _ = 1.5;
}
