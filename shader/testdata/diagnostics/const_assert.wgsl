const tile = 12;
const_assert tile % 8 == 0;
