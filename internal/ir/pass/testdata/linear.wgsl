struct In { @builtin(global_invocation_index) at: u32, @builtin(workgroup_id) group: vec3u }
var<private> out: u32;

@compute @workgroup_size(4, 2)
fn main(in: In, @builtin(workgroup_index) group: u32) { out = in.at + group; }
