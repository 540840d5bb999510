fn advance(cursor: ptr<function, u32>, by: u32) { *cursor += by; }
fn wait() { storageBarrier(); }

@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) lane: u32) {
  var cursor = 0u;
  advance(&cursor, lane);
  if cursor < 8 { wait(); }
}
