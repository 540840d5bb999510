const root = sqrt(-1.0);
const share = 10 / 0;
