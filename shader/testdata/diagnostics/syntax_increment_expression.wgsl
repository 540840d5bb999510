fn next(items: array<u32, 4>) -> u32 {
  var i = 0;
  return items[i++];
}
