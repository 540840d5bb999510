var<private> hits: atomic<u32>;
