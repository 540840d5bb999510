struct func { range: u32, Range: u32, 速度: f32, _chan: f32, é: f32 }
struct Func { map: func }
struct Names { x: f32 }
const names_pipeline = true;
const NewNamesPipeline2 = -1i;
override go: u32;
override Go: f32 = 1e10;

@group(0) @binding(0) var<storage, read_write> map: Func;
@group(0) @binding(1) var<storage> data: array<Names>;
@group(0) @binding(2) var<uniform> data_buffer: f32;
var<immediate> defer: u32;

@compute @workgroup_size(1)
fn main() { map.map.速度 = data[go + defer].x * data_buffer * Go; }
