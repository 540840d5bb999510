// The pull of all bodies on each. A body is a position and a mass.
@group(0) @binding(0) var<storage, read_write> pulls: array<vec4f>;
@group(0) @binding(1) var<storage> bodies: array<vec4f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let here = bodies[id.x].xyz;
  var pull = vec3f();
  for (var i = 0u; i < arrayLength(&bodies); i++) {
    let other = bodies[i];
    let d = other.xyz - here;
    let nearness = inverseSqrt(dot(d, d) + 1);
    pull += d * (other.w * nearness * nearness * nearness);
  }
  pulls[id.x] = vec4f(pull, 0);
}
