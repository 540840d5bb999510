// The sky, bloom, tone mapping and text: all that is not an object.

import package::frame::{filtering, frame, sky_toward};
import package::weather::daylight;

struct Screen {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec2f, // from the top left corner
}

// One triangle over the whole target, at the depth of infinity.
@vertex
fn cover(@builtin(vertex_index) i: u32) -> Screen {
  let uv = 2 * vec2f(vec2(i & 1, i >> 1));
  return Screen(vec4(2 * uv.x - 1, 1 - 2 * uv.y, 0, 1), uv);
}

@group(1) @binding(0) var<uniform> face: u32;
@group(1) @binding(1) var<uniform> sun: vec3f;

@fragment
fn paint_sky(s: Screen) -> @location(0) vec4f {
  let p = 2 * s.uv - 1;
  let directions = array(
    vec3(1, -p.y, -p.x), vec3(-1, -p.y, p.x),
    vec3(p.x, 1, p.y), vec3(p.x, -1, -p.y),
    vec3(p.x, -p.y, 1), vec3(-p.x, -p.y, -1),
  );
  return vec4(daylight(normalize(directions[face]), sun), 1);
}

@fragment
fn backdrop(s: Screen) -> @location(0) vec4f {
  return vec4(sky_toward(frame.forward + (2 * s.uv.x - 1) * frame.right + (1 - 2 * s.uv.y) * frame.up), 1);
}

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var bloom: texture_2d<f32>;

// The mean of four samples that lie so many texels from a point, diagonally.
fn blur(uv: vec2f, radius: f32) -> vec4f {
  let step = radius / vec2f(textureDimensions(source));
  let other = vec2(step.x, -step.y);
  return (textureSample(source, filtering, uv + step) + textureSample(source, filtering, uv - step)
    + textureSample(source, filtering, uv + other) + textureSample(source, filtering, uv - other)) / 4;
}

@fragment
fn shrink(s: Screen) -> @location(0) vec4f {
  return blur(s.uv, 1);
}

@fragment
fn spread(s: Screen) -> @location(0) vec4f {
  return (blur(s.uv, 0.5) + blur(s.uv, 1.5)) * 0.7;
}

// Light of any strength goes to 0 to 1, with the same contrast in the dark.
@fragment
fn tone(s: Screen) -> @location(0) vec4f {
  let light = textureSample(source, filtering, s.uv).rgb * 0.85 + textureSample(bloom, filtering, s.uv).rgb * 0.025;
  return vec4(pow(1.0001 - exp(-1.7 * light), vec3(1.25)), 1);
}

// The font has the characters from the space on, one above the other.
@group(1) @binding(0) var font: texture_2d<f32>;
@group(1) @binding(1) var<uniform> pixel: vec2f; // as a share of the screen

const GLYPH = vec2(6.0, 13);

// Here uv is in texels of the font.
@vertex
fn place_glyph(@builtin(vertex_index) i: u32, @location(0) code: u32, @location(1) cell: vec2f) -> Screen {
  const corners = array(vec2(0.0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));
  let corner = corners[i] * GLYPH;
  let at = (10 + cell * (GLYPH + vec2(1, 3)) + corner) * pixel;
  return Screen(vec4(2 * at.x - 1, 1 - 2 * at.y, 0, 1), corner + vec2(0, f32(code - 32) * GLYPH.y));
}

@fragment
fn ink(s: Screen) -> @location(0) vec4f {
  return vec4(textureLoad(font, vec2u(s.uv), 0).a);
}
