// Clears words. A device's own command for that would end the compute pass, and each new pass costs an allocation.

@group(0) @binding(0) var<storage, read_write> words: array<u32>;

@compute @workgroup_size(256)
fn clear(@builtin(global_invocation_id) id: vec3u) {
  if id.x < arrayLength(&words) {
    words[id.x] = 0;
  }
}
