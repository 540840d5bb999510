enable f16;
alias Row = array<vec2h, 2>;
const table = array(vec2(1, -2.5), vec2(0x1p-3), vec2());
const parts = frexp(table[0] * mat2x2(1, 2, 3, 4e2));
const bits = insertBits(bitcast<u32>(vec2(1h)), 0xffu >> 2, 4, 8);
const_assert all(select(parts.exp, vec2(1), bits > 0) != vec2(-9));

@vertex
fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  var row = Row();
  row[i].yx = vec2h(modf(table[i]).fract);
  let s = smoothstep(0, 1, clamp(f32(row[1].x), -1, pow(2, 3)));
  return vec4(ldexp(parts.fract, vec2(i32(s))), unpack2x16float(bits + i));
}
