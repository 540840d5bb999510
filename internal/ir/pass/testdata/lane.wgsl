enable subgroups;
var<private> out: u32;

@compute @workgroup_size(4, 8)
fn main(@builtin(subgroup_invocation_id) lane: u32) { out = lane; }
