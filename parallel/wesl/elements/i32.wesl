alias Stored = i32;
alias T = i32;

fn lowest() -> T { return -0x80000000; }
fn highest() -> T { return 0x7fffffff; }
fn is_nan(x: T) -> bool { return false; }
fn less(a: T, b: T) -> bool { return a < b; }

const WORDS = 1u;
fn to_words(x: T) -> vec2u { return vec2(u32(x), 0); }
fn from_words(words: vec2u) -> T { return i32(words.x); }
