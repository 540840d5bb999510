fn slope(x: f32) -> f32 { return dpdx(x); }
fn edge(x: f32) -> f32 { return abs(slope(x)); }

@compute @workgroup_size(1)
fn main() {
  _ = edge(1);
}
