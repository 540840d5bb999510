enable f16;
struct Out { @location(0) color: vec2h, @builtin(frag_depth) depth: f32 }

@fragment
fn main(@location(0) x: f32) -> Out { return Out(vec2h(1), x); }
