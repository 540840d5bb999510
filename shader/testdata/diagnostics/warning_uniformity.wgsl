diagnostic(warning, derivative_uniformity);

@fragment
fn main(@location(0) depth: f32) {
  if depth > 0 {
    _ = fwidth(depth);
  }
}
