enable glint_f64;

alias Stored = f64;
alias T = f64;

fn lowest() -> T { return from_words(vec2(0, 0xfff00000)); }
fn highest() -> T { return from_words(vec2(0, 0x7ff00000)); }

fn is_nan(x: T) -> bool {
  let words = to_words(x);
  return ((words.y & 0x7fffffff) | min(words.x, 1)) > 0x7ff00000;
}

// As for f32, this compares the bits.
fn less(a: T, b: T) -> bool {
  let left = ordered(a);
  let right = ordered(b);
  return select(left.y < right.y, left.x < right.x, left.y == right.y);
}

// Returns an unsigned number, with its low word first.
fn ordered(x: T) -> vec2u {
  const SIGN = vec2u(0, 0x80000000);
  let bits = to_words(x);
  let negative = bits.y >= SIGN.y && any(bits != SIGN);
  return select(bits | SIGN, ~bits, negative);
}

const WORDS = 2u;
fn to_words(x: T) -> vec2u { return bitcast<vec2u>(x); }
fn from_words(words: vec2u) -> T { return bitcast<T>(words); }
