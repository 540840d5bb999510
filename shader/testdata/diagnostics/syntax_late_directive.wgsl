const scale = 2.0;
enable f16;
