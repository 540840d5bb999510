// Every texture builtin and derivative, and each kind of texture.
@group(0) @binding(0) var line: texture_1d<u32>;
@group(0) @binding(1) var plane: texture_2d<f32>;
@group(0) @binding(2) var layers: texture_2d_array<f32>;
@group(0) @binding(3) var volume: texture_3d<i32>;
@group(0) @binding(4) var cubes: texture_cube_array<f32>;
@group(0) @binding(5) var depth: texture_depth_2d;
@group(0) @binding(6) var depthCube: texture_depth_cube;
@group(0) @binding(7) var depthSamples: texture_depth_multisampled_2d;
@group(0) @binding(8) var video: texture_external;
@group(1) @binding(0) var storageLine: texture_storage_1d<r16float, read>;
@group(1) @binding(1) var storageBGRA: texture_storage_2d<bgra8unorm, read_write>;
@group(1) @binding(2) var storageLayers: texture_storage_2d_array<rg32sint, write>;
@group(2) @binding(0) var s: sampler;
@group(2) @binding(1) var compare: sampler_comparison;

fn through(t: texture_2d<f32>, with_: sampler, at: vec2f) -> vec4f { return textureSample(t, with_, at); }

@fragment
fn fragment(@location(0) p: vec3f, @location(1) @interpolate(flat) i: vec3i) {
  _ = through(plane, s, p.xy) + textureSampleBias(layers, s, p.xy, i.x, p.z, vec2(1)) + textureSampleGrad(cubes, s, p, 1u, p, p);
  _ = textureSampleLevel(plane, s, p.xy, p.z) + textureSampleBaseClampToEdge(video, s, p.xy) + textureGather(1, plane, s, p.xy);
  _ = textureSample(depth, s, p.xy) + textureSampleLevel(depthCube, s, p, i.x) + textureGather(depth, s, p.xy, vec2(1)).x;
  _ = textureSampleCompare(depth, compare, p.xy, p.z) + textureSampleCompareLevel(depthCube, compare, p, p.z);
  _ = textureGatherCompare(depth, compare, p.xy, p.z, vec2(-1));
  _ = dpdx(p) + dpdxCoarse(p) + dpdxFine(p) + dpdy(p) + dpdyCoarse(p) + dpdyFine(p) + fwidth(p) + fwidthCoarse(p) + fwidthFine(p);
  if p.x < 0 { discard; }
  textureStore(storageLayers, i.xy, 1u, textureLoad(volume, i, i.x));
}

@compute @workgroup_size(1)
fn compute(@builtin(global_invocation_id) id: vec3u) {
  _ = textureDimensions(cubes, 1) + textureDimensions(depthSamples) + textureDimensions(storageLayers) + textureLoad(line, id.x, 0).xy;
  _ = textureNumLayers(cubes) + textureNumLevels(volume) + textureNumSamples(depthSamples);
  let texel = textureLoad(layers, id.xy, i32(id.z), 1) + textureLoad(video, id.xy) + textureLoad(storageLine, id.x);
  textureStore(storageBGRA, id.xy, texel * textureLoad(depth, id.xy, 0) * textureLoad(depthSamples, id.xy, 2));
  textureBarrier();
  _ = textureLoad(storageBGRA, id.yx);
}
