// The sky at dusk, as a formula.

const SUNLIGHT = vec3(3.4, 2.1, 1.15);

fn hash(cell: vec2f) -> f32 {
  let p = bitcast<vec2u>(vec2i(cell));
  var h = (p.x * 0x9e3779b9) ^ (p.y * 0x85ebca6b);
  h = (h ^ (h >> 15)) * 0x2c1b3c6d;
  return f32(h >> 8) / (1 << 24);
}

fn noise(p: vec2f) -> f32 {
  let cell = floor(p);
  let t = smoothstep(vec2(0), vec2(1), p - cell);
  let low = mix(hash(cell), hash(cell + vec2(1, 0)), t.x);
  let high = mix(hash(cell + vec2(0, 1)), hash(cell + 1), t.x);
  return mix(low, high, t.y);
}

// The light that comes from a direction. Below the horizon it is that of the horizon.
fn daylight(direction: vec3f, sun: vec3f) -> vec3f {
  let height = max(direction.y, 0);
  let toward = max(dot(direction, sun), 1e-3);
  let horizon = mix(vec3(0.2, 0.17, 0.34), vec3(1.5, 0.62, 0.2), pow(0.51 + 0.5 * dot(direction, sun), 2));
  var light = mix(vec3(0.03, 0.09, 0.27), horizon, exp(-9 * height));

  let p = direction.xz / (height + 0.1) * vec2(0.8, 1.5);
  let cloud = 0.57 * noise(p) + 0.29 * noise(2.1 * p) + 0.14 * noise(4.3 * p);
  light = mix(light, 0.15 + 0.9 * horizon, 0.6 * smoothstep(0.5, 0.85, cloud) * smoothstep(0.02, 0.15, height));

  return light + SUNLIGHT * (0.25 * pow(toward, 90) + 7 * smoothstep(0.9992, 0.9997, toward));
}
