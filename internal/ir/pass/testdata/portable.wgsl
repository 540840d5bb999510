enable f16, subgroups;
var<workgroup> total: atomic<u32>;
var<private> h: vec2h;

fn search() -> u32 {
  loop {
    var found: bool;
    if bool(h.x) || found { return 1; }
  }
}

@compute @workgroup_size(4)
fn main() {
  h = frexp(bitcast<vec2h>(workgroupUniformLoad(&total) + search())).fract;
  h = subgroupBroadcast(h, 1) * f16(subgroupElect());
}
