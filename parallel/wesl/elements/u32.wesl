// Each file of this folder describes one type of element, under the same names.

// Stored is the type in a buffer, and T the one to compute in.
alias Stored = u32;
alias T = u32;

fn lowest() -> T { return 0; }
fn highest() -> T { return 0xffffffff; }
fn is_nan(x: T) -> bool { return false; }
fn less(a: T, b: T) -> bool { return a < b; }

// The bits of a T, with the low word first.
const WORDS = 1u;
fn to_words(x: T) -> vec2u { return vec2(x, 0); }
fn from_words(words: vec2u) -> T { return words.x; }
