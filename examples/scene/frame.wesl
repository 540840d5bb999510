// What both programs know of a frame.

struct Frame {
  from_eye: mat4x4f,
  from_sun: mat4x4f,
  eye: vec3f,
  sun: vec3f,
  // The ray through a point (x, y) of clip space is forward + x * right + y * up.
  forward: vec3f,
  right: vec3f,
  up: vec3f,
  time: f32,
  picked: u32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var sky: texture_cube<f32>;
@group(0) @binding(2) var filtering: sampler;

fn sky_toward(direction: vec3f) -> vec3f {
  return textureSampleLevel(sky, filtering, direction, 0).rgb;
}
