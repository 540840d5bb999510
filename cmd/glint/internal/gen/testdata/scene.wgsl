struct Object { color: vec4f, depth: f32 }
@group(0) @binding(0) var<uniform> object: Object;

@vertex
fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i / 2) * 4 - 1, f32(i % 2) * 4 - 1, object.depth, 1);
}

@fragment
fn shade() -> @location(0) vec4f { return object.color; }
