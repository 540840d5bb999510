// Each fragment shader here makes one texture from another.

@group(0) @binding(0) var above: texture_2d<f32>;
@group(0) @binding(0) var colors: texture_2d<f32>;
@group(0) @binding(0) var depths: texture_depth_2d;

@vertex
fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn to_depth(@builtin(position) position: vec4f) -> @builtin(frag_depth) f32 {
  return textureLoad(colors, vec2u(position.xy), 0).r;
}

@fragment
fn from_depth(@builtin(position) position: vec4f) -> @location(0) f32 {
  return textureLoad(depths, vec2u(position.xy), 0);
}

// Draws one mip level from the level above it. Each texel is the mean of the
// area that it covers, which spans three texels where a size is odd.
@fragment
fn mipmaps(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let size = textureDimensions(above);
  let span = vec2f(size) / vec2f(max(size / 2, vec2(1)));
  let low = floor(position.xy) * span;
  let high = low + span;

  var sum = vec4f();
  for (var y = floor(low.y); y < high.y; y += 1) {
    for (var x = floor(low.x); x < high.x; x += 1) {
      let corner = vec2(x, y);
      let overlap = min(high, corner + 1) - max(low, corner);
      sum += overlap.x * overlap.y * textureLoad(above, min(vec2u(corner), size - 1), 0);
    }
  }
  return sum / (span.x * span.y);
}
