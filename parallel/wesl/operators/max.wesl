import package::element::{T, from_words, lowest, is_nan, less, to_words};

// Whether b is larger than a. A NaN beats any number, as in Go's max.
fn beats(b: T, a: T) -> bool { return !is_nan(a) && (is_nan(b) || less(a, b)); }

fn identity() -> T { return lowest(); }
fn combine(a: T, b: T) -> T {
  if beats(b, a) {
    return b;
  }
  if is_nan(a) || less(b, a) {
    return a;
  }
  // They are equal, so their bits differ only if they are the two zeros, of which Go takes +0.
  return from_words(to_words(a) & to_words(b));
}
