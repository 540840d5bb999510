// One step of a flock. A `Bird` is shared with draw.wgsl.
const MAX_SPEED = 0.5;
const neighbours: u32 = 7;

struct Bird { position: vec3f, heading: mat3x3f, @size(8) age: u32 }
struct Flock { count: atomic<u32>, birds: array<Bird> }
struct Params { wind: vec3f, dt: f32, lures: array<vec3f, 2> }
struct Scores { values: array<i32> }

override block = 64u;
@id(7) override wrap: bool;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> flock: Flock;
@group(0) @binding(2) var<storage> trail: array<vec3f>;
@group(2) @binding(0) var<storage, read_write> scores: Scores;
@group(2) @binding(1) var<storage, read_write> total: f32;

@compute @workgroup_size(block)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let bird = &flock.birds[id.x];
  bird.position += bird.heading * (params.wind + params.lures[1] + trail[id.x]) * params.dt;
  bird.age += select(1u, neighbours, wrap);
  scores.values[id.x] = i32(bird.age);
  atomicAdd(&flock.count, 1);
  total = MAX_SPEED;
}
