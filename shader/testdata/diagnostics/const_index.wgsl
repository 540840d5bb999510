const weights = array(0.25, 0.5, 0.25);
const last = weights[3];
