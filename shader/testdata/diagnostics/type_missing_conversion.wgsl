struct Params { count: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> data: array<vec3f>;

fn scale(i: u32) {
  data[i] = data[i] * params.count;
}
