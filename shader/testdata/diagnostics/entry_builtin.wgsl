@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: u32, @builtin(workgroupid) group: vec3u) {}
