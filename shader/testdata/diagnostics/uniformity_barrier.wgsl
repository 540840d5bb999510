@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = id.x;
  if index >= 1000 {
    return;
  }
  workgroupBarrier();
}
