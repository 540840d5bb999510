import package::element::{T, lowest, is_nan};

// Whether b is larger than a. A NaN beats any number, as in Go's max.
fn beats(b: T, a: T) -> bool { return !is_nan(a) && (is_nan(b) || b > a); }

fn identity() -> T { return lowest(); }
fn combine(a: T, b: T) -> T {
  if beats(b, a) {
    return b;
  }
  return a;
}
