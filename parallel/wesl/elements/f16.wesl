// An f16 is computed in f32, and rounded only when it is stored.

import package::elements::f32 as single;

enable f16;

alias Stored = f16;
alias T = f32;

fn lowest() -> T { return single::lowest(); }
fn highest() -> T { return single::highest(); }
fn is_nan(x: T) -> bool { return single::is_nan(x); }
fn less(a: T, b: T) -> bool { return single::less(a, b); }

const WORDS = 1u;
fn to_words(x: T) -> vec2u { return single::to_words(x); }
fn from_words(words: vec2u) -> T { return single::from_words(words); }
