@group(0) @binding(0) var<storage, read_write> hits: atomic<u32>;
@group(0) @binding(1) var<storage, read_write> last: f32;

fn cull(x: f32) { if x < 0 { discard; } }

@fragment
fn main(@location(0) x: f32) -> @location(0) f32 {
  cull(x);
  last = f32(atomicAdd(&hits, 1));
  return dpdx(x);
}
