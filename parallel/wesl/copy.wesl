// Copies f16 elements, which a device's own copies move only in pairs.

enable f16;

@group(0) @binding(0) var<storage> src: array<f16>;
@group(0) @binding(1) var<storage, read_write> dst: array<f16>;

@compute @workgroup_size(256)
fn copy(@builtin(global_invocation_id) id: vec3u) {
  if id.x < arrayLength(&src) {
    dst[id.x] = src[id.x];
  }
}
