struct Scene {
  angle: f32,
  aspect: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var skin: texture_2d<f32>;
@group(0) @binding(2) var filtering: sampler;

struct Surface {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) light: f32,
}

fn turn(angle: f32) -> mat3x3f {
  let c = cos(angle);
  let s = sin(angle);
  let spin = mat3x3f(c, 0, -s, 0, 1, 0, s, 0, c);
  const tilt = mat3x3f(1, 0, 0, 0, cos(0.5), sin(0.5), 0, -sin(0.5), cos(0.5));
  return tilt * spin;
}

@vertex
fn place(@location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f) -> Surface {
  const near = 1.0;
  const far = 10.0;
  const zoom = 2.4;
  let rotation = turn(scene.angle);
  let p = rotation * position;
  let distance = 5 - p.z;
  let clip = vec4f(zoom * p.x / scene.aspect, zoom * p.y, (distance - near) * far / (far - near), distance);
  return Surface(clip, uv, 0.3 + 0.7 * saturate(dot(rotation * normal, normalize(vec3(0.4, 0.6, 0.7)))));
}

@fragment
fn shade(s: Surface) -> @location(0) vec4f {
  return vec4f(textureSample(skin, filtering, s.uv).rgb * s.light, 1);
}
