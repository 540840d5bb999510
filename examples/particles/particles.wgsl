// Particles orbit the centre. The compute pass moves them, and the draw reads the
// same buffer as its instances.

struct Particle {
  position: vec2f,
  velocity: vec2f,
}

struct Frame {
  elapsed: f32, // seconds since the last frame
  aspect: f32,
}

override size = 0.012;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

@compute @workgroup_size(64)
fn step(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&particles) {
    return;
  }
  let p = &particles[id.x];
  let softened = dot(p.position, p.position) + 0.02;
  p.velocity -= frame.elapsed * 0.1 * p.position * inverseSqrt(softened) / softened;
  p.position += frame.elapsed * p.velocity;
}

struct Spark {
  @builtin(position) clip: vec4f,
  @location(0) corner: vec2f,
  @location(1) color: vec3f,
}

@vertex
fn place(@builtin(vertex_index) i: u32, @location(0) position: vec2f, @location(1) velocity: vec2f) -> Spark {
  let corner = vec2f(vec2(i & 1, i >> 1)) * 2 - 1;
  let at = position + corner * size;
  let color = mix(vec3(0.1, 0.3, 1.0), vec3(1.0, 0.6, 0.2), smoothstep(0.3, 0.55, length(velocity)));
  return Spark(vec4f(at.x / frame.aspect, at.y, 0, 1), corner, color);
}

@fragment
fn shade(spark: Spark) -> @location(0) vec4f {
  return vec4f(spark.color * saturate(1 - length(spark.corner)), 0);
}
