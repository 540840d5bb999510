// A stretch of elements in which segments begin.

import package::{element, operation};

struct Item {
  heads: u32,        // how many begin
  value: element::T, // of the elements since the last did
}

fn empty() -> Item { return Item(0, operation::identity()); }

fn join(a: Item, b: Item) -> Item {
  if b.heads > 0 {
    return Item(a.heads + b.heads, b.value);
  }
  return Item(a.heads, operation::combine(a.value, b.value));
}

const WORDS = 1 + element::WORDS;
fn to_words(item: Item) -> vec3u { return vec3(item.heads, element::to_words(item.value)); }
fn from_words(words: vec3u) -> Item { return Item(words.x, element::from_words(words.yz)); }
