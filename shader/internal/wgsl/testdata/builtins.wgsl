enable f16, subgroups, subgroup_size_control;
@group(0) @binding(0) var<storage, read_write> words: vec2u;
@group(0) @binding(1) var<storage, read_write> halves: vec4h;
@group(0) @binding(2) var<storage, read_write> bytes: buffer;
@group(0) @binding(3) var<uniform> table: buffer<64>;
@group(0) @binding(4) var image: texture_storage_2d<rgba8unorm, write>;
var<immediate> shift: u32;

@compute @workgroup_size(1)
fn bitcasts() {
  words = bitcast<vec2u>(halves) + bitcast<u32>(bitcast<f32>(halves.xy));
  halves = bitcast<vec4h>(vec2i(words)) * bitcast<vec2h>(words.x).xyxy * 0.1;
}

@compute @workgroup_size(1)
fn results() {
  var parts = modf(1.5f);
  parts = modf(f32(words.x));
  words.y = u32(frexp(parts.whole).exp);
  halves = frexp(halves).fract * f16(bool(halves.x));
}

@compute @workgroup_size(32) @subgroup_size(32)
fn lanes(@builtin(subgroup_invocation_id) lane: u32) {
  let total = subgroupAdd(lane) + subgroupBroadcast(lane, 1);
  if subgroupElect() { words.x = total << shift; }
}

@compute @workgroup_size(1)
fn views() {
  let view = bufferArrayView<array<u32>>(&bytes, 16, bufferLength(&bytes) - 16);
  view[words.x] = *bufferView<u32>(&table, 4);
  textureStore(image, words, vec4(1));
}

struct Where {
  @builtin(global_invocation_index) index: u32,
  @builtin(workgroup_id) group: vec3u,
}
var<workgroup> total: atomic<u32>;

@compute @workgroup_size(4, 2)
fn inputs(at: Where, @builtin(workgroup_index) group: u32, @builtin(subgroup_invocation_id) lane: u32) {
  atomicAdd(&total, at.index + group + lane);
  if workgroupUniformLoad(&total) > 0 { workgroupBarrier(); }
}
