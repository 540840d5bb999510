#include "noise.wgsl"

fn main() {}
