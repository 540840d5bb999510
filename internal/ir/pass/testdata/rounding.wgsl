enable glint_f64;

@group(0) @binding(0) var<storage, read_write> d: vec2<f64>;
@group(0) @binding(1) var<storage, read_write> f: f32;

@compute @workgroup_size(1)
fn main() {
  d = trunc(d) % round(d.x);
  f = trunc(f) + f32(d.x) + f32(i32(d.y));
}
