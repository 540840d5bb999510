// Shaders that do next to nothing, for timing what is around them.
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@group(0) @binding(1) var<storage> before: array<u32>;
@group(0) @binding(2) var<storage, read_write> fragments: atomic<u32>;

@compute @workgroup_size(64)
fn increment(@builtin(global_invocation_id) id: vec3u) {
  data[id.x] += 1;
}

@compute @workgroup_size(64)
fn follow(@builtin(global_invocation_id) id: vec3u) {
  data[id.x] = before[id.x] + 1;
}

@vertex
fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

@fragment
fn count() -> @location(0) vec4f {
  atomicAdd(&fragments, 1);
  return vec4f(1);
}
