/* The outer comment /* and one inside it */
fn main() {}
