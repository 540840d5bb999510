struct Bin { count: atomic<u32>, recent: array<f32, 4> }
override bins = 8;
var<workgroup> histogram: array<Bin, bins>;
var<workgroup> total: vec2u;

@compute @workgroup_size(8)
fn main() {
  total.x += atomicLoad(&histogram[0].count);
}
