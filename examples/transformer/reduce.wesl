// Sums and maximums over a workgroup of LANES invocations. All of them make the
// call, each with its own index, and all get the result.

const LANES = 64;

var<workgroup> partial: array<f32, LANES>;

fn sum(lane: u32, value: f32) -> f32 {
  return reduce(lane, value, false);
}

fn largest(lane: u32, value: f32) -> f32 {
  return reduce(lane, value, true);
}

fn reduce(lane: u32, value: f32, maximum: bool) -> f32 {
  partial[lane] = value;
  for (var half = LANES / 2u; half > 0; half /= 2) {
    workgroupBarrier();
    if lane < half {
      let a = partial[lane];
      let b = partial[lane + half];
      partial[lane] = select(a + b, max(a, b), maximum);
    }
  }
  return workgroupUniformLoad(&partial[0]);
}
