// One direction of a Gaussian blur. Colors are premultiplied by alpha, so clear
// pixels lend none.

override radius: i32;

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var result: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(2) var<uniform> direction: vec2i;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(source);
  if any(id.xy >= size) {
    return;
  }
  var sum = vec4f();
  var total = 0f;
  for (var i = -radius; i <= radius; i++) {
    let x = 2 * f32(i) / f32(radius);
    let weight = exp(-x * x / 2);
    sum += weight * textureLoad(source, clamp(vec2i(id.xy) + i * direction, vec2(0), vec2i(size) - 1), 0);
    total += weight;
  }
  textureStore(result, id.xy, sum / total);
}
