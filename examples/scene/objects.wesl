// Moves the objects, and draws them for the sun, for the eye and for picking.

import package::frame::{frame, sky_toward};
import package::weather::SUNLIGHT;

struct Object {
  center: vec3f,
  glow: f32,
  size: vec3f,
  polish: f32,
  color: vec3f,
  height: f32,
}

@group(1) @binding(0) var<storage> objects: array<Object>;
@group(1) @binding(0) var<storage, read_write> moving: array<Object>;
@group(1) @binding(1) var shadow: texture_depth_2d;
@group(1) @binding(2) var nearer: sampler_comparison;

@compute @workgroup_size(64)
fn drift(@builtin(global_invocation_id) id: vec3u) {
  if id.x < arrayLength(&moving) && moving[id.x].glow > 0 {
    moving[id.x].center.y = moving[id.x].height + 0.4 * sin(frame.time + f32(id.x % 6));
  }
}

struct Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @builtin(instance_index) index: u32,
}

struct Surface {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) @interpolate(flat) index: u32,
}

fn place(v: Vertex) -> vec4f {
  return vec4(objects[v.index].center + objects[v.index].size * v.position, 1);
}

@vertex
fn from_sun(v: Vertex) -> @builtin(position) vec4f {
  return frame.from_sun * place(v);
}

@vertex
fn from_eye(v: Vertex) -> Surface {
  return Surface(frame.from_eye * place(v), place(v).xyz, v.normal, v.index);
}

@fragment
fn identify(s: Surface) -> @location(0) u32 {
  return s.index;
}

// How much of the sun a point sees, from 0 to 1.
fn sunshine(position: vec3f, normal: vec3f) -> f32 {
  let texel = 1 / f32(textureDimensions(shadow).x);
  // Stepping off the surface by a few texels keeps it from shading itself.
  let p = (frame.from_sun * vec4(position + normal * 70 * texel, 1)).xyz;
  if any(abs(p.xy) > vec2(1)) {
    return 1;
  }
  let uv = p.xy * vec2(0.5, -0.5) + 0.5;
  var sum = 0.0;
  for (var corner = 0u; corner < 4; corner++) {
    let offset = vec2f(vec2(corner & 1, corner >> 1)) - 0.5;
    sum += textureSampleCompareLevel(shadow, nearer, uv + offset * texel, min(p.z, 0.999));
  }
  return sum / 4;
}

@fragment
fn shade(s: Surface) -> @location(0) vec4f {
  let object = objects[s.index];
  let normal = normalize(s.normal);
  let ray = normalize(s.position - frame.eye);

  let direct = SUNLIGHT * max(dot(normal, frame.sun), 0) * sunshine(s.position, normal);
  // Less of the sky reaches the foot of a pillar.
  let open = mix(0.45, 1, smoothstep(0, 2.5, s.position.y));
  let ambient = vec3(0.14, 0.18, 0.3) * (0.8 + 0.3 * normal.y) * open;
  let mirrored = reflect(ray, normal);
  let image = sky_toward(mirrored) * mix(0.12, 1, smoothstep(-0.25, 0, mirrored.y));

  var light = object.color * (mix(direct + ambient, image, object.polish) + object.glow);
  if s.index == frame.picked && s.index != 0 {
    light += vec3(0.2, 2, 0.5);
  }
  let haze = 1 - exp(-max(distance(s.position, frame.eye) - 35, 0) / 110);
  return vec4(mix(light, sky_toward(ray), haze), 1);
}
