enable subgroup_size_control;

override width = 8u;
@compute @workgroup_size(width, 2, width * 2) @subgroup_size(width) fn sized(@builtin(subgroup_id) id: u32) {}

@compute fn e1() {} // ERROR needs @workgroup_size
@fragment @workgroup_size(1) fn e2() {} // ERROR @workgroup_size can only be applied to a @compute function
@fragment @vertex fn e3() {} // ERROR `@vertex`: ... a function has only one stage
@compute @workgroup_size(1, 0) fn e4() {} // ERROR `0`: ... must be greater than 0
@compute @workgroup_size(1i, width) fn e5() {} // ERROR must be 'i32', not 'u32'
@compute @workgroup_size(1.0) fn e6() {} // ERROR must be 'i32' or 'u32'
@compute @workgroup_size(65536, 65536) fn e7() {} // ERROR cannot have more than
@compute @workgroup_size(12) @subgroup_size(12) fn e8() {} // ERROR must be a power of 2

var<workgroup> tile: f32;
@group(0) @binding(0) var<storage, read_write> results: f32;
@group(0) @binding(1) var canvas: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(2) var image: texture_2d<f32>;
@group(0) @binding(3) var linear: sampler;

fn leaf() { discard; } // ERROR `discard`: 'discard' cannot be used in a compute shader; note `leaf`: 'leaf' is called by 'middle'; note `middle`: 'middle' is called by 's1'; note `s1`
fn middle() { leaf(); }
@fragment fn allowed() { middle(); results = 1; _ = canvas; }
@compute @workgroup_size(1) fn s1() { middle(); }
@compute @workgroup_size(1) fn s2() { _ = textureSample(image, linear, vec2f()); } // ERROR help: use textureSampleLevel
@fragment fn s3() { _ = tile; } // ERROR workgroup variable 'tile' cannot be used in a fragment shader
@fragment fn s4() { storageBarrier(); } // ERROR 'storageBarrier' cannot be used in a fragment shader
@vertex fn s5() -> @builtin(position) vec4f { return vec4(results); } // ERROR writable resource 'results' cannot be used in a vertex shader
@vertex fn s6() -> @builtin(position) vec4f { _ = canvas; return vec4f(); } // ERROR writable resource 'canvas'

// Variables may share a binding, so long as no entry point uses both.
@group(1) @binding(0) var<uniform> first: f32;
@group(1) @binding(0) var<uniform> second: f32; // ERROR 'collides' uses both 'first' and 'second', but they share @group(1) @binding(0)
var<immediate> near: f32;
var<immediate> far: f32; // ERROR only one 'immediate' variable
fn helper() -> f32 { return second + far; }
@fragment fn apart() { _ = helper(); }
@fragment fn collides() { _ = first + helper(); }
@fragment fn immediates() { _ = near + helper(); }
