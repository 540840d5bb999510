const half = 0.5h;
