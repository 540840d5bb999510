alias Stored = f32;
alias T = f32;

// No constant may be infinite, so these pass through a function.
fn lowest() -> T { return from_words(vec2(0xff800000, 0)); }
fn highest() -> T { return from_words(vec2(0x7f800000, 0)); }

// A compiler may take x != x to be false.
fn is_nan(x: T) -> bool { return (bitcast<u32>(x) & 0x7fffffff) > 0x7f800000; }

// A device's own comparison may take subnormal numbers for zero, so this one is of the bits.
// The two zeros are equal, and a NaN lies beyond the infinity of its sign.
fn less(a: T, b: T) -> bool { return ordered(a) < ordered(b); }

fn ordered(x: T) -> i32 {
  let bits = bitcast<i32>(x);
  let magnitude = bits & 0x7fffffff;
  return select(magnitude, -magnitude, bits < 0);
}

const WORDS = 1u;
fn to_words(x: T) -> vec2u { return vec2(bitcast<u32>(x), 0); }
fn from_words(words: vec2u) -> T { return bitcast<f32>(words.x); }
