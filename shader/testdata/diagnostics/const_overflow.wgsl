const big: i32 = 2147483647 + 1;
const negative: u32 = -1;
