struct Stack { depth: u32, items: array<u32, 300> }
var<private> stack: Stack;

@compute @workgroup_size(1)
fn main() {
  var small: array<u32, 8>;
  var large: array<u32, 300>;
  stack.depth = small[0] + large[0];
}
