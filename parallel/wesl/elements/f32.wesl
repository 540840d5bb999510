alias Stored = f32;
alias T = f32;

// No constant may be infinite, so these pass through a function.
fn lowest() -> T { return from_words(vec2(0xff800000, 0)); }
fn highest() -> T { return from_words(vec2(0x7f800000, 0)); }

// A compiler may take x != x to be false.
fn is_nan(x: T) -> bool { return (bitcast<u32>(x) & 0x7fffffff) > 0x7f800000; }

const WORDS = 1u;
fn to_words(x: T) -> vec2u { return vec2(bitcast<u32>(x), 0); }
fn from_words(words: vec2u) -> T { return bitcast<f32>(words.x); }
