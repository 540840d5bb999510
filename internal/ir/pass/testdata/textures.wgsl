@group(0) @binding(0) var layers: texture_2d_array<f32>;
@group(0) @binding(1) var samples: texture_multisampled_2d<f32>;
@group(0) @binding(2) var out: texture_storage_2d_array<rgba8unorm, write>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(layers, id.z);
  textureStore(out, size, id.z, textureLoad(layers, id.xy, id.z, 0) + textureLoad(samples, id.xy, id.z));
}
