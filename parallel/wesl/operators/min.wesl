import package::element::{T, highest, is_nan};

// Whether b is smaller than a. A NaN beats any number, as in Go's min.
fn beats(b: T, a: T) -> bool { return !is_nan(a) && (is_nan(b) || b < a); }

fn identity() -> T { return highest(); }
fn combine(a: T, b: T) -> T {
  if beats(b, a) {
    return b;
  }
  return a;
}
