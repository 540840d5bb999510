enable f16;
alias Weights = array<vec3f, 2>;
const count = 3;
const half: f16 = 0.5;
@id(4) override wrap: bool;

struct Header { flag: atomic<i32>, turn: mat2x3h, @size(48) weights: Weights, items: array<vec3u> }

@group(0) @binding(0) var<storage, read_write> header: Header;
@group(1) @binding(0) var photo: texture_2d<f32>;
@group(1) @binding(1) var smoothing: sampler;
@group(1) @binding(2) var shadow: texture_depth_2d;
@group(1) @binding(3) var nearer: sampler_comparison;
@group(1) @binding(4) var canvas: texture_storage_2d<rgba8unorm, write>;
var<immediate> shift: u32;

@compute @workgroup_size(1)
fn bump(@builtin(global_invocation_id) id: vec3u) {
  atomicSub(&header.flag, select(1, 2, wrap));
  header.items[id.x] += shift;
}

@compute @workgroup_size(2, 2)
fn invert(@builtin(global_invocation_id) id: vec3u) {
  let color = textureSampleLevel(photo, smoothing, vec2(0.5), 0);
  textureStore(canvas, id.xy, vec4(1 - color.rgb, 1));
}

@vertex
fn place(@location(2) corner: vec2f) -> @builtin(position) vec4f { return vec4(corner, 0, 1); }

@fragment
fn paint() -> @location(0) vec4f { return vec4(0, 1, 0, 1); }
