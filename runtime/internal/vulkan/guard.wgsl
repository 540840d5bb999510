// Empties each indirect command that must not run. See guard.go.

override first_instance_allowed: bool;

// The kind of a command is the number of its arguments.
const dispatch = 3u;
const indexed = 5u;

struct Slot {
  args: array<u32, 5>,
  kind: u32,
  limit: u32,
  padding: u32,
}

@group(0) @binding(0) var<storage, read_write> slots: array<Slot>;

fn allowed(s: Slot) -> bool {
  if s.kind == dispatch {
    return max(max(s.args[0], s.args[1]), s.args[2]) <= s.limit;
  }
  if !first_instance_allowed && s.args[s.kind - 1] != 0 {
    return false;
  }
  let count = s.args[0];
  let first = s.args[2];
  return s.kind != indexed || (count <= s.limit && first <= s.limit - count);
}

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) id: vec3u) {
  if !allowed(slots[id.x]) {
    slots[id.x].args = array<u32, 5>();
  }
}
