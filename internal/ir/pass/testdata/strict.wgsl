enable glint_strict_float;
var<private> v: vec2f;
var<private> m: mat2x2f;
@compute @workgroup_size(1) fn main() {
  v = m * fma(v, v, v);
}
