// An item is what a workgroup scans or reduces. Each file of this folder describes one
// kind, under the same names. Here it is a value alone.

import package::{element, operation};

alias Item = element::T;

// join is associative, and joining with empty() changes nothing. The left operand is the earlier.
fn empty() -> Item { return operation::identity(); }
fn join(a: Item, b: Item) -> Item { return operation::combine(a, b); }

// The bits of an item, in the first WORDS components.
const WORDS = element::WORDS;
fn to_words(item: Item) -> vec3u { return vec3(element::to_words(item), 0); }
fn from_words(words: vec3u) -> Item { return element::from_words(words.xy); }
