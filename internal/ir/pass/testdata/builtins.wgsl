@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

@fragment
fn main(@location(0) x: vec2f, @location(1) @interpolate(flat) n: u32) {
  _ = clamp(n, n, 4) + clamp(n, 1, 4);
  let low = 5u;
  _ = clamp(n, low, 4) + clamp(n, low, 9);
  _ = smoothstep(x.x, x.y, saturate(x.x));
  _ = countLeadingZeros(firstLeadingBit(i32(n))) + dot4I8Packed(n, n);
  _ = extractBits(countTrailingZeros(n), n, 8);
  _ = pack4xU8Clamp(unpack4xU8(n));
  _ = textureSampleBias(image, nearest, x, x.x) + textureSampleBaseClampToEdge(image, nearest, x);
}
