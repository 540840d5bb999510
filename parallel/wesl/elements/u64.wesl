enable glint_i64;

alias Stored = u64;
alias T = u64;

fn lowest() -> T { return 0; }
fn highest() -> T { return from_words(vec2(0xffffffff)); }
fn is_nan(x: T) -> bool { return false; }
fn less(a: T, b: T) -> bool { return a < b; }

const WORDS = 2u;
fn to_words(x: T) -> vec2u { return bitcast<vec2u>(x); }
fn from_words(words: vec2u) -> T { return bitcast<T>(words); }
