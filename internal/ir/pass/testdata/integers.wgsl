fn signed(x: i32, y: i32) -> i32 { return x % y + x / 3; }
fn unsigned(x: vec2u, y: u32) -> vec2u { return x / y + (x << x) + (x >> vec2(31)); }

@compute @workgroup_size(1)
fn main() {
  _ = signed(1, 2);
  _ = unsigned(vec2(1), 2);
}
