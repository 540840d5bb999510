const size = 64;

fn size(count: u32) {
  let count = 1;
}
