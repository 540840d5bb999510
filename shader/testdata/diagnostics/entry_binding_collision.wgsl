@group(0) @binding(0) var<uniform> scale: f32;
@group(0) @binding(0) var<storage, read_write> data: array<f32>;

@compute @workgroup_size(1)
fn main() {
  data[0] *= scale;
}
