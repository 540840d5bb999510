var counter: u32;
