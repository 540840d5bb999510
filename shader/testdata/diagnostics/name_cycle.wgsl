const width = height * 2;
const height = area / 4;
const area = width * 8;
