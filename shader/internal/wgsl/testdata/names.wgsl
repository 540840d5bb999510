alias Float = f32;
struct ptr { f32: Float }
@group(0) @binding(0) var<storage, read_write> arrayLength: array<ptr>;
@group(0) @binding(1) var<uniform> arrayLength_1: Float;
@group(0) @binding(2) var<uniform> distance: Float;
@group(0) @binding(3) var<uniform> 速度: Float;

@compute @workgroup_size(1)
fn min(@builtin(local_invocation_index) t1: u32) {
  let x = distance;
  {
    let x = x + 速度;
    var u32 = x * arrayLength_1;
    arrayLength[i32(t1) + 1].f32 = u32;
  }
}
