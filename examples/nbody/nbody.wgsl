enable glint_f64, glint_atomic_f32;

struct Body {
  position: vec3<f64>,
  mass: f64,
  velocity: vec3<f64>,
}

override dt: f64;
override softening: f64; // is added to each squared distance

@group(0) @binding(0) var<storage> bodies: array<Body>;
@group(0) @binding(1) var<storage, read_write> next: array<Body>;
@group(0) @binding(2) var<storage, read_write> energy: atomic<f32>;

// advance moves each body by one step, and adds its kinetic energy to the total.
@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
  let count = arrayLength(&bodies);
  if id.x >= count {
    return;
  }
  var body = bodies[id.x];
  var acceleration = vec3<f64>();
  for (var i = 0u; i < count; i++) {
    let toward = bodies[i].position - body.position;
    let squared = dot(toward, toward) + softening;
    acceleration += toward * (bodies[i].mass / (squared * sqrt(squared)));
  }
  body.velocity += acceleration * dt;
  body.position += body.velocity * dt;
  next[id.x] = body;
  atomicAdd(&energy, f32(0.5 * body.mass * dot(body.velocity, body.velocity)));
}
