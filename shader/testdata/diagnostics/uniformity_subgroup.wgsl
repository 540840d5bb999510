enable subgroups;

@compute @workgroup_size(64)
fn main(@builtin(subgroup_invocation_id) lane: u32) {
  _ = subgroupShuffleXor(1.0, lane);
}
