// Turns a count of invocations into the arguments of an indirect dispatch.

@group(0) @binding(0) var<uniform> workgroup_size: u32;
@group(0) @binding(1) var<storage> count: array<u32>;
@group(0) @binding(2) var<storage, read_write> args: array<u32>;

@compute @workgroup_size(1)
fn grid() {
  args[0] = count[0] / workgroup_size + u32(count[0] % workgroup_size != 0);
  args[1] = 1;
  args[2] = 1;
}
