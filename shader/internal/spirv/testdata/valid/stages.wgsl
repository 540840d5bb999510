// The remaining inputs and outputs, and the subgroup builtins.
enable clip_distances, dual_source_blending, primitive_index, subgroups, f16;
struct Varyings {
  @builtin(position) position: vec4f,
  @builtin(clip_distances) clip: array<f32, 2>,
  @location(0) @interpolate(flat, either) id: u32,
}
struct Fragment {
  @builtin(front_facing) front: bool,
  @builtin(sample_mask) mask: u32,
  @builtin(primitive_index) primitive: u32,
  @builtin(subgroup_size) size: u32,
  @location(1) @interpolate(perspective, sample) shade: vec4h,
}
struct Blend { @location(0) @blend_src(0) color: vec4h, @location(0) @blend_src(1) weight: vec4h }
@group(0) @binding(0) var<storage> planes: array<f32, 2>;

@vertex
fn vertex(@location(0) @interpolate(flat) at: vec4f, @builtin(instance_index) instance: u32) -> Varyings {
  return Varyings(at, planes, instance);
}

@fragment
fn blend(in: Fragment) -> Blend {
  return Blend(quadSwapX(in.shade) + quadSwapY(in.shade), quadSwapDiagonal(in.shade) + quadBroadcast(in.shade, 1));
}

@fragment
fn depth() -> @builtin(frag_depth) f32 { return 2; }

@compute @workgroup_size(32)
fn compute(@builtin(subgroup_invocation_id) lane: u32, @builtin(subgroup_id) id: u32, @builtin(num_subgroups) n: u32) {
  let x = f32(lane);
  let i = i32(id);
  _ = subgroupAdd(x) + subgroupExclusiveAdd(x) + subgroupInclusiveAdd(x) + subgroupMax(x) + subgroupShuffle(x, i);
  _ = subgroupMul(i) + subgroupExclusiveMul(i) + subgroupInclusiveMul(i) + subgroupMin(i) + subgroupBroadcast(i, 1);
  _ = subgroupAnd(n) + subgroupOr(n) + subgroupXor(n) + subgroupBroadcastFirst(n) + subgroupBallot(subgroupElect()).x;
  _ = subgroupShuffleXor(n, 1) + subgroupShuffleUp(n, n) + subgroupShuffleDown(n, 2);
  _ = subgroupAll(x > 0) & subgroupAny(x > 0);
}
