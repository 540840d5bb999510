@group(0) @binding(0) var<storage> data: array<f32>;

fn clear(i: u32) {
  data[i] = 0;
}
