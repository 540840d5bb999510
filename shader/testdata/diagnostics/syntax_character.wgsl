const width = 640;
const height = width − 160;
