enable f16;
const MAX_SPEED = 0.5;
struct Bird { position: vec3f, heading: mat3x3f, @size(8) age: u32 }
override brightness: f16 = 1;

@group(0) @binding(0) var<uniform> leader: Bird;
@group(0) @binding(1) var feathers: texture_2d<f32>;
@group(0) @binding(2) var smoothing: sampler;
@group(0) @binding(3) var shadows: texture_depth_multisampled_2d;
@group(1) @binding(0) var heat: texture_storage_2d_array<rg11b10ufloat, write>;

@vertex
fn place(@location(0) corner: vec2f, @location(3) size: vec3h, @location(4) kind: u32, @builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(leader.position + vec3f(size), corner.x);
}

@fragment
fn paint(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return textureSample(feathers, smoothing, at.xy) * f32(brightness) * textureLoad(shadows, vec2(0), 0) * leader.position.x;
}

@fragment
fn tint(@location(5) color: vec4f) -> @location(0) vec4f { return color; }

@compute @workgroup_size(8, 8)
fn clear_heat() { textureStore(heat, vec2(0), 0, vec4f()); }
