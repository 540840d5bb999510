const mask = 0x80000000i;
const huge = 1e39f;
const mode = 0755;
const unit = 1.0F;
